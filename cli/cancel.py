"""The `cancel` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Annotators, Json
from .shared.output import count, say, show
from .shared.rounds import STALE_SCREENS, describe_surprises

if TYPE_CHECKING:
    from ..workflows import Cancellation

app = group("")


@command(app)
def cancel(
    project: "workflows.Project",
    number: Annotated[int, typer.Argument(metavar="ROUND", help="The round's number.")],
    annotators: Annotators = None,
    as_json: Json = False,
) -> None:
    """Take back the tasks of a round that have not been answered.

    Example: synesth-corpus cancel 3
    """
    show(workflows.cancel_round(project, number, annotators=annotators or ()), as_json, _describe)


def _describe(result: "Cancellation") -> None:
    describe_surprises(result.pull)
    if not result.cancelled:
        say(f"Round {result.round} has no unanswered task to cancel.")
        return
    people = ", ".join(f"{name} {number:,}" for name, number in result.cancelled.items())
    total = count(sum(result.cancelled.values()), "task")
    say(f"Cancelled {total} of round {result.round} ({people}). Every vote stays.")
    if result.returned:
        say(f"{count(result.returned, 'occurrence')} that nobody answered can be drawn again.")
    if result.disputed:
        say(
            f"Left with too few votes, or a tie: {count(result.disputed, 'occurrence')}. "
            "`synesth-corpus adjudicate` or `ask-again` settles them."
        )
    if result.screens_stale:
        say(STALE_SCREENS)
