"""The `guidelines` and `qualify` commands."""

from pathlib import Path
from typing import Annotated

import typer

from .. import workflows
from .command import Annotators, Json, RoundSeed, command, group
from .output import count, progress_bar, say, say_json, show, table
from .pushing import describe_push

guidelines_app = group("Show and replace the annotators' guidelines.")
qualify_app = group("Train and check annotators on items with known answers.")

Markdown = Annotated[Path, typer.Argument(help="A Markdown or plain text file.")]


@command(guidelines_app, "show")
def show_guidelines(project: "workflows.Project", as_json: Json = False) -> None:
    """Print the guidelines in force.

    Example: synesth-corpus guidelines show
    """
    show(
        workflows.show_guidelines(project),
        as_json,
        lambda found: say(f"{found.text}\nVersion {found.version}"),
    )


@command(guidelines_app, "export")
def export_guidelines(project: "workflows.Project", file: Markdown) -> None:
    """Write the guidelines to a new file, for editing.

    Example: synesth-corpus guidelines export guidelines.md
    """
    text = workflows.show_guidelines(project).text
    with file.open("x", encoding="utf-8") as written:
        written.write(text)
    say(f"Wrote {file}. Edit it, then run `synesth-corpus guidelines load` on it.")


@command(guidelines_app, "load")
def load_guidelines(project: "workflows.Project", file: Markdown) -> None:
    """Replace the guidelines. Each vote records the version that was showing.

    Example: synesth-corpus guidelines load guidelines.md
    """
    say(f"The guidelines are now version {workflows.load_guidelines(project, file).version}.")
    say("Screens show them from the next round, or at once after `synesth-corpus studio restore`.")
    say("`synesth-corpus ask-again` asks the words or rounds that they affect again.")


@command(qualify_app, "load")
def load_known_items(
    project: "workflows.Project",
    file: Annotated[
        Path,
        typer.Argument(help="A table with sentence (marked 【so】), answer and note; or records."),
    ],
) -> None:
    """Use your own items instead of the bundled, model-labelled ones.

    Example: synesth-corpus qualify load known.xlsx
    """
    say(f"Stored {count(workflows.load_known_items(project, file), 'known item')}.")


@command(qualify_app)
def send(
    project: "workflows.Project",
    size: Annotated[int, typer.Option("--size", "-n", min=1, help="Items in the round.")] = 28,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    as_json: Json = False,
) -> None:
    """Send a qualification round. It never counts toward kappa.

    Example: synesth-corpus qualify send --annotator fourth
    """
    with progress_bar() as progress:
        result = workflows.qualify(
            project, size, annotators=annotators or (), seed=seed, progress=progress
        )
    show(result, as_json, describe_push)


@command(qualify_app)
def scores(
    project: "workflows.Project", annotators: Annotators = None, as_json: Json = False
) -> None:
    """Show scores and mistakes on qualification and check items, as of the last pull.

    Example: synesth-corpus qualify scores
    """
    names = {name.casefold() for name in annotators or ()}
    found = [
        s
        for s in workflows.qualification_scores(project)
        if not names or s.annotator.casefold() in names
    ]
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
        [s.annotator, s.round, s.kind, s.correct, s.answered, 100 * s.correct / s.answered]
        for s in found
    )
    table(["Annotator", "Round", "Kind", "Correct", "Answered", "%"], rows)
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
