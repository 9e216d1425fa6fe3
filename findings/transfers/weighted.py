"""The transfers among all the occurrences, decided or not, as the sample estimates them."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from ...corpus import intervals
from ...corpus.intervals import Interval
from ...corpus.scheme import Modality
from ...db.columns import Floats, Integers, runs
from ..sampling.estimator import FEWEST_SAMPLED, Total
from ..sampling.groups import estimable
from ..sampling.survey import Survey
from .direction import HIERARCHIES, SENSES
from .sensory_uses import Use


@dataclass(frozen=True)
class EstimatedTransfers:
    """As `rates` estimates them. None where the sample is too small."""

    tokens: dict[Modality, dict[Modality, Interval | None]]
    hierarchies: dict[str, Interval | None]
    """The share of the synesthetic tokens that follow each."""


@dataclass(frozen=True)
class Weighted:
    tokens: dict[Use, float]
    estimated: EstimatedTransfers | None = None
    hierarchies: dict[str, Interval | None] = field(default_factory=dict)
    left_out: int = 0
    """Occurrences that no sample has reached. With any, nothing is `estimated` for the whole."""
    is_count: bool = False
    """So much is decided that each use counts only for itself."""
    undecided: int = 0
    is_thin: bool = False
    """A share of its transfers would be that of a handful of items."""


def weigh(survey: Survey, whole: Integers) -> Weighted | None:
    """None if no part of it has a sample, or if it was imported with its answers."""
    group = estimable(survey, whole)
    if not len(group) or survey.imported[group].any():
        return None
    weights, tokens = survey.weights(group), defaultdict[Use, float](float)
    transfers = survey.transfers(group)
    parts = _parts(survey, group, transfers, weights)
    for row, target in zip(*np.nonzero(parts), strict=True):
        entry = survey.lexicon[str(survey.occurrences.words[group[row]])]
        tokens[Use(entry.word, "", entry.modality, SENSES[target])] += float(parts[row, target])
    shares = congruent_shares(survey, group)
    left_out = len(whole) - len(group)
    estimated = None if left_out else EstimatedTransfers(_cells(survey, group), shares)
    is_count, undecided = not left_out and (weights == 1).all(), (~survey.decided[whole]).sum()
    sampled = weights * transfers.sum(axis=1)
    is_thin = _is_thin(np.bincount(survey.use_of[group], sampled).astype(float))
    return Weighted(
        dict(tokens), estimated, shares, left_out, bool(is_count), int(undecided), is_thin
    )


def _parts(survey: Survey, group: Integers, transfers: Floats, weights: Floats) -> Floats:
    """Each occurrence's part in each target's total. A cell is never put below its known uses."""
    known, parts = transfers * survey.decided[group, None], transfers * weights[:, None]
    for its in runs(survey.occurrences.originals[group]):
        is_short = parts[its].sum(axis=0) < known[its].sum(axis=0)
        parts[its] = np.where(is_short, known[its], parts[its])
    return parts


def _is_thin(weights: Floats) -> bool:
    """Few of these transfers stand for others, and Kish's effective number of them is small too."""
    is_few = (weights > 1).sum() < FEWEST_SAMPLED
    return bool(is_few and weights.sum() ** 2 <= (FEWEST_SAMPLED - 1) * (weights @ weights))


def congruent_shares(survey: Survey, group: Integers) -> dict[str, Interval | None]:
    """The share of the group's synesthetic uses that follow each hierarchy."""
    tables = np.array(
        [[[(a, b) in cells for b in SENSES] for a in SENSES] for cells in HIERARCHIES.values()]
    )[:, survey.occurrences.originals[group]]
    totals = survey.totals(group, [*tables, *~tables])
    pairs = zip(HIERARCHIES, totals, totals[len(tables) :], strict=False)
    return {name: _share(part, rest) for name, part, rest in pairs}


def _share(part: Total, rest: Total) -> Interval | None:
    if not (part.estimate and rest.estimate and (size := part.terms.sum() + rest.terms.sum())):
        return None
    if part.sampled and _is_thin(part.terms + rest.terms):
        return None
    if not part.estimate.value + rest.estimate.value:
        return Interval(float(part.terms.sum() / size), 0, 1)
    return intervals.part_of(part.estimate, rest.estimate, part.correlation(rest))


def _cells(survey: Survey, group: Integers) -> dict[Modality, dict[Modality, Interval | None]]:
    def row(source: int) -> list[Interval | None]:
        if not len(its := group[survey.occurrences.originals[group] == source]):
            return [Interval(0, 0, 0)] * len(SENSES)
        return [total.estimate for total in survey.totals(its, np.eye(len(SENSES), dtype=bool))]

    return {
        a: {b: cell for b, cell in zip(SENSES, row(source), strict=True) if b is not a}
        for source, a in enumerate(SENSES)
    }
