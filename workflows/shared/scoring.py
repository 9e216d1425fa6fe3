"""Scoring occurrences with the current model, or with none."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass

from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...corpus.progress import Progress, silent
from ...corpus.scheme import p_synesthetic
from ...db import lexicons, occurrences, predictions
from ...db.engine import Database, chunks
from ...db.predictions import Probabilities, Scored
from ...model import store
from ...model.quick import quick_head, untrained
from ...model.trained import vector_cache
from .models import Predictor
from .project import Project, models_folder

# A time budget is checked this often: every few seconds on a CPU.
_TIMED_CHUNK = 256


class Untrained:
    """Stands in until a model is trained."""

    name = untrained.NAME

    def __init__(self, project: Project, encoder: str) -> None:
        self._cache = vector_cache(models_folder(project), encoder)

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        if not uses:
            return []
        features = quick_head.features_of(uses, self._cache.vectors(uses, progress))
        return quick_head.blank_head(features).by_answer(features)


Scorer = Predictor | Untrained


@dataclass(frozen=True)
class Coverage:
    """How much of the pool has a score."""

    model: str
    pool: int
    scored: int
    current: int
    """Scored by `model`. The others keep an earlier model's score for now."""
    added: int
    """Scored just now."""


def has_model(project: Project) -> bool:
    return store.current_name(models_folder(project)) is not None


def scorer_of(project: Project, encoder: str) -> Scorer:
    return Predictor(project) if has_model(project) else Untrained(project, encoder)


def score_within(
    database: Database, scorer: Scorer, pool: dict[int, str], seconds: float, progress: Progress
) -> tuple[dict[int, Scored], Coverage]:
    """Score what the time allows of `pool`, which gives each row id's word.

    Up to half of the time renews an earlier model's scores, likeliest first; the rest goes to
    occurrences that have none, in random order. Some of each are always done.
    """
    started = time.monotonic()
    with database.read() as connection:
        lexicon, scores = lexicons.load(connection), predictions.load(connection, list(pool))
    stale = sorted(
        (row_id for row_id, scored in scores.items() if scored.model != scorer.name),
        key=lambda i: -p_synesthetic(scores[i].probabilities, lexicon[pool[i]].modality),
    )
    unscored = [row_id for row_id in pool if row_id not in scores]
    random.Random(0).shuffle(unscored)
    renewals, additions = chunks(stale, _TIMED_CHUNK), chunks(unscored, _TIMED_CHUNK)
    added = 0
    for queue, share in ((renewals, 0.5), (additions, 1), (renewals, 1)):
        for ids in queue:
            progress("Scoring the pool", added, len(stale) + len(unscored))
            scores |= score_and_store(database, scorer, ids, lexicon)
            added += len(ids)
            if time.monotonic() - started > share * seconds:
                break
    current = sum(scored.model == scorer.name for scored in scores.values())
    return scores, Coverage(scorer.name, len(pool), len(scores), current, added)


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
        predictions.store(connection, scorer.name, fresh)
    return {row_id: Scored(scorer.name, odds) for row_id, odds in fresh.items()}
