"""The one estimator of how many uses are synesthetic. `docs/rates.md` explains it in words.

A group's total is the weighted sum of its answers, with Korn and Graubard's (1998) interval. The
sampling unit is the use, which is asked once however many copies of its sentence the group has.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import ceil, floor

import numpy as np

from ...corpus.intervals import Interval, clopper_pearson
from ...db.columns import Flags, Floats, Integers
from .weights import BANDS, Design

# What has no answer and no sample widens a group's interval by its whole weight. A group has no
# estimate if that is more than this share of it, or if annotators passed over more than half.
MOST_UNSAMPLED = 0.1
# A group with a smaller sample has no estimate, and a post-stratum is not weighted on its own.
FEWEST_SAMPLED = 5
# With fewer synesthetic uses than this in the sample, a post-stratum with none proves little.
_FEW_POSITIVES = 20
_TINY = 1e-9


@dataclass(frozen=True)
class Answers:
    """What people have said of each use."""

    decided: Flags
    voted_on: Flags
    """Undecided, with two or more votes. Leaving these out would leave out the hard cases."""
    senses: Floats
    """A column for each modality: 1 for the decided one, or else each one's share of the votes.

    For a further question, the columns are its answers.
    """


@dataclass(frozen=True)
class Total:
    found: int
    """Synesthetic occurrences among the decided ones."""
    undecided: int
    sampled: int
    unsampled: int
    skipped: int
    """Sampled uses that annotators have passed over."""
    estimate: Interval | None
    uses: Integers = field(repr=False, compare=False)
    terms: Floats = field(repr=False, compare=False)
    """Each use's part in the estimate."""
    errors: Floats = field(repr=False, compare=False)
    """And in its error: their squares sum to its variance."""

    def correlation(self, other: "Total") -> float:
        _, here, there = np.intersect1d(self.uses, other.uses, True, return_indices=True)
        variances = self.errors @ self.errors, other.errors @ other.errors
        if min(variances) <= _TINY:
            return 0
        return float(self.errors[here] @ other.errors[there] / (variances[0] * variances[1]) ** 0.5)


class GroupSample:
    """The drawn uses of one group, with the weight that they have received from its undrawn ones."""

    def __init__(self, design: Design, uses: Integers, copies: Floats) -> None:
        self.rows = np.flatnonzero(design.received[uses] > 0)
        """Positions in `uses`."""
        drawn = uses[self.rows]
        self._band, self._undrawn = design.band[drawn], 1 - design.probability[drawn]
        self._sizes = np.bincount(self._band, minlength=BANDS)
        received, handed = copies[self.rows] * design.received[drawn], copies @ design.handed[uses]
        self.represented = float(handed.sum())
        """How many undrawn occurrences they stand for."""
        self.unseen = float(handed @ (self._sizes == 0))
        """Those of them in bands of score from which it happened that nothing was drawn."""
        # The weights allow for how large the sample happened to be: in each band of score that can
        # be expected to hold enough of it (post-stratification), and otherwise in the whole group.
        expected = design.expected[uses].sum(axis=0)
        self._post_stratified = (expected * len(drawn) >= FEWEST_SAMPLED * expected.sum()) & (
            self._sizes > 1
        )
        by_band = handed / np.bincount(self._band, received, BANDS).clip(_TINY)
        overall = (expected.sum() - design.probability[drawn].sum()) / max(
            self._undrawn.sum(), _TINY
        )
        self.weights: Floats = (
            received * np.where(self._post_stratified, by_band, overall).clip(_TINY)[self._band]
        )

    def errors(self, values: Floats) -> Floats:
        """Horvitz and Thompson's terms, of the residuals in each post-stratum."""
        sums, weights = (
            np.bincount(self._band, each, BANDS) for each in (self.weights * values, self.weights)
        )
        means = self._post_stratified * sums / weights.clip(_TINY)
        inflation = np.where(self._post_stratified, self._sizes / (self._sizes - 1).clip(1), 1)
        residuals = values - means[self._band]
        found: Floats = self.weights * residuals * np.sqrt(inflation[self._band] / self._undrawn)
        return found

    def total(self, values: Floats) -> Interval:
        """Among the occurrences that it stands for. `values` are 1 for a synesthetic use."""
        size = max(self.represented, _TINY)
        share = 1 if values.min() == 1 else min(float(self.weights @ values) / size, 1)
        effective = kish = float(self.weights.sum() ** 2 / (self.weights @ self.weights))
        if 0 < share < 1:
            binomial, variance = share * (1 - share) * size**2, (self.errors(values) ** 2).sum()
            # A band in which all answers are the same seems to have no variance, but may only have
            # hidden its exceptions. As for an empty cell of a table, part of one is allowed for.
            exception = self._variance_of_an_exception(values)
            is_thin = values.sum() < _FEW_POSITIVES
            allowed = variance + exception / 2 if is_thin else max(variance, exception / 4)
            plain = binomial / max(variance, _TINY)
            effective = float(max(binomial / max(allowed, _TINY), min(plain, kish)))
        return clopper_pearson(share, effective).scaled(size)

    def _variance_of_an_exception(self, values: Floats) -> float:
        is_uniform = np.bincount(self._band, values, BANDS) % self._sizes.clip(1) == 0
        of_each = self.weights**2 / self._undrawn / self._sizes[self._band]
        return float(of_each @ is_uniform[self._band])


