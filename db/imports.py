"""What each import added, so that it can be withdrawn."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Connection, func, insert, select, update

from . import votes
from .engine import chunks, now
from .tables import imports, occurrences


class Entry(NamedTuple):
    id: int
    source: str
    model: str | None
    """Set if it brought that model's suggestions."""
    created_at: str
    added: range
    """The ids of its rows in the log of votes."""
    withdrawn_at: str | None
    undoing: range
    """The ids of the rows that withdrew it."""


class Start(NamedTuple):
    """Where the log of votes and the occurrences ended before an import."""

    vote: int
    occurrence: int


def start(connection: Connection) -> Start:
    return Start(votes.mark(connection), connection.scalar(select(func.max(occurrences.c.id))) or 0)


def add(
    connection: Connection,
    source: str,
    before: Start,
    row_ids: Sequence[int],
    model: str | None = None,
) -> int:
    """Record the import that this transaction has made. `row_ids` are those that it speaks of."""
    added = insert(imports).values(
        source=source,
        model=model,
        created_at=now(),
        added_after=before.vote,
        added_up_to=votes.mark(connection),
    )
    import_id = int(connection.execute(added.returning(imports.c.id)).scalar_one())
    withdrawn = select(imports.c.id).where(imports.c.withdrawn_at.is_not(None))
    brought = (occurrences.c.id > before.occurrence) | occurrences.c.import_id.in_(withdrawn)
    for chunk in chunks(row_ids):
        these = update(occurrences).where(occurrences.c.id.in_(chunk), brought)
        connection.execute(these.values(import_id=import_id))
    return import_id


def load_all(connection: Connection) -> list[Entry]:
    """Oldest first."""
    return [
        Entry(
            row.id,
            row.source,
            row.model,
            row.created_at,
            range(row.added_after + 1, row.added_up_to + 1),
            row.withdrawn_at,
            range((row.undone_after or 0) + 1, (row.undone_up_to or 0) + 1),
        )
        for row in connection.execute(select(imports).order_by(imports.c.id))
    ]


def mark_withdrawn(connection: Connection, import_id: int, mark: int) -> None:
    """`mark` is where the log ended before the rows that withdraw it."""
    values = {"withdrawn_at": now(), "undone_after": mark, "undone_up_to": votes.mark(connection)}
    connection.execute(update(imports).where(imports.c.id == import_id).values(values))


def left_by_withdrawn(connection: Connection) -> list[int]:
    """The occurrences that only a withdrawn import brought."""
    withdrawn = select(imports.c.id).where(imports.c.withdrawn_at.is_not(None))
    columns = occurrences.c
    query = select(columns.id).where(
        columns.document_id.is_(None), columns.import_id.in_(withdrawn)
    )
    return list(connection.scalars(query))
