"""The project's models, and what training any of them ends with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...corpus.errors import SynesthError
from ...corpus.progress import Progress
from ...corpus.scheme import Answer
from ...model import adoption, store
from ...model.adoption import Verdict
from ...model.metrics.scoring import Labelled, Prediction, Scores, score
from ...model.trained import TrainedModel
from .project import Project, models_folder


@dataclass(frozen=True)
class Training:
    model: str
    encoder: str
    trained_on: int
    held_out: Scores
    """On the tenth of the sentences that no pre-annotator trains on."""
    unseen_answers: list[Answer]
    """The decisions that it learned from had no example of these."""
    adopted: bool
    """Whether it became the current model."""
    reason: str
    """Why, in a sentence; empty for a project's first model."""
    dataset: str | None = None
    departures: list[str] = field(default_factory=list)
    """If the paper's settings were asked for: what still differs from the paper."""
    starter: bool = False
    """Whether it began from the starter set."""


class Predictor(TrainedModel):
    """The current model, or the one named, with the project's cache of vectors."""

    def __init__(self, project: Project, name: str | None = None) -> None:
        models = models_folder(project)
        super().__init__(models, store.folder_of(models, name))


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
        starter=about.from_starter,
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


@dataclass(frozen=True)
class ModelInfo:
    name: str
    kind: str
    """`quick` or `detector`."""
    current: bool
    created_at: str
    encoder: str
    trained_on: int
    decisions: int
    """How many decided occurrences there were in all, the held-out ones included."""
    held_out: Scores
    """As of its training. A model trained on a dataset version has none: 0 items."""
    dataset: str | None
    run: dict[str, Any]
    """A detector's settings, hardware and development scores, for the record."""


def describe_models(project: Project) -> list[ModelInfo]:
    return [info_of(project, model) for model in store.read_all(models_folder(project))]


def info_of(project: Project, model: store.Description) -> ModelInfo:
    return ModelInfo(
        name=model.name,
        kind=model.kind,
        current=model.name == store.current_name(models_folder(project)),
        created_at=model.created_at,
        encoder=model.encoder,
        trained_on=len(model.trained_on),
        decisions=model.decisions or len(model.trained_on) + model.held_out.items,
        held_out=model.held_out,
        dataset=model.dataset,
        run=model.run,
    )
