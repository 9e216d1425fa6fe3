"""Narrowing occurrences by usage, target, described word and construction."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from ...corpus.descriptions import Construction, parse_construction
from ...corpus.languages import language_named
from ...corpus.occurrences import Occurrence
from ...corpus.records import Record
from ...corpus.scheme import Modality, Usage, parse_modality
from ...db.annotation import outcomes, question_outcomes, questions
from ...db.engine import chunks
from ...db.texts import lexicons, occurrences, uses
from ...files.errors import SynesthError

UNDECIDED = "undecided"
NOTHING = "(none)"


@dataclass(frozen=True)
class UseFilters:
    """An empty set allows anything."""

    usages: set[str]
    targets: set[Modality]
    described: set[str]
    constructions: set[Construction]

    @classmethod
    def parse(
        cls,
        usages: Sequence[str],
        targets: Sequence[str],
        described: Sequence[str],
        constructions: Sequence[str],
    ) -> "UseFilters":
        wanted = {usage.strip().casefold().replace(" ", "-") for usage in usages}
        if unknown := wanted - {*Usage, UNDECIDED}:
            raise SynesthError(
                f"{unknown.pop()!r} is not a usage. Use: {', '.join(Usage)}, {UNDECIDED}."
            )
        return cls(
            wanted,
            set(map(parse_modality, targets)),
            {word.strip() for word in described},
            set(map(parse_construction, constructions)),
        )

    @property
    def need_decisions(self) -> bool:
        return bool(self.usages or self.targets)

    def __bool__(self) -> bool:
        return bool(self.need_decisions or self.described or self.constructions)

    def narrow(self, connection: Connection, ids: list[int]) -> list[int]:
        decided = outcomes.decided(connection) if self.need_decisions else {}
        if self.usages:
            ids = [
                n for n in ids if (decided[n].usage if n in decided else UNDECIDED) in self.usages
            ]
        if self.targets:
            ids = [n for n in ids if n in decided and str(decided[n].answer) in self.targets]
        if self.described or self.constructions:
            ids = [row_id for row_id, use in stream(connection, ids) if self._describes(use)]
        return ids

    def _describes(self, occurrence: Occurrence) -> bool:
        found = Record(occurrence).description
        if self.constructions and found.construction not in self.constructions:
            return False
        comparable = language_named(occurrence.language).comparable
        word = comparable(found.word or NOTHING) if self.described else None
        return not word or any(word == comparable(wanted) for wanted in self.described)


def with_answer(connection: Connection, ids: list[int], answered: str) -> list[int]:
    name, _, given = answered.partition("=")
    question = questions.named(connection, name)
    answer, found = question.parse(given), question_outcomes.applying(connection, question)
    copies = uses.occurrences_of(connection, (n for n in found if found[n].answer == answer))
    return [row_id for row_id in ids if row_id in copies]


def stream(connection: Connection, ids: Sequence[int]) -> Iterator[tuple[int, Occurrence]]:
    """A part at a time, since there may be a million."""
    lexicon = lexicons.load(connection)
    for chunk in chunks(ids, 2000):
        yield from occurrences.load(connection, chunk, lexicon).items()
