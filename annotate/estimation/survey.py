"""A project's occurrences, answers and samples, read once for any number of estimates."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection, select

from ...corpus.decisions import standing
from ...corpus.occurrences import text_hash
from ...corpus.scheme import Answer, Modality
from ...db import ballots, corpora, frames, known, lexicons, population, search
from ...db.frames import FIRST_STRATUM, Frame, Integers, Stratum
from ...db.rounds import AT_RANDOM, Reason
from ...db.tables import items
from .design import Flags, Floats
from .estimator import Answers, Estimator, Total
from .pooling import Sample

_TARGETS = {Answer(modality): column for column, modality in enumerate(Modality)}
_NEVER = np.iinfo(np.int64).max


@dataclass(frozen=True)
class _Drawn:
    """A random item."""

    place: int
    answered: bool
    reason: str
    probability: float | None
    pool_size: int | None


class Survey:
    """Its arrays have one entry for each occurrence that counts, and groups are indices of them."""

    def __init__(self, connection: Connection, counted: ballots.Ballots | None = None) -> None:
        counted = ballots.counted(connection) if counted is None else counted
        self.lexicon, self.occurrences = lexicons.load(connection), population.load(connection)
        self.corpus_names = {corpus.id: corpus.name for corpus in corpora.in_use(connection)}
        self.tokens = search.tokens_by_part(connection)
        # A backup holds only the occurrences that were asked, until they are extracted again.
        self.is_whole = None not in search.searched_with(connection)
        self._row = dict(zip(self.occurrences.ids.tolist(), range(len(self)), strict=True))
        self._keys, first, self.place = np.unique(
            self._own_keys(counted), return_index=True, return_inverse=True
        )
        self.decided: Flags = np.zeros(len(self), bool)
        self.imported: Flags = np.zeros(len(self), bool)
        """It came from a file with its answers, and is in none of the project's documents."""
        self._asked_in = np.full(len(first), _NEVER)
        answers = self._answers(counted, first)
        self._told = self._add_known_items(connection, answers)
        drawn = self._read_items(connection, counted, answers)
        samples = list(self._samples(connection, drawn, first))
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

    def modalities(self, group: Integers) -> Integers:
        """Each one's original modality, by its position in `Modality`."""
        column = {entry.word: _TARGETS[Answer(entry.modality)] for entry in self.lexicon}
        return np.array([column[word] for word in self.occurrences.words[group].tolist()], np.int64)

    def _own_keys(self, counted: ballots.Ballots) -> Integers:
        """Where an import has asked a repeated sentence twice, each keeps its own answer."""
        keys, seen = self.occurrences.keys.copy(), set[int]()
        for row_id in sorted(counted, key=lambda row_id: min(counted[row_id])):
            if (key := int(keys[self._row[row_id]])) in seen:
                keys[self._row[row_id]] = -1 - row_id
            seen.add(key)
        return keys

    def _answers(self, counted: ballots.Ballots, first: Integers) -> Answers:
        transfers = ~np.eye(len(Modality), dtype=bool)[self.modalities(first)]
        flags = np.zeros((2, len(first)), bool)
        answers = Answers(flags[0], flags[1], np.zeros(transfers.shape), transfers)
        for row_id, own in counted.items():
            ballot, row = standing(list(own.values())), self._row[row_id]
            place = self.place[row]
            if decision := ballot.decision:
                self.decided[row] = answers.known[place] = True
                shares = {decision.answer: 1.0}
            else:
                votes = Counter(vote.answer for vote in ballot.votes)
                answers.split[place] = len(votes) > 1 or (bool(votes) and ballot.disputed)
                shares = {answer: n / votes.total() for answer, n in votes.items()}
            for answer, share in shares.items():
                if answer in _TARGETS and (decision or answers.split[place]):
                    answers.uses[place, _TARGETS[answer]] = share
        return answers

    def _add_known_items(self, connection: Connection, answers: Answers) -> Flags:
        """A sentence whose answer annotators are told is never asked, so that answer stands."""
        sent, told = (
            set(connection.scalars(select(items.c.known_item_id))),
            ~np.ones_like(answers.known),
        )
        for stored in known.load(connection):
            if stored.id in sent or not (stored.model_labelled or stored.retired):
                item = stored.item
                key = population.key_of(text_hash(item.text), item.start, item.end)
                place = frames.positions(self._keys, np.array([key]))[0]
                if place < len(told) and not (answers.known[place] or answers.split[place]):
                    told[place] = answers.known[place] = True
                    answers.uses[place] = [item.answer is target for target in _TARGETS]
        return told

    def _read_items(
        self, connection: Connection, counted: ballots.Ballots, answers: Answers
    ) -> dict[int, list[_Drawn]]:
        """Note when each place was first asked, and return the random items by round."""
        drawn: dict[int, list[_Drawn]] = defaultdict(list)
        answered = (answers.known | answers.split) & ~self._told
        own = items.c
        query = select(
            own.id, own.occurrence_id, own.round_id, own.reason, own.probability, own.pool_size
        )
        for item_id, row_id, round_id, reason, *draw in connection.execute(query).all():
            if (row := self._row.get(row_id)) is None:
                continue
            place = self.place[row]
            # A cancelled item went back to the pool. An answer that it got later is not its own.
            if is_first := item_id == min(counted.get(row_id, ()), default=None):
                self._asked_in[place] = round_id
                self.imported[row] = (
                    reason == Reason.IMPORTED and not self.occurrences.extracted[row]
                )
            if reason in AT_RANDOM:
                drawn[round_id].append(_Drawn(place, is_first and answered[place], reason, *draw))
        return drawn

    def _samples(
        self, connection: Connection, drawn: dict[int, list[_Drawn]], first: Integers
    ) -> Iterator[Sample]:
        stored = dict(frames.load(connection, self._keys))
        for round_id, own in sorted(drawn.items()):
            if frame := stored.get(round_id) or self._rebuilt_frame(round_id, own, first):
                own = [each for each in own if frame.codes[each.place] >= FIRST_STRATUM]
                if answered := [each.place for each in own if each.answered]:
                    yield Sample(frame, np.array(answered), len(answered) / len(own))

    def _rebuilt_frame(self, round_id: int, drawn: list[_Drawn], first: Integers) -> Frame | None:
        """For a round from before frames were stored, if it was drawn from the whole pool.

        That pool is what was still unasked then, less what has been extracted since: the rows after
        the pool's stored size. If it has lost more than known items, it cannot be told.
        """
        size, probability = drawn[0].pool_size, drawn[0].probability
        if drawn[0].reason != Reason.RANDOM or not size or not probability:
            return None
        left = (self._asked_in >= round_id) & ~self._told & ~self.imported[first]
        rows = np.sort(first[left])
        if len(rows) + self._told.sum() < size or len(drawn) < round(probability * size):
            return None
        existed = first <= rows[:size].max(initial=-1)
        if not all(existed[each.place] for each in drawn):
            return None
        return Frame(np.where(left & existed, FIRST_STRATUM, existed), [Stratum(probability)])
