"""Which model answers. Every command that scores asks here."""

from functools import partial
from pathlib import Path

from ...corpus.languages import Language, language_named
from ...files.errors import SynesthError
from ...model import registry, store
from ...model.bundles import MULTILINGUAL, bundle_for
from ...model.card import ModelCard
from ...model.further.model import refuse_as_main
from ...model.interface import Model
from ...model.quick.encoder import encoder_name, is_default_encoder
from ...model.remote import settings
from ...model.remote.model import DEFAULT_MAX_REQUESTS
from ...model.store import StoredModel
from ..project import Project, models_folder, open_database
from .decisions import experience_if_any, lexicon_to_read
from .language_models import language_model
from .suggestions import Suggestions, imported_names, spelled_as


def choose_model(
    project: Project,
    name: str | None = None,
    encoder: str | None = None,
    *,
    path: str | Path | None = None,
    dataset: str | None = None,
    or_suggestions: bool = False,
    cache: bool = True,
    max_requests: int = DEFAULT_MAX_REQUESTS,
) -> Model:
    """The model that is named, or else the first of these that there is:

    1. the latest one trained on `dataset`;
    2. the current one;
    3. with `or_suggestions`, the latest imported suggestions;
    4. the head start, if `encoder` is not the default or the language has no sieve of its own.
       Without `cache` it writes nothing;
    5. the sieve, which needs no download.

    `path` is the file of records that it is to read, if any.
    """
    models, language = models_folder(project), lexicon_to_read(project, path).language
    if name is None and dataset:
        trained_on_it = [card.name for card in store.read_cards(models) if card.dataset == dataset]
        name = trained_on_it[-1] if trained_on_it else None
    if remote := settings.find(models, (name or store.current_name(models) or "").strip()):
        return language_model(project, remote, max_requests)
    if name is None and (current := store.current_name(models)):
        return _stored(project, language, current)
    if name is None and or_suggestions and (imported := imported_names(project)):
        name = imported[0]
    if name is None:
        bundle = bundle_for(language.code)
        kind = (
            registry.SIEVE
            if bundle.sieve and encoder in (None, bundle.encoder)
            else registry.HEAD_START
        )
        return _built_in(project, language, kind, encoder, cache)
    return _named(project, language, name.strip(), encoder, cache)


def choose_encoder(given: str | None, language: Language) -> str:
    return encoder_name(given or bundle_for(language.code).encoder)


def check_language(ours: Language, card: ModelCard) -> None:
    """Only a model on the multilingual encoder can read another language than it learned."""
    theirs = language_named(card.language)
    if theirs != ours and not (
        ours.spaced == theirs.spaced and is_default_encoder(card.encoder, MULTILINGUAL)
    ):
        raise SynesthError(
            f"The model {card.name} is for {theirs.name}, and this project is for {ours.name}. "
            f"{theirs.how_to_begin}"
        )


def _stored(project: Project, language: Language, name: str) -> StoredModel:
    model = StoredModel.named(name, models_folder(project))
    check_language(language, model.card)
    return model


def _built_in(
    project: Project, language: Language, kind: str, encoder: str | None, cache: bool
) -> Model:
    built_in, folder = registry.built_in(kind), models_folder(project) if cache else None
    assert built_in
    return built_in.for_project(
        language.code,
        choose_encoder(encoder, language),
        folder,
        partial(experience_if_any, project),
    )


def _named(
    project: Project, language: Language, name: str, encoder: str | None, cache: bool
) -> Model:
    """A stored model, imported suggestions, a built-in model, or the latest of a kind."""
    models, kind = models_folder(project), name.casefold()
    if store.has_model(models, name):
        return _stored(project, language, name)
    imported = imported_names(project)
    if spelling := spelled_as(name, imported):
        return Suggestions(open_database(project), spelling)
    if registry.built_in(kind):
        return _built_in(project, language, kind, encoder, cache)
    if kind in registry.MODELS:
        if of_kind := [card.name for card in store.read_cards(models) if card.kind == kind]:
            return _stored(project, language, of_kind[-1])
        raise SynesthError(
            f"No {kind} model is trained yet. Run `synesth-corpus train --architecture {kind}`."
        )
    refuse_as_main(models, name)
    added = [each.name for each in settings.load_all(models)]
    raise SynesthError(
        f"There is no model {name!r}. Give a name from `synesth-corpus model list`, or one of: "
        f"{', '.join([*added, *imported, *registry.MODELS])}."
    )
