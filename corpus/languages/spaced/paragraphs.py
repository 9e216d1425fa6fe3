"""Telling a line that was broken to fit a page from one that its writer ended."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...documents import Line, Prose
from .words import is_unspaced

_CLOSED = re.compile(r"[.?!…।؟][\W_]*$")
_FINAL = re.compile(r"[.?!…।؟](?!\w)")
# No space follows a hyphen or a dash that is set close to its word.
_UNBROKEN = re.compile(r"\w(?:[-‐—\xad]|--)$")
# The share of the usual width that a line must fill, with the word that did not fit.
_FULL = 0.75


class _Row(NamedTuple):
    number: int
    text: str
    gap: int
    """How many empty lines are above it."""


def paragraphs(prose: Prose) -> Iterator[list[Line]]:
    """Each line's text ends with the space that parts it from the next, if there is one."""
    rows = list(_rows(prose))
    lines: list[Line] = []
    for row, runs_on in zip(rows, [*_running_on(rows), False], strict=False):
        lines.append(
            (row.number, row.text + " " * (runs_on and not _UNBROKEN.search(row.text[-3:])))
        )
        if not runs_on:
            yield lines
            lines = []


def _rows(prose: Prose) -> Iterator[_Row]:
    gap, previous = 0, None
    for number, text in prose.lines:
        gap += 0 if previous is None else max(number - previous - 1, 0)
        # No line runs on across two empty ones.
        gap, previous = gap + (0 if prose.may_be_wrapped else 2), number
        for part in text.rstrip("\r\n").splitlines():
            if words := part.split():
                yield _Row(number, " ".join(words), gap)
            gap = 0 if words else gap + 1


def _running_on(rows: Sequence[_Row]) -> list[bool]:
    """For each row but the last, whether the next one continues it.

    A text is wrapped if most lines that stop inside a sentence are about as wide as the page.
    """
    if len(rows) < 2:
        return []
    width = sorted(len(row.text) for row in rows)[9 * len(rows) // 10]
    # Some files put an empty line after every line; in others it ends a paragraph.
    spacing = min(1, *(row.gap for row in rows[1:]))

    def are_adjacent(above: _Row, below: _Row) -> bool:
        return below.gap <= spacing and not (is_unspaced(above.text) or is_unspaced(below.text))

    def is_full(above: _Row, below: _Row) -> bool:
        return len(above.text) + 1 + len(below.text.partition(" ")[0]) > _FULL * width

    def goes_on(above: _Row, below: _Row) -> bool:
        return below.text[0].islower() or above.text[-1] in ",;"

    pairs = list(pairwise(rows))
    unfinished = [p for p in pairs if are_adjacent(*p) and not _CLOSED.search(p[0].text[-8:])]
    full = [pair for pair in unfinished if is_full(*pair)]
    is_wrapped = (
        2 * len(full) >= len(unfinished)
        and 5 * sum(goes_on(*pair) for pair in full) >= len(unfinished) > 0
        and any(_FINAL.search(row.text) for row in rows)
    )
    return [
        are_adjacent(above, below)
        and (
            is_full(above, below) or goes_on(above, below)
            if is_wrapped
            else not below.gap and above.text[-1] in ",;"
        )
        for above, below in pairs
    ]
