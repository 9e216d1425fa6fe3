"""WikiExtractor's output: plain text between `<doc …>` and `</doc>` lines, which is not XML."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from ..languages import Language
from .base import Block, Reader, split_lines
from .embedded_text import attributes_of, notation_of
from .raw_text import RawText

_START = re.compile(r"\s*+<doc(?:\s[^\n]*)?>[^\S\n]*+\n\s*+[^<\s]")
_DOC = re.compile(r"\s*</?doc(?:\s.*)?>\s*")


def _split(stream: TextIO) -> Iterator[Block]:
    return split_lines(stream, lambda line, _: line.lstrip().startswith(("<doc ", "<doc>")))


def _take_apart(block: Block, language: Language) -> RawText:
    lines = [(number, line) for number, line in block.lines() if not _DOC.fullmatch(line)]
    metadata = attributes_of(block.text.lstrip().partition("\n")[0])
    return RawText(
        lines, metadata, notation_of((line for _, line in lines), language), may_be_wrapped=False
    )


def reader(language: Language) -> Reader:
    return Reader(
        "wiki", _split, partial(_take_apart, language=language), _START.match, tagged=False
    )
