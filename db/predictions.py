"""The latest model's probabilities for each occurrence. They can always be computed again."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, delete, insert, select

from ..corpus.scheme import Answer
from .tables import predictions

Probabilities = dict[Answer, float]


def load(connection: Connection, model: str, ids: Sequence[int]) -> dict[int, Probabilities]:
    these = (predictions.c.model == model) & predictions.c.occurrence_id.in_(ids)
    return {
        row.occurrence_id: {answer: row.probabilities[answer] for answer in Answer}
        for row in connection.execute(select(predictions).where(these))
    }


def store(connection: Connection, model: str, scored: Mapping[int, Probabilities]) -> None:
    connection.execute(delete(predictions).where(predictions.c.occurrence_id.in_(list(scored))))
    rows = [{"occurrence_id": i, "model": model, "probabilities": p} for i, p in scored.items()]
    connection.execute(insert(predictions), rows)
