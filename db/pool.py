"""The occurrences that nobody has been asked about."""

from collections.abc import Container

from sqlalchemy import Connection, select

from ..corpus.occurrences import text_hash
from . import corpora, known, lexicons, votes
from .tables import items, occurrences


def unasked(connection: Connection, among: Container[int] | None = None) -> dict[int, str]:
    """Each one's word by row id, in the order of their public ids. A repeated sentence counts once."""
    columns = occurrences.c
    place = (columns.sentence_hash, columns.start, columns.end)
    aside = corpora.set_aside(connection)
    asked = connection.execute(select(columns.id, *place).join(items).where(~votes.VOID))
    taken = {tuple(row[1:]) for row in asked if row[0] not in aside}
    # Annotators are told the answers to known items: the lead's, and those of the sample once sent.
    sent = set(connection.scalars(select(items.c.known_item_id)))
    stored = known.load(connection)
    told = (s.item for s in stored if s.id in sent or not (s.model_labelled or s.retired))
    taken |= {(text_hash(item.text), item.start, item.end) for item in told}
    active = {entry.word for entry in lexicons.load(connection).active}
    rows = connection.execute(select(columns.public_id, columns.id, columns.word, *place))
    pool = {}
    for row in sorted(map(tuple, rows)):
        allowed = row[1] not in aside and (among is None or row[1] in among)
        if allowed and row[2] in active and row[3:] not in taken:
            taken.add(row[3:])
            pool[row[1]] = row[2]
    return pool
