"""The numbers that a quick head reads for each use.

Among them are the hints, which give an answer with no labels at all: what the encoder expects,
and cue words nearby.
"""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Answer, Modality
from ...files.progress import Progress, silent
from .cache import VectorCache
from .constants import QuickConstants
from .encoder import FrozenEncoder, Vectors, Window

Floats = NDArray[np.float32]

_SCORES = 2 * len(Modality)
"""How many columns at the end of the encoder's rows are scores, and not vectors."""


class FeatureReader:
    def __init__(
        self,
        encoder: str,
        models: Path | None,
        constants: QuickConstants,
        sieve: Path | None = None,
    ) -> None:
        """The encoder's vectors are cached in `models`. `sieve` is the file of a sieve's weights."""
        self.constants, self.sieve = constants, sieve.read_bytes() if sieve else None
        self.encoder = FrozenEncoder(encoder, constants)
        self._cache = VectorCache(models and models / "vectors.cache", self.encoder)
        self._latest: dict[tuple[str, int, int, str], Floats] = {}

    def features(self, uses: Sequence[Occurrence], progress: Progress = silent) -> Floats:
        """A row for each: any sieve's answer, the vectors, the evidence, and the word's own sense.

        The rows last read stay in memory, since a simulation asks for them hundreds of times.
        """
        keys = [(use.text, use.start, use.end, use.original.value) for use in uses]
        if not all(key in self._latest for key in keys):
            vectors = self._cache.vectors(uses, progress)
            evidence = _evidence(uses, vectors, self.constants)
            originals = [[use.original is modality for modality in Modality] for use in uses]
            sieved = [_log_probabilities(self.sieve, uses)] if self.sieve else []
            columns: list[ArrayLike] = [*sieved, vectors[:, :-_SCORES], evidence, originals]
            self._latest = dict(zip(keys, np.hstack(columns, dtype=np.float32), strict=True))
        return np.stack([self._latest[key] for key in keys])


def _log_probabilities(sieve: bytes, uses: Sequence[Occurrence]) -> Floats:
    from scipy.special import log_softmax

    from ..sieve.network import load_network

    logs: Floats = log_softmax(load_network(sieve).read(uses).logits, axis=1)
    return logs


def _evidence(uses: Sequence[Occurrence], vectors: Vectors, constants: QuickConstants) -> Floats:
    """For each use, how strongly its context points to each sense."""
    verbs, qualities = np.split(vectors[:, -_SCORES:].astype(np.float32), 2, axis=1)
    nearness = np.array([_cue_nearness(Window.around(use, constants), constants) for use in uses])
    found: Floats = (
        constants.verb_weight * (verbs - np.log(constants.usual_verbs))
        + constants.quality_weight * (qualities - np.array(constants.usual_qualities))
        + constants.cue_weight * nearness
    ).astype(np.float32)
    return found


def hinted_logits(evidence: Floats, originals: Floats, constants: QuickConstants) -> Floats:
    """A column for each of the seven answers."""
    senses = evidence + constants.original_weight * originals
    padded: Floats = np.pad(senses, ((0, 0), (0, len(Answer) - len(Modality))))
    return padded + np.array(constants.answer_bias, dtype=np.float32)


def _cue_nearness(window: Window, constants: QuickConstants) -> list[float]:
    """1 for a cue beside the word, falling with distance and more so across punctuation."""
    nearness = [0.0] * len(Modality)
    for side in (constants.units(window.left)[::-1], constants.units(window.right)):
        distance = 0
        for unit in side:
            for sense, cues in enumerate(constants.cue_sets):
                if unit in cues:
                    here = 1 / (1 + distance / constants.half_distance)
                    nearness[sense] = max(nearness[sense], here)
            is_punctuation = unicodedata.category(unit[0]).startswith("P")
            distance += constants.punctuation_width if is_punctuation else 1
    return nearness
