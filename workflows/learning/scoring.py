"""Scoring the pool: all of it with the sieve, and with the model whatever may be in the round."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...annotate.selection import strategies
from ...annotate.selection.drawing import pool_of
from ...annotate.selection.strategies import Batch
from ...corpus.lexicon import Lexicon
from ...db.engine import Database, chunks
from ...db.scores import predictions
from ...db.scores.predictions import Scored
from ...db.texts import lexicons, occurrences
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.sieve.model import Sieve
from .decisions import experience_in
from .language_models import tempered

_INSTANT_CHUNK = 10_000


@dataclass(frozen=True)
class Coverage:
    """How much of the pool has a score."""

    model: str
    pool: int
    scored: int
    current: int
    """Scored by `model`. The others have an earlier model's score, or the sieve's."""
    added: int
    """Scored by `model` just now."""
    sieved: int = 0
    """Scored by the sieve alone, where `model` is a slower one."""


def score_within(
    database: Database,
    model: Model,
    pool: dict[int, str],
    batch: Batch,
    seconds: float,
    progress: Progress,
) -> tuple[dict[int, Scored], Coverage]:
    """Give a score to all of `pool`, which gives each row id's word, as far as `model` covers it.

    An instant model scores it all. Otherwise the sieve scores whatever no model has read, and
    `model` reads what may be in a round of `batch`, for `seconds` at most.
    """
    deadline = time.monotonic() + seconds
    with database.read() as connection:
        lexicon, stored = lexicons.load(connection), predictions.load(connection, list(pool))
    if model.is_instant:
        scores = _score_at_once(database, model, list(pool), stored, lexicon, progress)
        added = len(scores) - sum(scored.model == model.key for scored in stored.values())
        return scores, Coverage(model.name, len(pool), len(scores), len(scores), added)

    # What another language model was sure of would keep those uses from being read ever again.
    scores = {
        row_id: scored
        for row_id, scored in stored.items()
        if scored.model == model.key or not (scored.is_sieved or scored.is_language_models)
    }
    if unread := [row_id for row_id in pool if row_id not in scores]:
        sieve = Sieve(lexicon.language.code, *experience_in(database))
        scores |= _score_at_once(database, sieve, unread, stored, lexicon, progress)

    tried = {row_id for row_id, scored in scores.items() if scored.model == model.key}
    before, added, step = len(tried), 0, 0.0

    def steps() -> Iterator[Sequence[int]]:
        """What the model reads changes the round, so its contenders are found again and again."""
        most = len(pool) if model.most_uses is None else before + model.most_uses
        while len(tried) < most:
            ranked = pool_of(pool, tempered(database, model, scores), lexicon)
            if not (queue := strategies.worth_reading(batch, ranked, tried)):
                return
            yield from chunks(queue[: most - len(tried)], model.at_once)

    for ids in steps():
        if (began := time.monotonic()) + step >= deadline:
            break
        progress("Reading the likeliest", added, 0)
        scores |= (fresh := score_rows(database, model, ids, lexicon))
        # The first step loads the encoder, and says nothing of the next.
        step = time.monotonic() - began if len(tried) > before else 0.0
        added += len(fresh)
        tried.update(ids)
    sieved = sum(scored.is_sieved for scored in scores.values())
    return scores, Coverage(model.name, len(pool), len(scores), before + added, added, sieved)


def score_rows(
    database: Database,
    model: Model,
    ids: Sequence[int],
    lexicon: Lexicon,
    progress: Progress = silent,
) -> dict[int, Scored]:
    """Those that `model` answers. The scores are stored, unless they cost nothing to work out."""
    with database.read() as connection:
        uses = occurrences.load(connection, ids, lexicon, brief=model.is_instant)
    answers = zip(uses, model.attempt([*uses.values()], progress), strict=True)
    fresh = {row_id: odds for row_id, odds in answers if odds}
    if fresh and not model.is_instant:
        with database.write() as connection:
            predictions.store(connection, model.key, fresh)
    return {row_id: Scored(model.key, odds) for row_id, odds in fresh.items()}


def _score_at_once(
    database: Database,
    model: Model,
    ids: Sequence[int],
    stored: dict[int, Scored],
    lexicon: Lexicon,
    progress: Progress,
) -> dict[int, Scored]:
    """With an instant model. The sieve's scores are stored where they replace no model's reading."""
    scores = {i: stored[i] for i in ids if i in stored and stored[i].model == model.key}
    for chunk in chunks([row_id for row_id in ids if row_id not in scores], _INSTANT_CHUNK):
        progress("Scoring the pool", len(scores), len(ids))
        scores |= (fresh := score_rows(database, model, chunk, lexicon))
        if isinstance(model, Sieve):
            unread = (i for i in fresh if i not in stored or stored[i].is_sieved)
            with database.write() as connection:
                predictions.store(
                    connection, model.key, {i: fresh[i].probabilities for i in unread}
                )
    return scores
