"""Training the pre-annotator."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ..corpus.errors import located
from ..corpus.occurrences import Marked, text_hash
from ..corpus.progress import Progress, silent
from ..corpus.record_files import read_records
from ..corpus.scheme import Answer
from ..db import ballots
from ..model import quick, store
from ..model.encoder import DEFAULT_ENCODER, FrozenEncoder
from ..model.scoring import Prediction, Scores, score
from ..model.vectors import VectorCache
from .project import Project, lexicon_of, models_folder, open_database

__all__ = ["Prediction", "Predictor", "Training", "train_quick"]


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


def _cache(project: Project, encoder: str) -> VectorCache:
    return VectorCache(models_folder(project) / "vectors.cache", FrozenEncoder(encoder))
