"""Fetching a person's answers, from the server or from an export of it, and storing them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import Connection

from ...corpus.occurrences import mark
from ...db.annotation import annotators, guidelines, rounds, votes
from ...db.annotation.annotators import Annotator, Role, StudioProject
from ...db.annotation.rounds import Question
from ...db.annotation.votes import StrayAnswer, VoteRow, VoteStatus
from ...db.engine import timestamp
from ...files.decoding import read_text
from ...files.errors import SynesthError
from ...files.json_values import parse_json
from ..studio.annotations import Task, read_task
from ..studio.client import Studio
from . import briefs
from .briefs import Refusal
from .desks import Desk
from .reconciling import Change, Reconciler

# More deletions at once than this look like a slip in the Data Manager, not second thoughts.
MANY_WITHDRAWALS = 20

# A change is stamped before it commits, so each pull looks a little further back.
_OVERLAP = timedelta(seconds=30)
_FULL_PULL_EVERY = timedelta(hours=24)


@dataclass(frozen=True)
class Listing:
    annotator: Annotator
    project: StudioProject
    tasks: list[Task]
    taken_at: str | None = None
    """By the server's clock; None for an export."""
    full: bool = False


@dataclass(frozen=True)
class KeptAnswer:
    """An answer that is kept, but is not a vote."""

    reason: str
    sentence: str
    answer: str | None
    """None for a skip, and for what is no answer."""


@dataclass(frozen=True)
class Collected:
    """What one pull found in one person's project."""

    annotator: str
    new: int = 0
    changed: int = 0
    skipped: int = 0
    withdrawn: int = 0
    withdrawals_held: int = 0
    doubled: int = 0
    drafts: int = 0
    set_aside: dict[str, int] = field(default_factory=dict)
    """How many are in `kept_aside`, by reason."""
    old_guidelines: int = 0
    """Answers given in a tab that was still showing earlier guidelines."""
    kept_aside: list[KeptAnswer] = field(default_factory=list)
    """Without those that an earlier pull has reported."""
    left_blank: int = 0
    """Further questions with neither an answer nor a skip, though the main answer led there."""

    @classmethod
    def of(cls, name: str, events: Mapping[Any, int], kept: list[KeptAnswer]) -> "Collected":
        """`events` goes by the names of the fields."""
        counts: dict[str, Any] = {str(event): count for event, count in events.items()}
        reasons = dict(Counter(each.reason for each in kept))
        return cls(name, set_aside=reasons, kept_aside=kept, **counts)


def fetch(studio: Studio, desk: Desk, full: bool) -> Listing:
    project, started = desk.project, studio.clock
    full = full or (project.fully_pulled_at or "") < timestamp(started - _FULL_PULL_EVERY)
    # A clock that was set back would hide every change until it caught up.
    full = full or (project.pulled_at or "") > timestamp(started - _OVERLAP)
    tasks = studio.tasks(project.remote_id, None if full else project.pulled_at)
    return Listing(
        desk.annotator, project, list(map(read_task, tasks)), timestamp(started - _OVERLAP), full
    )


def read_export(connection: Connection, path: Path) -> list[Listing]:
    people = {person.key: person for person in annotators.load_all(connection)}
    groups: dict[tuple[str, int], list[Task]] = defaultdict(list)
    try:
        for raw in parse_json(read_text(path)):
            groups[str(raw["data"].get("owner")), raw["project"]].append(read_task(raw))
    except (ValueError, KeyError, TypeError, AttributeError):
        raise SynesthError(
            f"{path} is not a whole Label Studio export. Export the project as JSON (not JSON-MIN)."
        ) from None
    listings = []
    for (key, remote_id), tasks in groups.items():
        projects = annotators.projects_of(connection, people[key]) if key in people else []
        # After a wipe two projects share an id: the tasks belong to the last one made before them.
        oldest = min(task.updated_at for task in tasks)
        fitting = [
            p for p in projects if p.remote_id == remote_id and p.remote_created_at <= oldest
        ]
        if not fitting:
            raise SynesthError(
                f"{path} has tasks that this project did not send (task {tasks[0].id} of Label "
                f"Studio project {remote_id}). Check the file and --project."
            )
        listings.append(Listing(people[key], fitting[0], tasks))
    return listings


