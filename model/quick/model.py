"""The quick model, and the head start: one that comes with the product."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from safetensors.numpy import load_file, save_file

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Probabilities
from ...files.progress import Progress, silent
from .. import starter
from ..bundles import Bundle, bundle_for
from ..card import ModelCard, new_card
from ..interface import BuiltIn, Experience, Learner, Lesson, Model
from ..metrics.scoring import Labelled
from ..registry import HEAD_START, QUICK
from . import quick_head
from .constants import QuickConstants
from .encoder import is_default_encoder
from .features import FeatureReader
from .quick_head import QuickHead

_HEAD, _CONSTANTS, _SIEVE = "head.safetensors", "constants.json", "sieve.safetensors"


class QuickModel(Learner):
    name = QUICK

    def __init__(self, reader: FeatureReader, head: QuickHead) -> None:
        self._reader, self._head = reader, head

    @classmethod
    def check_trainable(cls, items: Sequence[Labelled]) -> None:
        quick_head.check_trainable([answer for _, answer in items])

    @classmethod
    def train(cls, lesson: Lesson, progress: Progress = silent) -> Self:
        answers = [answer for _, answer in lesson.train]
        reader, start = first_guess(lesson.bundle, lesson.encoder, lesson.models, lesson.starter)
        features = reader.features([use for use, _ in lesson.train], progress)
        progress("Fitting", 0, 0)
        if lesson.starter and not start:
            starter.warn_unused(f"the encoder {lesson.bundle.encoder}")
        if lesson.balanced:
            # Not even the hints, whose weights were fitted on other data.
            nothing = replace(
                quick_head.blank_head(features, reader.constants),
                trust=np.zeros(1, dtype=np.float32),
            )
            head = quick_head.fit(
                features, answers, nothing, quick_head.FROM_HINTS._replace(allowance=0)
            )
        else:
            head = quick_head.fit(features, answers, start or reader.constants)
        model = cls(reader, head)
        model.run = {"head_start": bool(start), **_began_from(reader, start)}
        return model

    def save(self, folder: Path) -> None:
        save_file(self._head.tensors, folder / _HEAD)
        self._head.constants.write(folder / _CONSTANTS)
        if self._reader.sieve:
            (folder / _SIEVE).write_bytes(self._reader.sieve)

    @classmethod
    def load(cls, folder: Path, card: ModelCard, models: Path) -> Self:
        constants = QuickConstants.read(folder / _CONSTANTS)
        sieve = folder / _SIEVE if card.from_open_texts else None
        if sieve:
            # It is not needed until later, but damage must show now.
            load_file(sieve)
        reader = FeatureReader(card.encoder, models, constants, sieve)
        return cls(reader, _read_head(folder / _HEAD, constants))

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        return self._head.by_answer(self._reader.features(uses, progress)) if uses else []

    def taught(self, items: Sequence[Labelled]) -> Model:
        return _taught(self._reader, self._head, items) or self


class HeadStart(BuiltIn):
    """The sieve and the encoder together. With another encoder it has only the hints."""

    name = HEAD_START

    def __init__(self, language: str, encoder: str, models: Path | None) -> None:
        self._language, self._bundle = language, bundle_for(language)
        self._reader, self._head = first_guess(self._bundle, encoder, models)

    @classmethod
    def for_project(
        cls, language: str, encoder: str, models: Path | None, experience: Experience
    ) -> Self:
        return cls(language, encoder, models)

    @cached_property
    def key(self) -> str:
        head = self._bundle.head_start.read_bytes() if self._head else b""
        weights = head + (self._reader.sieve or b"")
        digest = hashlib.sha256(self._reader.encoder.identity.encode() + weights).hexdigest()
        return f"{self.name}-{digest[:8]}"

    @cached_property
    def card(self) -> ModelCard:
        return new_card(self.name, self._language, [], _began_from(self._reader, self._head))

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        if not uses:
            return []
        features = self._reader.features(uses, progress)
        head = self._head or quick_head.blank_head(features, self._reader.constants)
        return head.by_answer(features)

    def taught(self, items: Sequence[Labelled]) -> Model:
        return _taught(self._reader, self._head, items) or self


def first_guess(
    bundle: Bundle, encoder: str, models: Path | None, bundled: bool = True
) -> tuple[FeatureReader, QuickHead | None]:
    """The bundled head and what it reads. Only the default encoder has one, fitted on its vectors."""
    if not (bundled and is_default_encoder(encoder, bundle)):
        return FeatureReader(encoder, models, bundle.constants), None
    head = _read_head(bundle.head_start, bundle.constants)
    return FeatureReader(encoder, models, bundle.constants, bundle.sieve), head


def _began_from(reader: FeatureReader, start: QuickHead | None) -> dict[str, bool]:
    return {"starter": bool(start), "open_texts": bool(reader.sieve)}


def _read_head(path: Path, constants: QuickConstants) -> QuickHead:
    tensors = {name: tensor.astype(np.float32) for name, tensor in load_file(path).items()}
    return QuickHead(tensors["weight"], tensors["bias"], tensors["trust"], constants)


def _taught(
    reader: FeatureReader, start: QuickHead | None, items: Sequence[Labelled]
) -> QuickModel | None:
    """None if the items are too few."""
    answers = [answer for _, answer in items]
    if not quick_head.is_trainable(answers):
        return None
    features = reader.features([use for use, _ in items])
    return QuickModel(reader, quick_head.fit(features, answers, start or reader.constants))
