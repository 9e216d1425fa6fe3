"""Fetching a person's answers, from the server or from an export of it, and storing them."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.errors import SynesthError
from ...corpus.files.decoding import read_text
from ...db import annotators, guidelines, rounds, votes
from ...db.annotators import Annotator, StudioProject
from ...db.engine import timestamp
from ...db.votes import Status
from ..studio.annotations import Task, read_task
from ..studio.client import Studio
from .desks import Desk
from .reconciling import Event, Reconciler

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
    """Annotations that are kept but are not votes, by reason."""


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
        for raw in json.loads(read_text(path)):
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
    log = votes.history(
        connection, person.id, [question.item_id for question in questions.values()]
    )
    reconciler = Reconciler(
        project, guidelines.shown(connection, project.id), bool(listing.taken_at)
    )
    changes = reconciler.reconcile(listing.tasks, questions, log)

    held = 0
    if changes.events[Event.WITHDRAWN] > MANY_WITHDRAWALS and not confirm_withdrawals:
        held = changes.events.pop(Event.WITHDRAWN)
        changes.rows = [row for row in changes.rows if row.status != Status.WITHDRAWN]
    votes.append(connection, changes.rows)
    votes.keep_strays(connection, changes.strays)
    if listing.taken_at and not held:
        annotators.mark_pulled(connection, project, listing.taken_at, listing.full)
    collected = Collected(
        person.name,
        withdrawals_held=held,
        set_aside=dict(Counter(str(stray.reason) for stray in changes.strays)),
        **{event.value: count for event, count in changes.events.items()},
    )
    return collected, bool(changes.rows)
