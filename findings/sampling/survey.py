"""A project's occurrences, answers and samples, read once for any number of estimates."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace

import numpy as np
from sqlalchemy import Connection, select

from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import use_number
from ...corpus.scheme import Answer, Modality
from ...db.annotation import frames, known, progress, standings
from ...db.annotation.frames import FIRST_STRATUM, Frame, Stratum
from ...db.annotation.ledger import REASONS, Items
from ...db.annotation.outcomes import Outcome
from ...db.annotation.rounds import AT_RANDOM, Reason
from ...db.annotation.standings import Standings
from ...db.columns import Flags, Floats, Integers, integers, positions
from ...db.tables import items
from ...db.texts import corpora, search
from .estimator import Answers, Estimator, Total
from .weights import Design, Sample

_TARGETS = [Answer(modality) for modality in Modality]
_TRANSFERS = ~np.eye(len(Modality), dtype=bool)
_NEVER = np.iinfo(np.int64).max


class Survey:
    """Its arrays have one entry for each occurrence that counts, and groups are indices of them."""

    def __init__(self, connection: Connection, asked: Standings | None = None) -> None:
        asked = asked or standings.load(connection)
        self.occurrences = counted = asked.population
        self.corpus_names = {corpus.id: corpus.name for corpus in corpora.load_all(connection)}
        self.tokens = search.tokens_by_part(connection)
        # A backup holds only the occurrences that were asked, until they are extracted again.
        self.is_whole = None not in search.searched_with(connection)
        # A superseded occurrence has outlived those that it stood for. No frame has its number.
        numbers = np.where(counted.superseded, -counted.uses, counted.uses)
        self._keys, first, self.use_of = np.unique(numbers, return_index=True, return_inverse=True)

        # A use that was never asked gets the extra entry at the end of each of these columns.
        order = np.argsort(asked.uses)
        row = np.append(order, len(order))[positions(asked.uses[order], abs(self._keys))]
        outcome = np.append(asked.outcome_codes, len(asked.outcomes))[row]
        self._asked_in = np.append(asked.items.rounds[asked.first_items], _NEVER)[row]
        reasons = np.append(asked.items.reasons[asked.first_items], -1)[row]
        self._outcomes, self._outcome_of = [*asked.outcomes, Outcome.of(())], outcome
        answers = _answers(self._outcomes, outcome)

        came_answered = reasons == REASONS[Reason.IMPORTED]
        self._only_imported = came_answered & (np.bincount(self.use_of, counted.extracted) == 0)
        in_key = integers(list(map(use_number, known.disclosed(connection))))
        self._disclosed = np.isin(self._keys, in_key) & (self._asked_in == _NEVER)
        samples = list(self._samples(connection, asked.items, first))
        design = Design(samples, counted.first_corpora[first], answers.decided | answers.voted_on)
        self.estimator = Estimator(design, answers, self._disclosed)

        self.entry_of_use = counted.entries[first]
        self.decided: Flags = answers.decided[self.use_of]
        self.disputed: Flags = answers.voted_on[self.use_of]
        self.unasked: Flags = ((self._asked_in == _NEVER) & ~self._disclosed)[self.use_of]
        self.imported: Flags = came_answered[self.use_of] & ~counted.extracted
        """It came from a file with its answers, and is in none of the project's documents."""
        self.in_key: Flags = self._disclosed[self.use_of]
        """Annotators are told its answer, so it is never asked. That answer is no decision."""

    def __len__(self) -> int:
        return len(self.occurrences.ids)

    @property
    def lexicon(self) -> Lexicon:
        return self.occurrences.lexicon

    @property
    def use_ids(self) -> Integers:
        """In the order that `use_of` refers to."""
        return abs(self._keys)

    def decisions(self) -> Iterator[tuple[int, int, Answer]]:
        """Each decided use's position, id and answer."""
        rows = np.flatnonzero(self.estimator.answers.decided)
        for row, use_id, code in zip(
            rows.tolist(), self.use_ids[rows].tolist(), self._outcome_of[rows].tolist(), strict=True
        ):
            if answer := self._outcomes[code].answer:
                yield row, use_id, answer

    def recoded(self, lexicon: Lexicon) -> "Survey":
        """The same answers and weights. `lexicon` has the same words, with other modalities."""
        survey = copy(self)
        survey.occurrences = replace(self.occurrences, lexicon=lexicon)
        return survey

    def total(self, group: Integers, targets: Flags | bool = True) -> Total:
        """`targets` has a flag for each modality, or a row of them for each of `group`."""
        return self.totals(group, [targets])[0]

    def totals(self, group: Integers, targets: Iterable[Flags | bool]) -> list[Total]:
        uses, first, copies = np.unique(self.use_of[group], return_index=True, return_counts=True)
        transfers = _TRANSFERS[self.occurrences.originals[group]]
        wanted = ((transfers & each)[first] for each in targets)
        return self.estimator.totals(uses, copies.astype(float), wanted)

    def weights(self, group: Integers) -> Floats:
        """How many of the group's occurrences each of them stands for."""
        uses, use, copies = np.unique(self.use_of[group], return_inverse=True, return_counts=True)
        return (self.estimator.weights(uses, copies.astype(float)) / copies)[use]

    def transfers(self, group: Integers) -> Floats:
        """A row for each, with 1 under the target of a synesthetic use; split votes count in part."""
        senses = self.estimator.answers.senses[self.use_of[group]]
        found: Floats = senses * _TRANSFERS[self.occurrences.originals[group]]
        return found

    def _samples(self, connection: Connection, asked: Items, first: Integers) -> Iterator[Sample]:
        rows = positions(self._keys, asked.uses)
        at_random = np.isin(asked.reasons, [REASONS[r] for r in AT_RANDOM]) & (rows < len(first))
        if not at_random.any():
            return
        stored = dict(frames.load(connection, self._keys))
        is_reached = ~np.isin(asked.ids, list(progress.unreached(connection)))
        for round_id in np.unique(asked.rounds[at_random]).tolist():
            drawn = np.flatnonzero(at_random & (asked.rounds == round_id))
            frame = stored.get(round_id) or self._rebuilt_frame(
                connection, int(asked.ids[drawn[0]]), rows[drawn], first
            )
            if frame:
                drawn = drawn[frame.codes[rows[drawn]] >= FIRST_STRATUM]
                if len(reached := drawn[is_reached[drawn]]):
                    yield Sample(frame, rows[reached], len(reached) / len(drawn))

    def _rebuilt_frame(
        self, connection: Connection, item_id: int, drawn: Integers, first: Integers
    ) -> Frame | None:
        """For a round from before frames were stored, if it was drawn from the whole pool.

        That pool is what was still unasked then, less what has been extracted since: the rows after
        the pool's stored size. If it has lost more than known items, it cannot be rebuilt.
        """
        item = connection.execute(select(items).where(items.c.id == item_id)).one()
        size, probability = item.pool_size, item.probability
        if item.reason != Reason.RANDOM or not size or not probability:
            return None
        left = (self._asked_in >= item.round_id) & ~self._disclosed & ~self._only_imported
        rows = first.compress(left)
        if len(rows) + self._disclosed.sum() < size or len(drawn) < round(probability * size):
            return None
        kept = np.partition(rows, size - 1)[:size] if size < len(rows) else rows
        existed = first <= kept.max(initial=-1)
        if not existed[drawn].all():
            return None
        codes = np.where(left & existed, np.uint8(FIRST_STRATUM), existed)
        return Frame(codes, [Stratum(probability)])


def _answers(outcomes: list[Outcome], codes: Integers) -> Answers:
    decided = np.array([bool(outcome.answer) for outcome in outcomes])
    voted_on = ~decided & np.array([len(outcome.votes) > 1 for outcome in outcomes])
    said = [Counter([outcome.answer] if outcome.answer else outcome.votes) for outcome in outcomes]
    shares = np.array([[each[sense] / (each.total() or 1) for sense in _TARGETS] for each in said])
    return Answers(decided[codes], voted_on[codes], (shares * (decided | voted_on)[:, None])[codes])
