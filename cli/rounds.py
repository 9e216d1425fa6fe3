"""The commands of a round: `push`, `pull`, `status`, `adjudicate`, `ask-again` and `pilot`."""

from dataclasses import astuple
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from .command import Annotators, Json, RoundSeed, command, group
from .output import count, progress_bar, say, show, table
from .team import describe_account

if TYPE_CHECKING:
    from ..workflows.adjudication import Adjudication
    from ..workflows.overview import Status
    from ..workflows.pulling import Pull
    from ..workflows.pushing import Push

app = group("")


@command(app)
def push(
    project: "workflows.Project",
    size: Annotated[
        int, typer.Option("--size", "-n", min=1, help="Occurrences in the round.")
    ] = 100,
    assist: Annotated[bool, typer.Option("--assist", help="Pre-fill the model's answer.")] = False,
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Leave this round out of the headline kappa.")
    ] = False,
    checks: Annotated[int, typer.Option(min=0, help="Items with known answers to mix in.")] = 0,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    as_json: Json = False,
) -> None:
    """Send a new round to the annotators, or finish one that was cut off.

    Example: synesth-corpus push --size 200
    """
    with progress_bar() as progress:
        result = workflows.push(
            project,
            size,
            assist=assist,
            pilot=pilot,
            checks=checks,
            annotators=annotators or (),
            seed=seed,
            progress=progress,
        )
    show(result, as_json, describe_push)


def describe_push(result: "Push") -> None:
    if result.round is None:
        say("Everything outstanding is now on the server. No new round was started.")
    else:
        extras = f", {result.suggestions:,} with a suggestion" if result.suggestions else ""
        extras += f", {result.known_items:,} with a known answer" if result.known_items else ""
        say(f"Round {result.round}: {count(result.items, 'item')}{extras}.")
    table(
        ["Annotator", "Sent", "Link"],
        ([name, sent, result.links[name]] for name, sent in result.sent.items()),
    )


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
    show(workflows.status(project), as_json, _describe_status)


def _describe_status(result: "Status") -> None:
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
def ask_again(
    project: "workflows.Project",
    words: Annotated[
        list[str] | None, typer.Option("--word", help="A lexicon word; may be repeated.")
    ] = None,
    numbers: Annotated[
        list[int] | None, typer.Option("--round", help="A round's number; may be repeated.")
    ] = None,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    as_json: Json = False,
) -> None:
    """Ask words or rounds again, as after revising the guidelines.

    Example: synesth-corpus ask-again --word 大 --word 小
    """
    with progress_bar() as progress:
        result = workflows.ask_again(
            project,
            words=words or (),
            round_numbers=numbers or (),
            annotators=annotators or (),
            seed=seed,
            progress=progress,
        )
    show(result, as_json, describe_push)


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
