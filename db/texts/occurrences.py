"""Loading occurrences by their row ids."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Select, Text, case, cast, func, select

from ...corpus.descriptions import Description
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...corpus.packed_tokens import unpack
from ...corpus.scheme import Modality
from ..engine import among, chunks
from ..tables import corpora, corpus_files, documents, holdings, occurrences, sentences
from . import corrections


def load(
    connection: Connection,
    ids: Sequence[int],
    lexicon: Lexicon,
    brief: bool = False,
    cited_from: Sequence[int] = (),
) -> dict[int, Occurrence]:
    """In the order of `ids`, each with the original modality that `lexicon` gives it.

    A `brief` one has only its id, sentence, span and word, and loads many times faster. A document
    is cited from the first file that has it, or the first in the corpora `cited_from`.
    """
    originals = {entry.word: entry.modality for entry in lexicon}
    columns, code = occurrences.c, lexicon.language.code
    span = sentences.c.text, columns.start, columns.end
    query = select(columns.id, columns.public_id, *span, columns.word)
    query = query.join_from(occurrences, sentences)
    # The occurrences of a document share one copy of its metadata.
    found, parsed = {}, cache(json.loads)
    for chunk in chunks(ids, 2000):
        these = query.where(among(connection, columns.id, chunk))
        if brief:
            for row_id, public_id, text, start, end, word in connection.execute(these).all():
                found[row_id] = Occurrence(
                    public_id, text, start, end, word, originals[word], language=code
                )
        else:
            rows = connection.execute(_with_the_rest(these, cited_from)).all()
            corrected = corrections.latest(connection, [row[-1] for row in rows])
            for row in rows:
                found[row[0]] = _whole(row, originals, corrected.get(row[-1]), parsed, code)
    return {row_id: found[row_id] for row_id in ids}


def _with_the_rest(
    query: Select[*tuple[Any, ...]], cited_from: Sequence[int]
) -> Select[*tuple[Any, ...]]:
    occurrence, sentence, document = occurrences.c, sentences.c, documents.c
    holding, file, any_holding = holdings.c, corpus_files.c, holdings.alias().c
    first = select(func.min(any_holding.file_id)).where(any_holding.document_id == document.id)
    if cited_from:
        theirs = select(file.id).where(file.corpus_id.in_(cited_from)).correlate(None)
        first = first.where(any_holding.file_id.in_(theirs))
    cited = (holding.document_id == document.id) & (holding.file_id == first.scalar_subquery())
    line = func.coalesce(case((holding.same_lines, occurrence.line)), holding.line)
    return (
        query.add_columns(
            *(occurrence.pos, occurrence.position, occurrence.source, line),
            *(sentence.before, sentence.after, sentence.tokens),
            *(document.hash, file.source, cast(document.metadata, Text)),
            *(corpora.c.name, occurrence.use_id),
        )
        .outerjoin(documents, document.id == occurrence.document_id)
        .outerjoin(holdings, cited)
        .outerjoin(corpus_files, file.id == holding.file_id)
        .outerjoin(corpora, corpora.c.id == func.coalesce(file.corpus_id, occurrence.corpus_id))
    )


def _whole(
    row: Sequence[Any],
    originals: Mapping[str, Modality],
    correction: Description | None,
    parsed: Callable[[str], Any],
    language: str,
) -> Occurrence:
    _, public_id, text, start, end, word, pos, position, source, line = row[:10]
    before, after, tokens, document, file, metadata, corpus, _ = row[10:]
    return Occurrence(
        id=public_id,
        text=text,
        start=start,
        end=end,
        word=word,
        original=originals[word],
        source=f"{file}:{line}" if document else source,
        tokens=unpack(tokens, text),
        pos=pos,
        before=before,
        after=after,
        document=document,
        position=position,
        metadata=(metadata and parsed(metadata)) or {},
        corpus=corpus or "",
        correction=correction,
        language=language,
    )
