"""The `pull` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json
from .shared.output import count, progress_bar, say, show, table
from .shared.rounds import describe_surprises

if TYPE_CHECKING:
    from ..workflows import Pull


app = group("")


@command(app)
def pull(
    project: "workflows.Project",
    exports: Annotated[
        list[Path] | None,
        typer.Argument(
            help="Workbooks (xlsx, CSV) or Label Studio JSON exports, to read instead of the server."
        ),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Read every task, not only those that changed.")
    ] = False,
    confirm_withdrawals: Annotated[
        bool,
        typer.Option("--confirm-withdrawals", help="Accept a mass deletion of answers as meant."),
    ] = False,
    force: Annotated[
        bool,
        typer.Option(
            "--force", help="Count a workbook that looks older, or whose tasks were taken back."
        ),
    ] = False,
    as_json: Json = False,
) -> None:
    """Store the annotators' answers.

    Example: synesth-corpus pull
    """
    with progress_bar() as progress:
        result = workflows.pull(
            project,
            exports or (),
            full=full,
            confirm_withdrawals=confirm_withdrawals,
            force=force,
            progress=progress,
        )
    show(result, as_json, describe_pull)


def describe_pull(result: "Pull") -> None:
    from ..annotate.sheets.storing import Held

    rows = ([c.annotator, c.new, c.changed, c.skipped, c.withdrawn] for c in result.annotators)
    table(["Annotator", "New", "Changed", "Skipped", "Withdrawn"], rows)
    for found in result.annotators:
        name = found.annotator
        if found.drafts:
            say(f"{name}: {count(found.drafts, 'draft')} not yet submitted, and not counted.")
        if found.old_guidelines:
            say(
                f"{name}: {count(found.old_guidelines, 'answer')} given with earlier guidelines "
                "showing, and recorded so. Ask them to reload their page."
            )
        if found.doubled:
            say(
                f"{name}: {count(found.doubled, 'item')} answered more than once; the latest answer counts."
            )
        if found.withdrawals_held:
            say(
                f"{name}: {found.withdrawals_held:,} answers were deleted at once, which looks like a slip, so "
                "they still count. If it was meant, run `pull --confirm-withdrawals`."
            )
    describe_surprises(result)
    reasons = {reason for found in result.annotators for reason in found.set_aside}
    if reasons & set(Held):
        say("If those answers should count, name the workbook: `synesth-corpus pull FILE --force`.")
    if reasons - set(Held):
        say(
            "The next `push` or `studio restore` asks the right person again, where that is needed."
        )
    for name in result.missing_projects:
        say(
            f"{name}'s project is gone from the server. Their pulled votes are safe; "
            "`synesth-corpus studio restore` puts back what they had left to do."
        )
