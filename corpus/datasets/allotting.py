"""Allotting whole groups of items to train, dev and test in the ratio 8:1:1.

This is number partitioning with side conditions, so the best answer is out of reach. Threshold
accepting (Dueck and Scheuer 1990) gets close. Every cost is a whole number, so that a seed gives
the same result on any computer.
"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import add, sub

TRAIN, DEV, TEST = range(3)

_TENTHS = (8, 1, 1)
# An item too many or too few in a split's size weighs three times one in a usage or a modality.
_SIZE_WEIGHT = 3
# Where there are too few groups for three splits, dev is the first to go without.
_EMPTY_COSTS = (4 * 10**12, 10**12, 2 * 10**12)
_RESTARTS, _STEPS_A_GROUP, _MOST_STEPS = 4, 100, 12_000


@dataclass
class Group:
    """Counts are of all its items first, and then of each kind that is to be spread evenly."""

    in_train: list[int]
    held_out: list[int]
    """What it would bring to dev or test, which may take only some of its items."""
    held_out_loss: int = 0
    ties: Counter[int] = field(default_factory=Counter)
    """What it costs to part it from another group. Costs are in tenths of an item."""


def allot(groups: Sequence[Group], rng: random.Random) -> list[int]:
    """The split of each group."""
    attempts = [_search(groups, rng) for _ in range(_RESTARTS)]
    return min(attempts, key=lambda attempt: attempt[0])[1]


class _Allotment:
    def __init__(self, groups: Sequence[Group]) -> None:
        self._groups = groups
        self.homes = [TRAIN] * len(groups)
        totals: list[int] = [
            sum(column) for column in zip(*(g.in_train for g in groups), strict=True)
        ]
        self.counts = [totals, [0] * len(totals), [0] * len(totals)]
        self._loss = 0

    def move(self, index: int, new: int) -> None:
        group, old = self._groups[index], self.homes[index]
        for split, sign in ((old, -1), (new, 1)):
            own = group.in_train if split == TRAIN else group.held_out
            self.counts[split] = list(map(add if sign > 0 else sub, self.counts[split], own))
            self._loss += sign * (split != TRAIN) * group.held_out_loss
        tied = [0] * len(_TENTHS)
        for other, cost in group.ties.items():
            tied[self.homes[other]] += cost
        self._loss += tied[old] - tied[new]
        self.homes[index] = new

    def cost(self) -> int:
        gaps: list[int] = [
            abs(10 * a - _TENTHS[TRAIN] * (total := a + b + c))
            + abs(10 * b - _TENTHS[DEV] * total)
            + abs(10 * c - _TENTHS[TEST] * total)
            for a, b, c in zip(*self.counts, strict=True)
        ]
        empty = sum(cost for cost, own in zip(_EMPTY_COSTS, self.counts, strict=True) if not own[0])
        return _SIZE_WEIGHT * gaps[0] + sum(gaps[1:]) + self._loss + empty


def _search(groups: Sequence[Group], rng: random.Random) -> tuple[int, list[int]]:
    state, indices = _Allotment(groups), range(len(groups))
    size = state.counts[TRAIN][0]
    for index in rng.sample(indices, len(groups)):
        split = min((TEST, DEV), key=lambda own: state.counts[own][0])
        if 0 < groups[index].held_out[0] <= size // 10 - state.counts[split][0]:
            state.move(index, split)
    cost = state.cost()
    best = cost, list(state.homes)
    steps = min(_STEPS_A_GROUP * len(groups), _MOST_STEPS)
    for left in range(steps, 0, -1):
        one, other = rng.choice(indices), rng.choice(indices)
        before = {one: state.homes[one], other: state.homes[other]}
        if before[one] == before[other]:
            state.move(one, (before[one] + rng.choice((1, 2))) % 3)
        else:
            state.move(one, before[other])
            state.move(other, before[one])
        # At first a step may cost as much as an average group misplaced; at the end, nothing.
        if (tried := state.cost()) <= cost + 20 * size * left // (len(groups) * steps):
            cost = tried
            if cost < best[0]:
                best = cost, list(state.homes)
        else:
            for index, home in before.items():
                if state.homes[index] != home:
                    state.move(index, home)
    return best
