"""Scores with bootstrap intervals. Each is computed for every resample at once, from row weights."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 1000
_BINS = 10

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Estimate:
    """With its 95% percentile interval, unless every resample gives the same."""

    value: float
    low: float | None
    high: float | None


def resample(clusters: Sequence[Hashable], seed: int) -> Floats:
    """How often each row is drawn when whole clusters are. The first line is the sample itself."""
    numbers = {cluster: number for number, cluster in enumerate(dict.fromkeys(clusters))}
    size = len(numbers)
    drawn = np.random.default_rng(seed).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    return np.vstack([np.ones(size), drawn])[:, [numbers[cluster] for cluster in clusters]]


def estimate(values: Floats) -> Estimate | None:
    """None if the score is undefined. Resamples in which it is undefined are left out."""
    if np.isnan(values[0]):
        return None
    low, high = np.nanpercentile(values[1:], [2.5, 97.5]).tolist()
    bounds = (None, None) if high - low < 1e-9 else (low, high)
    return Estimate(float(values[0]), *bounds)


def share(weights: Floats, part: ArrayLike, whole: ArrayLike | None = None) -> Floats:
    total = weights.sum(1) if whole is None else weights @ np.asarray(whole, float)
    return _ratio(weights @ np.asarray(part, float), total)


def f1(weights: Floats, truth: ArrayLike, said: ArrayLike) -> Floats:
    """Undefined where nothing is truly positive."""
    true, claimed = np.asarray(truth, float), np.asarray(said, float)
    return np.where(weights @ true > 0, share(weights, 2 * true * claimed, true + claimed), np.nan)


def weighted_f1(weights: Floats, truth: Sequence[str], said: Sequence[str]) -> Floats:
    """Each class's F1, weighted by how many truly belong to it."""
    true, claimed = np.array(truth), np.array(said)
    total = np.zeros(len(weights))
    for name in sorted(set(truth)):
        total += (weights @ (true == name)) * np.nan_to_num(
            f1(weights, true == name, claimed == name)
        )
    return _ratio(total, weights.sum(1))


def average_precision(weights: Floats, truth: ArrayLike, scores: ArrayLike) -> Floats:
    """As scikit-learn's: rows with the same score are one step."""
    values = np.asarray(scores, float)
    order = np.argsort(-values, kind="stable")
    steps = np.flatnonzero(np.diff(values[order], append=-np.inf))
    seen = weights[:, order].cumsum(1)[:, steps]
    found = (weights * np.asarray(truth, float))[:, order].cumsum(1)[:, steps]
    gained = np.diff(found, axis=1, prepend=0)
    return _ratio((gained * np.nan_to_num(_ratio(found, seen))).sum(1), found[:, -1])


def calibration_error(weights: Floats, correct: ArrayLike, confidence: ArrayLike) -> Floats:
    """Expected calibration error (Guo et al. 2017, equation 3), in ten equal bins."""
    sure = np.asarray(confidence, float)
    bins = np.minimum((sure * _BINS).astype(int), _BINS - 1)
    gaps = (np.asarray(correct, float) - sure)[:, None] * np.eye(_BINS)[bins]
    return _ratio(np.abs(weights @ gaps).sum(1), weights.sum(1))


def _ratio(part: Floats, whole: Floats) -> Floats:
    ratio: Floats = np.divide(part, whole, out=np.full(part.shape, np.nan), where=whole > 0)
    return ratio
