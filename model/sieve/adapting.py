"""Correcting the bundled sieve in a project, where that makes it no worse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import log_softmax

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Answer, Usage, usage_of
from ..interface import Read
from ..metrics import measures
from ..metrics.scoring import Labelled
from ..starter import key_of
from .network import Reading

Floats = NDArray[np.float32]

# With fewer decisions than this, chance would decide whether a correction helps.
FEWEST_DECISIONS = 20
_FOLDS = 4
# docs/benchmarks.md says how these were chosen. The first two are inverse penalties.
_FREEDOM, _WORD_FREEDOM, _READING_WEIGHT = 0.001, 4.0, 0.5


@dataclass(frozen=True)
class Correction:
    """What to add to the logits: a linear function of the network's summary, and each word's own."""

    weights: Floats
    words: dict[str, int]
    word_offsets: Floats

    def logits(self, uses: Sequence[Occurrence], reading: Reading) -> Floats:
        offsets = _by_word(uses, self.words) @ self.word_offsets
        corrected: Floats = reading.logits + reading.summaries @ self.weights + offsets
        return corrected


class _Examples(NamedTuple):
    uses: NDArray[np.object_]
    summaries: Floats
    logits: Floats
    targets: Floats
    """Each row adds up to its weight."""

    def take(self, rows: NDArray[np.bool_]) -> "_Examples":
        return _Examples(*(column[rows] for column in self))  # type: ignore[arg-type]


def best_correction(
    read: Callable[[Sequence[Occurrence]], Reading],
    decided: Sequence[Labelled],
    readings: Sequence[Read],
) -> Correction | None:
    """From the decisions, with or without the readings; None if neither beats the bundled sieve.

    Each is judged on the decisions, by corrections that were fitted without their sentences.
    """
    if len(decided) < FEWEST_DECISIONS:
        return None
    uses = [use for use, _ in (*decided, *readings)]
    rows = [[answer is given for answer in Answer] for _, given in decided]
    weighted = [[_READING_WEIGHT * odds[answer] for answer in Answer] for _, odds in readings]
    targets = np.array([*rows, *weighted], np.float32)
    summaries, logits = read(uses)
    examples = _Examples(np.array(uses, object), summaries, logits, targets)
    is_decided = np.arange(len(uses)) < len(decided)
    folds = np.array([int(key_of(use.text), 16) % _FOLDS for use in uses])
    judged = examples.take(is_decided)

    def out_of_fold(lesson: NDArray[np.bool_]) -> Floats:
        logits = judged.logits.copy()
        for fold in np.unique(folds[is_decided]):
            here = folds[is_decided] == fold
            some, correction = judged.take(here), _fit(examples.take(lesson & (folds != fold)))
            logits[here] = correction.logits(list(some.uses), Reading(some.summaries, some.logits))
        return logits

    best, (least_loss, precision) = None, _quality(judged, judged.logits)
    for lesson in [is_decided, np.ones_like(is_decided)][: 1 + bool(readings)]:
        its_loss, its_precision = _quality(judged, out_of_fold(lesson))
        if its_loss < least_loss and its_precision >= precision:
            best, least_loss = lesson, its_loss
    return None if best is None else _fit(examples.take(best))


def _quality(decided: _Examples, logits: Floats) -> tuple[float, float]:
    """The log loss of the answers, and the average precision for synesthetic uses."""
    logs = log_softmax(logits, axis=1)
    transfers = np.array(
        [[usage_of(a, use.original) is Usage.SYNESTHETIC for a in Answer] for use in decided.uses]
    )
    truth, chances = ((rows * transfers).sum(1) for rows in (decided.targets, np.exp(logs)))
    precision = measures.average_precision(np.ones((1, len(truth))), truth > 0, chances)
    return float(-(decided.targets * logs).sum()), float(np.nan_to_num(precision[0]))


def _fit(examples: _Examples) -> Correction:
    """Written out, since scikit-learn's logistic regression has no offset or soft targets."""
    words = {word: n for n, word in enumerate(sorted({use.word for use in examples.uses}))}
    width, scales = examples.summaries.shape[1], (_FREEDOM**0.5, _WORD_FREEDOM**0.5)
    inputs, by_word = (
        examples.summaries * scales[0],
        _by_word(list(examples.uses), words) * scales[1],
    )
    weights = examples.targets.sum(1, keepdims=True)

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        shared, own = np.split(flat.reshape(-1, len(Answer)).astype(np.float32), [width])
        logs = log_softmax(examples.logits + inputs @ shared + by_word @ own, axis=1)
        errors = weights * np.exp(logs) - examples.targets
        gradient = np.vstack([inputs.T @ errors, by_word.T @ errors]).ravel() + flat
        return -(examples.targets * logs).sum(dtype=float) + flat @ flat / 2, gradient

    zeros = np.zeros((width + len(words)) * len(Answer))
    fitted = minimize(loss, zeros, jac=True, method="L-BFGS-B", options={"ftol": 1e-4}).x
    shared, own = np.split(fitted.reshape(-1, len(Answer)).astype(np.float32), [width])
    return Correction(shared * scales[0], words, own * scales[1])


def _by_word(uses: Sequence[Occurrence], words: dict[str, int]) -> csr_matrix:
    rows = [row for row, use in enumerate(uses) if use.word in words]
    places = rows, [words[uses[row].word] for row in rows]
    return csr_matrix((np.ones(len(rows), np.float32), places), (len(uses), len(words)))
