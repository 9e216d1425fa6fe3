"""Scoring the pool: all of it with the sieve, and the best of it with the model, as time allows."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from ...corpus.lexicon import Lexicon
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Answer, p_synesthetic
from ...db import ballots, lexicons, occurrences, predictions, sentences
from ...db.engine import Database, chunks
from ...db.predictions import Scored
from ...model import sieve, store
from ...model.trained import Untrained
from .decisions import labelled
from .models import Predictor
from .project import Project, models_folder

# The budget is checked this often: every few seconds on a CPU.
_TIMED_CHUNK = 32
_SIEVED_CHUNK = 10_000

Scorer = Predictor | Untrained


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


def has_model(project: Project) -> bool:
    return store.current_name(models_folder(project)) is not None


def scorer_of(project: Project, encoder: str) -> Scorer:
    return Predictor(project) if has_model(project) else Untrained(models_folder(project), encoder)


def score_within(
    database: Database, scorer: Scorer, pool: dict[int, str], seconds: float, progress: Progress
) -> tuple[dict[int, Scored], Coverage]:
    """Give a score to all of `pool`, which gives each row id's word.

    The sieve scores whatever no model has read. `scorer` then reads what it has not read before,
    likeliest first, and stops where one more step would take it over `seconds`.
    """
    deadline = time.monotonic() + seconds
    with database.read() as connection:
        lexicon, scores = lexicons.load(connection), predictions.load(connection, list(pool))
    # Named after the model, so that the sieve too learns from new decisions whenever that does.
    fresh_sieve = f"{sieve.NAME}-{scorer.key}"
    unread = [
        row_id
        for row_id in pool
        if row_id not in scores or (is_sieved(own := scores[row_id]) and own.model != fresh_sieve)
    ]
    if unread:
        scores |= _sieve(database, fresh_sieve, unread, lexicon, progress)

    queue = sorted(
        (row_id for row_id, scored in scores.items() if scored.model != scorer.key),
        key=lambda i: -p_synesthetic(scores[i].probabilities, lexicon[pool[i]].modality),
    )
    added, step = 0, 0.0
    for ids in chunks(queue, _TIMED_CHUNK):
        if (began := time.monotonic()) + step >= deadline:
            break
        progress("Scoring the pool", added, len(queue))
        scores |= score_and_store(database, scorer, ids, lexicon)
        # The first step loads the encoder, and says nothing of the next.
        step = time.monotonic() - began if added else 0.0
        added += len(ids)
    current, sieved = len(pool) - len(queue) + added, sum(map(is_sieved, scores.values()))
    return scores, Coverage(scorer.name, len(pool), len(scores), current, added, sieved)


def is_sieved(scored: Scored) -> bool:
    return scored.model.startswith(f"{sieve.NAME}-")


def _sieve(
    database: Database, name: str, ids: Sequence[int], lexicon: Lexicon, progress: Progress
) -> dict[int, Scored]:
    progress("Sieving the pool", 0, len(ids))
    with database.read() as connection:
        model = sieve.Sieve(labelled(list(ballots.records(connection).values())))
    scores: dict[int, Scored] = {}
    for chunk in chunks(ids, _SIEVED_CHUNK):
        with database.read() as connection:
            places = sentences.places(connection, chunk)
        spots = [sieve.Spot(*place, lexicon[place[-1]].modality) for place in places.values()]
        # Rounded, since the digits are stored as text.
        rows = model.probabilities(spots).round(6).tolist()
        fresh = {
            i: dict(zip(Answer, row, strict=True)) for i, row in zip(places, rows, strict=True)
        }
        with database.write() as connection:
            predictions.store(connection, name, fresh)
        scores |= {row_id: Scored(name, odds) for row_id, odds in fresh.items()}
        progress("Sieving the pool", len(scores), len(ids))
    return scores


def score_and_store(
    database: Database,
    scorer: Scorer,
    ids: Sequence[int],
    lexicon: Lexicon,
    progress: Progress = silent,
) -> dict[int, Scored]:
    with database.read() as connection:
        uses = occurrences.load(connection, ids, lexicon)
    fresh = dict(zip(ids, scorer.probabilities(list(uses.values()), progress), strict=True))
    with database.write() as connection:
        predictions.store(connection, scorer.key, fresh)
    return {row_id: Scored(scorer.key, odds) for row_id, odds in fresh.items()}
