"""The workbooks that were handed out, and the copies of them that came back."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Text, cast, func, insert, select, update

from ..engine import now
from ..tables import annotators, guidelines, sheet_copies, sheets


@dataclass(frozen=True)
class IssuedWorkbook:
    id: int
    key: str
    annotator_id: int
    guidelines: str
    """The version that it shows."""
    path: str
    briefs: dict[int, str]
    """What it tells an adjudicator of each item."""
    created_at: str


class RowAnswer(NamedTuple):
    """What a row says."""

    answer: str | None
    """None for a skip."""
    comment: str | None
    refusal: str | None = None
    """Why it was not counted."""


@dataclass(frozen=True)
class Copy:
    path: str
    file_hash: str
    saved_at: str
    """As the file itself says. Empty if it does not."""
    saved_by: str | None
    """Likewise. None if it was pulled before this was recorded."""
    entries: dict[int, RowAnswer]
    """Its answered rows, by item."""
    annotator_id: int | None = None
    """Whose answers it was counted as, if it was."""

    @property
    def answers(self) -> dict[int, str | None]:
        return {item_id: entry.answer for item_id, entry in self.entries.items()}


def new_key() -> str:
    return secrets.token_hex(4)


def add(
    connection: Connection,
    key: str,
    annotator_id: int,
    guidelines_id: int,
    path: str,
    briefs: Mapping[int, str],
) -> None:
    connection.execute(
        insert(sheets).values(
            key=key,
            annotator_id=annotator_id,
            guidelines_id=guidelines_id,
            path=path,
            briefs=list(briefs.items()),
            created_at=now(),
        )
    )


def load_all(connection: Connection) -> dict[str, IssuedWorkbook]:
    """By key, oldest first."""
    query = select(sheets, guidelines.c.version).join(guidelines).order_by(sheets.c.id)
    return {
        r.key: IssuedWorkbook(
            r.id, r.key, r.annotator_id, r.version, r.path, dict(r.briefs), r.created_at
        )
        for r in connection.execute(query)
    }


def latest_path(connection: Connection, annotator_id: int) -> str | None:
    query = select(sheets.c.path).where(sheets.c.annotator_id == annotator_id)
    path: str | None = connection.scalar(query.order_by(sheets.c.id.desc()).limit(1))
    return path


def add_copy(connection: Connection, sheet: IssuedWorkbook, copy: Copy) -> None:
    connection.execute(
        insert(sheet_copies).values(
            sheet_id=sheet.id,
            path=copy.path,
            file_hash=copy.file_hash,
            saved_at=copy.saved_at,
            entries=[[item_id, *entry] for item_id, entry in copy.entries.items()],
            saved_by=copy.saved_by,
            annotator_id=copy.annotator_id,
            pulled_at=now(),
        )
    )


def copies_of(connection: Connection, sheet: IssuedWorkbook) -> list[Copy]:
    """In the order in which they were pulled."""
    query = select(sheet_copies).where(sheet_copies.c.sheet_id == sheet.id)
    return list(map(_copy, connection.execute(query.order_by(sheet_copies.c.id))))


def with_refusals(connection: Connection) -> list[tuple[str, Copy]]:
    """Each such copy as it was last judged, with the name of the person whose it seems to be."""
    stored = sheet_copies.c
    latest = select(func.max(stored.id)).group_by(stored.sheet_id, stored.file_hash)
    whose = annotators.c.id == func.coalesce(stored.annotator_id, sheets.c.annotator_id)
    query = select(annotators.c.name, sheet_copies).order_by(stored.id)
    query = query.select_from(sheet_copies.join(sheets).join(annotators, whose))
    # A row ends in a text only if it has a refusal. Most copies have none, and are not parsed.
    query = query.where(stored.id.in_(latest), cast(stored.entries, Text).contains('"]'))
    return [(row.name, _copy(row)) for row in connection.execute(query)]


def _copy(row: Row[Any]) -> Copy:
    entries = {item_id: RowAnswer(*entry) for item_id, *entry in row.entries}
    return Copy(row.path, row.file_hash, row.saved_at, row.saved_by, entries, row.annotator_id)


def discount(connection: Connection, sheet: IssuedWorkbook, copies: Sequence[Copy]) -> None:
    """They are not the answers of the people whose they were counted as."""
    stored = sheet_copies.c
    for copy in copies:
        this = (stored.file_hash == copy.file_hash) & (stored.annotator_id == copy.annotator_id)
        query = update(sheet_copies).where(stored.sheet_id == sheet.id, this)
        connection.execute(query.values(annotator_id=None))


def pulled_hashes(connection: Connection) -> set[str]:
    return set(connection.scalars(select(sheet_copies.c.file_hash)))
