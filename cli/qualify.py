"""The `qualify` commands."""

from pathlib import Path
from typing import Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Annotators, Json, RoundSeed, Sheets
from .shared.output import count, progress_bar, say, say_json, show, table
from .shared.rounds import describe_push

app = group("Train and check annotators on items with known answers.")


@command(app, "load")
def load_known_items(
    project: "workflows.Project",
    file: Annotated[
        Path,
        typer.Argument(help="A table with sentence (marked 【so】), answer and note; or records."),
    ],
    merge: Annotated[
        bool, typer.Option("--merge", help="Keep the items that you loaded before.")
    ] = False,
) -> None:
    """Use your own items instead of the bundled, model-labelled ones.

    Example: synesth-corpus qualify load known.xlsx
    """
    stored = count(workflows.load_known_items(project, file, merge=merge), "known item")
    say(f"Stored {stored}, {'beside' if merge else 'in place of'} any that you loaded before.")


@command(app)
def send(
    project: "workflows.Project",
    size: Annotated[int, typer.Option("--size", "-n", min=1, help="Items in the round.")] = 28,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    sheets: Sheets = None,
    as_json: Json = False,
) -> None:
    """Send a qualification round. It never counts toward kappa.

    Example: synesth-corpus qualify send --annotator fourth
    """
    with progress_bar() as progress:
        result = workflows.qualify(
            project, size, annotators=annotators or (), seed=seed, sheets=sheets, progress=progress
        )
    show(result, as_json, describe_push)


@command(app)
def scores(
    project: "workflows.Project", annotators: Annotators = None, as_json: Json = False
) -> None:
    """Show scores and mistakes on qualification and check items, as of the last pull.

    Example: synesth-corpus qualify scores
    """
    found = workflows.qualification_scores(project, annotators=annotators or ())
    if as_json:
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
            *(s.annotator, s.round, s.kind, s.correct, s.answered, s.skipped),
            100 * s.correct / (s.answered + s.skipped),
        ]
        for s in found
    )
    table(["Annotator", "Round", "Kind", "Correct", "Answered", "Skipped", "%"], rows)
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
