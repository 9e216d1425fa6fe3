"""Scoring the undecided occurrences, or a file of records."""

from collections.abc import Iterator
from pathlib import Path

from ...corpus.files.record_files import read_records
from ...corpus.progress import Progress, silent
from ...db import ballots, lexicons, occurrences, predictions, search
from ...db.engine import Database, chunks
from ...model.metrics.scoring import Prediction
from ...model.quick.encoder import DEFAULT_ENCODER
from ..shared.arguments import lenient
from ..shared.project import Project, lexicon_of, open_database
from ..shared.scoring import Scorer, score_and_store, scorer_of

_CHUNK = 1024


class Predictions:
    """They are computed as they are iterated."""

    def __init__(self, model: str, stream: Iterator[Prediction]) -> None:
        self.model = model
        """The model's name, or `untrained`."""
        self._stream = stream

    def __iter__(self) -> Iterator[Prediction]:
        return self._stream


@lenient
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
    model is trained they come from the bundled head start or, with another `encoder`, from
    its expectations and cue characters.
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
        if missing := [i for i in ids if i not in scores or scores[i].model != scorer.key]:
            within = _within(progress, number, len(undecided))
            scores |= score_and_store(database, scorer, missing, lexicon, within)
        yield from (Prediction(uses[row_id], scores[row_id].probabilities) for row_id in ids)


def _within(progress: Progress, chunk: int, total: int) -> Progress:
    return lambda _task, done, _total: progress("Predicting", chunk * _CHUNK + done, total)
