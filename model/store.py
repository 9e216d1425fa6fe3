"""Trained models on disk: a folder each, complete without the database."""

import json
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.numpy import load_file, save_file

from ..corpus.errors import SynesthError
from ..corpus.files.writing import draft_folder, write_text
from ..corpus.records import place_of
from ..corpus.scheme import Answer, Usage, usage_of
from . import starter
from .metrics.scoring import Labelled, Scores
from .quick.quick_head import QuickHead
from .realization.settings import Architecture

FORMAT = 1
QUICK, DETECTOR = "quick", "detector"

_DESCRIPTION = "model.json"
_NAME = re.compile(r"[a-z]+-[0-9-]+")


@dataclass(frozen=True)
class Description:
    """What `model.json` says of the weights beside it."""

    name: str
    kind: str
    created_at: str
    encoder: str
    lexicon: str
    held_out: Scores
    trained_on: dict[str, str]
    """The answer at each place that shaped the model, the development split included."""
    decisions: int = 0
    """How many decided occurrences there were in all."""
    synesthetic: int = 0
    """How many of `trained_on` were synesthetic."""
    words: dict[str, dict[str, int]] = field(default_factory=dict)
    """How often each word had each answer in `trained_on`."""
    dataset: str | None = None
    run: dict[str, Any] = field(default_factory=dict)
    """Its settings and, if it was fine-tuned, the hardware and development scores."""

    @property
    def from_starter(self) -> bool:
        """Whether it began from the starter set, which has every answer and every default word."""
        return bool(self.run.get("starter"))

    def has_seen(self, text: str) -> bool:
        """Whether it learned from any word of this sentence, however that is spaced."""
        return starter.key_of(text) in self._sentences

    @cached_property
    def _sentences(self) -> set[str]:
        own = {place.partition("-")[0] for place in self.trained_on}
        if self.from_starter:
            return own | starter.sentences()
        return own | starter.sample_sentences() if self.run.get("head_start") else own


def describe(
    kind: str, encoder: str, lexicon: str, trained_on: Sequence[Labelled], held_out: Scores
) -> Description:
    made = datetime.now(UTC)
    words: dict[str, Counter[str]] = defaultdict(Counter)
    for occurrence, answer in trained_on:
        words[occurrence.word][answer.value] += 1
    return Description(
        # Named by its time: stored predictions cite it, and another computer may be training too.
        name=f"{kind.replace('-', '')}-{made:%Y%m%d-%H%M%S-%f}"[:-3],
        kind=kind,
        created_at=made.isoformat(timespec="seconds"),
        encoder=encoder,
        lexicon=lexicon,
        held_out=held_out,
        trained_on={place_of(o): answer.value for o, answer in trained_on},
        synesthetic=sum(usage_of(a, o.original) is Usage.SYNESTHETIC for o, a in trained_on),
        words={word: dict(counts) for word, counts in words.items()},
    )


def unseen_answers(description: Description) -> list[Answer]:
    seen = set(description.trained_on.values())
    return [answer for answer in Answer if answer not in seen]


def save(models: Path, description: Description, write_weights: Callable[[Path], None]) -> None:
    """Add a model, whole or not at all. It does not become the current one."""
    models.mkdir(parents=True, exist_ok=True)
    with draft_folder(models) as scratch:
        folder = scratch / description.name
        folder.mkdir()
        try:
            write_weights(folder)
        except SafetensorError as error:
            raise SynesthError(
                f"Cannot write the model in {models} ({error}). Check the free disk space."
            ) from None
        content = json.dumps(_to_json(description), indent=1)
        (folder / _DESCRIPTION).write_text(content, encoding="utf-8")
        folder.rename(models / description.name)


def copy_in(models: Path, source: Path, description: Description) -> None:
    def copy(folder: Path) -> None:
        # Contents alone: a folder from a read-only disk must not stay read-only here.
        for file in filter(Path.is_file, source.rglob("*")):
            target = folder / file.relative_to(source)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)

    save(models, description, copy)


