"""The `train` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .command import Json, command, fail, group
from .output import count, progress_bar, say, show

if TYPE_CHECKING:
    from ..workflows.modelling import Training

app = group("")

Records = Annotated[
    Path | None, typer.Argument(help="Occurrence records to use instead of the database.")
]
Encoder = Annotated[
    str, typer.Option(help="A masked language model's Hugging Face name or folder.")
]


@command(app)
def train(
    project: "workflows.Project",
    file: Records = None,
    quick: Annotated[
        bool, typer.Option("--quick", help="Fit a light head on the frozen encoder.")
    ] = False,
    encoder: Encoder = "google-bert/bert-base-chinese",
    as_json: Json = False,
) -> None:
    """Train the model that suggests answers.

    Example: synesth-corpus train --quick
    """
    if not quick:
        fail(
            "Add --quick: the light head on a frozen encoder is the one model that this version trains."
        )
    with progress_bar() as progress:
        result = workflows.train_quick(project, file, encoder=encoder, progress=progress)
    show(result, as_json, describe_training)


def describe_training(result: "Training") -> None:
    say(f"Trained {result.model} on {count(result.trained_on, 'occurrence')}.")
    scores = result.held_out
    if scores.accuracy is None:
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
    if result.unseen_answers:
        say(
            f"It has seen no example of {', '.join(result.unseen_answers)}, and will never suggest that."
        )
    describe_adoption(result)


def describe_adoption(result: "Training") -> None:
    if result.adopted:
        say(f"It is now the current model. {result.reason}".strip())
    else:
        say(f"It does not become the current model. {result.reason}")
        say(f"To use it all the same: synesth-corpus model use {result.model}")
