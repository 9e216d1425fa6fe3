"""Loading occurrences by their row ids."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, Text, cast, func, insert, select

from ..corpus.descriptions import Description
from ..corpus.lexicon import Lexicon
from ..corpus.occurrences import Occurrence
from ..corpus.packed_tokens import unpack
from ..corpus.scheme import Modality
from . import corrections
from .engine import chunks
from .tables import aliases, corpora, documents, occurrences, sentences


def load(
    connection: Connection, ids: Sequence[int], lexicon: Lexicon, brief: bool = False
) -> dict[int, Occurrence]:
    """In the order of `ids`, each with the original modality that `lexicon` gives it.

    A `brief` one has only its id, sentence, span and word, and loads many times faster.
    """
    originals = {entry.word: entry.modality for entry in lexicon}
    own = occurrences.c
    query = select(own.id, own.public_id, sentences.c.text, own.start, own.end, own.word)
    query = query.join_from(occurrences, sentences)
    # The occurrences of a document share one copy of its metadata.
    found, parsed = {}, cache(json.loads)
    for chunk in chunks(ids, 2000):
        these = query.where(own.id.in_(chunk))
        if brief:
            for row_id, public_id, text, start, end, word in connection.execute(these).all():
                found[row_id] = Occurrence(public_id, text, start, end, word, originals[word])
        else:
            corrected = corrections.latest(connection, chunk)
            for row in connection.execute(_with_the_rest(these)).all():
                found[row[0]] = _whole(row, originals, corrected.get(row[0]), parsed)
    return {row_id: found[row_id] for row_id in ids}


def _with_the_rest(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    own, sentence, document = occurrences.c, sentences.c, documents.c
    its_corpus = corpora.c.id == func.coalesce(document.corpus_id, own.corpus_id)
    query = query.add_columns(
        *(own.pos, own.position, own.source, own.line),
        *(sentence.before, sentence.after, sentence.tokens),
        *(
            document.hash,
            document.source,
            document.line,
            cast(document.metadata, Text),
            corpora.c.name,
        ),
    )
    return query.outerjoin(documents, document.id == own.document_id).outerjoin(corpora, its_corpus)


def _whole(
    row: Sequence[Any],
    originals: Mapping[str, Modality],
    correction: Description | None,
    parsed: Callable[[str], Any],
) -> Occurrence:
    _, public_id, text, start, end, word, pos, position, source, line = row[:10]
    before, after, tokens, document, file, opens, metadata, corpus = row[10:]
    return Occurrence(
        id=public_id,
        text=text,
        start=start,
        end=end,
        word=word,
        original=originals[word],
        source=f"{file}:{line or opens}" if document else source,
        tokens=unpack(tokens, text),
        pos=pos,
        before=before,
        after=after,
        document=document,
        position=position,
        metadata=(metadata and parsed(metadata)) or {},
        corpus=corpus or "",
        correction=correction,
    )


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
