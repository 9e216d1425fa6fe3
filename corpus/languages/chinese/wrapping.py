"""Telling a line that was broken to fit a page from one that its writer ended."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...documents import Line
from .foreign import other_language
from .scripts import has_han

_CLOSED = re.compile(r"[。？！?!｡﹖﹗…．][」』”’）)》〉】\"']*$")
_CONTINUES = re.compile(r"[，、；：。？！」』”）》]")
_PUNCTUATION = re.compile(r"[，、；：。？！．,;?!]")
_FINAL = re.compile(r"[。？！．?!]|(?<=[^ -~])\.")
_NEIGHBOURS = 10
# In columns, of which a Chinese character takes two.
_NARROWEST, _USUAL_WIDTH = 16, 30
# The share of its width by which a wrapped line may differ from its neighbours.
_RAGGED = 0.18


class _Shape(NamedTuple):
    width: int
    indent: int
    closed: bool
    step: int
    """How many lines further down the next text is."""


def paragraphs(lines: Sequence[Line], words: Container[str]) -> Iterator[list[Line]]:
    """Group the lines that hold text, so that no word or sentence runs from one group to another."""
    steps = [below[0] - above[0] for above, below in pairwise(lines)]
    shapes = [_shape(text, step) for (_, text), step in zip(lines, [*steps, 0], strict=False)]
    start = 0
    for index in range(len(lines)):
        if index + 1 == len(lines) or not _runs_on(lines, shapes, index, words):
            yield list(lines[start : index + 1])
            start = index + 1


def _shape(text: str, step: int) -> _Shape:
    text = text.rstrip()
    margin = text[: len(text) - len(text.lstrip())]
    return _Shape(_width(text), _width(margin), bool(_CLOSED.search(text[-6:])), step)


def _width(text: str) -> int:
    return 2 * len(text) - len(text.encode("ascii", "ignore"))


def _runs_on(
    lines: Sequence[Line], shapes: list[_Shape], index: int, words: Container[str]
) -> bool:
    """Whether this line was wrapped, so that the next one continues it.

    A wrapped line is about as wide as the widest nearby, and so are most unfinished lines there.
    """
    this, below = shapes[index : index + 2]
    following = lines[index + 1][1].lstrip()
    if this.step == 1 and _CONTINUES.match(following):
        return True
    # However short the lines, 冰 and 冷 belong together where a sentence goes on to its end.
    straddling = lines[index][1].rstrip()[-1] + following[0]
    if (
        this.step == 1
        and below.indent <= this.indent
        and straddling in words
        and _FINAL.search(following)
    ):
        return True
    if this.closed or this.width < _NARROWEST or this.step > 2:
        return False
    # Chinese does not continue its translation.
    if other_language(lines[index][1]) and has_han(following) and not other_language(following):
        return False
    if not any(_PUNCTUATION.search(text) for _, text in lines[max(index - 1, 0) : index + 3]):
        return False
    around = slice(max(index - _NEIGHBOURS, 0), index + _NEIGHBOURS + 1)
    near, slack = shapes[around], _RAGGED * this.width
    unfinished = [shape for shape in near if not shape.closed and shape.step]
    alike = [shape for shape in unfinished if abs(shape.width - this.width) <= slack]
    wider = sum(shape.width > this.width + slack for shape in near)
    margin = min(shape.indent for shape in near)
    return (
        2 * len(alike) >= len(unfinished)
        and 10 * wider <= len(near)
        and (this.width >= _USUAL_WIDTH or len(alike) >= 3)
        and (below.indent <= margin or below.indent == this.indent != near[0].indent)
        # Some files put an empty line after every line; in others it ends a paragraph.
        and (this.step == 1 or Counter(shape.step for shape in near)[1] == 0)
        and any(_FINAL.search(text) for _, text in lines[around])
    )
