"""The one estimator of how many uses are synesthetic. `docs/rates.md` explains it in words.

It is the difference estimator of survey sampling: the model's scores for the pool, corrected by
the errors that they made on a sample, each error weighted by 1 / its probability. It works on
places: a word in a sentence, which is asked once however often the sentence is repeated.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil, floor

import numpy as np

from ...corpus.scheme import Modality
from ...db.columns import Flags, Integers
from . import intervals, pooling
from .design import Floats
from .intervals import Cumulants, Interval
from .pooling import Sample

# A group's interval allows any answer for occurrences that no sample stands for. If they are more
# than this share of the group, it has no estimate.
MOST_UNSAMPLED = 0.1

_SENSES = len(Modality)
_TINY = 1e-9

Deviations = tuple[Integers, Floats]
"""The sampled places, and what each adds to the error."""
_NO_DEVIATIONS: Deviations = np.zeros(0, np.int64), np.zeros(0)


@dataclass(frozen=True)
class Answers:
    """What people have said of each place. The tables have a column for each target."""

    known: Flags
    split: Flags
    """Undecided, with votes that differ. Leaving these out would leave out the hard cases."""
    uses: Floats
    """1 for a known transfer; where the votes are split, their share for it."""
    transfers: Flags
    """The targets that are not the word's own modality."""


@dataclass(frozen=True)
class Total:
    found: int
    """Among the places with a known answer."""
    unknown: int
    """Occurrences without one."""
    sampled: int
    unsampled: int
    estimate: Interval | None
    deviations: Deviations = field(default=_NO_DEVIATIONS, repr=False, compare=False)

    def correlation(self, other: "Total") -> float:
        (places, ours), (others, theirs) = self.deviations, other.deviations
        _, here, there = np.intersect1d(places, others, assume_unique=True, return_indices=True)
        shared, spreads = ours[here] @ theirs[there], (ours @ ours, theirs @ theirs)
        return float(shared / (spreads[0] * spreads[1]) ** 0.5) if min(spreads) > _TINY else 0


