"""Making a person's project hold each question they have yet to answer, exactly once.

An import is not idempotent, and one that times out still commits. So nothing is remembered about
what was sent: every delivery asks the server what is there.
"""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence, Set
from dataclasses import dataclass

from ...db.annotation import positions, rounds, votes
from ...db.annotation.annotators import Role
from ...db.annotation.positions import Position
from ...db.annotation.rounds import Question, State
from ...db.engine import Database, chunks
from ...files.progress import Progress, silent
from ..studio import screen
from ..studio.annotations import Task, read_task
from ..studio.client import RefusedError, Studio
from ..studio.guard.wording import Wording
from . import briefs, stock
from .briefs import Refusal
from .desks import Desk

# While people are answering, an import can take a tenth of a second for each task.
_LOT = 500
_SPACER = "synesth-corpus · <zh>請勿刪除 </zh>Keep"


@dataclass(frozen=True)
class Plan:
    missing: list[Question]
    surplus: list[int]
    """Tasks that nobody has touched and nobody needs."""


def group_by_item(
    tasks: Sequence[Task], questions: Mapping[str, Question]
) -> dict[str, list[Task]]:
    """The copies of each question. A task whose sentence was changed is a copy of none."""
    copies = defaultdict(list)
    for task in tasks:
        question = questions.get(task.key)
        if question and screen.sentence_fields(question).items() <= task.data.items():
            copies[task.key].append(task)
    return dict(copies)


def plan(
    questions: Mapping[str, Question],
    settled: Container[int],
    tasks: Sequence[Task],
    owner: int,
    refused: Container[tuple[int, str]] = (),
    shown: Mapping[int, str] | None = None,
) -> Plan:
    """`settled` holds the items that the owner is known to have answered or skipped.

    `refused` names the annotations that do not count, by id and time. `shown` is what an
    adjudicator's tasks must say of the votes, by item: a task that says otherwise is replaced.
    """
    copies = group_by_item(tasks, questions)
    missing, surplus = [], []
    for key, question in questions.items():
        sent = copies.get(key, [])
        # Someone else's answer takes a task out of its owner's stream; their skip does not.
        waiting = [t for t in sent if all(a.skipped and a.author != owner for a in t.annotations)]
        given = (a for task in sent for a in task.annotations if (a.id, a.cast_at) not in refused)
        wanted = question.state == State.OPEN and all(a.fault(owner) for a in given)
        text = (shown or {}).get(question.item_id)
        fit = [task for task in waiting if wanted and text in (None, task.data.get("votes"))]
        if wanted and not fit and question.item_id not in settled:
            missing.append(question)
        surplus += [task.id for task in waiting if task not in fit[:1] and not task.annotations]
    return Plan(missing, surplus)


def deliver(
    database: Database,
    studio: Studio,
    desk: Desk,
    fresh: Set[int] = frozenset(),
    progress: Progress = silent,
) -> int:
    """Send what is missing and clear what is doubled. Returns the number of tasks sent.

    `fresh` holds items that this very command made, and that cannot be on the server yet.
    """
    person, project = desk.annotator, desk.project
    shown: dict[int, str] = {}
    if (todo := _only_fresh(database, studio, desk, fresh)) is None:
        todo, shown = _compare(database, studio, desk)
    if person.role is Role.ADJUDICATOR:
        total = len(todo.missing)
        position_of = {q.item_id: Position(None, n, total) for n, q in enumerate(todo.missing, 1)}
    else:
        with database.read() as connection:
            since = min((question.item_id for question in todo.missing), default=None)
            position_of = positions.in_rounds(connection, person.id, since) if since else {}
    with database.read() as connection:
        edition = screen.edition_of(connection)
    remove_tasks(studio, todo.surplus, desk.wording)
    for number, lot in enumerate(chunks(todo.missing, _LOT)):
        progress(f"Sending to {person.name}", number * _LOT, len(todo.missing))
        studio.add_tasks(
            project.remote_id,
            [
                screen.task_for(
                    q,
                    person.key,
                    shown.get(q.item_id),
                    desk.wording,
                    position_of[q.item_id],
                    edition,
                )
                for q in lot
            ],
        )
    return len(todo.missing)


def _only_fresh(database: Database, studio: Studio, desk: Desk, fresh: Set[int]) -> Plan | None:
    """The plan if a count shows the earlier rounds to be in order, so that none need be read."""
    person = desk.annotator
    if not fresh or person.role is not Role.ANNOTATOR:
        return None
    with database.read() as connection:
        awaited = votes.awaited_keys(connection, person.id)
        new = [key for item_id, key in awaited.items() if item_id in fresh]
        questions = rounds.questions(connection, person.id, new)
    if not stock.adds_up(studio, desk, set(awaited.values()).difference(new)):
        return None
    return Plan([questions[key] for key in new], [])


def _compare(database: Database, studio: Studio, desk: Desk) -> tuple[Plan, dict[int, str]]:
    """The plan from every task, and what an adjudicator is to be shown of each item's votes."""
    person, project = desk.annotator, desk.project
    with database.read() as connection:
        questions = rounds.questions(connection, person.id)
        settled = votes.responded(connection, person.id, [q.item_id for q in questions.values()])
        refused = votes.stray_reasons(connection, project.id, list(Refusal))
        known = {}
        if person.role is Role.ADJUDICATOR:
            open_items = {q.item_id for q in questions.values() if q.state == State.OPEN}
            known = briefs.load(connection, [*open_items | settled])
    tasks = list(map(read_task, studio.tasks(project.remote_id)))
    for task in tasks:
        if task.key in questions and (brief := known.get(questions[task.key].item_id)):
            set_closed(studio, task, brief.is_closed(person.name))
    shown = {item: brief.text for item, brief in known.items() if item not in settled}
    return plan(questions, settled, tasks, project.remote_user_id, refused, shown), shown


def set_closed(studio: Studio, task: Task, closed: bool) -> None:
    """The guard takes no correction of a closed task."""
    # Touching a task that a restored server holds without its answer would withdraw the vote.
    if task.annotations and closed != task.data.get("closed", False):
        studio.change_task(task.id, task.data | {"closed": closed})


def remove_tasks(studio: Studio, task_ids: Sequence[int], wording: Wording) -> None:
    if task_ids:
        _use_up_ids(studio, wording(_SPACER))
    for task_id in task_ids:
        try:
            # Deleting a task deletes its answers, and one may have come since the listing.
            if not studio.call("GET", f"/api/tasks/{task_id}/annotations/"):
                studio.call("DELETE", f"/api/tasks/{task_id}/")
        except RefusedError as error:
            if error.status != 404:
                raise


def _use_up_ids(studio: Studio, title: str) -> None:
    """Add a task that stays, in a project of its own.

    On SQLite a new task takes the id after the highest that remains. A tab that still showed a
    deleted task would then answer somebody else's.
    """
    settings = {"title": title, "description": "[synesth-corpus spacer]"}
    spacer = next(studio.projects(title=title), None) or studio.create_project(settings)
    studio.add_tasks(spacer["id"], [{"data": {"text": "Keeps deleted tasks' ids from reuse."}}])
