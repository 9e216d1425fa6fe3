"""The sieve as a model: the bundled network, corrected by what a project has to teach it."""

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ...corpus.occurrences import Occurrence, text_hash, use_id
from ...corpus.scheme import Answer, Probabilities
from ...files.progress import Progress, silent
from .. import starter
from ..card import ModelCard, new_card
from ..interface import BuiltIn, Experience, Read
from ..metrics.scoring import Labelled
from ..registry import SIEVE

if TYPE_CHECKING:
    from .adapting import Correction
    from .network import SieveNetwork

# Written by benchmarks/teach_sieve.py.
SIEVE_FILE = starter.FOLDER / "sieve.safetensors"

# A pool is scored anew each time that what the sieve learns from has grown by this factor, or a
# decision that it had by then has changed.
_GROWTH = 1.5


class Sieve(BuiltIn):
    name = SIEVE
    is_instant = True

    def __init__(self, decided: Sequence[Labelled] = (), readings: Sequence[Read] = ()) -> None:
        self._decided = [item for item in decided if not item[0].held_out]
        self._readings = [item for item in readings if not item[0].held_out]

    @classmethod
    def for_project(cls, encoder: str, models: Path | None, experience: Experience) -> Self:
        return cls(*experience())

    @cached_property
    def key(self) -> str:
        key = f"{self.name}-{hashlib.sha256(SIEVE_FILE.read_bytes()).hexdigest()[:8]}"
        if self._correction is None:
            return key
        earlier = self._decided[: _last_step(len(self._decided))]
        lessons = (
            [(use_id(use), answer) for use, answer in earlier],
            _last_step(len(self._readings)),
        )
        return f"{key}-{text_hash(repr(lessons))[:8]}"

    @cached_property
    def card(self) -> ModelCard:
        return new_card(self.name, self._decided, {"starter": True, "open_texts": True})

    def taught(self, items: Sequence[Labelled]) -> "Sieve":
        return Sieve(items)

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        from scipy.special import softmax

        if not uses:
            return []
        reading = self._network.read(uses)
        logits = self._correction.logits(uses, reading) if self._correction else reading.logits
        # Rounded, since the digits are stored as text.
        rows, answers = softmax(logits.astype(float), axis=1).round(6).tolist(), list(Answer)
        return [dict(zip(answers, row, strict=True)) for row in rows]

    @cached_property
    def _network(self) -> "SieveNetwork":
        from .network import load_network

        return load_network(SIEVE_FILE.read_bytes())

    @cached_property
    def _correction(self) -> "Correction | None":
        from .adapting import best_correction

        return best_correction(self._network, self._decided, self._readings)


def _last_step(count: int) -> int:
    """The count, rounded down to a power of the growth factor."""
    return count and int(_GROWTH ** int(math.log(count, _GROWTH)))
