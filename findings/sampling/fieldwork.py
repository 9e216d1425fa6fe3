"""What there was to ask, how it was drawn and what was answered: all that an estimate rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sqlalchemy import Connection, select

from ...corpus.occurrences import use_number
from ...db.annotation import frames, known, progress
from ...db.annotation.frames import FIRST_STRATUM, Frame, Stratum
from ...db.annotation.ledger import REASONS, Items
from ...db.annotation.outcomes import Outcome
from ...db.annotation.population import Population
from ...db.annotation.rounds import AT_RANDOM, CAME_ANSWERED, Reason
from ...db.annotation.standings import Standings
from ...db.columns import Flags, Integers, integers, positions
from ...db.tables import items
from ...db.texts import corpora, search
from ...db.texts.search import Part
from .weights import Sample

_NEVER = np.iinfo(np.int64).max


class Units(NamedTuple):
    """The sampling units, which are the uses."""

    keys: Integers
    """In order. A superseded occurrence has outlived those that it stood for, and so has a negative
    one, which no frame holds."""
    first: Integers
    """The position of each one's first occurrence."""
    of_occurrence: Integers

    @classmethod
    def of(cls, counted: Population) -> "Units":
        keys = np.where(counted.superseded, -counted.uses, counted.uses)
        return cls(*np.unique(keys, return_index=True, return_inverse=True))


@dataclass(frozen=True)
class Fieldwork:
    """Its arrays have an entry for each of `units`."""

    occurrences: Population
    units: Units
    corpus_names: dict[int, str]
    tokens: dict[Part, int]
    is_whole: bool
    """A backup holds only the occurrences that were asked, until they are extracted again."""
    samples: Sequence[Sample]
    outcomes: Sequence[Outcome]
    outcome_codes: Integers
    """Positions in `outcomes`."""
    asked: Flags
    came_answered: Flags
    disclosed: Flags
    """Never asked, since annotators are told its answer."""


def load(connection: Connection, asked: Standings) -> Fieldwork:
    counted, units = asked.population, Units.of(asked.population)
    # A use that was never asked gets the extra entry at the end of each of these columns.
    order = np.argsort(asked.uses)
    row = np.append(order, len(order))[positions(asked.uses[order], abs(units.keys))]
    asked_in = np.append(asked.items.rounds[asked.first_items], _NEVER)[row]
    reasons = np.append(asked.items.reasons[asked.first_items], -1)[row]

    came_answered = np.isin(reasons, [REASONS[reason] for reason in CAME_ANSWERED])
    only_imported = came_answered & (np.bincount(units.of_occurrence, counted.extracted) == 0)
    in_key = integers(list(map(use_number, known.disclosed(connection))))
    disclosed = np.isin(units.keys, in_key) & (asked_in == _NEVER)
    rounds = _Rounds(connection, units, asked_in, disclosed, only_imported)
    return Fieldwork(
        occurrences=counted,
        units=units,
        corpus_names={corpus.id: corpus.name for corpus in corpora.load_all(connection)},
        tokens=search.tokens_by_part(connection),
        is_whole=None not in search.searched_with(connection),
        samples=list(rounds.samples(asked.items)),
        outcomes=[*asked.outcomes, Outcome.of(())],
        outcome_codes=np.append(asked.outcome_codes, len(asked.outcomes))[row],
        asked=asked_in != _NEVER,
        came_answered=came_answered,
        disclosed=disclosed,
    )


@dataclass(frozen=True)
class _Rounds:
    connection: Connection
    units: Units
    asked_in: Integers
    disclosed: Flags
    only_imported: Flags

    def samples(self, asked: Items) -> Iterator[Sample]:
        keys = self.units.keys
        rows = positions(keys, asked.uses)
        at_random = np.isin(asked.reasons, [REASONS[r] for r in AT_RANDOM]) & (rows < len(keys))
        if not at_random.any():
            return
        stored = dict(frames.load(self.connection, keys))
        is_reached = ~np.isin(asked.ids, list(progress.unreached(self.connection)))
        for round_id in np.unique(asked.rounds[at_random]).tolist():
            drawn = np.flatnonzero(at_random & (asked.rounds == round_id))
            frame = stored.get(round_id) or self._rebuilt_frame(
                int(asked.ids[drawn[0]]), rows[drawn]
            )
            if frame:
                drawn = drawn[frame.codes[rows[drawn]] >= FIRST_STRATUM]
                if len(reached := drawn[is_reached[drawn]]):
                    yield Sample(frame, rows[reached], len(reached) / len(drawn))

    def _rebuilt_frame(self, item_id: int, drawn: Integers) -> Frame | None:
        """For a round from before frames were stored, if it was drawn from the whole pool.

        That pool is what was still unasked then, less what has been extracted since: the rows after
        the pool's stored size. If it has lost more than known items, it cannot be rebuilt.
        """
        item = self.connection.execute(select(items).where(items.c.id == item_id)).one()
        size, probability, first = item.pool_size, item.probability, self.units.first
        if item.reason != Reason.RANDOM or not size or not probability:
            return None
        left = (self.asked_in >= item.round_id) & ~self.disclosed & ~self.only_imported
        rows = first.compress(left)
        if len(rows) + self.disclosed.sum() < size or len(drawn) < round(probability * size):
            return None
        kept = np.partition(rows, size - 1)[:size] if size < len(rows) else rows
        existed = first <= kept.max(initial=-1)
        if not existed[drawn].all():
            return None
        codes = np.where(left & existed, np.uint8(FIRST_STRATUM), existed)
        return Frame(codes, [Stratum(probability)])
