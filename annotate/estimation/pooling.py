"""How much each round's sample counts for each place.

Every round estimates the pool that it was drawn from, and later pools lie inside earlier ones, so
any weights that add up to 1 give an unbiased estimate (Des Raj 1956), as long as they do not look
at the answers. These weights look only at probabilities and scores. If a stratum's scores stay as
they were, the result is that of one large sample.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...db.columns import Flags, Integers
from ...db.frames import FIRST_STRATUM, OUTSIDE, Frame, Stratum
from .design import USUAL_SHARE, Floats

# However sure the model is, an answer is expected to vary this much.
_LEAST_VARIANCE = 0.02
# That of a place that later rounds passed over since it was already asked, and has no answer yet.
_AWAITED_VARIANCE = 0.25
_FEWEST_PEERS = 10


@dataclass(frozen=True)
class Sample:
    """One round's random items."""

    frame: Frame
    answered: Integers
    """The places that were drawn and have an answer."""
    response: float = 1
    """Their share of those drawn. The rest are taken to be missing at random."""

    def probabilities(self) -> Floats:
        return self.each([self.response * own.probability for own in self.frame.strata])

    def each(self, by_stratum: Sequence[float]) -> Floats:
        """Spread over the places, with 0 for those outside the pool."""
        return np.array([0.0] * FIRST_STRATUM + list(by_stratum)).take(self.frame.codes)


def takings(samples: Sequence[Sample], corpora: Integers, answered: Flags) -> list[Floats]:
    """For each round and place, the part it takes of the weight that earlier rounds have left.

    Worked backwards: a round takes more where its expected variance is less than that of the
    rounds after it together. A drawn place never met those rounds, so it goes by its undrawn
    peers: those of its corpus and score that the same later rounds could reach.
    """
    later = np.where(answered, 0, _AWAITED_VARIANCE)
    reached, peers, found = np.zeros(len(answered), bool), corpora, []
    for sample in reversed(samples):
        strata, chance = sample.frame.strata, sample.probabilities()
        variance = sample.each([_variance(own) for own in strata])
        bands = {score: n for n, score in enumerate(dict.fromkeys(own.score for own in strata))}
        kinds = peers * len(bands) + sample.each([bands[own.score] for own in strata]).astype(int)
        undrawn = chance > 0
        undrawn[sample.answered] = False
        ahead = chance * _mean_of_peers(later, undrawn, kinds, peers)
        taken = np.where(reached, ahead / (variance + ahead + 1e-300), ahead > 0)
        own_part = taken**2 * variance / chance.clip(1e-300)
        later = (1 - chance) * (own_part + (1 - taken) ** 2 * later)
        eligible = sample.frame.codes != OUTSIDE
        reached |= eligible
        peers = peers if eligible.all() else _renumbered(2 * peers + eligible)
        found.append(taken)
    return found[::-1]


def _mean_of_peers(later: Floats, undrawn: Flags, kinds: Integers, wider: Integers) -> Floats:
    """Among very few peers the mean would depend on who was drawn, so it is that of `wider`."""
    sums, sizes = np.bincount(kinds, later * undrawn), np.bincount(kinds, undrawn)
    # Each kind lies within one wider group.
    group = np.zeros(len(sums), int)
    group[kinds] = wider
    far = np.bincount(group, sums) / np.bincount(group, sizes).clip(1)
    means: Floats = np.where(sizes >= _FEWEST_PEERS, sums / sizes.clip(1), far[group])[kinds]
    return means


def _variance(stratum: Stratum) -> float:
    score = USUAL_SHARE if stratum.score is None else stratum.score
    return score * (1 - score) + _LEAST_VARIANCE


def _renumbered(kinds: Integers) -> Integers:
    numbers: Integers = np.cumsum(np.bincount(kinds) > 0) - 1
    return numbers[kinds]
