"""The log of votes. Rows are only ever added."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select

from .engine import chunks, now
from .tables import stray_answers, votes


class Status(StrEnum):
    ANSWERED = "answered"
    SKIPPED = "skipped"
    WITHDRAWN = "withdrawn"


class VoteRow(NamedTuple):
    item_id: int
    annotator_id: int
    revision: int
    status: str
    answer: str | None = None
    suggestion: str | None = None
    guidelines: str | None = None
    seconds: float | None = None
    comment: str | None = None
    studio_project_id: int | None = None
    task_id: int | None = None
    annotation_id: int | None = None
    cast_at: str | None = None


class StrayAnswer(NamedTuple):
    studio_project_id: int
    annotation_id: int
    cast_at: str
    reason: str
    content: dict[str, Any]


# The column of each field above, in order: renaming a field must not change what is stored.
_VOTE_COLUMNS = ("item_id", "annotator_id", "revision", "status", "answer", "suggestion",
                 "guidelines", "seconds", "comment", "studio_project_id", "task_id",
                 "annotation_id", "cast_at")  # fmt: skip
_STRAY_COLUMNS = ("studio_project_id", "annotation_id", "cast_at", "reason", "content")

_ROWS = select(*(votes.c[name] for name in _VOTE_COLUMNS)).order_by(votes.c.id)


def latest(connection: Connection) -> dict[tuple[int, int], VoteRow]:
    """The standing row of each item and annotator, in the order in which they last changed."""
    found: dict[tuple[int, int], VoteRow] = {}
    for row in map(VoteRow._make, connection.execute(_ROWS)):
        found.pop((row.item_id, row.annotator_id), None)
        found[row.item_id, row.annotator_id] = row
    return found


def history(
    connection: Connection, annotator_id: int, item_ids: Sequence[int]
) -> dict[int, list[VoteRow]]:
    """One annotator's rows by item, oldest first."""
    found = defaultdict(list)
    for chunk in chunks(item_ids):
        query = _ROWS.where(votes.c.annotator_id == annotator_id, votes.c.item_id.in_(chunk))
        for row in map(VoteRow._make, connection.execute(query)):
            found[row.item_id].append(row)
    return found


def append(connection: Connection, rows: Iterable[VoteRow]) -> None:
    recorded = {"recorded_at": now()}
    if values := [dict(zip(_VOTE_COLUMNS, row, strict=True)) | recorded for row in rows]:
        connection.execute(insert(votes), values)


def keep_strays(connection: Connection, strays: Iterable[StrayAnswer]) -> None:
    fresh = {stray[:3]: stray for stray in strays}
    if fresh:
        for row in connection.execute(select(*stray_answers.primary_key)):
            fresh.pop((row.studio_project_id, row.annotation_id, row.cast_at), None)
    if fresh:
        values = [dict(zip(_STRAY_COLUMNS, stray, strict=True)) for stray in fresh.values()]
        connection.execute(insert(stray_answers), values)
