"""Cancelling the tasks of a round that have not been answered."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from ...corpus.decisions import OccurrenceState, state_of
from ...db.annotation import annotators, ballots, questions, rounds, votes
from ...db.annotation.annotators import Role
from ...db.annotation.rounds import Assignment
from ..arguments import lenient
from ..project import Project, open_database
from ..teamwork.collecting import Pull
from ..teamwork.team import named
from ..teamwork.undoing import backed_up, cancel, clearing_screens


@dataclass(frozen=True)
class Cancellation:
    round: int
    cancelled: dict[str, int]
    """Tasks, by annotator."""
    returned: int
    """Occurrences that nobody had answered, and that can be drawn again."""
    disputed: int
    """Occurrences that are left with too few votes to decide them, or with a tie."""
    screens_stale: bool
    """Label Studio could not be reached, and shows the tasks until the next push."""
    pull: Pull | None


@lenient
def cancel_round(project: Project, number: int, *, annotators: Sequence[str] = ()) -> Cancellation:
    """Take a round's unanswered tasks back, everyone's or only some people's. Votes stay."""
    with open_database(project).read() as connection:
        _unanswered(connection, number, annotators)
    with clearing_screens(project) as screens, backed_up(project, screens.database) as connection:
        tasks = _unanswered(connection, number, annotators)
        cancel(connection, (task for _, task in tasks))
        touched = {task.use_id for _, task in tasks if task.use_id}
        asked = ballots.load(connection, touched)
        returned = touched.difference(asked, questions.follow_ups_among(connection, touched))
    states = [state_of(list(by_item.values())) for by_item in asked.values()]
    return Cancellation(
        round=number,
        cancelled=dict(Counter(name for name, _ in tasks)),
        returned=len(returned),
        disputed=states.count(OccurrenceState.DISPUTED),
        screens_stale=screens.stale,
        pull=screens.pull,
    )


def _unanswered(
    connection: Connection, number: int, names: Sequence[str]
) -> list[tuple[str, Assignment]]:
    rounds.check_numbers(connection, [number])
    (round_id,) = (each.id for each in rounds.load_all(connection) if each.number == number)
    people = named(connection, names) if names else annotators.load_all(connection)
    voters = {person.id: person.name for person in people if person.role is Role.ANNOTATOR}
    return [
        (voters[task.annotator_id], task)
        for task in votes.unanswered(connection)
        if task.round_id == round_id and task.annotator_id in voters
    ]
