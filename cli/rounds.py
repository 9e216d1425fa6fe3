"""The commands that follow a round: `pull`, `status`, `adjudicate`, `doubts` and `pilot`."""

from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from .command import Json, command, group
from .models import Encoder
from .output import count, progress_bar, say, show, table
from .team import describe_account

if TYPE_CHECKING:
    from ..workflows.adjudication import Adjudication
    from ..workflows.doubting import Doubts
    from ..workflows.overview import Status
    from ..workflows.pulling import Pull

app = group("")


@command(app)
def pull(
    project: "workflows.Project",
    exports: Annotated[
        list[Path] | None,
        typer.Argument(help="Label Studio JSON exports, to read instead of the server."),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help="Read every task, not only those that changed.")
    ] = False,
    confirm_withdrawals: Annotated[
        bool,
        typer.Option("--confirm-withdrawals", help="Accept a mass deletion of answers as meant."),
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
            progress=progress,
        )
    show(result, as_json, describe_pull)


def describe_pull(result: "Pull") -> None:
    rows = ([c.annotator, c.new, c.changed, c.skipped, c.withdrawn] for c in result.annotators)
    table(["Annotator", "New", "Changed", "Skipped", "Withdrawn"], rows)
    for found in result.annotators:
        name = found.annotator
        if found.drafts:
            say(f"{name}: {count(found.drafts, 'draft')} not yet submitted, and not counted.")
        if found.doubled:
            say(
                f"{name}: {count(found.doubled, 'item')} answered more than once; the latest answer counts."
            )
        for reason, number in found.set_aside.items():
            say(
                f"{name}'s project: {count(number, 'answer')} {reason}, kept aside and not counted."
            )
        if found.withdrawals_held:
            say(
                f"{name}: {found.withdrawals_held:,} answers were deleted at once, which looks like a slip, so "
                "they still count. If it was meant, run `pull --confirm-withdrawals`."
            )
    if any(found.set_aside for found in result.annotators):
        say(
            "The next `push` or `studio restore` asks the right person again, where that is needed."
        )
    for name in result.missing_projects:
        say(
            f"{name}'s project is gone from the server. Their pulled votes are safe; "
            "`synesth-corpus studio restore` puts back what they had left to do."
        )


@command(app)
def status(project: "workflows.Project", as_json: Json = False) -> None:
    """Show progress as of the last pull, and what to do next.

    Example: synesth-corpus status
    """
    show(workflows.status(project), as_json, describe_status)


def describe_status(result: "Status") -> None:
    usages = ", ".join(f"{number:,} {usage}" for usage, number in result.decided.items())
    say(
        f"{count(result.occurrences, 'occurrence')}: {result.unasked:,} not yet asked, "
        f"{sum(result.decided.values()):,} decided ({usages}), {result.disputed:,} disputed."
    )
    if result.work:
        say()
        table(
            ["Round", "Kind", "Annotator", "Done", "Skipped", "Left", "Median seconds"],
            map(astuple, result.work),
        )
    if result.yields:
        say()
        rows = (
            [*astuple(y), 100 * y.synesthetic / y.decided if y.decided else None]
            for y in result.yields
        )
        table(["Selected as", "Asked", "Decided", "Synesthetic", "%"], rows)
    if left := result.unfound:
        say(
            f"\nSynesthetic uses still unfound: about {left.value:,} (95% interval {left.low:,} to "
            f"{left.high:,}), going by {count(left.sampled, 'random item')}. Found or not, they are "
            f"{left.prevalence:.1%} of occurrences ({left.prevalence_low:.1%} to {left.prevalence_high:.1%})."
        )
    elif result.unasked and result.yields:
        say("\nEstimating what remains unfound takes decided random items from the present pool.")
    say(f"\nNext: {result.next}")


@command(app)
def adjudicate(
    project: "workflows.Project",
    majority: Annotated[
        Literal["stands", "adjudicated"] | None,
        typer.Option(
            help="Whether two against one stands (at first it does) or goes too. Remembered."
        ),
    ] = None,
    name: Annotated[str | None, typer.Option(help="The adjudicator's name.")] = None,
    as_json: Json = False,
) -> None:
    """Send disputed items to an adjudicator, whose ruling becomes the decision.

    Example: synesth-corpus adjudicate --majority adjudicated
    """
    stands = None if majority is None else majority == "stands"
    show(
        workflows.adjudicate(project, majority_stands=stands, name=name),
        as_json,
        _describe_adjudication,
    )


def _describe_adjudication(result: "Adjudication") -> None:
    rule = "stands" if result.majority_stands else "is adjudicated too"
    say(
        f"{count(result.disputed, 'disputed item')}, {result.sent:,} sent now. Two against one {rule}."
    )
    if result.account:
        describe_account(result.account)
        say("`synesth-corpus pull` stores the rulings.")


@command(app)
def doubts(
    project: "workflows.Project",
    confidence: Annotated[
        float, typer.Option(min=0.5, max=1, help="How sure of another answer the model must be.")
    ] = 0.9,
    send: Annotated[bool, typer.Option("--send", help="Send them to the adjudicator.")] = False,
    encoder: Encoder = "google-bert/bert-base-chinese",
    as_json: Json = False,
) -> None:
    """List decisions that a model trained without them confidently disagrees with.

    Example: synesth-corpus doubts --send
    """
    with progress_bar() as progress:
        result = workflows.doubts(
            project, confidence=confidence, send=send, encoder=encoder, progress=progress
        )
    show(result, as_json, _describe_doubts)


def _describe_doubts(result: "Doubts") -> None:
    say(f"The model doubts {len(result.doubts):,} of {count(result.checked, 'decision')}.")
    if result.doubts:
        rows = ([f"{d.probability:.2f}", d.decided, d.predicted, d.sentence] for d in result.doubts)
        table(["P", "Decided", "Model", "Sentence"], rows)
    if result.account:
        say(f"{result.sent:,} sent now. Each decision stands until a ruling is pulled.")
        describe_account(result.account)
    elif result.doubts:
        say("The model is often the one that is wrong. --send lets the adjudicator judge.")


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
