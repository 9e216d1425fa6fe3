"""Scoring the pool: all of it with the sieve, and the best of it with the model, as time allows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ...corpus.lexicon import Lexicon
from ...corpus.scheme import p_synesthetic
from ...db.annotation import ballots
from ...db.engine import Database, chunks
from ...db.scores import predictions
from ...db.scores.predictions import Scored
from ...db.texts import lexicons, occurrences
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.registry import SIEVE
from ...model.sieve import Sieve
from .decisions import labelled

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
    """Scored by the sieve alone, a far cheaper and rougher model."""


def score_within(
    database: Database, model: Model, pool: dict[int, str], seconds: float, progress: Progress
) -> tuple[dict[int, Scored], Coverage]:
    """Give a score to all of `pool`, which gives each row id's word, as far as `model` covers it.

    An instant model scores it all. Otherwise the sieve scores whatever no model has read, and
    `model` reads what it has not read before, likeliest first, until one more step would take it
    over `seconds`.
    """
    deadline = time.monotonic() + seconds
    with database.read() as connection:
        lexicon = lexicons.load(connection)
        scores = {} if model.is_instant else predictions.load(connection, list(pool))
    if model.is_instant:
        for ids in chunks(list(pool), _INSTANT_CHUNK):
            scores |= score_rows(database, model, ids, lexicon)
        return scores, Coverage(model.name, len(pool), len(scores), len(scores), 0)

    # Named after the model, so that the sieve too learns from new decisions whenever that does.
    sieve_key = f"{SIEVE}-{model.key}"
    stale = {i for i, scored in scores.items() if is_sieved(scored) and scored.model != sieve_key}
    if unread := [row_id for row_id in pool if row_id not in scores or row_id in stale]:
        scores |= _sieve(database, sieve_key, unread, lexicon, progress)

    queue = sorted(
        (row_id for row_id, scored in scores.items() if scored.model != model.key),
        key=lambda i: -p_synesthetic(scores[i].probabilities, lexicon[pool[i]].modality),
    )
    added, step = 0, 0.0
    for ids in chunks(queue[: model.most_uses], model.at_once):
        if (began := time.monotonic()) + step >= deadline:
            break
        progress("Scoring the pool", added, len(queue))
        scores |= (fresh := score_rows(database, model, ids, lexicon))
        # The first step loads the encoder, and says nothing of the next.
        step = time.monotonic() - began if added else 0.0
        added += len(fresh)
    current, sieved = len(pool) - len(queue) + added, sum(map(is_sieved, scores.values()))
    return scores, Coverage(model.name, len(pool), len(scores), current, added, sieved)


def is_sieved(scored: Scored) -> bool:
    return scored.model.startswith(f"{SIEVE}-")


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


def _sieve(
    database: Database, key: str, ids: Sequence[int], lexicon: Lexicon, progress: Progress
) -> dict[int, Scored]:
    """Its scores are stored here, since they stand in for those of a slower model."""
    progress("Sieving the pool", 0, len(ids))
    with database.read() as connection:
        sieve = Sieve(labelled(list(ballots.records(connection).values())))
    scores: dict[int, Scored] = {}
    for chunk in chunks(ids, _INSTANT_CHUNK):
        fresh = {i: s.probabilities for i, s in score_rows(database, sieve, chunk, lexicon).items()}
        with database.write() as connection:
            predictions.store(connection, key, fresh)
        scores |= {row_id: Scored(key, odds) for row_id, odds in fresh.items()}
        progress("Sieving the pool", len(scores), len(ids))
    return scores
