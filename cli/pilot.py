"""The `pilot` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.output import say

if TYPE_CHECKING:
    pass


app = group("")


@command(app)
def pilot(
    project: "workflows.Project",
    numbers: Annotated[list[int], typer.Argument(metavar="ROUND...", help="Round numbers.")],
    undo: Annotated[bool, typer.Option("--undo", help="Count them again.")] = False,
) -> None:
    """Mark rounds as pilots, which the headline kappa leaves out.

    Example: synesth-corpus pilot 1
    """
    workflows.mark_pilot(project, numbers, pilot=not undo)
    say(
        f"The headline kappa now {'counts' if undo else 'leaves out'} round {', '.join(map(str, numbers))}."
    )