def store(
    connection: Connection, listing: Listing, confirm_withdrawals: bool
) -> tuple[Collected, bool]:
    """Returns what was found, and whether the log of votes grew."""
    person, project = listing.annotator, listing.project
    questions = rounds.questions(
        connection, person.id, sorted({task.key for task in listing.tasks})
    )
    item_ids = [each.item_id for main in questions.values() for each in (main, *main.beside)]
    log = votes.history(connection, person.id, item_ids)
    refused = _refusals(connection, listing, questions, log)
    # Someone who has left withdraws nothing.
    live = bool(listing.taken_at) and person.active
    reconciler = Reconciler(project, guidelines.shown(connection, project.id), live, refused)
    changes = reconciler.reconcile(listing.tasks, questions, log)

    held = 0
    if changes.events[Change.WITHDRAWN] > MANY_WITHDRAWALS and not confirm_withdrawals:
        held = changes.events.pop(Change.WITHDRAWN)
        changes.rows = [row for row in changes.rows if row.status != VoteStatus.WITHDRAWN]
    votes.append(connection, changes.rows)
    fresh = votes.keep_strays(connection, changes.strays)
    if listing.taken_at and not held:
        annotators.mark_pulled(connection, project, listing.taken_at, listing.full)
    kept = _described(fresh, listing.tasks, questions)
    collected = Collected.of(person.name, {**changes.events, "withdrawals_held": held}, kept)
    return collected, bool(changes.rows)


def _described(
    strays: Sequence[StrayAnswer], tasks: Sequence[Task], questions: Mapping[str, Question]
) -> list[KeptAnswer]:
    given = {each.id: (task, each) for task in tasks for each in task.annotations} if strays else {}
    found = []
    for stray in strays:
        task, annotation = given[stray.annotation_id]
        asked = questions.get(task.key)
        sentence = mark(asked.text, asked.start, asked.end) if asked else f"(task {task.id})"
        found.append(KeptAnswer(str(stray.reason), sentence, annotation.answer))
    return found


def _refusals(
    connection: Connection,
    listing: Listing,
    questions: Mapping[str, Question],
    log: Mapping[int, Sequence[VoteRow]],
) -> dict[tuple[int, str], str]:
    """Why annotations must not count, by id and time. Each is judged once, when it is first seen."""
    person, project = listing.annotator, listing.project
    refused = votes.stray_reasons(connection, project.id, list(Refusal))
    if person.active and person.role is Role.ANNOTATOR:
        return refused
    rows = (row for history in log.values() for row in history)
    here = (row for row in rows if row.studio_project_id == project.id)
    last_seen = {row.annotation_id: row.cast_at or "" for row in here}
    fresh = [
        (questions[task.key].item_id, task, annotation)
        for task in listing.tasks
        for annotation in task.annotations
        if task.key in questions and annotation.cast_at > last_seen.get(annotation.id, "")
    ]
    rules = person.role is Role.ADJUDICATOR
    known = briefs.load(connection, [item_id for item_id, *_ in fresh] if rules else [])
    for item_id, task, annotation in fresh:
        # A first answer was given before leaving, since leaving removes the open tasks.
        refusal = Refusal.RETIRED if not person.active and log.get(item_id) else None
        if not refusal and item_id in known and annotation.answer:
            shown = str(task.data.get("votes", ""))
            refusal = known[item_id].refusal(person.name, annotation.answer, shown)
        if refusal:
            refused.setdefault((annotation.id, annotation.cast_at), refusal)
    return refused
