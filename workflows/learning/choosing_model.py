"""Which model answers. Every command that scores asks here."""

from functools import partial

from ...files.errors import SynesthError
from ...model import registry, store
from ...model.interface import Model
from ...model.quick.encoder import DEFAULT_ENCODER
from ...model.remote import settings
from ...model.remote.model import DEFAULT_MAX_REQUESTS
from ...model.store import StoredModel
from ..project import Project, models_folder, open_database
from .decisions import experience_if_any
from .language_models import language_model
from .suggestions import Suggestions, imported_names, spelled_as


def choose_model(
    project: Project,
    name: str | None = None,
    encoder: str = DEFAULT_ENCODER,
    *,
    dataset: str | None = None,
    or_suggestions: bool = False,
    cache: bool = True,
    max_requests: int = DEFAULT_MAX_REQUESTS,
) -> Model:
    """The model that is named, or else the first of these that there is:

    1. the latest one trained on `dataset`;
    2. the current one;
    3. with `or_suggestions`, the latest imported suggestions;
    4. the head start, if `encoder` is not the default. Without `cache` it writes nothing;
    5. the sieve, which needs no download.
    """
    models = models_folder(project)
    if name is None and dataset:
        trained_on_it = [card.name for card in store.read_cards(models) if card.dataset == dataset]
        name = trained_on_it[-1] if trained_on_it else None
    if remote := settings.find(models, (name or store.current_name(models) or "").strip()):
        return language_model(project, remote, max_requests)
    if name is None and (current := store.current_name(models)):
        return StoredModel.named(current, models)
    if name is None and or_suggestions and (imported := imported_names(project)):
        name = imported[0]
    if name is None:
        kind = registry.SIEVE if encoder == DEFAULT_ENCODER else registry.HEAD_START
        return _built_in(project, kind, encoder, cache)
    return _named(project, name.strip(), encoder, cache)


def _built_in(project: Project, kind: str, encoder: str, cache: bool) -> Model:
    built_in, folder = registry.built_in(kind), models_folder(project) if cache else None
    assert built_in
    return built_in.for_project(encoder, folder, partial(experience_if_any, project))


def _named(project: Project, name: str, encoder: str, cache: bool) -> Model:
    """A stored model, imported suggestions, a built-in model, or the latest of a kind."""
    models, kind = models_folder(project), name.casefold()
    if store.has_model(models, name):
        return StoredModel.named(name, models)
    imported = imported_names(project)
    if spelling := spelled_as(name, imported):
        return Suggestions(open_database(project), spelling)
    if registry.built_in(kind):
        return _built_in(project, kind, encoder, cache)
    if kind in registry.MODELS:
        if of_kind := [card.name for card in store.read_cards(models) if card.kind == kind]:
            return StoredModel.named(of_kind[-1], models)
        raise SynesthError(
            f"No {kind} model is trained yet. Run `synesth-corpus train --architecture {kind}`."
        )
    added = [each.name for each in settings.load_all(models)]
    raise SynesthError(
        f"There is no model {name!r}. Give a name from `synesth-corpus model list`, or one of: "
        f"{', '.join([*added, *imported, *registry.MODELS])}."
    )
