"""The `adjudicate` command."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json, Sheets
from .shared.output import count, say, show
from .shared.rounds import describe_account, describe_surprises

if TYPE_CHECKING:
    from ..workflows import Adjudication


app = group("")


@command(app)
def adjudicate(
    project: "workflows.Project",
    majority: Annotated[
        Literal["stands", "adjudicated"] | None,
        typer.Option(
            help="Whether two against one stands (at first it does) or goes too. Remembered."
        ),
    ] = None,
    name: Annotated[
        str | None,
        typer.Option(help="The adjudicator, who takes over the disputes that wait with another."),
    ] = None,
    sheets: Sheets = None,
    as_json: Json = False,
) -> None:
    """Send disputed items to an adjudicator, whose ruling becomes the decision.

    Example: synesth-corpus adjudicate --majority adjudicated
    """
    stands = None if majority is None else majority == "stands"
    show(
        workflows.adjudicate(project, majority_stands=stands, name=name, sheets=sheets),
        as_json,
        _describe_adjudication,
    )


def _describe_adjudication(result: "Adjudication") -> None:
    describe_surprises(result.pull)
    rule = "stands" if result.majority_stands else "is adjudicated too"
    say(
        f"{count(result.disputed, 'disputed item')}, {result.sent:,} sent now. Two against one {rule}."
    )
    if result.skipped:
        say(
            f"The adjudicator skipped {result.skipped:,} of them. Settle those yourself with "
            "`synesth-corpus decide`, or ask someone else with --name."
        )
    if result.account:
        describe_account(result.account)
        say("`synesth-corpus pull` stores the rulings.")
