"""The header and the licence that Project Gutenberg puts around a book."""

import re
from collections import Counter
from collections.abc import Sequence

from ..documents import Line

BOILERPLATE = "lines of Project Gutenberg's header and licence"

_START = re.compile(
    r"\s*\*+ ?(?:START OF (?:THE|THIS) PROJECT GUTENBERG|END\*+ ?THE SMALL PRINT)", re.I
)
END = re.compile(r"[\s*]*End of (?:the |this )?Project Gutenberg", re.I)


def without_boilerplate(lines: Sequence[Line], left_out: Counter[str]) -> list[Line]:
    """A file may hold several books."""
    kept: list[Line] = []
    book_ended, is_inside = 0, True
    for line in lines:
        if _START.match(line[1]):
            kept, is_inside = kept[:book_ended], True
        elif END.match(line[1]):
            book_ended, is_inside = len(kept), False
        elif is_inside:
            kept.append(line)
    left_out[BOILERPLATE] += len(lines) - len(kept)
    return kept
