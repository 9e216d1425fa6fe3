"""The project's models: listing them, choosing one, and taking in one trained elsewhere."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..corpus.errors import SynesthError
from ..corpus.progress import Progress, silent
from ..model import store
from ..model.scoring import Scores
from ..model.trained import TrainedModel
from .modelling import Predictor, Training, labelled, offer, read_decisions
from .project import Project, has_database, lexicon_of, models_folder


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


def list_models(project: Project) -> list[ModelInfo]:
    """Every stored model, oldest first."""
    return [_info(project, model) for model in store.read_all(models_folder(project))]


def use_model(project: Project, name: str) -> ModelInfo:
    """Make a stored model the current one, whatever its scores."""
    model = Predictor(project, name)
    model.check_weights()
    store.make_current(models_folder(project), name)
    return _info(project, model.description)


def import_model(project: Project, path: str | Path, *, progress: Progress = silent) -> Training:
    """Copy in a model's folder. It becomes the current model unless it is worse."""
    source, models = Path(path).expanduser(), models_folder(project)
    if not store.is_model(source):
        raise SynesthError(
            f"{source} is not a model: it has no model.json. Give one of the folders in the other "
            "project's models folder, such as models/detector-20250131-093000-000."
        )
    model = TrainedModel(models, source)
    model.check_weights()
    if not store.is_model(models / model.name):
        store.copy_in(models, source, model.description)
    decided = read_decisions(project, None, lexicon_of(project)) if has_database(project) else []
    return offer(project, model.name, labelled(decided), progress)


def _info(project: Project, model: store.Description) -> ModelInfo:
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
