"""A project's occurrences, answers and samples, read once for any number of estimates."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
from sqlalchemy import Connection, select

from ...corpus.scheme import Answer, Modality
from ...db import corpora, frames, known, lexicons, population, search, standings
from ...db.columns import Flags, Integers, positions
from ...db.frames import FIRST_STRATUM, Frame, Stratum
from ...db.ledger import REASONS
from ...db.rounds import AT_RANDOM, Reason
from ...db.standings import Outcome, Standings
from ...db.tables import items
from .design import Floats
from .estimator import Answers, Estimator, Total
from .pooling import Sample

_TARGETS = [Answer(modality) for modality in Modality]
_NEVER = np.iinfo(np.int64).max


class Survey:
    """Its arrays have one entry for each occurrence that counts, and groups are indices of them."""

    def __init__(self, connection: Connection, asked: Standings | None = None) -> None:
        asked = asked or standings.load(connection)
        self.lexicon, self.occurrences = lexicons.load(connection), asked.population
        self.corpus_names = {corpus.id: corpus.name for corpus in corpora.in_use(connection)}
        self.tokens = search.tokens_by_part(connection)
        # A backup holds only the occurrences that were asked, until they are extracted again.
        self.is_whole = None not in search.searched_with(connection)
        self._keys, first, self.place = np.unique(
            self._own_keys(asked), return_index=True, return_inverse=True
        )
        answers = self._answers(asked, first)
        self.decided: Flags = np.zeros(len(self), bool)
        self.decided[asked.rows] = answers.known[self.place[asked.rows]]
        self.imported: Flags = np.zeros(len(self), bool)
        """It came from a file with its answers, and is in none of the project's documents."""
        self.imported[asked.rows] = (
            asked.ledger.items.reasons[asked.firsts] == REASONS[Reason.IMPORTED]
        )
        self.imported &= ~self.occurrences.extracted
        self._asked_in = np.full(len(first), _NEVER)
        self._asked_in[self.place[asked.rows]] = asked.ledger.items.rounds[asked.firsts]
        answered = answers.known | answers.split
        self._told = self._add_known_items(connection, answers)
        samples = list(self._samples(connection, asked, answered, first))
        self.estimator = Estimator(answers, samples, self.occurrences.corpora[first])
        self.unasked: Flags = ((self._asked_in == _NEVER) & ~self._told)[self.place]
        self.disputed: Flags = answers.split[self.place]

    def __len__(self) -> int:
        return len(self.occurrences.ids)

    def total(self, group: Integers, targets: Flags | None = None) -> Total:
        """`targets` has a flag for each modality, or a row of them for each of `group`."""
        own, first, copies = self.places_of(group)
        by_place = targets if targets is None or targets.ndim == 1 else targets[first]
        return self.estimator.total(own, copies, by_place)

    def places_of(self, group: Integers) -> tuple[Integers, Integers, Floats]:
        """With the first of each within the group, and the number."""
        own, first, copies = np.unique(self.place[group], return_index=True, return_counts=True)
        return own, first, copies.astype(float)

    def _own_keys(self, asked: Standings) -> Integers:
        """Where an import has asked a repeated sentence twice, each keeps its own answer."""
        keys = self.occurrences.keys.copy()
        later = np.delete(asked.rows, np.unique(keys[asked.rows], return_index=True)[1])
        keys[later] = -1 - self.occurrences.ids[later]
        return keys

    def _answers(self, asked: Standings, first: Integers) -> Answers:
        transfers = ~np.eye(len(Modality), dtype=bool)[self.occurrences.originals[first]]
        flags = np.zeros((2, len(first)), bool)
        answers = Answers(flags[0], flags[1], np.zeros(transfers.shape), transfers)
        if outcomes := asked.outcomes:
            places = self.place[asked.rows]
            answers.known[places] = np.array([bool(own.answer) for own in outcomes])[asked.kinds]
            answers.split[places] = np.array(list(map(_is_split, outcomes)))[asked.kinds]
            answers.uses[places] = np.array(list(map(_shares, outcomes)))[asked.kinds]
        return answers

    def _add_known_items(self, connection: Connection, answers: Answers) -> Flags:
        """A sentence whose answer annotators are told is never asked, so that answer stands."""
        told, given = ~np.ones_like(answers.known), known.told(connection)
        places = positions(self._keys, population.keys_of_marked(given))
        for item, place in zip(given, places, strict=True):
            if place < len(told) and not (answers.known[place] or answers.split[place]):
                told[place] = answers.known[place] = True
                answers.uses[place] = [item.answer is target for target in _TARGETS]
        return told

    def _samples(
        self, connection: Connection, asked: Standings, answered: Flags, first: Integers
    ) -> Iterator[Sample]:
        own, stored = asked.ledger.items, dict(frames.load(connection, self._keys))
        rows = positions(self.occurrences.ids, own.occurrences)
        at_random = np.isin(own.reasons, [REASONS[r] for r in AT_RANDOM]) & (rows < len(self))
        # A cancelled item went back to the pool. An answer that it got later is not its own.
        is_first = np.zeros(len(rows), bool)
        is_first[asked.firsts] = True
        for round_id in np.unique(own.rounds[at_random]).tolist():
            drawn = np.flatnonzero(at_random & (own.rounds == round_id))
            places = self.place[rows[drawn]]
            frame = stored.get(round_id) or self._rebuilt_frame(
                connection, int(own.ids[drawn[0]]), places, first
            )
            if frame:
                within = frame.codes[places] >= FIRST_STRATUM
                if len(found := places[within & is_first[drawn] & answered[places]]):
                    yield Sample(frame, found, len(found) / int(within.sum()))

    def _rebuilt_frame(
        self, connection: Connection, item_id: int, drawn: Integers, first: Integers
    ) -> Frame | None:
        """For a round from before frames were stored, if it was drawn from the whole pool.

        That pool is what was still unasked then, less what has been extracted since: the rows after
        the pool's stored size. If it has lost more than known items, it cannot be told.
        """
        item = connection.execute(select(items).where(items.c.id == item_id)).one()
        size, probability = item.pool_size, item.probability
        if item.reason != Reason.RANDOM or not size or not probability:
            return None
        left = (self._asked_in >= item.round_id) & ~self._told & ~self.imported[first]
        rows = first.compress(left)
        if len(rows) + self._told.sum() < size or len(drawn) < round(probability * size):
            return None
        kept = np.partition(rows, size - 1)[:size] if size < len(rows) else rows
        existed = first <= kept.max(initial=-1)
        if not existed[drawn].all():
            return None
        codes = np.where(left & existed, np.uint8(FIRST_STRATUM), existed)
        return Frame(codes, [Stratum(probability)])


def _is_split(own: Outcome) -> bool:
    return not own.answer and (len(set(own.votes)) > 1 or (bool(own.votes) and own.disputed))


def _shares(own: Outcome) -> list[float]:
    """Of each target."""
    said = Counter([own.answer] if own.answer else own.votes if _is_split(own) else ())
    return [said[target] / (said.total() or 1) for target in _TARGETS]
