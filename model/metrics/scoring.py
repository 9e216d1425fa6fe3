"""Predictions, and how well they match decisions."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Answer, Modality, Probabilities, Usage, p_synesthetic, usage_of
from . import measures

Labelled = tuple[Occurrence, Answer]


def best_answer(
    probabilities: Probabilities, original: Modality, threshold: float | None
) -> Answer:
    """The likeliest; with a threshold, the likeliest of those on the use's side of it."""
    among = list(probabilities)
    if threshold is not None:
        side = p_synesthetic(probabilities, original) >= threshold
        among = [a for a in among if (usage_of(a, original) is Usage.SYNESTHETIC) == side]
    return max(among, key=probabilities.__getitem__)


@dataclass(frozen=True)
class Prediction:
    occurrence: Occurrence
    probabilities: dict[Answer, float]
    threshold: float | None = None
    """From what probability its model calls a use synesthetic, if the model has chosen that."""

    @property
    def answer(self) -> Answer:
        return best_answer(self.probabilities, self.occurrence.original, self.threshold)

    @property
    def p_synesthetic(self) -> float:
        return p_synesthetic(self.probabilities, self.occurrence.original)

    def would_be_synesthetic(self, answer: Answer) -> bool:
        return usage_of(answer, self.occurrence.original) is Usage.SYNESTHETIC


@dataclass(frozen=True)
class Scores:
    """Accuracy is over the seven answers; the others are for synesthetic or not.

    With no items, or no synesthetic use among them, a score is None and not 0.
    """

    items: int
    synesthetic: int
    accuracy: float | None
    f1: float | None
    average_precision: float | None


def score(predictions: Sequence[Prediction], answers: Sequence[Answer]) -> Scores:
    pairs = list(zip(predictions, answers, strict=True))
    truth = [prediction.would_be_synesthetic(answer) for prediction, answer in pairs]
    accuracy = sum(p.answer is answer for p, answer in pairs) / len(pairs) if pairs else None
    if not any(truth):
        return Scores(len(pairs), 0, accuracy, None, None)
    guessed = [p.would_be_synesthetic(p.answer) for p in predictions]
    f1 = measures.f1(measures.tally(truth, guessed).sum(0))
    probabilities = [p.p_synesthetic for p in predictions]
    [precision] = measures.average_precision(np.ones((1, len(pairs))), truth, probabilities)
    return Scores(len(pairs), sum(truth), accuracy, float(f1), float(precision))
