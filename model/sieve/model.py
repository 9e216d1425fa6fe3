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
from ..bundles import bundle_for
from ..card import ModelCard, new_card
from ..interface import BuiltIn, Experience, Read
from ..metrics.scoring import Labelled
from ..registry import SIEVE

if TYPE_CHECKING:
    from .adapting import Correction
    from .network import Reading

# A pool is scored anew each time that what the sieve learns from has grown by this factor, or a
# decision that it had by then has changed.
_GROWTH = 1.5


class Sieve(BuiltIn):
    name = SIEVE
    is_instant = True

    def __init__(
        self, language: str, decided: Sequence[Labelled] = (), readings: Sequence[Read] = ()
    ) -> None:
        self._language, file = language, bundle_for(language).sieve
        self._weights = file.read_bytes() if file else b""
        self._decided = [item for item in decided if not item[0].held_out]
        self._readings = [item for item in readings if not item[0].held_out]

    @classmethod
    def for_project(
        cls, language: str, encoder: str, models: Path | None, experience: Experience
    ) -> Self:
        return cls(language, *experience())

    @cached_property
    def key(self) -> str:
        key = f"{self.name}-{hashlib.sha256(self._weights).hexdigest()[:8]}"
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
        run = dict.fromkeys(["starter", "open_texts"], bool(self._weights))
        return new_card(self.name, self._language, self._decided, run)

    def taught(self, items: Sequence[Labelled]) -> "Sieve":
        return Sieve(self._language, items)

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        from scipy.special import softmax

        if not uses:
            return []
        reading = self._read(uses)
        logits = self._correction.logits(uses, reading) if self._correction else reading.logits
        # Rounded, since the digits are stored as text.
        rows, answers = softmax(logits.astype(float), axis=1).round(6).tolist(), list(Answer)
        return [dict(zip(answers, row, strict=True)) for row in rows]

    def _read(self, uses: Sequence[Occurrence]) -> "Reading":
        from .network import load_network, unread

        return load_network(self._weights).read(uses) if self._weights else unread(uses)

    @cached_property
    def _correction(self) -> "Correction | None":
        from .adapting import best_correction

        return best_correction(self._read, self._decided, self._readings)


def _last_step(count: int) -> int:
    """The count, rounded down to a power of the growth factor."""
    return count and int(_GROWTH ** int(math.log(count, _GROWTH)))
