"""How well a further question is answered, with intervals, and the baseline to beat."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..metrics import measures
from ..metrics.bootstrap import Bootstrapped, interval
from ..metrics.measures import Floats
from .model import WordCounts


@dataclass(frozen=True)
class OneAnswerFigures:
    """For telling one answer from all the others. None is undefined."""

    f1: Bootstrapped
    average_precision: Bootstrapped
    auc: Bootstrapped


@dataclass(frozen=True)
class QuestionFigures:
    accuracy: Bootstrapped
    by_answer: dict[str, OneAnswerFigures]


def commonest_answers(counts: WordCounts, words: Sequence[str], answers: Sequence[str]) -> Floats:
    """The baseline: each word's answers, as often as in training.

    All the words together count as one more item, which settles a tie and answers for a new word.
    """

    def rows(listed: Sequence[str]) -> Floats:
        return np.array([[counts.get(w, {}).get(a, 0) for a in answers] for w in listed], float)

    overall = rows(list(counts)).sum(0)
    smoothed = rows(words) + overall / overall.sum()
    shares: Floats = smoothed / smoothed.sum(1, keepdims=True)
    return shares


def question_figures(
    probabilities: Floats, given: Sequence[str], answers: Sequence[str], weights: Floats
) -> QuestionFigures:
    """`weights` are as `bootstrap.resample` gives them."""
    truth, guesses = np.array([answers.index(a) for a in given]), probabilities.argmax(1)
    by_answer = {
        answer: OneAnswerFigures(
            interval(measures.f1(measures.totals(weights, measures.tally(truth, guesses, [n])))),
            interval(measures.average_precision(weights, truth == n, probabilities[:, n])),
            interval(measures.auc(weights, truth == n, probabilities[:, n])),
        )
        for n, answer in enumerate(answers)
    }
    return QuestionFigures(interval(measures.mean(weights, truth == guesses)), by_answer)
