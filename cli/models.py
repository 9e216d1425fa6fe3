"""The commands that use the decisions: `balance`, `train` and `predict`."""

import heapq
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .command import Json, Seed, command, fail, group
from .output import count, progress_bar, say, say_json, show, some, table

if TYPE_CHECKING:
    from ..workflows.balancing import Balance
    from ..workflows.modelling import Prediction, Training

app = group("")

_LIKELIEST = 10

Records = Annotated[
    Path | None, typer.Argument(help="Occurrence records to use instead of the database.")
]
Encoder = Annotated[
    str, typer.Option(help="A masked language model's Hugging Face name or folder.")
]


@command(app)
def balance(
    project: "workflows.Project",
    name: Annotated[
        str | None, typer.Argument(help="The dataset's name; by default v1, v2 and so on.")
    ] = None,
    seed: Seed = 0,
    all_words: Annotated[
        bool, typer.Option("--all-words", help="Also take words with no original use.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Freeze a dataset with as many original uses as synesthetic ones.

    Example: synesth-corpus balance --seed 1
    """
    show(
        workflows.balance(project, name, seed=seed, all_words=all_words), as_json, describe_balance
    )


def describe_balance(result: "Balance") -> None:
    say(
        f"Dataset {result.name}: {count(len(result.words), 'word')}, seed {result.seed}, hash {result.content_hash}.\n"
    )
    counts = (result.synesthetic, result.original, result.shortfall)
    rows: list[list[object]] = [[m, *(own.get(m, 0) for own in counts)] for m in result.synesthetic]
    rows.append(["all", *(sum(own.values()) for own in counts)])
    table(["Original modality", "Synesthetic", "Original", "Shortfall"], rows)
    say()
    if result.without_original:
        say(
            f"Left out, with no original use (--all-words takes them): {' '.join(result.without_original)}"
        )
    if result.without_synesthetic:
        say(
            f"Left out, with no synesthetic use (--json lists all): {some(result.without_synesthetic, 20)}"
        )
    say(f"`synesth-corpus concordance --dataset {result.name} --json` gives its records.")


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
    say(
        f"Trained {result.model} on {count(result.trained_on, 'occurrence')}. It is now the current model."
    )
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


@command(app)
def predict(
    project: "workflows.Project",
    file: Records = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Score only the first so many.")] = None,
    as_json: Json = False,
) -> None:
    """Score the undecided occurrences with the current model.

    Example: synesth-corpus predict --limit 2000
    """
    with progress_bar() as progress:
        predictions = workflows.predict(project, file, limit=limit, progress=progress)
        if as_json:
            for p in predictions:
                say_json(
                    {
                        "id": p.occurrence.id,
                        "answer": p.answer,
                        "probabilities": p.probabilities,
                        "p_synesthetic": p.p_synesthetic,
                    }
                )
            return
        summary = summarise(predictions)
    describe_predictions(summary)


def summarise(predictions: Iterable["Prediction"]) -> tuple[int, list["Prediction"]]:
    """How many there are, and the likeliest to be synesthetic."""
    total, likeliest = 0, list["Prediction"]()
    for prediction in predictions:
        total += 1
        likeliest = heapq.nlargest(
            _LIKELIEST, [*likeliest, prediction], key=lambda p: p.p_synesthetic
        )
    return total, likeliest


def describe_predictions(summary: tuple[int, list["Prediction"]]) -> None:
    total, likeliest = summary
    say(
        f"Scored {count(total, 'occurrence')}."
        + (" The likeliest to be synesthetic:\n" if total else "")
    )
    if total:
        rows = (
            [f"{p.p_synesthetic:.2f}", f"{p.occurrence.original} → {p.answer}", p.occurrence.marked]
            for p in likeliest
        )
        table(["P", "Suggestion", "Sentence"], rows)
