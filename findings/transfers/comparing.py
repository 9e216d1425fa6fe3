"""The direction of transfer in each corpus or genre, and the differences between them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from ...corpus import intervals
from ...corpus.intervals import Interval
from ...files.display.table import Rows, Table
from ...files.display.wording import ends, percent, with_interval
from .by_word import Congruency, difference_by_word
from .direction import CROSSING, HIERARCHIES, per_word
from .sensory_uses import Use


@dataclass(frozen=True)
class GroupDirection:
    name: str
    basis: str
    """As for all the transfers."""
    hierarchies: dict[str, Congruency]
    """By tokens."""
    estimated: dict[str, Interval | None]
    """The same shares, with intervals that apply only to these texts. Empty with no sample."""


@dataclass(frozen=True)
class DirectionDifference:
    """The first group's share of congruent tokens less the second's."""

    first: str
    second: str
    hierarchy: str
    share: Interval | None
    """With its interval by word. None if either group has no transfer, or no verdict."""
    in_texts: Interval | None
    """With the interval of sampling from these texts, if both groups have a sample."""


def differences(
    groups: Sequence[tuple[GroupDirection, Mapping[Use, float]]], seed: int
) -> Iterator[DirectionDifference]:
    """Each group comes with the tokens that its findings rest on."""
    for (one, ours), (other, theirs) in combinations(groups, 2):
        for name, cells in HIERARCHIES.items():
            by_word = [per_word(uses, cells, CROSSING) for uses in (ours, theirs)]
            share = difference_by_word(by_word[0], by_word[1], seed)
            first, second = one.estimated.get(name), other.estimated.get(name)
            in_texts = first and second and intervals.difference(first, second)
            if share and (first or second):
                sampled = intervals.difference(_sampled(one, name), _sampled(other, name))
                share = intervals.spanning(sampled, share.low, share.high)
            yield DirectionDifference(one.name, other.name, name, share, in_texts)


def _sampled(group: GroupDirection, hierarchy: str) -> Interval:
    """The share that its own row gives. Counts have no error of sampling."""
    share = group.hierarchies[hierarchy].share or 0
    return group.estimated.get(hierarchy) or Interval(share, share, share)


def comparison_tables(
    key: str, groups: Sequence[GroupDirection], gaps: Sequence[DirectionDifference]
) -> list[Table]:
    def points(gap: Interval | None) -> str:
        return with_interval(gap and gap.scaled(100), "{:z.1f}".format)

    shares: Rows = [
        [
            *(group.name, name.capitalize(), test.total, percent(test.share)),
            *(ends(test.low, test.high, percent), percent(test.chance, 0), test.finding),
            group.basis,
        ]
        for group in groups
        for name, test in group.hierarchies.items()
    ]
    header = [key.capitalize(), "Hierarchy", "Decided transfers", "Share", "95% interval", "Chance"]
    caption = f"Tokens that follow each hierarchy, by {key}"
    notes = [
        "Where a 95% interval includes 0, the data do not show which share is higher. The interval "
        "by word allows for other words than these. The other is of sampling from these texts."
    ]
    rows: Rows = [
        [g.first, g.second, g.hierarchy.capitalize(), points(g.share), points(g.in_texts)]
        for g in gaps
    ]
    columns = ["Group", "Minus", "Hierarchy", "Points, by word", "Points, in these texts"]
    return [
        Table(f"direction-{key}", caption, [*header, "Finding", "Basis"], shares, (), 2, 2),
        Table("direction-differences", "Differences in direction", columns, rows, notes, 3),
    ]
