"""Votes, and the decision that follows from them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from .scheme import Answer


@dataclass(frozen=True, slots=True)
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
    IMPORTED = "imported"


@dataclass(frozen=True, slots=True)
class Ballot:
    """One asking of one occurrence. Asking it again under new guidelines opens another."""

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

    @property
    def decision(self) -> Decision | None:
        """A ruling, or else the answer of more than half of those asked. A tie stays open."""
        if self.ruling:
            return Decision(self.ruling, Basis.ADJUDICATED)
        if not self.votes:
            return None
        answer, support = Counter(vote.answer for vote in self.votes).most_common(1)[0]
        panel = max(self.asked, len(self.votes))
        contestable = self.pending or support < len(self.votes)
        if 2 * support <= panel or (contestable and not self.majority_stands):
            return None
        return Decision(answer, Basis.UNANIMOUS if support == panel else Basis.MAJORITY)

    @property
    def disputed(self) -> bool:
        """Everyone has had their say, and there is no decision."""
        return bool(self.asked or self.votes) and not self.pending and self.decision is None


def standing(ballots: Sequence[Ballot]) -> Ballot:
    """The latest ballot that has an outcome, so that asking again undoes nothing until answered."""
    voted = [ballot for ballot in ballots if ballot.votes or ballot.ruling]
    concluded = [ballot for ballot in voted if ballot.decision or ballot.disputed]
    return (concluded or voted or ballots or [Ballot()])[-1]
