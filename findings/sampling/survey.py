"""A project's occurrences, answers and samples, read once for any number of estimates."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import replace

import numpy as np
from sqlalchemy import Connection

from ...corpus.lexicon import Lexicon
from ...corpus.scheme import Answer, Modality
from ...db.annotation import standings
from ...db.annotation.outcomes import Outcome
from ...db.annotation.standings import Standings
from ...db.columns import Flags, Floats, Integers
from .estimator import Answers, Estimator, Total
from .fieldwork import Fieldwork, load
from .weights import Design

_TARGETS = [Answer(modality) for modality in Modality]
_TRANSFERS = ~np.eye(len(Modality), dtype=bool)


class Survey:
    """Its arrays have one entry for each occurrence that counts, and groups are indices of them."""

    def __init__(self, fieldwork: Fieldwork) -> None:
        self.fieldwork, counted = fieldwork, fieldwork.occurrences
        self.occurrences, self.corpus_names = counted, fieldwork.corpus_names
        self.tokens, self.is_whole = fieldwork.tokens, fieldwork.is_whole
        self._keys, first, self.use_of = fieldwork.units
        self._outcomes, self._outcome_of = fieldwork.outcomes, fieldwork.outcome_codes
        answers = _answers(self._outcomes, self._outcome_of)
        answered = answers.decided | answers.voted_on
        design = Design(fieldwork.samples, counted.first_corpora[first], answered)
        self.estimator = Estimator(design, answers, fieldwork.disclosed)

        self.entry_of_use = counted.entries[first]
        self.decided: Flags = answers.decided[self.use_of]
        self.disputed: Flags = answers.voted_on[self.use_of]
        self.unasked: Flags = ~(fieldwork.asked | fieldwork.disclosed)[self.use_of]
        self.imported: Flags = fieldwork.came_answered[self.use_of] & ~counted.extracted
        """It came from a file with its answers, and is in none of the project's documents."""
        self.in_key: Flags = fieldwork.disclosed[self.use_of]
        """Annotators are told its answer, so it is never asked. That answer is no decision."""

    @classmethod
    def load(cls, connection: Connection, asked: Standings | None = None) -> "Survey":
        return cls(load(connection, asked or standings.load(connection)))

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


def _answers(outcomes: Sequence[Outcome], codes: Integers) -> Answers:
    decided = np.array([bool(outcome.answer) for outcome in outcomes])
    voted_on = ~decided & np.array([len(outcome.votes) > 1 for outcome in outcomes])
    said = [Counter([outcome.answer] if outcome.answer else outcome.votes) for outcome in outcomes]
    shares = np.array([[each[sense] / (each.total() or 1) for sense in _TARGETS] for each in said])
    return Answers(decided[codes], voted_on[codes], (shares * (decided | voted_on)[:, None])[codes])
