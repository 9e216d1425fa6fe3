"""What came of the occurrences for which a model had an answer when they were first asked."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from ..corpus.decisions import Ballot
from ..corpus.scheme import Answer
from .ballots import Ballots
from .tables import items


@dataclass(frozen=True, slots=True)
class Draw:
    round_id: int
    prediction: Answer
    prediction_shown: bool
    ballot: Ballot


def load_draws(connection: Connection, counted: Ballots) -> list[Draw]:
    """Oldest first."""
    item = items.c
    query = select(
        item.id, item.occurrence_id, item.round_id, item.prediction, item.prediction_shown
    )
    rows = connection.execute(query.where(item.prediction.is_not(None)).order_by(item.id)).all()
    return [
        Draw(round_id, Answer(said), shown, own[item_id])
        for item_id, row_id, round_id, said, shown in rows
        if (own := counted.get(row_id)) and item_id == min(own)
    ]
