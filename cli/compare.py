"""The `compare` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Encoder, Format, Json
from .shared.output import count, note, progress_bar, say_json, say_tables

if TYPE_CHECKING:
    from ..workflows import ComparisonPlan


app = group("")


@command(app, runs_model=True)
def compare(
    project: "workflows.Project",
    path: Annotated[
        Path | None,
        typer.Argument(help="An exported folder, or a labelled file, instead of the database."),
    ] = None,
    dataset: Annotated[
        str | None, typer.Option(help="The version that `balance` made; by default the latest.")
    ] = None,
    systems: Annotated[
        list[str] | None,
        typer.Option(
            "--system",
            help="e2e-bilstm, bilstm-crf, bert-crf, bert-mrc, sr-bilstm, pf-bert, mrbert, melbert, "
            "er, r-spv, quick, detector, detector-character, detector-radical or detector-word; "
            "may be repeated. By default all.",
        ),
    ] = None,
    seeds: Annotated[int, typer.Option(min=1, help="Train each system so many times.")] = 1,
    curve: Annotated[
        bool, typer.Option("--curve", help="Also train on 20% to 80% of the data, and plot it.")
    ] = False,
    encoder: Encoder = "google-bert/bert-base-chinese",
    vectors: Annotated[
        Path | None, typer.Option(help="A word2vec file of characters, for the LSTMs.")
    ] = None,
    paper: Annotated[
        bool,
        typer.Option("--paper", help="Train all layers, at the paper's constant rate of 1e-5."),
    ] = False,
    epochs: Annotated[
        int | None, typer.Option(min=1, help="At most so many; 4 or, on few data, more.")
    ] = None,
    batch_size: Annotated[
        int | None, typer.Option(min=1, help="Sentences a step; 16 by default.")
    ] = None,
    learning_rate: Annotated[
        float | None, typer.Option(help="The encoder's; 5e-5 by default.")
    ] = None,
    frozen_layers: Annotated[
        int | None, typer.Option(min=0, help="By default half of them on a CPU, and none on a GPU.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The tables' folder; by default comparisons/DATASET."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only say how long it would take.")
    ] = False,
    format: Format = "table",
    as_json: Json = False,
) -> None:
    """Train the first paper's systems on a dataset, and write its tables of results.

    If it is cut off, the same command goes on from there. The current model never changes.

    Example: synesth-corpus compare --system bert-crf --system detector --seeds 3
    """
    with progress_bar() as progress:
        result = workflows.compare(
            project,
            path,
            dataset=dataset,
            systems=systems or (),
            seeds=seeds,
            curve=curve,
            encoder=encoder,
            vectors=vectors,
            paper=paper,
            epochs=epochs,
            batch_size=batch_size,
            learning_rate=learning_rate,
            frozen_layers=frozen_layers,
            output=output,
            dry_run=dry_run,
            announce=_announce,
            progress=progress,
        )
    if as_json or format == "json":
        say_json(result)
    elif result.tables:
        say_tables(result.tables, format)
        note(f"\n{result.setting}\nThe tables are in {result.files[0].parent}, as CSV and LaTeX.")


def _announce(plan: "ComparisonPlan") -> None:
    train, dev, test = plan.items.values()
    note(f"{plan.dataset}: {train:,} training, {dev:,} development and {test:,} test items.")
    for each in plan.notes:
        note(each)
    if not (left := plan.runs - plan.kept_runs):
        note("Every run was made before, so nothing needs training.")
        return
    minutes = max(round(plan.seconds / 60), 1)
    time = count(minutes, "minute") if minutes < 120 else count(round(minutes / 60), "hour")
    kept = f" ({plan.kept_runs:,} more were made before)" if plan.kept_runs else ""
    note(
        f"{count(left, 'run')} to make{kept}: roughly {time} on the {plan.device} device, or less if "
        "they stop early. You can stop it at any time, and the same command goes on from there."
    )
