"""Scoring the undecided occurrences, or a file of records."""

from collections.abc import Iterator
from pathlib import Path

from ...corpus.labelled.record_files import read_records
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...db.annotation import outcomes
from ...db.engine import Database, chunks
from ...db.scores import predictions
from ...db.texts import lexicons, occurrences, search
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.metrics.scoring import Prediction
from ...model.remote.model import DEFAULT_MAX_REQUESTS, LanguageModel, Requests
from ..arguments import lenient
from ..project import Project, open_database
from .choosing_model import choose_model
from .decisions import lexicon_to_read
from .language_models import check_affordable, requests_of, sending
from .scoring import score_rows

_CHUNK = 1024


class Predictions:
    """They are computed as they are iterated."""

    def __init__(
        self, model: Model, stream: Iterator[Prediction], foreseen: Requests | None = None
    ) -> None:
        self.model = model.name
        """The model's name."""
        self._scorer, self._stream, self._foreseen = model, stream, foreseen

    def __iter__(self) -> Iterator[Prediction]:
        return self._stream

    @property
    def requests(self) -> Requests | None:
        """Only for a language model: what it has been asked so far."""
        return self._foreseen or requests_of(self._scorer)


@lenient
def predict(
    project: Project,
    path: str | Path | None = None,
    *,
    limit: int | None = None,
    model: str | None = None,
    encoder: str | None = None,
    max_requests: int = DEFAULT_MAX_REQUESTS,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Predictions:
    """Score the undecided occurrences, or the records in `path`.

    Scores are stored as they come, so that a run that is cut off goes on where it stopped. `model`
    is by default the current one, or else the sieve, or on another `encoder` the head start.
    A language model is asked nothing if it would take over `max_requests`, and a `dry_run` only
    counts them.
    """
    scorer = choose_model(project, model, encoder, path=path, max_requests=max_requests)
    if path is None:
        database = open_database(project)
        with database.read() as connection:
            lexicon, decided = lexicons.load(connection), outcomes.decided(connection)
            ids = [row_id for row_id in search.matching(connection) if row_id not in decided][
                :limit
            ]
            paid_for = ids if isinstance(scorer, LanguageModel) else []
            uses = list(occurrences.load(connection, paid_for, lexicon, brief=True).values())
        stream = _predict_undecided(database, scorer, ids, lexicon, progress)
    else:
        records = read_records(Path(path), lexicon_to_read(project, path)).records[:limit]
        uses = [record.occurrence for record in records]
        stream = _predict_uses(scorer, uses, progress)
    if dry_run:
        return Predictions(scorer, iter(()), sending(scorer).foresee(uses))
    check_affordable(scorer, uses)
    return Predictions(scorer, stream)


def _predict_uses(
    scorer: Model, uses: list[Occurrence], progress: Progress
) -> Iterator[Prediction]:
    for number, chunk in enumerate(chunks(uses, _CHUNK)):
        answers = zip(
            chunk, scorer.attempt(chunk, _within(progress, number, len(uses))), strict=True
        )
        yield from (Prediction(use, odds, scorer.threshold) for use, odds in answers if odds)


def _predict_undecided(
    database: Database, scorer: Model, undecided: list[int], lexicon: Lexicon, progress: Progress
) -> Iterator[Prediction]:
    for number, ids in enumerate(chunks(undecided, _CHUNK)):
        with database.read() as connection:
            uses = occurrences.load(connection, ids, lexicon)
            # The sieve's stored scores may be from before the latest decisions.
            stored = {} if scorer.is_instant else predictions.load(connection, ids)
        scores = {row_id: scored for row_id, scored in stored.items() if scored.model == scorer.key}
        if missing := [row_id for row_id in ids if row_id not in scores]:
            within = _within(progress, number, len(undecided))
            scores |= score_rows(database, scorer, missing, lexicon, within)
        yield from (
            Prediction(uses[i], scores[i].probabilities, scorer.threshold)
            for i in ids
            if i in scores
        )


def _within(progress: Progress, chunk: int, total: int) -> Progress:
    return lambda _task, done, _total: progress("Predicting", chunk * _CHUNK + done, total)
