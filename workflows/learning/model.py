"""The project's models: listing them, choosing one, and taking in one trained elsewhere."""

from pathlib import Path

from ...corpus.errors import SynesthError
from ...corpus.progress import Progress, silent
from ...model import store
from ...model.trained import TrainedModel
from ..shared.arguments import lenient
from ..shared.decisions import labelled, read_decisions
from ..shared.models import ModelInfo, Predictor, Training, describe_models, info_of, offer
from ..shared.project import Project, has_database, lexicon_of, models_folder


def list_models(project: Project) -> list[ModelInfo]:
    """Every stored model, oldest first."""
    return describe_models(project)


def use_model(project: Project, name: str) -> ModelInfo:
    """Make a stored model the current one, whatever its scores."""
    model = Predictor(project, name)
    model.check_weights()
    store.make_current(models_folder(project), name)
    return info_of(project, model.description)


@lenient
def import_model(project: Project, path: str | Path, *, progress: Progress = silent) -> Training:
    """Copy in a model's folder. It becomes the current model unless it is worse."""
    source, models = Path(path), models_folder(project)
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
