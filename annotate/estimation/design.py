"""The draw that narrows the intervals most, and the record of a draw that an estimate needs."""

import random

import numpy as np
from numpy.typing import NDArray

from ...corpus.scheme import Modality
from ...db.columns import Flags, Integers
from ...db.frames import ALREADY_ASKED, FIRST_STRATUM, OUTSIDE, Frame, Stratum
from .intervals import Cumulants, margins

Floats = NDArray[np.float64]

# What an occurrence with no score is expected to be. Only precision depends on it.
USUAL_SHARE = 0.06

# So much of a draw ignores the model, which bounds the harm that a bad one can do. A small round
# needs more of that, since its interval is mostly an allowance for uses that the model missed.
_UNIFORM_SHARES = (0.3, 0.45, 0.6, 0.75)
# A stratum that earlier rounds sampled well still gets this part of its due.
_LEAST_DUE = 0.25
# What a label drawn with no scores is worth, in labels drawn with them.
_UNSCORED_WORTH = 0.25
# Scores are kept by band, and probabilities in four steps to a doubling, so that a frame is small.
_BANDS = (0.03, 0.07, 0.15, 0.3, 0.5, 0.7, 0.85, 0.95)
_STEPS = 4


def narrowest(size: int, scores: Floats, importance: Floats, earlier: Floats) -> Floats:
    """Each place's probability in a draw of `size`, by Neyman's allocation.

    `scores` is NaN where there is none, `importance` is how much the estimates move with a place's
    answer, and `earlier` is the sum of its `credit` from past rounds.
    """
    chance = np.where(np.isnan(scores), USUAL_SHARE, scores).clip(1e-6, 1 - 1e-6)
    variance, importance = chance * (1 - chance), importance / importance.mean()
    doubt = np.sqrt(variance) / np.sqrt(variance).mean()

    def expected_width(due: Floats) -> float:
        sampled = ((size + earlier.sum()) * due / due.sum()).clip(max=1 - 1e-9)
        sizes = importance * (1 / sampled - 1)
        missed = float(sampled @ sizes**3 / (sampled @ sizes**2))
        return sum(margins(Cumulants(0, float((importance * sizes) @ variance), 0), missed, 0))

    dues = (importance * ((1 - uniform) * doubt + uniform) for uniform in _UNIFORM_SHARES)
    wanted = _scaled(size, min(dues, key=expected_width), earlier)
    return _scaled(size, 2 ** (np.round(_STEPS * np.log2(wanted)) / _STEPS), np.zeros(len(wanted)))


def credit(frame: Frame) -> Floats:
    """How well a past round sampled each place."""
    worth = [s.probability * (_UNSCORED_WORTH if s.score is None else 1) for s in frame.strata]
    return np.array([0.0] * FIRST_STRATUM + worth).take(frame.codes)


def importance_of(copies: Floats) -> Floats:
    """From a table of places by corpora. The project's share counts as much as its corpora's."""
    copies = copies[:, copies.any(axis=0)]
    of_project, of_corpora = copies.sum(axis=1) / copies.sum(), copies / copies.sum(axis=0)
    importance: Floats = np.sqrt(of_project**2 + (of_corpora**2).mean(axis=1))
    return importance


def _scaled(size: int, due: Floats, earlier: Floats) -> Floats:
    """Probabilities that add up to `size`, and with `earlier` are in proportion to `due`."""
    from scipy.optimize import brentq

    if size >= len(due):
        return np.ones(len(due))

    def at(level: float) -> Floats:
        whole = np.exp(level) * due / due.sum()
        chances: Floats = np.maximum(whole - earlier, _LEAST_DUE * whole).clip(max=1)
        return chances

    return at(brentq(lambda level: at(level).sum() - size, -5, 60, xtol=1e-13))


def draw(probabilities: Floats, rng: random.Random) -> Integers:
    """Madow's systematic sample: its size is fixed, and each stratum gets its share of it."""
    shuffled = np.random.default_rng(rng.getrandbits(64)).permutation(len(probabilities))
    order = shuffled[np.argsort(probabilities[shuffled], kind="stable")]
    ends = np.cumsum(probabilities[order])
    points = rng.random() + np.arange(round(ends[-1]))
    return np.unique(order[np.searchsorted(ends, points).clip(max=len(order) - 1)])


def frame_of(eligible: Flags, pool: Integers, probabilities: Floats, by_target: Floats) -> Frame:
    """`eligible` marks the places within the round's filters, and `pool` those not yet asked.

    `by_target` has the model's chance of each transfer for each of the pool, or NaN.
    """
    scores = by_target.sum(axis=1)
    unscored, senses = np.isnan(scores), len(Modality)
    bands = np.where(unscored, 0, 1 + np.searchsorted(_BANDS, scores))
    means = np.bincount(bands, np.nan_to_num(scores)) / np.bincount(bands).clip(min=1)
    targets = np.where(bands > 1, by_target.argmax(axis=1), senses)
    levels, level = np.unique(probabilities, return_inverse=True)
    shape = (len(levels), len(means), senses + 1)
    kinds, kind = np.unique(
        np.ravel_multi_index((level, bands, targets), shape), return_inverse=True
    )
    codes = np.where(eligible, ALREADY_ASKED, OUTSIDE)
    codes[pool] = FIRST_STRATUM + kind
    strata = [
        Stratum(
            float(levels[own]),
            float(means[band]) if band else None,
            int(target) if target < senses else None,
        )
        for own, band, target in zip(*np.unravel_index(kinds, shape), strict=True)
    ]
    return Frame(codes, strata)
