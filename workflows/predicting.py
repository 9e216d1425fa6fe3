"""Scoring occurrences with the current model."""

from collections.abc import Iterator
from pathlib import Path

from ..corpus.progress import Progress, silent
from ..corpus.record_files import read_records
from ..db import ballots, lexicons, occurrences, predictions, search
from ..db.engine import chunks
from ..model.scoring import Prediction
from .modelling import Predictor
from .project import Project, lexicon_of, open_database

_CHUNK = 1024


def predict(
    project: Project,
    path: str | Path | None = None,
    *,
    limit: int | None = None,
    progress: Progress = silent,
) -> Iterator[Prediction]:
    """Score the undecided occurrences, or the records in `path`, as the result is iterated.

    Scores are stored as they come, so that a run that is cut off goes on where it stopped.
    """
    predictor = Predictor(project)
    if path is None:
        return _predict_undecided(project, predictor, limit, progress)
    uses = [record.occurrence for record in read_records(Path(path), lexicon_of(project)).records][
        :limit
    ]
    return (
        prediction
        for number, chunk in enumerate(chunks(uses, _CHUNK))
        for prediction in map(
            Prediction, chunk, predictor.probabilities(chunk, _within(progress, number, len(uses)))
        )
    )


def _predict_undecided(
    project: Project, predictor: Predictor, limit: int | None, progress: Progress
) -> Iterator[Prediction]:
    database = open_database(project)
    with database.read() as connection:
        lexicon, decided = lexicons.load(connection), ballots.usages(connection)
        active = search.matching(connection, [entry.word for entry in lexicon.active])
    undecided = [row_id for row_id in active if row_id not in decided][:limit]
    for number, ids in enumerate(chunks(undecided, _CHUNK)):
        with database.read() as connection:
            uses = occurrences.load(connection, ids, lexicon)
            scored = predictions.load(connection, predictor.name, ids)
        if missing := [row_id for row_id in ids if row_id not in scored]:
            odds = predictor.probabilities(
                [uses[i] for i in missing], _within(progress, number, len(undecided))
            )
            fresh = dict(zip(missing, odds, strict=True))
            with database.write() as connection:
                predictions.store(connection, predictor.name, fresh)
            scored |= fresh
        yield from (Prediction(uses[row_id], scored[row_id]) for row_id in ids)


def _within(progress: Progress, chunk: int, total: int) -> Progress:
    return lambda _task, done, _total: progress("Predicting", chunk * _CHUNK + done, total)
