"""Chance-corrected agreement for any number of votes on each item.

The generalisations to missing votes and the linearised variances are Gwet's (Handbook of
Inter-Rater Reliability). Each function takes a table of items by categories, holding vote counts.
"""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from statsmodels.stats.inter_rater import cohens_kappa
from statsmodels.stats.proportion import proportion_confint
from statsmodels.stats.weightstats import DescrStatsW

Array = NDArray[np.float64]

NO_PAIRS = "no item has two votes"
ONE_CATEGORY = "every vote is the same, so agreement cannot be told from chance"
NO_SPREAD = "too few different items for an interval"
UNLIKE_ITEMS = "the items with one vote are too unlike the others to tell chance agreement"

# With fewer items than this outside the commonest category, intervals were too narrow in
# benchmarks/interval_coverage.py.
FEW_ITEMS = 15

_ALPHA = 0.05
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
    """From one annotator's categories by another's, with the large-sample standard error."""
    items = int(table.sum())
    if not items or np.diag(table).max() == items:
        return Estimate(reason=ONE_CATEGORY if items else NO_PAIRS)
    first, second = table.sum(axis=1), table.sum(axis=0)
    rough = _is_rough((first + second) / 2)
    if np.trace(table) == items:
        return _perfect(float(first @ second) / items**2, items, 0.0, rough)
    with np.errstate(divide="ignore", invalid="ignore"):
        result = cohens_kappa(table)
    value = float(result.kappa)
    if not result.var_kappa > 1e-12:
        return Estimate(value, reason=NO_SPREAD)
    low, high = _score_interval(value, float(result.kappa_upp) - value)
    return Estimate(value, float(result.std_kappa), low, high, rough=rough)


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
    se = float(DescrStatsW(for_se).std_mean)
    rough = _is_rough((paired / paired.sum(axis=1, keepdims=True)).sum(axis=0))
    if value > 1 - _TINY:
        return _perfect(chance, len(paired), round(se, 12), rough)
    if for_interval.std() < _TINY or value < _TINY - 1:
        return Estimate(value, reason=NO_SPREAD)
    _, margin = DescrStatsW(for_interval - for_interval.mean()).tconfint_mean(_ALPHA)
    return Estimate(value, se, *_score_interval(value, float(margin)), rough=rough)


def _score_interval(value: float, margin: float) -> tuple[float, float]:
    """Wilson's interval, taking (1 + value) / 2 for a proportion with the same margin of error.

    The margin shrinks as the estimate nears 1, so `value - margin` is too high a lower bound just
    when a sample flatters the annotators. Each end here uses the margin that would hold there.
    """
    items = (1 - value**2) * (NormalDist().inv_cdf(1 - _ALPHA / 2) / margin) ** 2
    low, high = proportion_confint((1 + value) / 2 * items, items, _ALPHA, method="wilson")
    return 2 * float(low) - 1, 2 * float(high) - 1


def _is_rough(items_by_category: Array) -> bool:
    return bool(items_by_category.sum() - items_by_category.max() < FEW_ITEMS - _TINY)


def _perfect(chance: float, items: int, se: float, rough: bool) -> Estimate:
    """With no disagreement there is no variance, and an interval of 1 to 1 would claim certainty.

    The lower end allows the Clopper-Pearson upper bound on the share of disputed items.
    """
    disputed = float(proportion_confint(0, items, _ALPHA, method="beta")[1])
    return Estimate(1.0, se, max(-1.0, 1 - disputed / (1 - chance)), 1.0, rough=rough)
