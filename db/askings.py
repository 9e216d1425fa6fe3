"""Each asking of an occurrence, with how it was chosen and what came of it."""

from dataclasses import dataclass

from sqlalchemy import Connection, select

from ..corpus.decisions import Ballot, standing
from ..corpus.scheme import Answer, Usage, usage_of
from . import ballots, lexicons
from .rounds import Reason
from .tables import items, occurrences


@dataclass(frozen=True, slots=True)
class Asking:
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
    """The occurrence's standing decision, which a later asking may have given."""


def first_askings(connection: Connection) -> list[Asking]:
    """One for each occurrence that was ever asked, oldest first."""
    lexicon, by_occurrence = lexicons.load(connection), ballots.load(connection)
    query = select(items, occurrences.c.word, occurrences.c.document_id).join(occurrences)
    found = []
    for item in connection.execute(query.order_by(items.c.id)):
        own = by_occurrence[item.occurrence_id]
        if item.id == min(own):
            decision, original = standing(list(own.values())).decision, lexicon[item.word].modality
            asking = Asking(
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
            found.append(asking)
    return found
