"""How each occurrence was first drawn from the pool, and what came of it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from ..corpus.decisions import Ballot, standing
from ..corpus.scheme import Answer, Usage, usage_of
from . import ballots, lexicons
from .rounds import Reason
from .tables import items, occurrences


@dataclass(frozen=True, slots=True)
class Draw:
    round_id: int
    reason: Reason
    probability: float | None
    pool_size: int | None
    prediction: Answer | None
    prediction_shown: bool
    extracted: bool
    """Whether the occurrence is in one of the project's documents."""
    ballot: Ballot
    usage: Usage | None
    """The occurrence's standing decision, which a later item may have given."""


def load_draws(connection: Connection, counted: ballots.Ballots | None = None) -> list[Draw]:
    """One for each occurrence that has been asked and counts, oldest first."""
    lexicon = lexicons.load(connection)
    by_occurrence = ballots.counted(connection) if counted is None else counted
    query = select(items, occurrences.c.word, occurrences.c.document_id).join(occurrences)
    found = []
    for item in connection.execute(query.order_by(items.c.id)):
        own = by_occurrence.get(item.occurrence_id)
        if own and item.id == min(own):
            decision, original = standing(list(own.values())).decision, lexicon[item.word].modality
            draw = Draw(
                item.round_id,
                Reason(item.reason),
                item.probability,
                item.pool_size,
                Answer(item.prediction) if item.prediction else None,
                item.prediction_shown,
                item.document_id is not None,
                own[item.id],
                usage_of(decision.answer, original) if decision else None,
            )
            found.append(draw)
    return found
