"""Testing a share against chance, when the uses of one word are not independent of each other."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from scipy.stats import binom, binomtest

Finding = Literal["above chance", "below chance", "open"]

_ALPHA, _DRAWS = 0.05, 4000
_MOST_LEFT_OUT = 50
_FINDINGS: dict[int, Finding] = {1: "above chance", -1: "below chance", 0: "open"}


@dataclass(frozen=True)
class Congruency:
    """How many transfers run in the stated direction. With none at all, the figures are None."""

    congruent: int
    total: int
    words: int
    chance: float
    share: float | None = None
    p: float | None = None
    """Of the exact two-sided binomial test, which takes every count for independent."""
    low: float | None = None
    high: float | None = None
    """The 95% interval from resampling words."""
    finding: Finding = "open"
    """Where that interval lies."""
    rests_on: tuple[str, ...] = ()
    """The words without any one of which the test or the interval concludes otherwise."""


def congruency(counts: Mapping[str, tuple[int, int]], chance: float, seed: int = 0) -> Congruency:
    """`counts` gives each word's congruent transfers, and all its transfers.

    The interval is Rubin's (1981) Bayesian bootstrap of the words, with one more word that goes
    wholly against each bound. Without that word, a few words that agree would look certain. With
    it, words of one use each give exactly Clopper and Pearson's interval.
    """
    words = sorted((w for w in counts if counts[w][1]), key=lambda w: (-counts[w][1], w))
    if not words:
        return Congruency(0, 0, 0, chance)
    heaviest = words[:_MOST_LEFT_OUT]
    # The weights of k words with the same counts add up to one Gamma(k).
    alike = Counter(counts[word] for word in words[_MOST_LEFT_OUT:])
    hits, sizes = np.array([*(counts[word] for word in heaviest), *alike], dtype=float).T
    copies = np.array([1] * len(heaviest) + list(alike.values()))
    congruent, total, squares = hits @ copies, sizes @ copies, sizes**2 @ copies
    rng = np.random.default_rng(seed)
    weights = rng.gamma(copies, size=(_DRAWS, len(copies)))
    opponent = rng.exponential(size=(_DRAWS, 1))

    # Column 0 has every word, and each other column leaves one out.
    def leaving_out(whole: Any, parts: Any) -> Any:
        return whole - np.insert(parts[..., : len(heaviest)], 0, 0, axis=-1)

    totals = leaving_out(total, sizes)
    drawn_hits = leaving_out((weights @ hits)[:, None], weights * hits)
    drawn = leaving_out((weights @ sizes)[:, None], weights * sizes)
    # The added word is as common as the word of an average use.
    added = opponent * np.maximum(leaving_out(squares, sizes**2) / np.maximum(totals, 1), 1)
    lows = np.quantile(drawn_hits / (drawn + added), _ALPHA / 2, axis=0)
    highs = np.quantile((drawn_hits + added) / (drawn + added), 1 - _ALPHA / 2, axis=0)
    by_interval = (lows > chance).astype(int) - (highs < chance)
    by_test = _binomial_sides(leaving_out(congruent, hits), totals, chance)
    changed = (by_interval != by_interval[0]) | (by_test != by_test[0])
    return Congruency(
        congruent=int(congruent),
        total=int(total),
        words=len(words),
        chance=chance,
        share=float(congruent / total),
        p=float(binomtest(int(congruent), int(total), chance).pvalue),
        low=float(lows[0]),
        high=1.0 if congruent == total else float(highs[0]),
        finding=_FINDINGS[int(by_interval[0])],
        rests_on=tuple(word for word, own in zip(heaviest, changed[1:], strict=True) if own),
    )


def _binomial_sides(hits: Any, totals: Any, chance: float) -> Any:
    """1 where significantly above chance, -1 where below, and otherwise 0."""
    p = np.minimum(binom.cdf(hits, totals, chance), binom.sf(hits - 1, totals, chance))
    # The exact test is slow. Its p is the nearer tail and a like amount from the other side.
    for place in np.flatnonzero((p > _ALPHA / 10) & (p < _ALPHA)):
        p[place] = binomtest(int(hits[place]), int(totals[place]), chance).pvalue
    return np.sign(hits - chance * totals) * (p < _ALPHA)
