"""Chance-corrected agreement for any number of votes on each item.

The generalisations to missing votes and the linearised variances are Gwet's (Handbook of
Inter-Rater Reliability). Each function takes a table of items by categories, holding vote counts.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy.special import stdtrit

Array = NDArray[np.float64]

NO_PAIRS = "no item has two votes"
ONE_CATEGORY = "every vote is the same, so agreement cannot be told from chance"
NO_SPREAD = "too few different items for an interval"
UNLIKE_ITEMS = "the items with one vote are too unlike the others to tell chance agreement"

# With fewer items than this outside the commonest category, intervals were too narrow in
# benchmarks/interval_coverage.py.
FEW_ITEMS = 15

_ALPHA = 0.05
_Z = NormalDist().inv_cdf(1 - _ALPHA / 2)
_TINY = 1e-9


@dataclass(frozen=True)
class Estimate:
    """A coefficient with its standard error and 95% interval. `reason` explains what is None."""

    value: float | None = None
    se: float | None = None
    low: float | None = None
    high: float | None = None
    reason: str | None = None
    rough: bool = False
    """Too few items lie outside the commonest category for the interval to be trusted."""


def observed_agreement(counts: Array) -> float | None:
    paired = counts[counts.sum(axis=1) >= 2]
    return float(_item_agreement(paired).mean()) if len(paired) else None


def fleiss_kappa(counts: Array) -> Estimate:
    if reason := _undefined(counts):
        return Estimate(reason=reason)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return _chance_corrected(counts, item_chance=shares @ shares.mean(axis=0))


def gwet_ac1(counts: Array) -> Estimate:
    """Only categories that someone used count: each unused one would raise the figure."""
    if reason := _undefined(counts):
        return Estimate(reason=reason)
    counts = counts[:, counts.any(axis=0)]
    shares = counts / counts.sum(axis=1, keepdims=True)
    return _chance_corrected(counts, shares @ (1 - shares.mean(axis=0)) / (counts.shape[1] - 1))


def krippendorff_alpha(counts: Array) -> Estimate:
    counts = counts[counts.sum(axis=1) >= 2]
    if reason := _undefined(counts):
        return Estimate(reason=reason)
    votes = counts.sum(axis=1)
    weight = votes / votes.mean()
    prevalence = counts.sum(axis=0) / votes.sum()
    chance = float(prevalence @ prevalence)
    weighted = weight * _item_agreement(counts)
    observed = float(weighted.mean())
    uncorrected = (observed - chance) / (1 - chance)
    item_observed = weighted - observed * (weight - 1)
    item_chance = counts @ prevalence / votes.mean() - chance * (weight - 1)
    terms = (item_observed - 2 * (1 - uncorrected) * item_chance) / (1 - chance)
    # Krippendorff draws the two votes of a chance pair without replacement.
    value = uncorrected + (1 - uncorrected) / float(votes.sum())
    return _with_interval(value, terms, terms, chance, counts)


def cohen_kappa(table: Array) -> Estimate:
    """From one annotator's categories by another's, with Fleiss, Cohen and Everitt's variance."""
    items = int(table.sum())
    if not items or np.diag(table).max() == items:
        return Estimate(reason=ONE_CATEGORY if items else NO_PAIRS)
    shares = table / items
    first, second = shares.sum(axis=1), shares.sum(axis=0)
    chance, rough = float(first @ second), _is_rough((table.sum(axis=1) + table.sum(axis=0)) / 2)
    if np.trace(table) == items:
        return _perfect(chance, items, 0.0, rough)
    value = (float(np.trace(table)) / items - chance) / (1 - chance)
    terms = (np.eye(len(table)) - (1 - value) * (second[:, None] + first)) / (1 - chance)
    variance = float((shares * (terms - (shares * terms).sum()) ** 2).sum()) / items
    if not variance > 1e-12:
        return Estimate(value, reason=NO_SPREAD)
    se = variance**0.5
    return Estimate(value, se, *_score_interval(value, _Z * se), rough=rough)


