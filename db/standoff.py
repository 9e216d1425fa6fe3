"""Finding the text that stand-off records point to."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from .engine import chunks
from .tables import occurrences, sentences


def find_sentences(
    connection: Connection, lines: Sequence[dict[str, Any]]
) -> list[dict[str, Any] | None]:
    """Each record's `text`, `start` and `end` in this project, or None.

    An id finds its place in a document however the sentences were cut. A sentence's hash finds
    one that had no document, or whose document differs elsewhere.
    """
    columns = occurrences.c
    query = select(
        columns.public_id, columns.sentence_hash, sentences.c.text, columns.start, columns.end
    ).join_from(occurrences, sentences)
    found = {}
    for key, column in (("id", columns.public_id), ("sentence_hash", columns.sentence_hash)):
        for chunk in chunks(sorted({str(line.get(key)) for line in lines})):
            for row in connection.execute(query.where(column.in_(chunk))):
                span = {"text": row.text, "start": row.start, "end": row.end}
                found[row.public_id] = found[f"{row.sentence_hash} {row.start} {row.end}"] = span
    return [
        found.get(str(line.get("id")))
        or found.get(f"{line['sentence_hash']} {line.get('start')} {line.get('end')}")
        for line in lines
    ]
