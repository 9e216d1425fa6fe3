"""The log of votes. Rows are only ever added."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, func, insert, select

from ...corpus.decisions import LEAD
from ..engine import now, rows_among
from ..tables import annotators, assignments, items, stray_answers, studio_projects, votes
from ..texts import uses
from .annotators import Role
from .rounds import ASSIGNMENTS, Assignment, State


class VoteStatus(StrEnum):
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
    sheet_id: int | None = None
    voted_since: str | None = None


class StrayAnswer(NamedTuple):
    studio_project_id: int
    annotation_id: int
    cast_at: str
    reason: str
    content: dict[str, Any]


class Referral(NamedTuple):
    """An item that is before an adjudicator, who has not ruled on it."""

    annotator_id: int
    item_id: int
    use_id: int
    skipped: bool


# The column of each field above, in order: renaming a field must not change what is stored.
_VOTE_COLUMNS = ("item_id", "annotator_id", "revision", "status", "answer", "suggestion",
                 "guidelines", "seconds", "comment", "studio_project_id", "task_id",
                 "annotation_id", "cast_at", "sheet_id", "voted_since")  # fmt: skip
_STRAY_COLUMNS = ("studio_project_id", "annotation_id", "cast_at", "reason", "content")

_ROWS = select(*(votes.c[name] for name in _VOTE_COLUMNS)).order_by(votes.c.id)

_later = votes.alias()
_ADJUDICATORS = select(annotators.c.id).where(annotators.c.role == Role.ADJUDICATOR)
_THE_LEAD = select(annotators.c.id).where(annotators.c.name == LEAD)
_IS_LATEST = ~exists().where(
    _later.c.item_id == votes.c.item_id,
    _later.c.annotator_id == votes.c.annotator_id,
    _later.c.revision > votes.c.revision,
)


def mark(connection: Connection) -> int:
    """Where the log ends now, so that what later rows change can be told."""
    return connection.scalar(select(func.max(votes.c.id))) or 0


def overrides_unseen(connection: Connection, seen: int, began: int) -> bool:
    """Whether a row after the mark `began` replaces one that came between `seen` and it."""
    unseen = votes.alias()
    same = (unseen.c.item_id == votes.c.item_id) & (unseen.c.annotator_id == votes.c.annotator_id)
    query = select(votes.c.id).join(unseen, same).where(votes.c.id > began)
    query = query.where(unseen.c.id > seen, unseen.c.id <= began)
    # Only a restore sets the log back.
    return seen > began or connection.scalar(query.limit(1)) is not None


def uses_since(connection: Connection, mark: int) -> set[int]:
    query = select(items.c.use_id).join(votes).where(votes.c.id > mark)
    return set(connection.scalars(query.where(items.c.use_id.is_not(None))))


def latest(connection: Connection) -> dict[tuple[int, int], VoteRow]:
    """The standing row of each item and annotator, in the order in which they last changed."""
    found: dict[tuple[int, int], VoteRow] = {}
    for row in map(VoteRow._make, connection.execute(_ROWS)):
        found.pop((row.item_id, row.annotator_id), None)
        found[row.item_id, row.annotator_id] = row
    return found


def by_id(connection: Connection) -> dict[int, VoteRow]:
    """The whole log, oldest first."""
    rows = connection.execute(_ROWS.add_columns(votes.c.id))
    return {row[-1]: VoteRow._make(row[:-1]) for row in rows}


def history(
    connection: Connection, annotator_id: int, item_ids: Sequence[int]
) -> dict[int, list[VoteRow]]:
    """One annotator's rows by item, oldest first."""
    found = defaultdict(list)
    query = _ROWS.where(votes.c.annotator_id == annotator_id)
    for row in map(VoteRow._make, rows_among(connection, query, votes.c.item_id, item_ids)):
        found[row.item_id].append(row)
    return found


def responded(connection: Connection, annotator_id: int, item_ids: Sequence[int]) -> set[int]:
    """The items among these on which this person's answer or skip stands."""
    log = history(connection, annotator_id, item_ids)
    return {item for item, rows in log.items() if rows[-1].status != VoteStatus.WITHDRAWN}


def standing_on(connection: Connection, item_ids: Sequence[int]) -> dict[int, dict[str, VoteRow]]:
    """By item and name, each answer, ruling or skip that stands."""
    query = _ROWS.add_columns(annotators.c.name).join(annotators)
    query = query.where(_IS_LATEST, votes.c.status != VoteStatus.WITHDRAWN)
    found: dict[int, dict[str, VoteRow]] = defaultdict(dict)
    for row in rows_among(connection, query, votes.c.item_id, item_ids):
        found[row.item_id][row.name] = VoteRow._make(row[:-1])
    return found


def skips(
    connection: Connection, item_ids: Sequence[int]
) -> dict[int, list[tuple[str, str | None]]]:
    """By item, the annotators whose last word is a skip, each with their comment."""
    query = select(votes.c.item_id, annotators.c.name, votes.c.comment).join(annotators)
    query = query.where(annotators.c.role == Role.ANNOTATOR, votes.c.status == VoteStatus.SKIPPED)
    query, found = query.where(_IS_LATEST).order_by(annotators.c.id), defaultdict(list)
    for item_id, name, comment in rows_among(connection, query, votes.c.item_id, item_ids):
        found[item_id].append((name, comment))
    return found


