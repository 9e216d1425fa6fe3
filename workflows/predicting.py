"""Scoring occurrences with the current model, or with none."""

import random
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..corpus.lexicon import Lexicon
from ..corpus.occurrences import Occurrence
from ..corpus.progress import Progress, silent
from ..corpus.record_files import read_records
from ..corpus.scheme import p_synesthetic
from ..db import ballots, lexicons, occurrences, predictions, search
from ..db.engine import Database, chunks
from ..db.predictions import Probabilities, Scored
from ..model import quick, store, untrained
from ..model.encoder import DEFAULT_ENCODER
from ..model.scoring import Prediction
from ..model.trained import vector_cache
from .modelling import Predictor
from .project import Project, lexicon_of, models_folder, open_database

_CHUNK = 1024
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
        features = quick.features_of(uses, self._cache.vectors(uses, progress))
        return quick.blank_head(features).by_answer(features)


Scorer = Predictor | Untrained


class Predictions:
    """They are computed as they are iterated."""

    def __init__(self, model: str, stream: Iterator[Prediction]) -> None:
        self.model = model
        """The model's name, or `untrained`."""
        self._stream = stream

    def __iter__(self) -> Iterator[Prediction]:
        return self._stream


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


def predict(
    project: Project,
    path: str | Path | None = None,
    *,
    limit: int | None = None,
    encoder: str = DEFAULT_ENCODER,
    progress: Progress = silent,
) -> Predictions:
    """Score the undecided occurrences, or the records in `path`.

    Scores are stored as they come, so that a run that is cut off goes on where it stopped. Until a
    model is trained they come from the expectations of `encoder` and from cue characters.
    """
    scorer = scorer_of(project, encoder)
    if path is None:
        database = open_database(project)
        return Predictions(scorer.name, _predict_undecided(database, scorer, limit, progress))
    records = read_records(Path(path), lexicon_of(project)).records[:limit]
    uses = [record.occurrence for record in records]
    stream = (
        prediction
        for number, chunk in enumerate(chunks(uses, _CHUNK))
        for prediction in map(
            Prediction, chunk, scorer.probabilities(chunk, _within(progress, number, len(uses)))
        )
    )
    return Predictions(scorer.name, stream)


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
            scores |= _score(database, scorer, ids, lexicon)
            added += len(ids)
            if time.monotonic() - started > share * seconds:
                break
    current = sum(scored.model == scorer.name for scored in scores.values())
    return scores, Coverage(scorer.name, len(pool), len(scores), current, added)


def _score(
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


def _predict_undecided(
    database: Database, scorer: Scorer, limit: int | None, progress: Progress
) -> Iterator[Prediction]:
    with database.read() as connection:
        lexicon, decided = lexicons.load(connection), ballots.usages(connection)
        active = search.matching(connection, [entry.word for entry in lexicon.active])
    undecided = [row_id for row_id in active if row_id not in decided][:limit]
    for number, ids in enumerate(chunks(undecided, _CHUNK)):
        with database.read() as connection:
            uses, scores = (
                occurrences.load(connection, ids, lexicon),
                predictions.load(connection, ids),
            )
        if missing := [i for i in ids if i not in scores or scores[i].model != scorer.name]:
            within = _within(progress, number, len(undecided))
            scores |= _score(database, scorer, missing, lexicon, within)
        yield from (Prediction(uses[row_id], scores[row_id].probabilities) for row_id in ids)


def _within(progress: Progress, chunk: int, total: int) -> Progress:
    return lambda _task, done, _total: progress("Predicting", chunk * _CHUNK + done, total)
