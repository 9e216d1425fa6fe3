"""What each way of selecting has yielded, and how many synesthetic uses remain unfound."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...corpus.scheme import Usage
from ...db.draws import Draw
from ...db.rounds import Reason


@dataclass(frozen=True)
class Yield:
    strategy: Reason
    asked: int
    decided: int
    synesthetic: int


@dataclass(frozen=True)
class Unfound:
    """Synesthetic uses among the occurrences not yet decided, with a 95% interval."""

    value: int
    low: int
    high: int
    sampled: int
    """The decided random items that it rests on."""
    prevalence: float
    """The share of all occurrences that are synesthetic, found or not."""
    prevalence_low: float
    prevalence_high: float


class Sample(NamedTuple):
    """One round's random items."""

    probability: float
    """That an occurrence in the round's pool was drawn and is now decided."""
    decided: int
    synesthetic: int
    found_since: int
    """Synesthetic uses found in that pool, by any means, in this round and later ones."""


def by_strategy(draws: Sequence[Draw]) -> list[Yield]:
    usages: dict[Reason, list[Usage | None]] = defaultdict(list)
    for draw in draws:
        usages[draw.reason].append(draw.usage)
    return [
        Yield(reason, len(own), len(own) - own.count(None), own.count(Usage.SYNESTHETIC))
        for reason in Reason
        if (own := usages[reason])
    ]


def unfound(draws: Sequence[Draw], unasked: int) -> Unfound | None:
    """None until a random item from the present pool is decided, and once everything is."""
    samples = _samples(draws, unasked)
    undecided = unasked + sum(draw.usage is None for draw in draws)
    if not samples or not undecided:
        return None
    remaining = estimate_remaining(samples, undecided)
    found = sum(draw.usage is Usage.SYNESTHETIC for draw in draws)
    shares = [(found + count) / (len(draws) + unasked) for count in remaining]
    return Unfound(*remaining, sum(sample.decided for sample in samples), *shares)


def estimate_remaining(samples: Sequence[Sample], most: int) -> tuple[int, int, int]:
    """The likeliest number, and the ends of its interval.

    A round's pool held what remains now and what was found since, and each of those was drawn with
    the stored probability. Pooling the random items unweighted would count the early, rich pools
    as if the model had not stripped them.
    """
    from scipy.special import gammaln, xlog1py

    remaining = np.arange(most + 1)
    log_likelihood = np.zeros(len(remaining))
    for sample in samples:
        missed = remaining + sample.found_since - sample.synesthetic
        # Short of 1, or an occurrence undecided since an earlier round could not be synesthetic.
        log_likelihood += xlog1py(missed, -min(sample.probability, 1 - 1e-9))
        if sample.synesthetic:
            log_likelihood += gammaln(missed + sample.synesthetic + 1) - gammaln(missed + 1)
    likelihood = np.exp(log_likelihood - log_likelihood.max())
    # These two priors give a Poisson count its exact bounds, each on the cautious side.
    low, high = _quantile(likelihood / (remaining + 1), 0.025), _quantile(likelihood, 0.975)
    value = int(likelihood.argmax())
    return value, min(low, value), max(high, value)


def _quantile(weights: np.ndarray, level: float) -> int:
    return int(np.searchsorted(np.cumsum(weights), level * weights.sum()))


def _samples(draws: Sequence[Draw], unasked: int) -> list[Sample]:
    by_round: dict[int, list[Draw]] = defaultdict(list)
    for draw in draws:
        # A record that came with its votes was never in a pool.
        if draw.reason is not Reason.IMPORTED or draw.extracted:
            by_round[draw.round_id].append(draw)
    samples, pool, found = [], unasked, 0
    for _, own in sorted(by_round.items(), reverse=True):
        pool += len(own)
        found += sum(draw.usage is Usage.SYNESTHETIC for draw in own)
        drawn = [draw for draw in own if draw.reason is Reason.RANDOM]
        usages = [draw.usage for draw in drawn if draw.usage]
        # After a new corpus or lexicon, an earlier draw is no longer a sample of what remains.
        if usages and drawn[0].pool_size == pool:
            # Not the stored probability: some of those drawn may be undecided, or cancelled.
            probability = len(usages) / pool
            samples.append(Sample(probability, len(usages), usages.count(Usage.SYNESTHETIC), found))
    return samples
