"""The `predict` command."""

import heapq
from collections import Counter
from collections.abc import Iterable

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.models import BUNDLED, UNTRAINED, check_question_options
from .shared.output import count, note, progress_bar, say, say_json, table
from .shared.requests import describe_dry_run, describe_requests

_LIKELIEST, _SUREST = 10, 3


@command(runs_model=True)
def predict(
    call: Call,
    file: options.Records = None,
    limit: int | None = Option(None, min=1, help="Score only the first so many."),
    model: options.Model = None,
    question: options.Question = None,
    encoder: options.FirstEncoder = None,
    max_requests: options.MaxRequests = options.MAX_REQUESTS,
    dry_run: options.DryRun = False,
) -> None:
    """Score the undecided occurrences with the current model, or with none yet.

    Example: synesth-corpus predict --limit 2000
    """
    if question is not None:
        return _predict_question(call)
    with progress_bar() as progress:
        predictions = call.forward(workflows.predict, path=file, progress=progress)
        if dry_run and (asked := predictions.requests):
            shown = {"model": predictions.model, "requests": asked}
            return call.show(shown, lambda _: describe_dry_run(asked))
        if predictions.model in BUNDLED:
            (note if call.as_json else say)(UNTRAINED)
        if call.as_json:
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
            return describe_requests(predictions.requests, note)
        summary = summarise(predictions)
    describe_requests(predictions.requests)
    return describe_predictions(summary)


def _predict_question(call: Call) -> None:
    check_question_options(call.options, "model", "limit")
    totals, surest = Counter[str](), dict[str, list["workflows.QuestionPrediction"]]()
    with progress_bar() as progress:
        file = call.options["file"]
        for p in call.forward(workflows.predict_question, path=file, progress=progress):
            if call.as_json:
                said = {"answer": p.answer, "probabilities": p.probabilities, "model": p.model}
                say_json({"id": p.occurrence.id, **said})
            totals[p.answer] += 1
            contenders = [*surest.get(p.answer, []), p]
            surest[p.answer] = heapq.nlargest(_SUREST, contenders, key=_confidence)
    if call.as_json:
        return
    say(f"Scored {count(totals.total(), 'occurrence')}. Nothing is stored: --json prints them all.")
    for answer, total in totals.most_common():
        say(f"\n{answer} is suggested for {total:,}. The surest:\n")
        rows = ([f"{_confidence(p):.2f}", p.occurrence.marked] for p in surest[answer])
        table(["P", "Sentence"], rows)


def _confidence(prediction: "workflows.QuestionPrediction") -> float:
    return prediction.probabilities[prediction.answer]


def summarise(
    predictions: Iterable["workflows.Prediction"],
) -> tuple[int, list["workflows.Prediction"]]:
    """How many there are, and the likeliest to be synesthetic."""
    total, likeliest = 0, list["workflows.Prediction"]()
    for prediction in predictions:
        total += 1
        likeliest = heapq.nlargest(
            _LIKELIEST, [*likeliest, prediction], key=lambda p: p.p_synesthetic
        )
    return total, likeliest


def describe_predictions(summary: tuple[int, list["workflows.Prediction"]]) -> None:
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
