"""Training the pre-annotator, and scoring occurrences with it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..corpus.errors import located
from ..corpus.occurrences import Marked, text_hash
from ..corpus.progress import Progress, silent
from ..corpus.record_files import read_records
from ..corpus.scheme import Answer
from ..db import ballots, lexicons, occurrences, predictions, search
from ..db.engine import chunks
from ..model import quick, store
from ..model.encoder import DEFAULT_ENCODER, FrozenEncoder
from ..model.scoring import Prediction, Scores, score
from ..model.vectors import VectorCache
from .project import Project, lexicon_of, models_folder, open_database

__all__ = ["Prediction", "Predictor", "Training", "predict", "train_quick"]

_CHUNK = 1024


@dataclass(frozen=True)
class Training:
    model: str
    encoder: str
    trained_on: int
    held_out: Scores
    """On the tenth of the sentences that no model trains on."""
    unseen_answers: list[Answer]
    """The model never gives these."""


class Predictor:
    """The current model, with the project's cache of vectors."""

    def __init__(self, project: Project) -> None:
        self._model = store.load_current(models_folder(project))
        self._cache = _cache(project, self._model.encoder)
        self.name = self._model.name

    def probabilities(
        self, uses: Sequence[Marked], progress: Progress = silent
    ) -> list[dict[Answer, float]]:
        return self._model.head.by_answer(self._cache.vectors(uses, progress))


def train_quick(
    project: Project,
    path: str | Path | None = None,
    *,
    encoder: str = DEFAULT_ENCODER,
    progress: Progress = silent,
) -> Training:
    """Fit a light head on the frozen encoder, and make it the current model.

    It learns from every decision, or from the records in `path`, which needs no database.
    """
    lexicon = lexicon_of(project)
    if path is None:
        with open_database(project).read() as connection:
            records = list(ballots.records(connection).values())
    else:
        file = read_records(Path(path), lexicon)
        with located(str(path)):
            records = file.distinct()
    decided = [(record.occurrence, answer) for record in records if (answer := record.answer)]
    decided.sort(key=lambda pair: pair[0].held_out)
    uses, answers = [o for o, _ in decided], [answer for _, answer in decided]
    split = sum(not occurrence.held_out for occurrence in uses)
    quick.check_trainable(answers[:split])

    cache = _cache(project, encoder)
    vectors = cache.vectors(uses, progress)
    progress("Fitting", 0, 0)
    head = quick.fit(vectors[:split], answers[:split])
    scores = score(
        list(map(Prediction, uses[split:], head.by_answer(vectors[split:]))), answers[split:]
    )
    trained_on = {
        f"{text_hash(o.text)}-{o.start}-{o.end}": answer.value for o, answer in decided[:split]
    }
    name = store.save(
        models_folder(project), head, cache.encoder.name, lexicon.content_hash, trained_on, scores
    )
    return Training(
        name, cache.encoder.name, split, scores, [a for a in Answer if a not in answers[:split]]
    )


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


def _cache(project: Project, encoder: str) -> VectorCache:
    return VectorCache(models_folder(project) / "vectors.cache", FrozenEncoder(encoder))
