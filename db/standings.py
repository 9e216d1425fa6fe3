"""Where every asked occurrence stands, for commands that only count.

Most were asked once, of people who answered or have yet to. Those fall into a few hundred patterns
of answers, and each pattern is decided once. The rest are read as ballots.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection

from ..corpus.decisions import Ballot, OccurrenceState, Vote, standing, state_of
from ..corpus.scheme import Answer, Modality, Usage, usage_of
from . import annotators, ballots, ledger, population, settings
from .annotators import Role
from .columns import Flags, Integers, integers
from .ledger import NOT_DEALT, NOTHING, STATES, Ledger
from .population import Population
from .rounds import Reason, State


class Outcome(NamedTuple):
    state: OccurrenceState
    answer: Answer | None
    votes: tuple[Answer, ...]
    """Those of the standing ballot."""
    disputed: bool
    """Whether that ballot is, even if the occurrence is being asked again."""
    overruled: bool

    @classmethod
    def of(cls, own: Sequence[Ballot]) -> "Outcome":
        panel = standing(own)
        answer = panel.decision.answer if panel.decision else None
        votes = tuple(sorted(vote.answer for vote in panel.votes))
        return cls(state_of(own), answer, votes, panel.disputed, panel.overruled is not None)


@dataclass(frozen=True)
class Standings:
    """The arrays have an entry for each asked occurrence that counts, in the order of asking."""

    ledger: Ledger
    population: Population
    rows: Integers
    """Positions in the population."""
    firsts: Integers
    """The position of its first item in the ledger."""
    kinds: Integers
    """Positions in `outcomes`."""
    outcomes: list[Outcome]

    @property
    def ids(self) -> Integers:
        return self.population.ids[self.rows]

    def in_state(self, state: OccurrenceState) -> list[int]:
        chosen: Flags = np.array([own.state is state for own in self.outcomes], bool)
        return list(self.ids[chosen[self.kinds]].tolist())

    def usages_by_reason(self) -> Counter[tuple[Reason, Usage | None]]:
        """By why each was first asked. A later item may have given its decision."""
        own = (
            self.ledger.items.reasons[self.firsts],
            self.kinds,
            self.population.originals[self.rows],
        )
        reasons, senses, found = (
            list(Reason),
            list(Modality),
            Counter[tuple[Reason, Usage | None]](),
        )
        cells = Counter(zip(*(column.tolist() for column in own), strict=True))
        for (reason, kind, original), size in cells.items():
            answer = self.outcomes[kind].answer
            found[reasons[reason], usage_of(answer, senses[original]) if answer else None] += size
        return found


def load(connection: Connection) -> Standings:
    book, everything = ledger.load(connection), population.load(connection)
    counted = np.isin(book.items.occurrences, everything.ids)
    plain = counted & _is_plain(connection, book)
    found = dict(_by_pattern(book, plain, settings.majority_stands(connection)))
    rest = ballots.load(connection, set(book.items.occurrences[counted & ~plain].tolist()))
    positions = np.searchsorted(book.items.ids, [min(own) for own in rest.values()]).tolist()
    found |= zip(positions, (Outcome.of(list(own.values())) for own in rest.values()), strict=True)

    firsts, kinds = sorted(found), dict[Outcome, int]()
    return Standings(
        book,
        everything,
        np.searchsorted(everything.ids, book.items.occurrences[firsts]),
        integers(firsts),
        integers([kinds.setdefault(found[first], len(kinds)) for first in firsts]),
        list(kinds),
    )


def _is_plain(connection: Connection, book: Ledger) -> Flags:
    """The only item of its occurrence, and neither before an adjudicator nor taken from anyone."""
    rulers = [p.id for p in annotators.load_all(connection) if p.role is Role.ADJUDICATOR]
    seats = book.seats
    odd = np.isin(seats.people, rulers) | ~np.isin(seats.states, (STATES[State.OPEN], NOT_DEALT))
    _, occurrence, askings = np.unique(
        book.items.occurrences, return_inverse=True, return_counts=True
    )
    plain: Flags = askings[occurrence] == 1
    plain[seats.items[odd]] = False
    return plain


def _by_pattern(book: Ledger, plain: Flags, majority_stands: bool) -> Iterator[tuple[int, Outcome]]:
    """By position. An item on which nobody has a seat was never asked."""
    width = NOTHING + 1
    cells = np.bincount(book.seats.items * width + book.seats.said, minlength=len(plain) * width)
    said = cells.reshape(-1, width)
    positions = np.flatnonzero(plain & said.any(axis=1))
    table = np.column_stack([book.items.asked_elsewhere, said])[positions]
    patterns = list(map(tuple, table.tolist()))
    outcomes = {own: _outcome(*own, majority_stands=majority_stands) for own in set(patterns)}
    return zip(positions.tolist(), map(outcomes.__getitem__, patterns), strict=True)


def _outcome(asked_elsewhere: int, *said: int, majority_stands: bool) -> Outcome:
    answers = zip(Answer, said, strict=False)
    ballot = Ballot(
        votes=tuple(Vote("", answer) for answer, size in answers for _ in range(size)),
        asked=max(asked_elsewhere, sum(said)),
        pending=said[NOTHING],
        majority_stands=majority_stands,
    )
    return Outcome.of([ballot])
