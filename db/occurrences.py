"""Loading occurrences by their row ids."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import Connection, func, insert, select

from ..corpus.lexicon import Lexicon
from ..corpus.occurrences import Occurrence
from ..corpus.packed_tokens import unpack
from . import corrections
from .engine import chunks
from .tables import aliases, corpora, documents, occurrences, sentences


def load(connection: Connection, ids: Sequence[int], lexicon: Lexicon) -> dict[int, Occurrence]:
    """In the order of `ids`, each with the original modality that `lexicon` gives it."""
    in_document = (
        documents.c.hash,
        documents.c.source.label("file"),
        documents.c.line.label("opens"),
    )
    its_corpus = corpora.c.id == func.coalesce(documents.c.corpus_id, occurrences.c.corpus_id)
    texts = (sentences.c.text, sentences.c.before, sentences.c.after, sentences.c.tokens)
    query = select(
        occurrences, *texts, *in_document, documents.c.metadata, corpora.c.name.label("corpus")
    ).select_from(occurrences.join(sentences).outerjoin(documents).outerjoin(corpora, its_corpus))
    corrected = corrections.latest(connection, ids)
    found = {
        row.id: Occurrence(
            id=row.public_id,
            text=row.text,
            start=row.start,
            end=row.end,
            word=row.word,
            original=lexicon[row.word].modality,
            source=f"{row.file}:{row.line or row.opens}" if row.hash else row.source,
            tokens=unpack(row.tokens, row.text),
            pos=row.pos,
            before=row.before,
            after=row.after,
            document=row.hash,
            position=row.position,
            metadata=row.metadata or {},
            corpus=row.corpus or "",
            correction=corrected.get(row.id),
        )
        for chunk in chunks(ids)
        for row in connection.execute(query.where(occurrences.c.id.in_(chunk)))
    }
    return {row_id: found[row_id] for row_id in ids}


def named(connection: Connection, name: str) -> list[int]:
    """The row with this public id, or else those with this alias."""
    by_id = select(occurrences.c.id).where(occurrences.c.public_id == name)
    by_alias = select(aliases.c.occurrence_id).where(aliases.c.alias == name)
    return list(connection.scalars(by_id)) or list(connection.scalars(by_alias))


def load_aliases(connection: Connection) -> dict[int, tuple[str, ...]]:
    found: dict[int, tuple[str, ...]] = defaultdict(tuple)
    for row_id, alias in sorted(map(tuple, connection.execute(select(aliases)))):
        found[row_id] += (alias,)
    return dict(found)


def add_aliases(connection: Connection, pairs: set[tuple[int, str]]) -> None:
    for chunk in chunks(sorted({row_id for row_id, _ in pairs})):
        stored = connection.execute(select(aliases).where(aliases.c.occurrence_id.in_(chunk)))
        pairs = pairs - {(row.occurrence_id, row.alias) for row in stored}
    if pairs:
        rows = [{"occurrence_id": row_id, "alias": alias} for row_id, alias in sorted(pairs)]
        connection.execute(insert(aliases), rows)
