"""Chance-corrected agreement for any number of votes on each item.

The generalisations to missing votes and the linearised variances are Gwet's (Handbook of
Inter-Rater Reliability). Each function takes a table of items by categories, holding vote counts.

An item with one vote counts nowhere. Gwet lets it into chance agreement, where lone votes for a
rare category would raise kappa although nobody has agreed with them.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ...corpus.intervals import ALPHA, Z, wilson
from ...db.columns import Floats

NO_PAIRS = "no item has two votes"
ONE_CATEGORY = "every vote is the same, so agreement cannot be told from chance"
NO_VARIANCE = "too few different items for an interval"

# With fewer items than this outside the commonest category, intervals were too narrow in
# benchmarks/interval_coverage.py.
FEW_ITEMS = 15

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


def paired(counts: Floats) -> Floats:
    """The items with two or more votes."""
    # Through the transpose, to stay laid out by column.
    return counts.T.compress(counts.sum(axis=1) >= 2, axis=1).T


def observed_agreement(counts: Floats) -> float | None:
    return float(_item_agreement(counts).mean()) if len(counts := paired(counts)) else None


def fleiss_kappa(counts: Floats) -> Estimate:
    if reason := _undefined(counts := paired(counts)):
        return Estimate(reason=reason)
    shares = counts / counts.sum(axis=1, keepdims=True)
    return _chance_corrected(counts, shares @ shares.mean(axis=0), _item_agreement(counts))


def gwet_ac1(counts: Floats) -> Estimate:
    """Only categories that someone used count: each unused one would raise the figure."""
    if reason := _undefined(counts := paired(counts)):
        return Estimate(reason=reason)
    counts = counts[:, counts.any(axis=0)]
    shares = counts / counts.sum(axis=1, keepdims=True)
    item_chance = shares @ (1 - shares.mean(axis=0)) / (counts.shape[1] - 1)
    return _chance_corrected(counts, item_chance, _item_agreement(counts))


def krippendorff_alpha(counts: Floats) -> Estimate:
    if reason := _undefined(counts := paired(counts)):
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
    return _with_interval(value, terms, chance, counts)


def cohen_kappa(table: Floats) -> Estimate:
    """From one annotator's categories by another's, with Fleiss, Cohen and Everitt's variance."""
    items = int(table.sum())
    if not items or np.diag(table).max() == items:
        return Estimate(reason=ONE_CATEGORY if items else NO_PAIRS)
    shares = table / items
    first, second = shares.sum(axis=1), shares.sum(axis=0)
    chance, rough = float(first @ second), _is_rough((table.sum(axis=1) + table.sum(axis=0)) / 2)
    if np.trace(table) == items:
        return _perfect(chance, items, rough)
    value = (float(np.trace(table)) / items - chance) / (1 - chance)
    terms = (np.eye(len(table)) - (1 - value) * (second[:, None] + first)) / (1 - chance)
    variance = float((shares * (terms - (shares * terms).sum()) ** 2).sum()) / items
    if not variance > 1e-12:
        return Estimate(value, reason=NO_VARIANCE)
    se = variance**0.5
    return Estimate(value, se, *_score_interval(value, Z * se), rough=rough)


def kappa_with_panel(given: Floats, counts: Floats) -> Estimate:
    """Cohen's kappa between an outsider and one of each item's voters, taken at random.

    `given` is a table like `counts`, with the outsider's one vote on each item.
    """
    if reason := _undefined(counts):
        return Estimate(reason=reason)
    shares = counts / counts.sum(axis=1, keepdims=True)
    item_chance = (given @ shares.mean(axis=0) + shares @ given.mean(axis=0)) / 2
    return _chance_corrected(counts, item_chance, (given * shares).sum(axis=1))


def _undefined(counts: Floats) -> str | None:
    if not len(counts):
        return NO_PAIRS
    return ONE_CATEGORY if counts.any(axis=0).sum() < 2 else None


def _item_agreement(counts: Floats) -> Floats:
    """The share of each item's pairs of votes that agree."""
    votes = counts.sum(axis=1)
    agreement: Floats = (counts * (counts - 1)).sum(axis=1) / (votes * (votes - 1))
    return agreement


def _chance_corrected(counts: Floats, item_chance: Floats, agreement: Floats) -> Estimate:
    chance = float(item_chance.mean())
    value = (float(agreement.mean()) - chance) / (1 - chance)
    terms = (agreement - 2 * (1 - value) * item_chance) / (1 - chance)
    return _with_interval(value, terms, chance, counts)


def _with_interval(value: float, terms: Floats, chance: float, counts: Floats) -> Estimate:
    """`terms` has each item's part in the linearised coefficient."""
    if len(counts) < 2:
        return Estimate(value, reason=NO_VARIANCE)
    se = float(terms.std(ddof=1) / len(terms) ** 0.5)
    rough = _is_rough((counts / counts.sum(axis=1, keepdims=True)).sum(axis=0))
    if value > 1 - _TINY:
        return _perfect(chance, len(counts), rough)
    if terms.std() < _TINY or value < _TINY - 1:
        return Estimate(value, reason=NO_VARIANCE)
    margin = stdtrit(len(terms) - 1, 1 - ALPHA / 2) * se
    return Estimate(value, se, *_score_interval(value, float(margin)), rough=rough)


def _score_interval(value: float, margin: float) -> tuple[float, float]:
    """Wilson's interval, taking (1 + value) / 2 for a proportion with the same margin of error.

    The standard error shrinks as the estimate nears 1, so `value - margin` is too high a lower end
    just when the sample overestimates agreement. Wilson's uses the error that would hold at each end.
    """
    items = (1 - value**2) * (Z / margin) ** 2
    share = wilson((1 + value) / 2, items)
    return 2 * share.low - 1, 2 * share.high - 1


def _is_rough(items_by_category: Floats) -> bool:
    return bool(items_by_category.sum() - items_by_category.max() < FEW_ITEMS - _TINY)


def _perfect(chance: float, items: int, rough: bool) -> Estimate:
    """With no disagreement there is no variance, and an interval of 1 to 1 would claim certainty.

    The lower end follows from Clopper and Pearson's upper bound on the share of disputed items.
    """
    disputed = 1 - (ALPHA / 2) ** (1 / items)
    return Estimate(1.0, 0.0, max(-1.0, 1 - disputed / (1 - chance)), 1.0, rough=rough)