def _undefined(counts: Array) -> str | None:
    if not (counts.sum(axis=1) >= 2).any():
        return NO_PAIRS
    return ONE_CATEGORY if counts.any(axis=0).sum() < 2 else None


def _item_agreement(counts: Array) -> Array:
    """The share of each item's pairs of votes that agree; 0 where it has no pair."""
    votes = counts.sum(axis=1)
    agreement: Array = (counts * (counts - 1)).sum(axis=1) / np.maximum(votes * (votes - 1), 1)
    return agreement


def _chance_corrected(counts: Array, item_chance: Array) -> Estimate:
    paired = counts.sum(axis=1) >= 2
    agreement, chance = _item_agreement(counts), float(item_chance.mean())
    observed = float(agreement[paired].mean())
    value = (observed - chance) / (1 - chance)
    if value < -1 - _TINY:
        return Estimate(reason=UNLIKE_ITEMS)
    weight = paired / paired.mean()

    def terms(centre: float) -> Array:
        spread: Array = weight * (agreement - centre) - 2 * (1 - value) * item_chance
        return spread / (1 - chance)

    # Gwet centres on chance agreement, so that an item with a single vote adds to the variance as
    # a disagreement would. We give his standard error, to be comparable with published ones, but
    # take the interval from terms centred on observed agreement: his covers far more than 95%.
    # With no such item the two are the same.
    return _with_interval(value, terms(chance), terms(observed), chance, counts)


def _with_interval(
    value: float, for_se: Array, for_interval: Array, chance: float, counts: Array
) -> Estimate:
    paired = counts[counts.sum(axis=1) >= 2]
    if len(paired) < 2:
        return Estimate(value, reason=NO_SPREAD)
    se = _standard_error(for_se)
    rough = _is_rough((paired / paired.sum(axis=1, keepdims=True)).sum(axis=0))
    if value > 1 - _TINY:
        return _perfect(chance, len(paired), round(se, 12), rough)
    if for_interval.std() < _TINY or value < _TINY - 1:
        return Estimate(value, reason=NO_SPREAD)
    margin = stdtrit(len(for_interval) - 1, 1 - _ALPHA / 2) * _standard_error(for_interval)
    return Estimate(value, se, *_score_interval(value, float(margin)), rough=rough)


def _standard_error(terms: Array) -> float:
    return float(terms.std(ddof=1) / len(terms) ** 0.5)


def _score_interval(value: float, margin: float) -> tuple[float, float]:
    """Wilson's interval, taking (1 + value) / 2 for a proportion with the same margin of error.

    The margin shrinks as the estimate nears 1, so `value - margin` is too high a lower bound just
    when a sample flatters the annotators. Each end here uses the margin that would hold there.
    """
    items = (1 - value**2) * (_Z / margin) ** 2
    low, high = wilson((1 + value) / 2, items)
    return 2 * low - 1, 2 * high - 1


def wilson(share: float, items: float) -> tuple[float, float]:
    """The 95% interval of a share. Weighted items need not be a whole number."""
    pull = _Z**2 / items
    centre, margin = share + pull / 2, (pull * (share * (1 - share) + pull / 4)) ** 0.5
    return max((centre - margin) / (1 + pull), 0.0), min((centre + margin) / (1 + pull), 1.0)


def _is_rough(items_by_category: Array) -> bool:
    return bool(items_by_category.sum() - items_by_category.max() < FEW_ITEMS - _TINY)


def _perfect(chance: float, items: int, se: float, rough: bool) -> Estimate:
    """With no disagreement there is no variance, and an interval of 1 to 1 would claim certainty.

    The lower end allows the Clopper-Pearson upper bound on the share of disputed items.
    """
    disputed = 1 - (_ALPHA / 2) ** (1 / items)
    return Estimate(1.0, se, max(-1.0, 1 - disputed / (1 - chance)), 1.0, rough=rough)
