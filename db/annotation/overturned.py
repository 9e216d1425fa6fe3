"""The decisions that new rows in the log have changed, so that none changes without a word."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ...corpus.decisions import Ballot, standing
from ...corpus.scheme import Answer
from ..texts import lexicons, uses
from . import ballots, questions, votes


@dataclass(frozen=True)
class Overturned:
    id: str
    sentence: str
    before: Answer
    before_by: str | None
    """Who had ruled; None if the votes had decided."""
    after: Answer | None
    """None if it is open again."""
    after_by: str | None
    question: str | None = None
    """The further question whose decision it is, if not the main one's."""


def since(connection: Connection, mark: int) -> list[Overturned]:
    """`mark` is from `votes.mark`."""
    touched = votes.uses_since(connection, mark)
    # A vote on a further question counts only while the same person's main answer leads to it.
    touched.update(questions.follow_ups_on(connection, touched))
    before = _standing(ballots.load(connection, touched, up_to=mark))
    decided = {use_id: d.answer for use_id, ballot in before.items() if (d := ballot.decision)}
    if not decided:
        return []
    after = _standing(ballots.load(connection, decided))
    now = {use_id: d.answer for use_id, ballot in after.items() if (d := ballot.decision)}
    changed = [use_id for use_id, answer in decided.items() if now.get(use_id) != answer]
    if not changed:
        return []
    about = questions.follow_ups_among(connection, changed)
    use_of = {n: about[n].use_id if n in about else n for n in changed}
    found = uses.load(connection, set(use_of.values()), lexicons.load(connection))
    places = {use_id: place for place, use_id in enumerate(found)}
    return [
        Overturned(
            found[use_of[n]].id,
            found[use_of[n]].marked,
            decided[n],
            before[n].ruled_by,
            now.get(n),
            after.get(n, Ballot()).ruled_by,
            about[n].question.name if n in about else None,
        )
        for n in sorted(changed, key=lambda n: (places[use_of[n]], n in about))
    ]


def _standing(found: ballots.Ballots) -> dict[int, Ballot]:
    return {use_id: standing(list(by_item.values())) for use_id, by_item in found.items()}
