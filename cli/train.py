"""The `train` command."""

import os
from pathlib import Path

from typer import Option

from .. import workflows
from ..files.progress import silent
from .shared import options
from .shared.command import Call, command, fail
from .shared.models import check_question_options, describe_adoption
from .shared.output import count, say


@command(runs_model=True)
def train(
    call: Call,
    file: options.Records = None,
    quick: bool = Option(False, "--quick", help="Only fit a light head on the frozen encoder."),
    question: options.Question = None,
    architecture: str | None = Option(
        None, help="detector (default), quick, er, r-spv or melbert."
    ),
    runs: int | None = Option(
        None, min=1, help="Train so many of er, r-spv or melbert, and average them."
    ),
    dataset: str | None = Option(None, help="Train on this version from `balance`."),
    encoder: options.Encoder = None,
    features: str | None = Option(
        None, help="character, radical, word or pos (default); each adds to the last."
    ),
    radicals: Path | None = Option(
        None, help="A table of characters and radicals, to use before Kangxi's."
    ),
    paper: bool = Option(
        False, "--paper", help="Use the paper's settings, and say what still differs."
    ),
    layout: str | None = Option(
        None, help="summed (default), or paper: its concatenated input, read twice."
    ),
    epochs: options.Epochs = None,
    batch_size: options.BatchSize = None,
    learning_rate: float | None = Option(
        None, help="The encoder's; 5e-5, or 1e-4 for the other architectures."
    ),
    frozen_layers: options.FrozenLayers = None,
    precision: str | None = Option(
        None, help="bf16 or fp32; by default bf16 where the hardware has it."
    ),
    seed: int | None = Option(None, min=0, help="Seed of the run; 0 by default."),
    no_starter: bool = Option(
        False, "--no-starter", help="Do not begin from the model-labelled starter set."
    ),
) -> None:
    """Train the detector, which suggests answers and finds synesthetic words.

    If it is cut off, the same command goes on from the last checkpoint.

    Example: synesth-corpus train --features radical
    """
    if question is not None:
        check_question_options(call.options, "quick", "encoder", "no_starter")
        trained = call.forward(workflows.train_question, path=file, starter=not no_starter)
        call.show(trained, _describe_question)
        return
    if quick and architecture:
        fail("--quick takes no --architecture. Leave one out.")
    kind = "quick" if quick else architecture
    given = {"path": file, "architecture": kind, "starter": not no_starter}
    # Under `accelerate launch`, one process speaks for all.
    if os.environ.get("RANK", "0") != "0":
        call.forward(workflows.train, **given, progress=silent)
    else:
        call.show(call.forward(workflows.train, **given), describe_training)


def describe_training(result: "workflows.Training") -> None:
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


def _describe_question(result: "workflows.QuestionTraining") -> None:
    say(f"Trained {result.model} on {count(result.trained_on, 'decision')} on {result.question}.")
    if result.accuracy is None:
        say("None of its decisions is in a held-out sentence yet, so there is no score.")
    else:
        say(f"On {count(result.held_out, 'held-out occurrence')}: accuracy {result.accuracy:.2f}.")
        say(f"For intervals and a baseline: synesth-corpus evaluate --question {result.question}")
    if unseen := ", ".join(result.unseen_answers):
        say(f"It has seen no example of {unseen}, so expect no such suggestion.")
    say("The main question's model is unchanged.")