class Estimator:
    def __init__(self, answers: Answers, samples: Sequence[Sample], corpora: Integers) -> None:
        """`samples` are oldest first, and `corpora` numbers each place's corpus."""
        size, self._answers = len(corpora), answers
        self._answered = answers.known | answers.split
        # The weight that rests on a place's own answer, and the scores that carry the rest.
        self._own, self._predicted = np.ones(size), np.zeros((size, _SENSES))
        # Of a drawn place: its round's weight, its prediction, its chance of not being drawn, and
        # how many undrawn places it stands for.
        self._weight, self._prediction = np.zeros(size), np.zeros((size, _SENSES))
        self._spared, self._stands_for = np.zeros(size), np.zeros(size)
        # Of an undrawn one: its chances, and the second and third moments of what drawing it
        # would have added had it been a use that the model missed, or a false alarm.
        self._chances, self._missed = np.zeros(size), np.zeros((2, size))
        self._false = np.zeros((2, size, _SENSES))
        samples = [sample for sample in samples if len(sample.answered)]
        takings = pooling.takings(samples, corpora, self._answered)
        for sample, taken in zip(samples, takings, strict=True):
            self._add(sample, self._own * taken)
        self.unsampled: Flags = ~self._answered & (self._own > 1 - _TINY)

    def _add(self, sample: Sample, weight: Floats) -> None:
        strata, chance, drawn = sample.frame.strata, sample.probabilities(), sample.answered
        stands_for = weight * (1 - chance) / chance.clip(_TINY)
        self._weight[drawn], self._stands_for[drawn] = weight[drawn], stands_for[drawn]
        self._spared[drawn] = 1 - chance[drawn]

        undrawn = weight > 0
        undrawn[drawn] = False
        self._own -= weight * undrawn
        chance *= undrawn
        self._chances += chance
        missed = stands_for
        if any(own.target is not None for own in strata):
            score = sample.each([0 if own.target is None else own.score or 0 for own in strata])
            target = sample.each([own.target or 0 for own in strata])
            self._prediction[drawn, target[drawn].astype(int)] = score[drawn]
            likely = np.flatnonzero(score * undrawn)
            cells = likely, target[likely].astype(int)
            self._predicted[cells] += weight[likely] * score[likely]
            missed, false = stands_for * (1 - score), stands_for[likely] * score[likely]
            self._false[0][cells] += (second := chance[likely] * false**2)
            self._false[1][cells] += second * false
        self._missed[0] += (second := chance * missed**2)
        self._missed[1] += second * missed

    def total(self, places: Integers, copies: Floats, targets: Flags | None = None) -> Total:
        """The synesthetic uses among `copies` of each of `places`, or only those with `targets`.

        `targets` has a flag for each modality, or a row of them for each place.
        """
        answers = self._answers
        wanted = answers.transfers.take(places, 0) & (True if targets is None else targets)
        uses, possible = _among(answers.uses, places, wanted), wanted @ np.ones(_SENSES, bool)
        known, split = answers.known[places], answers.split[places]
        unanswered = ~self._answered[places]
        drawn = self._stands_for[places] > 0
        found, unknown = int(copies @ (uses * known)), int(copies @ ~known)
        sampled, unsampled = int(drawn.sum()), int(copies @ self.unsampled[places])
        # With no sample, only a few disputes may stand between the group and its exact count.
        doubtful = unsampled if sampled else unknown
        if doubtful > MOST_UNSAMPLED * copies.sum() or (unanswered.any() and not sampled):
            return Total(found, unknown, sampled, int(copies @ unanswered), None)
        if not unknown:
            return Total(found, 0, sampled, 0, Interval(found, found, found))

        weights = copies * self._own[places]
        value = float(weights @ uses + copies @ _among(self._predicted, places, wanted))
        beyond = float(weights @ (unanswered & possible))
        below, above, deviations = 0.0, 0.0, _NO_DEVIATIONS
        if sampled:
            stands_for = self._rescaled(places, drawn)
            errors = uses - _among(self._prediction, places, wanted)
            value += float((copies * stands_for) @ errors)
            weights = weights + copies * stands_for
            below, above, deviations = self._margins(places, copies, wanted, stands_for, errors)
        most = found + float(copies @ np.where(split, uses > 0, unanswered & possible))
        value = min(max(value, found), most)
        # A split vote may go either way, and so may whatever no sample stands for.
        low = value - below - weights @ (uses * split)
        high = value + above + weights @ ((1 - uses) * (uses > 0) * split) + beyond
        value += beyond * value / max(copies.sum() - beyond, 1)
        estimate = Interval(
            float(min(value, most)),
            max(floor(low + _TINY), found),
            min(ceil(high - _TINY), round(most)),
        )
        return Total(found, unknown, sampled, unsampled, estimate, deviations)

    def contributions(self, places: Integers, copies: Floats) -> Floats:
        """What each place adds to the group's estimate for each target. Some take away."""
        answers, drawn = self._answers, self._stands_for[places] > 0
        stands_for = self._rescaled(places, drawn) if drawn.any() else np.zeros(len(places))
        uses = answers.uses[places]
        each = self._own[places, None] * uses + self._predicted[places]
        each += stands_for[:, None] * (uses - self._prediction[places])
        added: Floats = copies[:, None] * each * answers.transfers[places]
        return added

    def _rescaled(self, places: Integers, drawn: Flags) -> Floats:
        """Given how many of the group were drawn, as in post-stratification.

        Unscaled, a group would be overestimated whenever it had a sample, and so an estimate.
        """
        expected = self._chances[places].sum()
        scaled: Floats = self._stands_for[places] * expected / (self._spared[places] @ drawn)
        return scaled

    def _margins(
        self, places: Integers, copies: Floats, wanted: Flags, stands_for: Floats, errors: Floats
    ) -> tuple[float, float, Deviations]:
        drawn = self._stands_for[places] > 0
        own, reach = places[drawn], stands_for[drawn]
        if not reach.any():
            return 0, 0, _NO_DEVIATIONS
        added, spared, weight = (
            (copies * stands_for * errors)[drawn],
            self._spared[own],
            self._weight[own],
        )
        centred = added - spared * added.sum() / spared.sum()
        # The weight's part is the finite population's: undrawn places vary round their own mean.
        finite = 1 + weight / reach
        seen = Cumulants(
            0, float(centred**2 @ finite), float(centred**2 @ (centred * finite * (1 + finite)))
        )
        scale, powers = (
            reach[0] / self._stands_for[own[0]],
            np.stack([copies**2, copies**2 * copies]),
        )
        missed = (self._missed.take(places, 1) * powers) @ (wanted @ np.ones(_SENSES, bool))
        false = [_among(self._false[n], places, wanted) @ powers[n] for n in (0, 1)]
        more, fewer = (scale * third / max(second, _TINY) for second, third in (missed, false))
        # A drawn place takes the place of an average one.
        average = float(added.mean())
        below, above = intervals.margins(seen, max(more - average, 0), max(fewer + average, 0))
        return below, above, (own, centred * finite**0.5)


def _among(table: Floats, places: Integers, wanted: Flags) -> Floats:
    """For each of `places`, the sum of its wanted columns."""
    sums: Floats = np.einsum("nt,nt->n", table.take(places, 0), wanted)
    return sums
