"""The occurrences that nobody has been asked about."""

from sqlalchemy import Connection, select

from ..corpus.occurrences import text_hash
from . import known, lexicons
from .tables import items, occurrences


def unasked(connection: Connection) -> list[int]:
    """Row ids in the order of their public ids, with one copy of a sentence that is repeated."""
    columns = occurrences.c
    place = (columns.sentence_hash, columns.start, columns.end)
    taken = set(map(tuple, connection.execute(select(*place).join(items))))
    # Annotators are told the answers to the lead's known items.
    taken |= {(text_hash(s.item.text), s.item.start, s.item.end) for s in known.load(connection)}
    active = {entry.word for entry in lexicons.load(connection).active}
    rows = connection.execute(select(columns.public_id, columns.id, columns.word, *place))
    pool = []
    for row in sorted(map(tuple, rows)):
        if row[2] in active and row[3:] not in taken:
            taken.add(row[3:])
            pool.append(row[1])
    return pool
