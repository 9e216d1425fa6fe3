"""The workbooks that were handed out, and the copies of them that came back."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, insert, select

from .engine import now
from .tables import guidelines, sheet_copies, sheets


@dataclass(frozen=True)
class Sheet:
    id: int
    key: str
    annotator_id: int
    guidelines: str
    """The version that it shows."""
    path: str
    briefs: dict[int, str]
    """What it tells an adjudicator of each item."""
    created_at: str


class Entry(NamedTuple):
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
    entries: dict[int, Entry]
    """Its answered rows, by item."""
    was_older: bool = False
    """Whether a newer copy had been pulled before it."""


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


def load_all(connection: Connection) -> dict[str, Sheet]:
    """By key, oldest first."""
    query = select(sheets, guidelines.c.version).join(guidelines).order_by(sheets.c.id)
    return {
        r.key: Sheet(r.id, r.key, r.annotator_id, r.version, r.path, dict(r.briefs), r.created_at)
        for r in connection.execute(query)
    }


def latest_path(connection: Connection, annotator_id: int) -> str | None:
    query = select(sheets.c.path).where(sheets.c.annotator_id == annotator_id)
    path: str | None = connection.scalar(query.order_by(sheets.c.id.desc()).limit(1))
    return path


def add_copy(connection: Connection, sheet: Sheet, copy: Copy) -> None:
    connection.execute(
        insert(sheet_copies).values(
            sheet_id=sheet.id,
            path=copy.path,
            file_hash=copy.file_hash,
            saved_at=copy.saved_at,
            entries=[[item_id, *entry] for item_id, entry in copy.entries.items()],
            was_older=copy.was_older,
            pulled_at=now(),
        )
    )


def copies_of(connection: Connection, sheet: Sheet) -> list[Copy]:
    """In the order in which they were pulled."""
    query = select(sheet_copies).where(sheet_copies.c.sheet_id == sheet.id)
    return [
        Copy(r.path, r.file_hash, r.saved_at, {n: Entry(*e) for n, *e in r.entries}, r.was_older)
        for r in connection.execute(query.order_by(sheet_copies.c.id))
    ]
