"""Training the quick model, and what training any model ends with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from ..corpus.errors import SynesthError, located
from ..corpus.lexicon import Lexicon
from ..corpus.progress import Progress, silent
from ..corpus.record_files import read_records
from ..corpus.records import Record
from ..corpus.scheme import Answer
from ..db import ballots
from ..model import adoption, head_start, quick, store
from ..model.adoption import Verdict
from ..model.encoder import DEFAULT_ENCODER
from ..model.scoring import Labelled, Prediction, Scores, score
from ..model.trained import TrainedModel, vector_cache
from .project import Project, lexicon_of, models_folder, open_database

__all__ = ["Prediction", "Predictor", "Training", "train_quick"]


@dataclass(frozen=True)
class Training:
    model: str
    encoder: str
    trained_on: int
    held_out: Scores
    """On the tenth of the sentences that no pre-annotator trains on."""
    unseen_answers: list[Answer]
    """It had no example of these to learn from."""
    adopted: bool
    """Whether it became the current model."""
    reason: str
    """Why, in a sentence; empty for a project's first model."""
    dataset: str | None = None
    departures: list[str] = field(default_factory=list)
    """If the paper's settings were asked for: what still differs from the paper."""


class Predictor(TrainedModel):
    """The current model, or the one named, with the project's cache of vectors."""

    def __init__(self, project: Project, name: str | None = None) -> None:
        models = models_folder(project)
        super().__init__(models, store.folder_of(models, name))


def train_quick(
    project: Project,
    path: str | Path | None = None,
    *,
    encoder: str = DEFAULT_ENCODER,
    progress: Progress = silent,
) -> Training:
    """Fit a light head on the frozen encoder. It becomes the current model unless it is worse.

    It learns from every decision, or from the records in `path`, which needs no database.
    """
    lexicon = lexicon_of(project)
    decided = labelled(read_decisions(project, path, lexicon))
    train = [pair for pair in decided if not pair[0].held_out]
    held_out = [pair for pair in decided if pair[0].held_out]
    answers = [answer for _, answer in train]
    quick.check_trainable(answers)

    cache = vector_cache(models_folder(project), encoder)
    uses = [o for o, _ in train + held_out]
    features = quick.features_of(uses, cache.vectors(uses, progress))
    progress("Fitting", 0, 0)
    start = head_start.for_data(encoder, uses)
    head = quick.fit(features[: len(train)], answers, start)
    scores = score_probabilities(held_out, head.by_answer(features[len(train) :]))
    description = store.describe(
        store.QUICK, cache.encoder.name, lexicon.content_hash, train, scores
    )
    description = replace(description, decisions=len(decided), run={"head_start": bool(start)})
    return keep(project, description, partial(store.write_quick, head), decided, progress)


def read_decisions(project: Project, path: str | Path | None, lexicon: Lexicon) -> list[Record]:
    """The decided records of a file, or else of the database."""
    if path is None:
        with open_database(project).read() as connection:
            records = list(ballots.records(connection).values())
    else:
        file = read_records(Path(path), lexicon)
        with located(str(path)):
            records = file.distinct()
    return [record for record in records if record.answer]


def labelled(records: Sequence[Record]) -> list[Labelled]:
    return [(record.occurrence, answer) for record in records if (answer := record.answer)]


def offer(project: Project, name: str, decided: Sequence[Labelled], progress: Progress) -> Training:
    """Make a stored model the current one, if it is no worse than that."""
    new = Predictor(project, name)
    verdict, about = _verdict(project, new, decided, progress), new.description
    if verdict.adopted:
        store.make_current(models_folder(project), name)
    return Training(
        name,
        about.encoder,
        len(about.trained_on),
        about.held_out,
        store.unseen_answers(about),
        verdict.adopted,
        verdict.reason,
        about.dataset,
    )


def _verdict(
    project: Project, new: Predictor, decided: Sequence[Labelled], progress: Progress
) -> Verdict:
    if new.description.dataset:
        return Verdict(False, "A balanced dataset is unlike the pool that a pre-annotator meets.")
    if store.current_name(models_folder(project)) is None:
        return Verdict(True, "")
    try:
        current = Predictor(project)
        current.check_weights()
    except SynesthError:
        return Verdict(True, "The model before it cannot be read.")
    return adoption.compare(new, current, decided, progress)


def score_probabilities(
    items: Sequence[Labelled], probabilities: Sequence[dict[Answer, float]]
) -> Scores:
    predictions = [Prediction(o, p) for (o, _), p in zip(items, probabilities, strict=True)]
    return score(predictions, [answer for _, answer in items])


def keep(
    project: Project,
    description: store.Description,
    write_weights: Callable[[Path], None],
    decided: Sequence[Labelled],
    progress: Progress,
) -> Training:
    store.save(models_folder(project), description, write_weights)
    return offer(project, description.name, decided, progress)