def make_current(models: Path, name: str) -> None:
    write_text(models / "current", name)


def current_name(models: Path) -> str | None:
    pointer = models / "current"
    return pointer.read_text(encoding="utf-8").strip() if pointer.exists() else None


def is_model(folder: Path) -> bool:
    return (folder / _DESCRIPTION).is_file()


def folder_of(models: Path, name: str | None = None) -> Path:
    """The folder of the model with this name, or else of the current one."""
    if name is None and (name := current_name(models)) is None:
        if any(models.glob(f"*/{_DESCRIPTION}")):
            raise SynesthError("No model is the current one. Choose: `synesth-corpus model use`.")
        raise SynesthError("There is no model yet. Run `synesth-corpus train --quick` first.")
    if not _NAME.fullmatch(name) or not is_model(models / name):
        raise SynesthError(
            f"There is no model {name!r} in {models}. `synesth-corpus model list` shows those "
            "there are, and `model use` chooses one."
        )
    return models / name


def read_all(models: Path) -> list[Description]:
    """Oldest first."""
    folders = (file.parent for file in models.glob(f"*/{_DESCRIPTION}"))
    found = [read(folder) for folder in folders if _NAME.fullmatch(folder.name)]
    return sorted(found, key=lambda model: (model.created_at, model.name.partition("-")[2]))


def read(folder: Path) -> Description:
    with reading(folder):
        stored = json.loads((folder / _DESCRIPTION).read_text(encoding="utf-8"))
        if stored["format"] > FORMAT or stored["kind"] not in (QUICK, *Architecture):
            raise SynesthError(f"{folder} was made by a newer synesth-corpus. Upgrade to use it.")
        if not _NAME.fullmatch(name := stored.get("name", folder.name)):
            raise ValueError(f"{name!r} is not a model's name")
        scores = ("items", "synesthetic", "accuracy", "f1", "average_precision")
        return Description(
            name=name,
            kind=stored["kind"],
            created_at=stored["created_at"],
            encoder=stored["encoder"],
            lexicon=stored["lexicon"],
            held_out=Scores(*(stored["held_out"][key] for key in scores)),
            trained_on=stored["trained_on"],
            decisions=stored.get("decisions", 0),
            synesthetic=stored.get("synesthetic", 0),
            words=stored.get("words", {}),
            dataset=stored.get("dataset"),
            run=stored.get("run", {}),
        )


def _to_json(description: Description) -> dict[str, Any]:
    """The keys of `model.json`, which never change."""
    scores = description.held_out
    return {
        "format": FORMAT,
        "name": description.name,
        "kind": description.kind,
        "created_at": description.created_at,
        "encoder": description.encoder,
        "lexicon": description.lexicon,
        "held_out": {
            "items": scores.items,
            "synesthetic": scores.synesthetic,
            "accuracy": scores.accuracy,
            "f1": scores.f1,
            "average_precision": scores.average_precision,
        },
        "trained_on": description.trained_on,
        "decisions": description.decisions,
        "synesthetic": description.synesthetic,
        "words": description.words,
        "dataset": description.dataset,
        "run": description.run,
    }


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Turn whatever a broken file raises into one message."""
    try:
        yield
    except (OSError, ValueError, KeyError, TypeError, SafetensorError) as error:
        raise SynesthError(
            f"The model {folder} is damaged ({error}). Copy it again, or delete it and train again."
        ) from None


def write_quick(head: QuickHead, folder: Path) -> None:
    tensors = {"weight": head.weight, "bias": head.bias, "trust": head.trust}
    save_file(tensors, folder / "head.safetensors")


def read_quick(folder: Path) -> QuickHead:
    with reading(folder):
        tensors = load_file(folder / "head.safetensors")
        return QuickHead(tensors["weight"], tensors["bias"], tensors["trust"])
