"""The latest probabilities for each use, asked for by its occurrences' row ids. They can always be computed again."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from ...corpus.scheme import Answer, Probabilities
from ..engine import rows_among
from ..tables import occurrences, predictions
from ..texts import uses

_ANSWERS = tuple(Answer)
_SIEVE_KEY = "sieve-"


class Scored(NamedTuple):
    model: str
    probabilities: Probabilities

    @property
    def is_sieved(self) -> bool:
        """Whether the score is the sieve's, and no slower model has read the use."""
        return self.model.startswith(_SIEVE_KEY)

    @property
    def is_language_models(self) -> bool:
        """Its key is its name and its prompt's version, joined by a sign that no name has."""
        return "@" in self.model


def load(connection: Connection, ids: Sequence[int]) -> dict[int, Scored]:
    """By whichever model scored each last."""
    query = select(occurrences.c.id, *predictions.c["model", "probabilities"])
    query = query.join(predictions, predictions.c.use_id == occurrences.c.use_id)
    return {
        row_id: Scored(model, {answer: stored[answer] for answer in _ANSWERS})
        for row_id, model, stored in rows_among(connection, query, occurrences.c.id, ids)
    }


def read_by_models(connection: Connection, most: int) -> list[int]:
    """One occurrence of each use that a slower model than the sieve has read."""
    query = select(func.min(occurrences.c.id)).group_by(occurrences.c.use_id)
    read = select(predictions.c.use_id).where(~predictions.c.model.startswith(_SIEVE_KEY))
    # A use's number is a hash, so either end is a fair sample. The lowest are the held-out ones.
    query = query.where(occurrences.c.use_id.in_(read)).order_by(occurrences.c.use_id.desc())
    return list(connection.scalars(query.limit(most)))


def store(connection: Connection, model: str, scored: Mapping[int, Probabilities]) -> None:
    by_use = {use: scored[n] for n, use in uses.of_occurrences(connection, scored).items()}
    connection.execute(delete(predictions).where(predictions.c.use_id.in_(list(by_use))))
    if rows := [{"use_id": n, "model": model, "probabilities": p} for n, p in by_use.items()]:
        connection.execute(insert(predictions), rows)


def forget_words(connection: Connection, words: Collection[str]) -> None:
    theirs = select(occurrences.c.use_id).where(occurrences.c.word.in_(list(words)))
    connection.execute(delete(predictions).where(predictions.c.use_id.in_(theirs)))
