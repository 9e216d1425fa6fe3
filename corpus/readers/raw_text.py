"""What a reader gives for text that the file does not hold word by word, for `cleaning`."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..documents import Document, Line

Notation = Callable[[Sequence[Line]], Document]
"""Reads lines that are already cut into words, as in `甜(VH)`, `甜/a` or `很 甜`."""


@dataclass(frozen=True)
class RawText:
    lines: Sequence[Line]
    """Each with the number to cite, such as its line or a table's row. A text may hold line ends."""
    metadata: dict[str, str] = field(default_factory=dict)
    notation: Notation | None = None
    """None for prose."""
    may_be_wrapped: bool = True
    """False where each of `lines` is a whole paragraph."""
    left_out: Counter[str] = field(default_factory=Counter)
    is_cut: bool = False
    """Whether spaces divide its Chinese words, which need only tags."""


class Cue(NamedTuple):
    """A subtitle. Its times are in seconds."""

    line: int
    text: str
    start: float
    end: float
    style: str = ""
    place: tuple[float, float] | None = None
    """Across and down the screen."""


Cues = list[Cue]

Track = tuple[str, int]
"""A style, and a row of the cue. Bilingual subtitles give each language its own."""
