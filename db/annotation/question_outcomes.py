"""Where a further question stands on each use. It follows the lexicon, and so is never stored."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ...corpus.decisions import OccurrenceState
from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Usage
from ..tables import follow_ups
from ..texts import uses
from . import ballots, outcomes, questions
from .outcomes import Outcome
from .questions import FollowUp

UNASKED = Outcome.of(())


@dataclass(frozen=True)
class QuestionProgress:
    """A further question. The counts are of the uses that it is known to apply to."""

    name: str
    text: str
    answers: list[str]
    when: list[Usage]
    """The usages that it is asked of. Empty for all."""
    retired: bool
    decided: dict[str, int]
    """By answer."""
    disputed: int
    awaited: int
    unasked: int
    """Decided on the main question, and without any answer to this one."""


def asked(connection: Connection, question: FurtherQuestion) -> dict[int, Outcome]:
    """By use, each on which it has a ballot, whether or not it applies."""
    query = select(follow_ups.c.use_id).where(follow_ups.c.question_id == question.id)
    found = ballots.on_question(connection, question, connection.scalars(query))
    return {use_id: Outcome.of(list(by_item.values())) for use_id, by_item in found.items()}


def applying(connection: Connection, question: FurtherQuestion) -> dict[int, Outcome]:
    """By use, each that counts and that it applies to, as far as decisions say."""
    found, decided = asked(connection, question), outcomes.decided(connection).values()
    wanted = {each.use_id for each in decided if question.applies(each.usage)}
    if not question.when:
        wanted |= uses.counting(connection, found)
    return {use_id: found.get(use_id, UNASKED) for use_id in sorted(wanted)}


def open_follow_ups(connection: Connection) -> dict[int, Outcome]:
    """By follow-up, those that may want a ruling: the question applies, and is not retired."""
    return {
        FollowUp(use_id, question).id: outcome
        for question in questions.load_all(connection)
        if not question.retired
        for use_id, outcome in applying(connection, question).items()
    }


def progress(connection: Connection) -> list[QuestionProgress]:
    return [progress_of(connection, question) for question in questions.load_all(connection)]


def progress_of(connection: Connection, question: FurtherQuestion) -> QuestionProgress:
    found = applying(connection, question).values()
    states = Counter(outcome.state for outcome in found)
    answers = Counter[str | None](outcome.answer for outcome in found)
    return QuestionProgress(
        *(question.name, question.text, list(question.answers), list(question.when)),
        retired=question.retired,
        decided={answer: answers[answer] for answer in question.answers},
        disputed=states[OccurrenceState.DISPUTED],
        awaited=states[OccurrenceState.AWAITED],
        unasked=states[OccurrenceState.UNASKED],
    )
