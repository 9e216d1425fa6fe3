"""Trained models on disk: a folder each, complete without the database."""

import json
import re
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from safetensors import SafetensorError

from ..corpus.documents import Token
from ..corpus.lexicon import Lexicon
from ..corpus.occurrences import Occurrence
from ..corpus.scheme import Probabilities
from ..files.errors import SynesthError
from ..files.json_values import parse_json
from ..files.progress import Progress, silent
from ..files.writing import draft_folder, write_text
from . import registry
from .card import ModelCard
from .interface import Learner, Model
from .metrics.scoring import Labelled, Scores
from .sentences import Found, Sentence

FORMAT = 1

_CARD = "model.json"
_NAME = re.compile(r"[a-z0-9]+-[0-9-]+")


class StoredModel(Model):
    """A model's folder, of any kind. Its weights are read only when they are first needed."""

    def __init__(self, folder: Path, models: Path) -> None:
        self._folder, self._models, self._card = folder, models, _read_card(folder)
        self.name = self._card.name

    @classmethod
    def named(cls, name: str, models: Path) -> "StoredModel":
        if not has_model(models, name):
            raise SynesthError(
                f"There is no model {name!r} in {models}. `synesth-corpus model list` shows those "
                "there are, and `model use` chooses one."
            )
        return cls(models / name, models)

    @cached_property
    def _loaded(self) -> Learner:
        with reading(self._folder):
            return registry.learner(self.card.kind).load(self._folder, self.card, self._models)

    def check_weights(self) -> None:
        """Raise if they cannot be read."""
        _ = self._loaded

    @property
    def card(self) -> ModelCard:
        return self._card

    @property
    def finds_new_words(self) -> bool:
        return self._loaded.finds_new_words

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        return self._loaded.probabilities(uses, progress) if uses else []

    def taught(self, items: Sequence[Labelled]) -> Model:
        taught = self._loaded.taught(items)
        return self if taught is self._loaded else taught

    def tagger(self, lexicon: Lexicon) -> Callable[[str], list[Token]]:
        return self._loaded.tagger(lexicon)

    def find_words(
        self, sentences: Sequence[Sentence], lexicon: Lexicon, progress: Progress = silent
    ) -> list[list[Found]]:
        return self._loaded.find_words(sentences, lexicon, progress)


def save(models: Path, card: ModelCard, write_weights: Callable[[Path], None]) -> None:
    """Add a model, whole or not at all. It does not become the current one."""
    models.mkdir(parents=True, exist_ok=True)
    with draft_folder(models) as scratch:
        folder = scratch / card.name
        folder.mkdir()
        try:
            write_weights(folder)
        except SafetensorError as error:
            raise SynesthError(
                f"Cannot write the model in {models} ({error}). Check the free disk space."
            ) from None
        content = json.dumps({"format": FORMAT} | card.to_json(), indent=1)
        (folder / _CARD).write_text(content, encoding="utf-8")
        folder.rename(models / card.name)


def copy_in(models: Path, source: Path, card: ModelCard) -> None:
    def copy(folder: Path) -> None:
        # Contents alone: a folder from a read-only disk must not stay read-only here.
        for file in filter(Path.is_file, source.rglob("*")):
            target = folder / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)

    save(models, card, copy)


def make_current(models: Path, name: str) -> None:
    write_text(models / "current", name)


def clear_current(models: Path) -> None:
    (models / "current").unlink(missing_ok=True)


def current_name(models: Path) -> str | None:
    pointer = models / "current"
    return pointer.read_text(encoding="utf-8").strip() if pointer.exists() else None


def is_model(folder: Path) -> bool:
    return (folder / _CARD).is_file()


def has_model(models: Path, name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and is_model(models / name)


def read_cards(models: Path) -> list[ModelCard]:
    """Oldest first."""
    folders = (file.parent for file in models.glob(f"*/{_CARD}"))
    found = [_read_card(folder) for folder in folders if _NAME.fullmatch(folder.name)]
    return sorted(found, key=lambda card: (card.created_at, card.name.partition("-")[2]))


def _read_card(folder: Path) -> ModelCard:
    with reading(folder):
        stored = {"name": folder.name} | parse_json((folder / _CARD).read_text(encoding="utf-8"))
        if stored["format"] > FORMAT or stored["kind"] not in registry.MODELS:
            raise SynesthError(f"{folder} was made by a newer synesth-corpus. Upgrade to use it.")
        if not _NAME.fullmatch(stored["name"]):
            raise ValueError(f"{stored['name']!r} is not a model's name")
        return ModelCard.from_json(stored)


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Turn whatever a broken file raises into one message."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise SynesthError(
            f"The model {folder} is damaged ({error}). Copy it again, or delete it and train again."
        ) from None


@dataclass(frozen=True)
class ModelInfo:
    name: str
    kind: str
    """`quick`, `detector`, `er`, `r-spv`, `melbert`, `language`, or `question` for a further one's."""
    current: bool
    created_at: str
    encoder: str
    """For a language model, the name that it is served as."""
    trained_on: int
    """For a language model, the examples in its prompt."""
    decisions: int
    """How many decided occurrences there were in all, the held-out ones included."""
    held_out: Scores
    """As of its training. A model trained on a dataset version has none: 0 items."""
    dataset: str | None
    run: dict[str, Any]
    """A detector's settings, hardware and development scores; a language model's address."""


def describe_models(models: Path) -> list[ModelInfo]:
    return [info_of(models, model) for model in read_cards(models)]


def info_of(models: Path, model: ModelCard) -> ModelInfo:
    return ModelInfo(
        name=model.name,
        kind=model.kind,
        current=model.name == current_name(models),
        created_at=model.created_at,
        encoder=model.encoder,
        trained_on=len(model.trained_on),
        decisions=model.decisions or len(model.trained_on) + model.held_out.items,
        held_out=model.held_out,
        dataset=model.dataset,
        run=model.run,
    )
