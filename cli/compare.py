"""The `compare` command."""

from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.output import count, note, say_json, say_tables


@command(runs_model=True)
def compare(
    call: Call,
    path: Path | None = Argument(
        None, help="An exported folder, or a labelled file, instead of the database."
    ),
    dataset: options.Dataset = None,
    systems: list[str] | None = Option(
        None,
        "--system",
        help="e2e-bilstm, bilstm-crf, bert-crf, bert-mrc, sr-bilstm, pf-bert, mrbert, melbert, "
        "er, r-spv, quick, detector, detector-character, detector-radical or detector-word; "
        "may be repeated. By default all.",
    ),
    seeds: int = Option(1, min=1, help="Train each system so many times."),
    curve: bool = Option(
        False, "--curve", help="Also train on 20% to 80% of the data, and plot it."
    ),
    encoder: options.Encoder = None,
    vectors: Path | None = Option(None, help="A word2vec file of characters, for the LSTMs."),
    paper: bool = Option(
        False, "--paper", help="Train all layers, at the paper's constant rate of 1e-5."
    ),
    epochs: options.Epochs = None,
    batch_size: options.BatchSize = None,
    learning_rate: float | None = Option(None, help="The encoder's; 5e-5 by default."),
    frozen_layers: options.FrozenLayers = None,
    output: Path | None = Option(
        None, "--output", "-o", help="The tables' folder; by default comparisons/DATASET."
    ),
    dry_run: bool = Option(False, "--dry-run", help="Only say how long it would take."),
    format: options.Format = "table",
) -> None:
    """Train the first paper's systems on a dataset, and write its tables of results.

    If it is cut off, the same command goes on from there. The current model never changes.

    Example: synesth-corpus compare --system bert-crf --system detector --seeds 3
    """
    result = call.forward(workflows.compare, announce=_announce)
    if call.as_json or format == "json":
        say_json(result)
    elif result.tables:
        say_tables(result.tables, format)
        note(f"\n{result.setting}\nThe tables are in {result.files[0].parent}, as CSV and LaTeX.")


def _announce(plan: "workflows.ComparisonPlan") -> None:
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
