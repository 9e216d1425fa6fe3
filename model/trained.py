"""A stored model of any kind, behind one face."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ..corpus.occurrences import Occurrence
from ..corpus.progress import Progress, silent
from ..corpus.scheme import Answer
from . import store
from .metrics.scoring import Labelled, Prediction, Scores, score
from .quick import head_start, untrained
from .quick.cache import VectorCache
from .quick.encoder import FrozenEncoder
from .quick.quick_head import QuickHead, blank_head, features_of

if TYPE_CHECKING:
    from .detector.running import Detector
    from .realization.answering import Answerer


def vector_cache(models: Path | None, encoder: str) -> VectorCache:
    return VectorCache(models and models / "vectors.cache", FrozenEncoder(encoder))


class Untrained:
    """Stands in until a project has a model: the head start or, failing that, cue words."""

    name = untrained.NAME

    def __init__(self, models: Path | None, encoder: str) -> None:
        self._cache = vector_cache(models, encoder)
        self._head = head_start.for_encoder(encoder)
        weights = head_start.FILE.read_bytes() if self._head else b""
        digest = hashlib.sha256(self._cache.encoder.identity.encode() + weights).hexdigest()
        self.key = f"{self.name}-{digest[:8]}"
        """What its stored scores are marked with: they are of this encoder and this head start."""

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[dict[Answer, float]]:
        if not uses:
            return []
        features = features_of(uses, self._cache.vectors(uses, progress))
        return (self._head or blank_head(features)).by_answer(features)


class TrainedModel:
    """Reads the weights only when they are first needed."""

    def __init__(self, models: Path, folder: Path) -> None:
        self._models, self._folder = models, folder
        self.description = store.read(folder)
        self.name, self.kind = self.description.name, self.description.kind
        self.key = self.name
        """What its stored scores are marked with."""

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[dict[Answer, float]]:
        if not uses:
            return []
        if self.kind != store.QUICK:
            return self._fine_tuned.probabilities(uses, progress)
        return self._head.by_answer(features_of(uses, self._cache.vectors(uses, progress)))

    def scores(self, items: Sequence[Labelled], progress: Progress = silent) -> Scores:
        uses = [occurrence for occurrence, _ in items]
        predictions = list(map(Prediction, uses, self.probabilities(uses, progress)))
        return score(predictions, [answer for _, answer in items])

    def check_weights(self) -> None:
        """Raise if they cannot be read."""
        _ = self._head if self.kind == store.QUICK else self._fine_tuned

    @cached_property
    def detector(self) -> "Detector":
        """Only a model of that kind has one."""
        from .detector.running import Detector

        with store.reading(self._folder):
            return Detector.load(self._folder)

    @cached_property
    def _fine_tuned(self) -> "Detector | Answerer":
        if self.kind == store.DETECTOR:
            return self.detector
        from .realization.answering import Answerer

        with store.reading(self._folder):
            return Answerer.load(self._folder)

    @cached_property
    def _head(self) -> QuickHead:
        return store.read_quick(self._folder)

    @cached_property
    def _cache(self) -> VectorCache:
        return vector_cache(self._models, self.description.encoder)
