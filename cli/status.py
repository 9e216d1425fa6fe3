"""The `status` command."""

from dataclasses import astuple

from .. import workflows
from .shared.command import Call, command
from .shared.output import count, say, table
from .shared.rounds import describe_question


@command()
def status(call: Call) -> None:
    """Show progress as of the last pull, and what to do next.

    Example: synesth-corpus status
    """
    call.show(workflows.status(call.project), describe_status)


def describe_status(result: "workflows.Status") -> None:
    usages = ", ".join(f"{number:,} {usage}" for usage, number in result.decided.items())
    others = {
        "awaiting votes": result.awaited,
        "repeating another sentence": result.repeats,
        "set aside": result.set_aside,
    }
    rest = "".join(f", {number:,} {state}" for state, number in others.items() if number)
    say(
        f"{count(result.occurrences, 'occurrence')}: {result.unasked:,} not yet asked, "
        f"{sum(result.decided.values()):,} decided ({usages}), {result.disputed:,} disputed{rest}."
    )
    if result.overruled:
        say(
            f"Against a majority of the votes: {count(result.overruled, 'ruling')}. "
            "`synesth-corpus decide` lists them."
        )
    for question in result.questions:
        describe_question(question)
    if result.work:
        say()
        table(
            ["Round", "Kind", "Annotator", "Done", "Skipped", "Left", "Median seconds"],
            (astuple(row)[:7] for row in result.work),
        )
    for row in result.work:
        if row.too_fast:
            where = f"round {row.round}" if row.round else row.kind
            say(
                f"{row.annotator} gave {row.too_fast:,} of {count(row.done, 'answer')} in {where} "
                "in under a second, too fast to have read the sentence."
            )
    if result.yields:
        say()
        rows = (
            [*astuple(y), 100 * y.synesthetic / y.decided if y.decided else None]
            for y in result.yields
        )
        table(["Selected as", "Asked", "Decided", "Synesthetic", "%"], rows)
    if result.unfound:
        from ..findings.yields import describe_unfound

        say(f"\n{describe_unfound(result.unfound)} `synesth-corpus rates` has more.")
    elif result.unasked and result.yields:
        say("\nWhat remains unfound cannot be estimated yet. `synesth-corpus rates` says why.")
    say(f"\nNext: {result.next}")
