"""The `train` command."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import workflows
from .shared.command import command, fail, group
from .shared.models import describe_adoption
from .shared.options import Encoder, Json, Records
from .shared.output import count, progress_bar, say, show

if TYPE_CHECKING:
    from ..workflows import Training


app = group("")


def _optional(help: str, **limits: Any) -> Any:
    return typer.Option(help=help, show_default=False, **limits)


@command(app, runs_model=True)
def train(
    project: "workflows.Project",
    file: Records = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Only fit a light head on the frozen encoder.")
    ] = False,
    architecture: Annotated[
        str | None, _optional("detector (default), er, r-spv or melbert.")
    ] = None,
    runs: Annotated[
        int | None, _optional("Train so many of er, r-spv or melbert, and average them.", min=1)
    ] = None,
    dataset: Annotated[str | None, _optional("Train on this version from `balance`.")] = None,
    encoder: Encoder = "google-bert/bert-base-chinese",
    features: Annotated[
        str | None, _optional("character, radical, word or pos (default); each adds to the last.")
    ] = None,
    radicals: Annotated[
        Path | None, _optional("A table of characters and radicals, to use before Kangxi's.")
    ] = None,
    paper: Annotated[
        bool, typer.Option("--paper", help="Use the paper's settings, and say what still differs.")
    ] = False,
    layout: Annotated[
        str | None, _optional("summed (default), or paper: its concatenated input, read twice.")
    ] = None,
    epochs: Annotated[
        int | None, _optional("At most so many; 4 or, on few data, more.", min=1)
    ] = None,
    batch_size: Annotated[int | None, _optional("Sentences a step; 16 by default.", min=1)] = None,
    learning_rate: Annotated[
        float | None, _optional("The encoder's; 5e-5, or 1e-4 for the other architectures.")
    ] = None,
    frozen_layers: Annotated[
        int | None, _optional("By default half of them on a CPU, and none on a GPU.", min=0)
    ] = None,
    precision: Annotated[
        str | None, _optional("bf16 or fp32; by default bf16 where the hardware has it.")
    ] = None,
    seed: Annotated[int | None, _optional("Seed of the run; 0 by default.", min=0)] = None,
    no_starter: Annotated[
        bool, typer.Option("--no-starter", help="Do not begin from the model-labelled starter set.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Train the detector, which suggests answers and finds synesthetic words.

    If it is cut off, the same command goes on from the last checkpoint.

    Example: synesth-corpus train --features radical
    """
    options: dict[str, Any] = {
        "architecture": architecture,
        "runs": runs,
        "dataset": dataset,
        "features": features,
        "radicals": radicals,
        "paper": paper or None,
        "layout": layout,
        "epochs": epochs,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
        "frozen_layers": frozen_layers,
        "precision": precision,
        "seed": seed,
    }
    given = {name: value for name, value in options.items() if value is not None}
    # The quick model draws nothing at random, so a seed can do it no harm.
    if quick and (unused := [f"--{name.replace('_', '-')}" for name in given if name != "seed"]):
        fail(f"--quick takes no {' or '.join(unused)}: that is for the detector. Leave one out.")
    trainer: Callable[..., Training] = (
        workflows.train_quick if quick else partial(workflows.train, **given)
    )
    run = partial(trainer, starter=not no_starter)
    # Under `accelerate launch`, one process speaks for all.
    if os.environ.get("RANK", "0") != "0":
        run(project, file, encoder=encoder)
        return
    with progress_bar() as progress:
        result = run(project, file, encoder=encoder, progress=progress)
    show(result, as_json, describe_training)


def describe_training(result: "Training") -> None:
    say(f"Trained {result.model} on {count(result.trained_on, 'occurrence')}.")
    scores = result.held_out
    if result.dataset:
        say(f"To score it on the test split: synesth-corpus evaluate --dataset {result.dataset}")
    elif scores.accuracy is None:
        say("No decided occurrence is in a held-out sentence yet, so there is no score.")
    else:
        rare = "F1 is undefined"
        if scores.f1 is not None:
            rare = (
                f"synesthetic F1 {scores.f1:.2f}, average precision {scores.average_precision:.2f}"
            )
        say(
            f"On {count(scores.items, 'held-out occurrence')} ({scores.synesthetic:,} synesthetic): "
            f"accuracy {scores.accuracy:.2f}, {rare}."
        )
    if unseen := ", ".join(result.unseen_answers):
        say(
            f"Its only examples of {unseen} were in the model-labelled starter set."
            if result.starter
            else f"It has seen no example of {unseen}, so expect no such suggestion."
        )
    if result.departures:
        say("Where this departs from the paper:")
        for departure in result.departures:
            say(f"- {departure}")
    describe_adoption(result)
