"""The latest probabilities for each occurrence. They can always be computed again."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from ..corpus.scheme import Answer
from .engine import chunks
from .tables import occurrences, predictions

Probabilities = dict[Answer, float]

_ANSWERS = tuple(Answer)


class Scored(NamedTuple):
    model: str
    probabilities: Probabilities


def load(connection: Connection, ids: Sequence[int]) -> dict[int, Scored]:
    """By whichever model scored each last."""
    queries = (select(predictions).where(predictions.c.occurrence_id.in_(c)) for c in chunks(ids))
    return {
        row_id: Scored(model, {answer: stored[answer] for answer in _ANSWERS})
        for query in queries
        for row_id, model, stored in connection.execute(query)
    }


def store(connection: Connection, model: str, scored: Mapping[int, Probabilities]) -> None:
    connection.execute(delete(predictions).where(predictions.c.occurrence_id.in_(list(scored))))
    rows = [{"occurrence_id": i, "model": model, "probabilities": p} for i, p in scored.items()]
    connection.execute(insert(predictions), rows)


def forget_words(connection: Connection, words: Collection[str]) -> None:
    rows = select(occurrences.c.id).where(occurrences.c.word.in_(list(words)))
    connection.execute(delete(predictions).where(predictions.c.occurrence_id.in_(rows)))
