"""The occurrence record: an occurrence with what people said of it, one JSON object a line."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, Protocol, TypeVar

from .decisions import Ballot, OccurrenceState, Vote, standing, state_of
from .descriptions import Description
from .languages import CHINESE, language_named
from .occurrences import Occurrence, use_id
from .scheme import Answer, Usage, usage_of


class Sampling(NamedTuple):
    """How an occurrence first came to be asked. Exports and dataset versions hold these keys."""

    round: int | None = None
    reason: str | None = None
    probability: float | None = None
    """Of being asked in that round, among those that had not been."""
    weight: float | None = None
    """How many of the project's occurrences the record stands for, where a sample says."""


@dataclass(frozen=True)
class Record:
    occurrence: Occurrence
    ballots: tuple[Ballot, ...] = ()
    """Every asking of it, oldest first."""
    aliases: tuple[str, ...] = ()
    described: Description | None = field(default=None, compare=False, repr=False)
    """Its `description`, if that was worked out from tokens that it does not hold."""
    sampling: Sampling = field(default=Sampling(), compare=False)
    questions: Mapping[str, str] = field(default_factory=dict, hash=False)
    """By name, the decided answer to each further question that applies to it."""
    question_ballots: Mapping[str, tuple[Ballot, ...]] = field(default_factory=dict, hash=False)
    """By name, every asking of each further question, oldest first."""

    @property
    def every_ballot(self) -> tuple[Ballot, ...]:
        return (*self.ballots, *chain.from_iterable(self.question_ballots.values()))

    @cached_property
    def ballot(self) -> Ballot:
        return standing(self.ballots)

    @property
    def state(self) -> OccurrenceState:
        return state_of(self.ballots)

    @cached_property
    def answer(self) -> Answer | None:
        decision = self.ballot.decision
        return decision.answer if decision else None

    @cached_property
    def usage(self) -> Usage | None:
        answer = self.answer
        return usage_of(answer, self.occurrence.original) if answer else None

    @cached_property
    def description(self) -> Description:
        """What the word describes, and in which construction: corrected, or else automatic."""
        use = self.occurrence
        describe = language_named(use.language).describe
        return (
            self.described or use.correction or describe(use.text, use.start, use.end, use.tokens)
        )

    def to_json(self) -> dict[str, Any]:
        decision = self.ballot.decision
        # Kappa need not count the asking that holds the decision, so a reader needs them all.
        askings = {"askings": list(map(_asking, self.ballots))} if len(self.ballots) > 1 else {}
        further = {
            name: {"askings": list(map(_asking, ballots))}
            for name, ballots in self.question_ballots.items()
        }
        return {
            **occurrence_to_json(self.occurrence),
            "aliases": [alias for alias in self.aliases if alias != self.occurrence.id],
            **_asking(self.ballot),
            "decision": decision.basis if decision else None,
            "answer": self.answer,
            "usage": self.usage,
            **description_to_json(self.description),
            "genre": self.occurrence.metadata.get("genre"),
            **self.sampling._asdict(),
            **askings,
            "questions": dict(self.questions),
            **({"question_votes": further} if further else {}),
        }


def map_ballots(record: Record, change: Callable[[Ballot], Ballot]) -> Record:
    """Those of its further questions too."""
    further = {name: tuple(map(change, each)) for name, each in record.question_ballots.items()}
    return replace(record, ballots=tuple(map(change, record.ballots)), question_ballots=further)


class LabelledUse(Protocol):
    """As much of a record as it takes to balance and split a dataset."""

    @property
    def occurrence(self) -> Occurrence: ...
    @property
    def usage(self) -> Usage | None: ...


Use = TypeVar("Use", bound=LabelledUse)


def in_order(records: Iterable[Use]) -> list[Use]:
    """An order that does not depend on when the records were stored, or from which file."""
    return sorted(records, key=lambda record: (use_id(record.occurrence), record.occurrence.id))


def _asking(ballot: Ballot) -> dict[str, Any]:
    uncounted = {vote.annotator: vote.answer for vote in ballot.uncounted}
    return {
        "votes": {vote.annotator: vote.answer for vote in ballot.votes},
        "provenance": {vote.annotator: provenance_of(vote) for vote in ballot.every_vote},
        "asked": max(ballot.asked, len(ballot.votes)),
        "pending": ballot.pending,
        "pilot": ballot.pilot,
        "selection": ballot.selection if ballot.seats or ballot.ruling else None,
        "ruling": ballot.ruling,
        **({"joins": True} if ballot.joins else {}),
        **({"beside": ballot.beside} if ballot.beside else {}),
        **({"uncounted": uncounted} if uncounted else {}),
    }


def occurrence_to_json(occurrence: Occurrence) -> dict[str, Any]:
    """Exports and dataset versions hold these keys, so they never change."""
    return {
        "id": occurrence.id,
        "text": occurrence.text,
        "start": occurrence.start,
        "end": occurrence.end,
        "word": occurrence.word,
        "original": occurrence.original,
        "source": occurrence.source,
        "tokens": occurrence.tokens,
        "pos": occurrence.pos,
        "before": occurrence.before,
        "after": occurrence.after,
        "document": occurrence.document,
        "position": occurrence.position,
        "metadata": occurrence.metadata,
        "corpus": occurrence.corpus,
        **({} if occurrence.language == CHINESE.code else {"language": occurrence.language}),
    }


def description_to_json(description: Description) -> dict[str, str | None]:
    """Exports and dataset versions hold these keys, so they never change."""
    return {
        "described": description.word,
        "construction": description.construction,
        "described_by": description.by,
    }


def provenance_of(vote: Vote) -> dict[str, Any]:
    """Exports and dataset versions hold these keys, so they never change."""
    return {
        "round": vote.round,
        "suggestion": vote.suggestion,
        "guidelines": vote.guidelines,
        "seconds": vote.seconds,
        "comment": vote.comment,
        "cast_at": vote.cast_at,
    }
