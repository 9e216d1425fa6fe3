"""The `pull` command."""

from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared.command import Call, command
from .shared.output import count, say, table
from .shared.rounds import describe_surprises


@command()
def pull(
    call: Call,
    exports: list[Path] | None = Argument(
        None,
        help="Workbooks (xlsx, CSV) or Label Studio JSON exports, to read instead of the server.",
    ),
    full: bool = Option(False, "--full", help="Read every task, not only those that changed."),
    confirm_withdrawals: bool = Option(
        False, "--confirm-withdrawals", help="Accept a mass deletion of answers as meant."
    ),
    force: bool = Option(
        False, "--force", help="Count a workbook that is in doubt, or whose tasks were taken back."
    ),
    annotator: str | None = Option(
        None, help="Count one workbook as this person's latest answers."
    ),
) -> None:
    """Store the annotators' answers.

    Example: synesth-corpus pull
    """
    call.show(call.forward(workflows.pull), describe_pull)


def describe_pull(result: "workflows.Pull") -> None:
    from ..annotate.sheets.copies import Held

    rows = ([c.annotator, c.new, c.changed, c.skipped, c.withdrawn] for c in result.annotators)
    table(["Annotator", "New", "Changed", "Skipped", "Withdrawn"], rows)
    for found in result.annotators:
        name = found.annotator
        if found.drafts:
            say(f"{name}: {count(found.drafts, 'draft')} not yet submitted, and not counted.")
        if found.left_blank:
            say(
                f"{name}: {count(found.left_blank, 'answer')} left blank where a further question "
                "applies. They count as skips until they are filled in."
            )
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
    if Held.TAKEN_BACK in reasons:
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
