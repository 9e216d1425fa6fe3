"""The `annotator` commands."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json
from .shared.output import count, say, say_json, show
from .shared.rounds import describe_account, describe_surprises

if TYPE_CHECKING:
    from ..workflows import Account, Handover


app = group("Add, list, admit and replace annotators.")


@command(app)
def add(
    project: "workflows.Project",
    names: Annotated[
        list[str] | None, typer.Argument(help="By default annotator1 to annotator3.")
    ] = None,
    email: Annotated[
        str | None, typer.Option(help="One person's login, if they have or want their own.")
    ] = None,
    offline: Annotated[
        bool, typer.Option("--offline", help="They work on spreadsheets, and need no server.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give each person an account and a permanent link, or add them to work on spreadsheets.

    Example: synesth-corpus annotator add first second third
    """
    _show_accounts(
        workflows.add_annotators(project, names or (), email=email, offline=offline), as_json
    )


@command(app, "list")
def list_accounts(project: "workflows.Project", as_json: Json = False) -> None:
    """Show everyone's link, login and password again.

    Example: synesth-corpus annotator list
    """
    _show_accounts(workflows.list_annotators(project), as_json)


@command(app)
def admit(
    project: "workflows.Project",
    names: Annotated[list[str], typer.Argument(help="Who has finished training.")],
    as_json: Json = False,
) -> None:
    """Let trainees join the panel, from the next round on.

    Example: synesth-corpus annotator admit fourth
    """
    _show_accounts(workflows.admit_annotators(project, names), as_json)


@command(app)
def replace(
    project: "workflows.Project",
    name: Annotated[str, typer.Argument(help="Who is leaving.")],
    replacement: Annotated[str, typer.Argument(help="Who takes over; added if new.")],
    as_json: Json = False,
) -> None:
    """Pass someone's open tasks to another. Their votes are kept.

    Example: synesth-corpus annotator replace third fourth
    """
    show(
        workflows.retire_annotator(project, name, replacement=replacement),
        as_json,
        _describe_handover,
    )


@command(app)
def retire(
    project: "workflows.Project",
    name: Annotated[str, typer.Argument(help="Who is leaving.")],
    as_json: Json = False,
) -> None:
    """Cancel someone's open tasks and ask them no more. Their votes are kept.

    Example: synesth-corpus annotator retire third
    """
    show(workflows.retire_annotator(project, name), as_json, _describe_handover)


def _show_accounts(accounts: list["Account"], as_json: bool) -> None:
    if as_json:
        say_json({"annotators": accounts})
        return
    for account in accounts:
        describe_account(account)
    if not accounts:
        say("There are no annotators yet. Add them with `synesth-corpus annotator add NAME…`.")


def _describe_handover(handover: "Handover") -> None:
    describe_surprises(handover.pull)
    say(
        f"{handover.annotator} is retired: {count(handover.passed_on, 'open task')} passed on, "
        f"{handover.cancelled:,} cancelled."
    )
    if handover.replacement:
        describe_account(handover.replacement)
