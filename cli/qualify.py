"""The `qualify` commands."""

from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, group
from .shared.output import count, say, say_json, table
from .shared.rounds import describe_push

app = group("Train and check annotators on items with known answers.")


@command(app, "load", json=False)
def load_known_items(
    call: Call,
    file: Path = Argument(
        help="A table with sentence (marked 【so】, or beside its word), answer and note; or records."
    ),
    merge: bool = Option(False, "--merge", help="Keep the items that you loaded before."),
) -> None:
    """Use your own items instead of the bundled, model-labelled ones.

    Example: synesth-corpus qualify load known.xlsx
    """
    stored = count(workflows.load_known_items(call.project, file, merge=merge), "known item")
    say(f"Stored {stored}, {'beside' if merge else 'in place of'} any that you loaded before.")


@command(app)
def send(
    call: Call,
    size: int = Option(28, "--size", "-n", min=1, help="Items in the round."),
    annotators: options.Annotators = None,
    seed: options.RoundSeed = None,
    sheets: options.Sheets = None,
) -> None:
    """Send a qualification round. It never counts toward kappa.

    Example: synesth-corpus qualify send --annotator fourth
    """
    call.show(call.forward(workflows.qualify), describe_push)


@command(app)
def scores(call: Call, annotators: options.Annotators = None) -> None:
    """Show scores and mistakes on qualification and check items, as of the last pull.

    Example: synesth-corpus qualify scores
    """
    found = call.forward(workflows.qualification_scores)
    if call.as_json:
        say_json({"scores": found})
        return
    if not found:
        say(
            "No answer to a known item has been pulled yet. See `qualify send` and `push --checks`."
        )
        return
    # By person and then by round, so that drift reads down the page.
    found.sort(key=lambda score: (score.annotator, score.round))
    rows = (
        [
            *(s.annotator, s.round, s.kind, s.correct, s.answered, s.skipped, s.left),
            None if s.share is None else 100 * s.share,
        ]
        for s in found
    )
    table(["Annotator", "Round", "Kind", "Correct", "Answered", "Skipped", "Left", "%"], rows)
    if any(score.left for score in found):
        say("A round has no percentage until that person has finished it.")
    if any(score.skipped for score in found):
        say("A skipped item counts as not correct.")
    for score in found:
        if score.mistakes:
            say(f"\n{score.annotator}, round {score.round}:")
        for mistake in score.mistakes:
            say(
                f"  {mistake.sentence}\n    gave {mistake.given}, expected {mistake.expected}. {mistake.note}".rstrip()
            )
    if any(score.model_labelled for score in found):
        say(
            "\nThe bundled items are model-labelled: a mistake may be the model's. `qualify load` takes your own."
        )
