"""CoNLL-U, with universal POS tags or others. `# newdoc` opens a document."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from ...files.errors import SynesthError
from ..documents import Document, Token
from ..languages.chinese.tag_sets import map_tags
from .base import DOCUMENT_LINES, Block, Reader, split_lines
from .tagged_words import NO_WORD

_NEW_DOCUMENT = re.compile(r"\s*#\s*newdoc\b(?:\s*id\s*=(.*))?", re.I)
_ID = re.compile(r"\d+(?:[-.]\d+)?")
_FIRST_WORD = re.compile(r"^ *1(\t[^\t\n]*){9}\s*$", re.M)


def _split(stream: TextIO) -> Iterator[Block]:
    def opens(line: str, filled: int) -> bool:
        full = filled >= 4 * DOCUMENT_LINES and line.lstrip().startswith("1\t")
        return full or bool(_NEW_DOCUMENT.match(line))

    return split_lines(stream, opens)


def _parse(block: Block) -> Document:
    tokens: list[Token] = []
    ends, lines, metadata = [], [], {}
    faults: Counter[str] = Counter()
    for number, line in block.lines():
        if line.lstrip().startswith("#"):
            if (opening := _NEW_DOCUMENT.match(line)) and opening[1]:
                metadata["title"] = opening[1].strip()
            continue
        columns = [column.strip() for column in line.split("\t")]
        if len(columns) < 10 or not _ID.fullmatch(columns[0]):
            raise SynesthError(
                f"line {number} is not a CoNLL-U word: a number and nine more columns, "
                "separated by tabs. Mend or delete it."
            )
        index, word, _lemma, *tags = columns[:5]
        if index == "1":
            ends.append(len(tokens))
            lines.append((len(tokens), number))
        if not word:
            faults[NO_WORD] += 1
        elif index.isdigit():  # 1-2 spans other words and 1.1 is an elided one
            tokens.append((word, next((tag for tag in tags if tag not in ("_", "")), None)))
    ends = sorted({*ends, len(tokens)} - {0})
    return Document(map_tags(tokens, faults), ends, metadata, faults=faults, lines=lines)


READER = Reader("conllu", _split, _parse, _FIRST_WORD.search)
