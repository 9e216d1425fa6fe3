"""The sentences that hold an occurrence, which are all the text that a project keeps."""

import json
from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, func, select

from ..corpus.documents import Token
from .engine import chunks
from .tables import occurrences


def distinct(connection: Connection, imported: bool) -> Iterator[tuple[str, list[Token]]]:
    """The text and tokens of those from extracted documents, or of the others."""
    columns = occurrences.c
    firsts = (
        select(func.min(columns.id))
        .where(columns.document_id.is_(None) if imported else columns.document_id.is_not(None))
        .group_by(columns.document_id, columns.sentence_hash)
    )
    query = select(columns.text, columns.tokens).where(columns.id.in_(firsts))
    for text, tokens in connection.execute(query):
        yield text, [(word, pos) for word, pos in json.loads(tokens)]


def places(connection: Connection, ids: Sequence[int]) -> dict[int, tuple[str, int, int, str]]:
    """Each occurrence's sentence, start, end and word: far quicker to load than the whole of it."""
    columns = occurrences.c
    query = select(columns.id, columns.text, columns.start, columns.end, columns.word)
    return {
        row_id: (text, start, end, word)
        for chunk in chunks(ids)
        for row_id, text, start, end, word in connection.execute(query.where(columns.id.in_(chunk)))
    }
