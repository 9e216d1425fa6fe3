"""Votes, the decision that follows from them, and so the state of an occurrence."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache

from .scheme import Answer, as_answer

# Those who rule without being one of the project's adjudicators. The log stores these names.
LEAD = "(the lead)"
FILE = "(imported ruling)"


# Nothing changes a vote, a ballot or an occurrence, but frozen ones take four times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class Vote:
    annotator: str
    answer: Answer
    round: int | None = None
    suggestion: Answer | None = None
    """The model's answer, if it was showing."""
    guidelines: str | None = None
    seconds: float | None = None
    comment: str | None = None
    cast_at: str | None = None

    @property
    def blind(self) -> bool:
        return self.suggestion is None


class Basis(StrEnum):
    UNANIMOUS = "unanimous"
    MAJORITY = "majority"
    ADJUDICATED = "adjudicated"


@dataclass(frozen=True, slots=True)
class Decision:
    answer: Answer
    basis: Basis


class Selection(StrEnum):
    """How an occurrence came to be asked. Agreement and prevalence mean different things in each."""

    RANDOM = "random"
    MODEL = "model"
    TARGETED = "targeted"
    """At random, but among chosen words or genres."""
    ESTIMATE = "estimate"
    """At random, with a higher probability where a model is unsure."""
    IMPORTED = "imported"
    IMPORTED_UNEVEN = "imported-uneven"
    """From a file which shows that it is no simple random sample."""

    @property
    def by_chance(self) -> bool:
        """Whether it is part of the sample, having been drawn with a known probability."""
        return self in (Selection.RANDOM, Selection.TARGETED, Selection.ESTIMATE)

    @property
    def is_uneven(self) -> bool:
        """Whether some uses are known to have had a better chance, so that raw counts mislead."""
        return self not in (Selection.RANDOM, Selection.IMPORTED)


class OccurrenceState(StrEnum):
    UNASKED = "unasked"
    AWAITED = "awaited"
    DISPUTED = "disputed"
    DECIDED = "decided"


@dataclass(slots=True, unsafe_hash=True)
class Ballot:
    """What was said on one item, which is one asking of an occurrence."""

    votes: tuple[Vote, ...] = ()
    """The standing vote of each annotator."""
    asked: int = 0
    """How many were asked, whether they answered, skipped or have yet to."""
    pending: int = 0
    ruling: Answer | None = None
    round: int | None = None
    pilot: bool = False
    selection: Selection = Selection.IMPORTED
    majority_stands: bool = True
    """False where the team sends two against one to adjudication."""
    joins: bool = False
    """Whether it adds to the ballots before it, having too few votes to replace them."""
    ruled_by: str | None = field(default=None, compare=False)
    """An adjudicator's name, `LEAD` or `FILE`. Exports and dataset versions leave it out."""
    beside: int | None = field(default=None, repr=False)
    """Where a vote depends on its voter's main answer, which asking that is from, counted from 1."""
    uncounted: tuple[Vote, ...] = field(default=(), repr=False)
    """The votes of those whose main answer does not lead here. Under another lexicon it may."""

    @property
    def every_vote(self) -> tuple[Vote, ...]:
        return self.votes + self.uncounted

    @property
    def seats(self) -> int:
        return max(self.asked, len(self.votes))

    @property
    def leading(self) -> tuple[Answer | None, int]:
        """The commonest answer, and how many gave it."""
        return _leading([vote.answer for vote in self.votes])

    @property
    def decision(self) -> Decision | None:
        """A ruling, or else the answer of more than half of those asked. A tie stays open."""
        answers = tuple([vote.answer for vote in self.votes])
        return _decide(answers, self.asked, self.pending, self.ruling, self.majority_stands)

    @property
    def disputed(self) -> bool:
        """Everyone has had their say, and there is no decision."""
        return bool(self.seats) and not self.pending and self.decision is None

    @property
    def has_outcome(self) -> bool:
        return bool(self.decision or (self.votes and not self.pending))

    @property
    def majority(self) -> Answer | None:
        """The answer of more than half of those asked, whether or not the team lets that decide."""
        by_votes = _decide(tuple([v.answer for v in self.votes]), self.asked, 0, None, True)
        return by_votes.answer if by_votes else None

    @property
    def overruled(self) -> Answer | None:
        """The majority's answer, if the ruling is another."""
        return self.majority if self.ruling and self.majority != self.ruling else None


def _leading(answers: Sequence[Answer]) -> tuple[Answer | None, int]:
    commonest = max(answers, key=answers.count, default=None)
    return commonest, answers.count(commonest) if commonest else 0


# A project has tens of thousands of ballots, but only a few hundred patterns of answers.
@lru_cache(maxsize=10_000, typed=True)
def _decide(
    answers: tuple[Answer, ...],
    asked: int,
    pending: int,
    ruling: Answer | None,
    majority_stands: bool,
) -> Decision | None:
    if ruling:
        return Decision(ruling, Basis.ADJUDICATED)
    (answer, support), seats = _leading(answers), max(asked, len(answers))
    contestable = pending or support < len(answers)
    if not answer or 2 * support <= seats or (contestable and not majority_stands):
        return None
    return Decision(as_answer(answer), Basis.UNANIMOUS if support == seats else Basis.MAJORITY)


def state_of(ballots: Sequence[Ballot]) -> OccurrenceState:
    """The state of the occurrence whose ballots these are. Every command goes by this."""
    last, panel = locate_standing(ballots)
    if panel.decision:
        return OccurrenceState.DECIDED
    # A dispute that is being asked again may yet be settled that way.
    if panel.pending or any(ballot.pending for ballot in ballots[last:]):
        return OccurrenceState.AWAITED
    return OccurrenceState.DISPUTED if panel.disputed else OccurrenceState.UNASKED


def with_votes(ballot: Ballot, changed: Sequence[Vote]) -> Ballot:
    """With one of these in place of each of its `every_vote`."""
    counted = len(ballot.votes)
    return replace(ballot, votes=tuple(changed[:counted]), uncounted=tuple(changed[counted:]))


def standing(ballots: Sequence[Ballot]) -> Ballot:
    """The latest ballot that has an outcome, with those that have since joined it.

    So asking again undoes nothing until it is answered.
    """
    return ballots[0] if len(ballots) == 1 else locate_standing(ballots)[1]


def locate_standing(ballots: Sequence[Ballot]) -> tuple[int, Ballot]:
    """The standing ballot, and the index of the last one that is part of it."""
    last, panel = 0, ballots[0] if ballots else Ballot()
    for index in range(1, len(ballots)):
        later = ballots[index]
        if not later.joins:
            if _completeness(later) >= _completeness(panel):
                last, panel = index, later
        elif later.ruling or (later.votes and not later.pending):
            last, panel = index, joined(panel, later)
    return last, panel


def joined(panel: Ballot, later: Ballot) -> Ballot:
    """Each person's later vote counts, and a newcomer takes the seat of someone who skipped."""
    votes = tuple({vote.annotator: vote for vote in (*panel.votes, *later.votes)}.values())
    ruled = later if later.ruling else panel
    return replace(
        panel,
        votes=votes,
        asked=max(panel.asked, len(votes) + panel.pending),
        ruling=ruled.ruling,
        ruled_by=ruled.ruled_by,
        pilot=panel.pilot and later.pilot,
    )


def _completeness(ballot: Ballot) -> tuple[bool, bool]:
    return ballot.has_outcome, bool(ballot.votes or ballot.ruling)
