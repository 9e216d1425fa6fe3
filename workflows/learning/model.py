"""The project's models: listing them, choosing one, and taking in one trained elsewhere."""

from pathlib import Path

from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model import store
from ...model.card import UNSCORED
from ...model.further import model as further
from ...model.metrics.scoring import Scores
from ...model.remote import settings
from ...model.store import ModelInfo, StoredModel, describe_models, info_of
from ..arguments import lenient
from ..project import Project, language_of, models_folder
from .adopting import Training, offer
from .choosing_model import check_language
from .consent import may_send
from .decisions import decisions_if_any, labelled


def list_models(project: Project) -> list[ModelInfo]:
    """Every trained model, a further question's too, and every language model, oldest first."""
    models = models_folder(project)
    added = [_language_info(project, each) for each in settings.load_all(models)]
    added += map(_question_info, further.read_cards(models))
    return sorted([*describe_models(models), *added], key=lambda model: model.created_at[:19])


def use_model(project: Project, name: str) -> ModelInfo:
    """Make a trained model or a language model the current one, whatever its scores."""
    if remote := settings.find(models_folder(project), name):
        store.make_current(models_folder(project), remote.name)
        return _language_info(project, remote)
    further.refuse_as_main(models_folder(project), name)
    model = StoredModel.named(name, models_folder(project))
    model.check_weights()
    store.make_current(models_folder(project), name)
    return info_of(models_folder(project), model.card)


def _question_info(card: further.QuestionCard) -> ModelInfo:
    return ModelInfo(
        name=card.name,
        kind=further.KIND,
        current=False,
        created_at=card.created_at,
        encoder=card.encoder,
        trained_on=card.trained_on,
        decisions=card.trained_on + card.held_out,
        held_out=Scores(card.held_out, 0, card.accuracy, None, None),
        dataset=None,
        run={"question": card.question.name},
    )


def _language_info(project: Project, remote: settings.Settings) -> ModelInfo:
    address, examples = remote.address, len(remote.examples)
    return ModelInfo(
        name=remote.name,
        kind=settings.KIND,
        current=remote.name == store.current_name(models_folder(project)),
        created_at=remote.created_at,
        encoder=remote.served_as,
        trained_on=examples,
        decisions=examples,
        held_out=UNSCORED,
        dataset=None,
        run={
            "url": address.url,
            "key_env": remote.key_env,
            "parallel": remote.parallel,
            "may_send": may_send(project, address),
        },
    )


@lenient
def import_model(project: Project, path: str | Path, *, progress: Progress = silent) -> Training:
    """Copy in a model's folder. It becomes the current model unless it is worse."""
    source, models = Path(path), models_folder(project)
    if further.is_question_model(source):
        raise SynesthError(
            f"{source} answers a further question, and not the main one. Add that question here, "
            f"and copy the folder into {further.folder_in(models)}."
        )
    if not store.is_model(source):
        raise SynesthError(
            f"{source} is not a model: it has no model.json. Give one of the folders in the other "
            "project's models folder, such as models/detector-20250131-093000-000. For a language "
            "model, run `synesth-corpus model add` here."
        )
    model = StoredModel(source, models)
    check_language(language_of(project), model.card)
    model.check_weights()
    if not store.is_model(models / model.name):
        store.copy_in(models, source, model.card)
    return offer(models, model.name, labelled(decisions_if_any(project)), progress)
