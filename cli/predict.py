"""The `predict` command."""

import heapq
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.models import UNTRAINED
from .shared.options import FirstEncoder, Json, Records
from .shared.output import count, note, progress_bar, say, say_json, table

if TYPE_CHECKING:
    from ..workflows import Prediction


app = group("")
_LIKELIEST = 10


@command(app, runs_model=True)
def predict(
    project: "workflows.Project",
    file: Records = None,
    limit: Annotated[int | None, typer.Option(min=1, help="Score only the first so many.")] = None,
    encoder: FirstEncoder = "google-bert/bert-base-chinese",
    as_json: Json = False,
) -> None:
    """Score the undecided occurrences with the current model, or with none yet.

    Example: synesth-corpus predict --limit 2000
    """
    with progress_bar() as progress:
        predictions = workflows.predict(
            project, file, limit=limit, encoder=encoder, progress=progress
        )
        if predictions.model == "untrained":
            (note if as_json else say)(UNTRAINED)
        if as_json:
            for p in predictions:
                say_json(
                    {
                        "id": p.occurrence.id,
                        "answer": p.answer,
                        "probabilities": p.probabilities,
                        "p_synesthetic": p.p_synesthetic,
                        "model": predictions.model,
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
