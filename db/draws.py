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
    item = items.c
    query = select(
        *(item.id, item.occurrence_id, occurrences.c.word, occurrences.c.document_id),
        *(item.round_id, item.reason, item.probability, item.pool_size),
        *(item.prediction, item.prediction_shown),
    ).join_from(items, occurrences)
    found = []
    for row in connection.execute(query.order_by(item.id)).all():
        item_id, row_id, word, document, round_id, reason, probability, pool_size, said, shown = row
        own = by_occurrence.get(row_id)
        if own and item_id == min(own):
            decision = standing(list(own.values())).decision
            draw = Draw(
                round_id,
                Reason(reason),
                probability,
                pool_size,
                Answer(said) if said else None,
                shown,
                document is not None,
                own[item_id],
                usage_of(decision.answer, lexicon[word].modality) if decision else None,
            )
            found.append(draw)
    return found
