"""What each way of selecting has yielded, and how many synesthetic uses remain unfound."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from ...corpus.scheme import Usage
from ...db.askings import Asking, first_askings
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


def by_strategy(connection: Connection) -> list[Yield]:
    usages: dict[Reason, list[Usage | None]] = defaultdict(list)
    for asking in first_askings(connection):
        usages[asking.reason].append(asking.usage)
    return [
        Yield(reason, len(own), len(own) - own.count(None), own.count(Usage.SYNESTHETIC))
        for reason in Reason
        if (own := usages[reason])
    ]


def unfound(askings: Sequence[Asking], unasked: int) -> Unfound | None:
    """None until a random item from the present pool is decided, and once everything is."""
    samples = _samples(askings, unasked)
    undecided = unasked + sum(asking.usage is None for asking in askings)
    if not samples or not undecided:
        return None
    remaining = estimate_remaining(samples, undecided)
    found = sum(asking.usage is Usage.SYNESTHETIC for asking in askings)
    shares = [(found + count) / (len(askings) + unasked) for count in remaining]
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


def _samples(askings: Sequence[Asking], unasked: int) -> list[Sample]:
    by_round: dict[int, list[Asking]] = defaultdict(list)
    for asking in askings:
        # A record that came with its votes was never in a pool.
        if asking.reason is not Reason.IMPORTED or asking.extracted:
            by_round[asking.round_id].append(asking)
    samples, pool, found = [], unasked, 0
    for _, own in sorted(by_round.items(), reverse=True):
        pool += len(own)
        found += sum(asking.usage is Usage.SYNESTHETIC for asking in own)
        drawn = [asking for asking in own if asking.reason is Reason.RANDOM]
        usages = [asking.usage for asking in drawn if asking.usage]
        # After a new corpus or lexicon, an earlier draw is no longer a sample of what remains.
        if usages and drawn[0].pool_size == pool:
            probability = sum(a.probability or 0 for a in drawn if a.usage) / len(drawn)
            samples.append(Sample(probability, len(usages), usages.count(Usage.SYNESTHETIC), found))
    return samples
