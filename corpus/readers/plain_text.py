"""Prose in a text file."""

import re
from functools import partial

from ..languages import Language
from .base import Block, Reader, split_unmarked
from .raw_text import Notation, RawText
from .residue import without_residue


def take_lines(notation: Notation | None, block: Block) -> RawText:
    return RawText(list(block.lines()), notation=notation)


def _is_prose(head: str, language: Language) -> bool:
    """A bilingual book may have far more letters than characters, but whole lines in Chinese."""
    most = max(map(language.amount, head.split("\n")))
    pieces = head.split() if language.spaced else "".join(head.split())
    has_text = most >= 6 or 4 * language.amount(head) > len(pieces)
    return has_text and not re.match(r"\s*<(\?xml|\w+[ >])", without_residue(head), re.A)


def reader(language: Language) -> Reader:
    split = partial(split_unmarked, language=language)
    recognises = partial(_is_prose, language=language)
    return Reader("prose", split, partial(take_lines, None), recognises, tagged=False)
