"""The decisions that new rows in the log have changed, so that none changes without a word."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ..corpus.decisions import Ballot, standing
from ..corpus.scheme import Answer
from . import ballots, lexicons, occurrences, votes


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


def since(connection: Connection, mark: int) -> list[Overturned]:
    """`mark` is from `votes.mark`."""
    touched = votes.occurrences_since(connection, mark)
    before = _standing(ballots.load(connection, touched, up_to=mark))
    decided = {row_id: d.answer for row_id, ballot in before.items() if (d := ballot.decision)}
    if not decided:
        return []
    after = _standing(ballots.load(connection, decided))
    now = {row_id: d.answer for row_id, ballot in after.items() if (d := ballot.decision)}
    changed = [row_id for row_id, answer in decided.items() if now.get(row_id) is not answer]
    uses = occurrences.load(connection, changed, lexicons.load(connection)) if changed else {}
    return [
        Overturned(
            use.id,
            use.marked,
            decided[row_id],
            before[row_id].ruled_by,
            now.get(row_id),
            after.get(row_id, Ballot()).ruled_by,
        )
        for row_id, use in uses.items()
    ]


def _standing(found: ballots.Ballots) -> dict[int, Ballot]:
    return {row_id: standing(list(own.values())) for row_id, own in found.items()}