class Estimator:
    def __init__(self, design: Design, answers: Answers, unaskable: Flags | bool = False) -> None:
        """No sample can reach what is `unaskable`, so it widens an interval but withholds none."""
        self.design, self.answers, self.unaskable = design, answers, unaskable
        self._unanswered = ~(answers.decided | answers.voted_on)
        self._askable = ~answers.decided & ~np.asarray(unaskable)
        self._skipped = self._unanswered & (design.probability > 0)
        self.unsampled: Flags = (
            self._unanswered & self._askable & ~self._skipped & (design.kept > 1 - _TINY)
        )

    def weights(self, uses: Integers, copies: Floats) -> Floats:
        """How many of a group's occurrences each of its uses stands for, with all its `copies`."""
        return self._weighted(uses, copies)[0]

    def _weighted(self, uses: Integers, copies: Floats) -> tuple[Floats, GroupSample | None]:
        """With too small a sample, or none needed, each counts for itself."""
        if self.answers.decided[uses].all() or self._sampled(uses) < FEWEST_SAMPLED:
            return copies, None
        sample = GroupSample(self.design, uses, copies)
        weights = copies * self.design.kept[uses]
        weights[sample.rows] += sample.weights
        return weights, sample

    def _sampled(self, uses: Integers) -> int:
        return int(((self.design.received[uses] > 0) & ~self._unanswered[uses]).sum())

    def totals(self, uses: Integers, copies: Floats, targets: Iterable[Flags]) -> list[Total]:
        """Of `copies` of each of `uses`, how many describe a sense in that use's row of each table."""
        weights, sample = self._weighted(uses, copies)
        return [self._total(uses, copies, table, weights, sample) for table in targets]

    def _total(
        self,
        uses: Integers,
        copies: Floats,
        targets: Flags,
        weights: Floats,
        sample: GroupSample | None,
    ) -> Total:
        decided, unanswered = self.answers.decided[uses], self._unanswered[uses]
        said: Floats = np.einsum("nt,nt->n", self.answers.senses.take(uses, 0), targets)
        # Split votes may go either way, and so may whatever has no answer.
        open_ = unanswered & targets.any(axis=1)
        at_least, at_most = np.array([said > 1 - _TINY, (said > 0) | open_], np.float64)
        found, most = int(copies @ (said * decided)), int(copies @ at_most)
        terms, errors, skipped = weights * said, np.zeros(len(uses)), self._skipped[uses]
        size, unsampled = float(copies.sum()), int(copies @ self.unsampled[uses])

        if sample is None:
            value, low, high = float(terms.sum()), float(found), float(most)
            is_covered = copies @ self._askable[uses] <= MOST_UNSAMPLED * size
            is_covered &= not unanswered.all()
        else:
            rows = sample.rows
            kept, errors[rows] = copies * self.design.kept[uses], sample.errors(said[rows])
            value = float(kept @ said) + sample.total(said[rows]).value
            low = float(kept @ at_least) + sample.total(at_least[rows]).low
            high = float(kept @ at_most) + sample.total(at_most[rows]).high
            high += sample.unseen * (sample.unseen > MOST_UNSAMPLED * size)
            # An earlier sample stood for what has since been found in other ways, so it may come out
            # below that number. Raising it would bias it, unless as small an excess is dropped too.
            since_found = found - float(kept @ (said * decided))
            if value - found < min(0.75 * since_found, float(errors @ errors) ** 0.5):
                value = found
            is_covered = unsampled <= MOST_UNSAMPLED * size
            is_covered &= weights @ skipped + sample.unseen <= size / 2

        value = min(max(value * size / max(size - float(weights @ open_), 1), found), most)
        low, high = min(max(floor(low + _TINY), found), value), min(ceil(high - _TINY), most)
        estimate = Interval(value, low, max(high, value)) if is_covered else None
        undecided = int(copies @ ~decided)
        sampled = self._sampled(uses) if undecided else 0
        return Total(
            found, undecided, sampled, unsampled, int(skipped.sum()), estimate, uses, terms, errors
        )
