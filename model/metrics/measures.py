"""F1, average precision and the other measures, for many weightings of the items at once.

`weights` has a row for each weighting, such as a bootstrap's resamples, and an undefined score is
NaN. The values are scikit-learn's, which takes one weighting a call and so is too slow for that.
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Counts = Floats
"""Its last axes are the class, and that class's true positives, predicted and actual positives."""

_BINS = 10


def tally(
    truth: Iterable[object], predicted: Iterable[object], classes: Sequence[object] = (True,)
) -> Counts:
    """For each item."""
    rows = [
        [(guessed == true == name, guessed == name, true == name) for name in classes]
        for true, guessed in zip(truth, predicted, strict=True)
    ]
    return np.array(rows, float)


def totals(weights: Floats, by_item: Counts) -> Counts:
    return np.tensordot(weights, by_item, 1)


def precision(counts: Counts) -> Floats:
    correct, predicted, _ = np.moveaxis(counts.sum(-2), -1, 0)
    return _ratio(correct, predicted)


def recall(counts: Counts) -> Floats:
    correct, _, actual = np.moveaxis(counts.sum(-2), -1, 0)
    return _ratio(correct, actual)


def f1(counts: Counts) -> Floats:
    """Each class's, weighted by its actual positives. Undefined if there are none."""
    correct, predicted, actual = np.moveaxis(counts, -1, 0)
    by_class = np.nan_to_num(_ratio(2 * correct, predicted + actual))
    weighted: Floats = (_ratio(actual, actual.sum(-1, keepdims=True)) * by_class).sum(-1)
    return weighted


def mean(weights: Floats, values: ArrayLike) -> Floats:
    return _ratio(weights @ np.asarray(values, float), weights.sum(1))


def average_precision(weights: Floats, truth: ArrayLike, scores: ArrayLike) -> Floats:
    """Items with the same score are one step of the curve."""
    values = np.asarray(scores, float)
    order = np.argsort(-values, kind="stable")
    steps = np.flatnonzero(np.diff(values[order], append=-np.inf))
    retrieved = weights[:, order].cumsum(1)[:, steps]
    relevant = (weights * np.asarray(truth, float))[:, order].cumsum(1)[:, steps]
    newly_relevant = np.diff(relevant, axis=1, prepend=0)
    precisions = np.nan_to_num(_ratio(relevant, retrieved))
    return _ratio((newly_relevant * precisions).sum(1), relevant[:, -1])


def auc(weights: Floats, truth: ArrayLike, scores: ArrayLike) -> Floats:
    """The area under the ROC curve: the chance that a positive outscores a negative. A tie is half."""
    values, positive = np.asarray(scores, float), np.asarray(truth, float)
    order = np.argsort(-values, kind="stable")
    steps = np.flatnonzero(np.diff(values[order], append=-np.inf))
    hits, misses = (
        (weights * kind)[:, order].cumsum(1)[:, steps] for kind in (positive, 1 - positive)
    )
    above = hits - np.diff(hits, axis=1, prepend=0) / 2
    area = (np.diff(misses, axis=1, prepend=0) * above).sum(1)
    return _ratio(area, hits[:, -1] * misses[:, -1])


def calibration_error(weights: Floats, correct: ArrayLike, confidence: ArrayLike) -> Floats:
    """Expected calibration error (Guo et al. 2017, equation 3), in ten equal bins."""
    confidences = np.asarray(confidence, float)
    bins = np.minimum((confidences * _BINS).astype(int), _BINS - 1)
    gaps = (np.asarray(correct, float) - confidences)[:, None] * np.eye(_BINS)[bins]
    return _ratio(np.abs(weights @ gaps).sum(1), weights.sum(1))


def _ratio(part: Floats, whole: Floats) -> Floats:
    ratio: Floats = np.divide(part, whole, out=np.full(part.shape, np.nan), where=whole > 0)
    return ratio
