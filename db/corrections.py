"""People's corrections of what a word describes. The log only grows, and the latest row stands."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, insert, select

from ..corpus.descriptions import Construction, Description
from .engine import chunks, now
from .tables import corrections


def latest(connection: Connection, ids: Sequence[int]) -> dict[int, Description | None]:
    """None where the last correction was taken back."""
    found: dict[int, Description | None] = {}
    query = select(corrections).order_by(corrections.c.id)
    for chunk in chunks(ids):
        for row in connection.execute(query.where(corrections.c.occurrence_id.in_(chunk))):
            construction = Construction(row.construction) if row.construction else None
            own = Description(row.described, construction, corrected=True)
            found[row.occurrence_id] = None if row.withdrawn else own
    return found


def append(connection: Connection, given: Mapping[int, Description | None]) -> None:
    rows = [
        {
            "occurrence_id": row_id,
            "described": own and own.word,
            "construction": own and own.construction,
            "withdrawn": own is None,
            "recorded_at": now(),
        }
        for row_id, own in given.items()
    ]
    if rows:
        connection.execute(insert(corrections), rows)