def uses_skipped(connection: Connection) -> list[int]:
    return _uses_where(connection, votes.c.status == VoteStatus.SKIPPED)


def uses_commented_on(connection: Connection) -> list[int]:
    return _uses_where(connection, votes.c.comment != "", votes.c.annotator_id.not_in(_THE_LEAD))


def uses_ruled_by_lead(connection: Connection) -> list[int]:
    return _uses_where(connection, votes.c.annotator_id.in_(_THE_LEAD))


def _uses_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[int]:
    """Those on which such a row stands, the newest first."""
    rows = select(votes.c.id).where(*conditions, votes.c.status != VoteStatus.WITHDRAWN)
    query = select(items.c.use_id).join(votes).where(items.c.use_id.is_not(None), _IS_LATEST)
    query = query.where(votes.c.id.in_(rows.correlate(None))).order_by(votes.c.id.desc())
    return list(dict.fromkeys(connection.scalars(query)))


_THEIRS = (votes.c.item_id == items.c.id) & (votes.c.annotator_id == assignments.c.annotator_id)
_IS_AWAITED = (assignments.c.state == State.OPEN) & ~exists().where(
    _THEIRS, _IS_LATEST, votes.c.status != VoteStatus.WITHDRAWN
)
_REFERRALS = (
    select(assignments.c.annotator_id, items.c.id, items.c.use_id, votes.c.status)
    .select_from(assignments.join(items).outerjoin(votes, _THEIRS & _IS_LATEST))
    .where(assignments.c.annotator_id.in_(_ADJUDICATORS), assignments.c.state == State.OPEN)
    .where(votes.c.answer.is_(None))
    .order_by(assignments.c.id)
)


def referrals(connection: Connection) -> list[Referral]:
    return [
        Referral(person, item_id, use_id, status == VoteStatus.SKIPPED)
        for person, item_id, use_id, status in connection.execute(_REFERRALS)
    ]


def unanswered(connection: Connection) -> list[Assignment]:
    """The open tasks on which no answer or skip stands."""
    return list(map(Assignment._make, connection.execute(ASSIGNMENTS.where(_IS_AWAITED))))


def times_by_person(connection: Connection) -> dict[str, list[tuple[str | None, float | None]]]:
    """When each standing answer to a task was given, and how many seconds it took."""
    query = select(annotators.c.name, votes.c.cast_at, votes.c.seconds)
    query = query.select_from(assignments.join(annotators).join(items).join(votes, _THEIRS))
    found = defaultdict(list)
    query = query.where(_IS_LATEST, votes.c.answer.is_not(None))
    for name, cast_at, seconds in connection.execute(query):
        found[name].append((cast_at, seconds))
    return found


def awaited_keys(connection: Connection, annotator_id: int) -> dict[int, str]:
    """By item, the keys of one person's such tasks, in the order in which they are asked."""
    query = select(items.c.id, items.c.key).join(assignments).order_by(assignments.c.id)
    query = query.where(assignments.c.annotator_id == annotator_id, _IS_AWAITED)
    return {row.id: row.key for row in connection.execute(query)}


def append(connection: Connection, rows: Iterable[VoteRow]) -> None:
    recorded, rows = {"recorded_at": now()}, list(rows)
    if values := [dict(zip(_VOTE_COLUMNS, row, strict=True)) | recorded for row in rows]:
        connection.execute(insert(votes), values)
        uses.forget_outcomes(connection, {row.item_id for row in rows})


def keep_strays(connection: Connection, strays: Iterable[StrayAnswer]) -> list[StrayAnswer]:
    """Returns those that were not kept already."""
    fresh = {stray[:3]: stray for stray in strays}
    if fresh:
        for row in connection.execute(select(*stray_answers.primary_key)):
            fresh.pop((row.studio_project_id, row.annotation_id, row.cast_at), None)
    if fresh:
        values = [dict(zip(_STRAY_COLUMNS, stray, strict=True)) for stray in fresh.values()]
        connection.execute(insert(stray_answers), values)
    return list(fresh.values())


def strays(connection: Connection) -> list[tuple[str, StrayAnswer]]:
    """Oldest first, each with the name of the person in whose project it was."""
    query = select(annotators.c.name, *stray_answers.c[_STRAY_COLUMNS])
    query = query.select_from(stray_answers.join(studio_projects).join(annotators))
    rows = connection.execute(query.order_by(stray_answers.c.cast_at))
    return [(name, StrayAnswer(*stray)) for name, *stray in rows]


def stray_reasons(
    connection: Connection, project_id: int, reasons: Sequence[str]
) -> dict[tuple[int, str], str]:
    """By annotation and time, those of a project that were kept aside for one of `reasons`."""
    columns = stray_answers.c
    query = select(columns.annotation_id, columns.cast_at, columns.reason)
    query = query.where(columns.studio_project_id == project_id, columns.reason.in_(reasons))
    return {(row[0], row[1]): row[2] for row in connection.execute(query)}
