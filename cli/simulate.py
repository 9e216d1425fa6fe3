"""The `simulate` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Encoder, Json, PerWord, RandomShare
from .shared.output import count, note, progress_bar, say, show, table

if TYPE_CHECKING:
    from ..workflows import Simulation

app = group("")


@command(app, runs_model=True)
def simulate(
    project: "workflows.Project",
    file: Annotated[Path, typer.Argument(help="Occurrence records with votes or answers.")],
    select: Annotated[
        list[str] | None,
        typer.Option(help="random, synesthetic or uncertain; may be repeated. By default all."),
    ] = None,
    batch_size: Annotated[int, typer.Option(min=1, help="Labels between retrainings.")] = 50,
    seeds: Annotated[int, typer.Option(min=1, help="Replays of each strategy.")] = 5,
    random_share: RandomShare = 0,
    per_word: PerWord = None,
    plot: Annotated[
        Path | None,
        typer.Option(help="A .png, .svg or .pdf; by default simulation.png in the project."),
    ] = None,
    encoder: Encoder = "google-bert/bert-base-chinese",
    as_json: Json = False,
) -> None:
    """Replay the ways of selecting on labelled records, to see how many labels each would take.

    Example: synesth-corpus simulate labelled.jsonl --random-share 0.1
    """
    from ..workflows.shared.plots import check_name

    plot = plot or project.folder / "simulation.png"
    check_name(plot)
    with progress_bar() as progress:
        result = workflows.simulate(
            project,
            file,
            select=select or (),
            batch_size=batch_size,
            seeds=seeds,
            random_share=random_share,
            per_word=per_word,
            encoder=encoder,
            progress=progress,
        )
    show(result, as_json, _describe)
    result.plot(plot)
    note(f"The plot is {plot}.")


def _describe(result: "Simulation") -> None:
    needed = result.labels_to_find_80_percent
    say(
        f"Labels to find 80% of the {result.synesthetic:,} synesthetic uses among "
        f"{count(result.occurrences, 'occurrence')}, over {count(result.seeds, 'seed')}:\n"
    )
    rows = (
        [name, needed[name], min(own), max(own), needed.get("random", 0) / needed[name] or None]
        for name, own in result.labels_by_seed.items()
    )
    table(["Strategy", "Mean", "Least", "Most", "Times fewer than random"], rows)
    say(
        f"\nF1 is on the held-out sentences, with {result.held_out_synesthetic:,} synesthetic uses:\n"
    )
    points = (
        [name, point.labels, point.found, None if point.f1 is None else f"{point.f1:.2f}"]
        for name, curve in result.curves.items()
        for point in curve
    )
    table(["Strategy", "Labels", "Found", "F1"], points)
