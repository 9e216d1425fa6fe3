"""The occurrence record: an occurrence with what people said of it, one JSON object a line."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Any

from .decisions import Ballot, Vote, standing
from .occurrences import Occurrence, lone_occurrence_id
from .scheme import Answer, Usage, usage_of


@dataclass(frozen=True, slots=True)
class Record:
    occurrence: Occurrence
    ballots: tuple[Ballot, ...] = ()
    """Every asking of it, oldest first."""
    aliases: tuple[str, ...] = ()

    @property
    def ballot(self) -> Ballot:
        return standing(self.ballots)

    @property
    def answer(self) -> Answer | None:
        decision = self.ballot.decision
        return decision.answer if decision else None

    @property
    def usage(self) -> Usage | None:
        answer = self.answer
        return usage_of(answer, self.occurrence.original) if answer else None

    def to_json(self) -> dict[str, Any]:
        decision = self.ballot.decision
        # Kappa need not count the asking that holds the decision, so a reader needs them all.
        askings = {"askings": list(map(_asking, self.ballots))} if len(self.ballots) > 1 else {}
        return {
            **{field.name: getattr(self.occurrence, field.name) for field in fields(Occurrence)},
            "aliases": [alias for alias in self.aliases if alias != self.occurrence.id],
            **_asking(self.ballot),
            "decision": decision.basis if decision else None,
            "answer": self.answer,
            "usage": self.usage,
            **askings,
        }


def place_of(occurrence: Occurrence) -> str:
    """The same for one sentence and span, however it is spaced."""
    return lone_occurrence_id(occurrence.text, occurrence.start, occurrence.end)


def in_order(records: Iterable[Record]) -> list[Record]:
    """An order that does not depend on when the records were stored, or from which file."""
    return sorted(records, key=lambda record: (place_of(record.occurrence), record.occurrence.id))


def _asking(ballot: Ballot) -> dict[str, Any]:
    return {
        "votes": {vote.annotator: vote.answer for vote in ballot.votes},
        "provenance": {vote.annotator: _provenance(vote) for vote in ballot.votes},
        "asked": max(ballot.asked, len(ballot.votes)),
        "pending": ballot.pending,
        "pilot": ballot.pilot,
        "selection": ballot.selection,
        "ruling": ballot.ruling,
    }


def _provenance(vote: Vote) -> dict[str, Any]:
    return {key: value for key, value in asdict(vote).items() if key not in ("annotator", "answer")}
