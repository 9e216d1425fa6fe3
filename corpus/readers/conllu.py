"""CoNLL-U, with universal POS tags or others. `# newdoc` opens a document."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import TextIO

from ...files.errors import SynesthError
from ..documents import Document, GivenWords
from ..languages import Language
from .base import DOCUMENT_LINES, Block, Reader, split_lines
from .tagged_words import NO_WORD

_NEW_DOCUMENT = re.compile(r"\s*#\s*newdoc\b(?:\s*id\s*=(.*))?", re.I)
_ID = re.compile(r"\d+(?:[-.]\d+)?")
_NO_SPACE = "SpaceAfter=No"
_FIRST_WORD = re.compile(r"^ *1(\t[^\t\n]*){9}\s*$", re.M)


def _split(stream: TextIO) -> Iterator[Block]:
    def opens(line: str, filled: int) -> bool:
        full = filled >= 4 * DOCUMENT_LINES and line.lstrip().startswith("1\t")
        return full or bool(_NEW_DOCUMENT.match(line))

    return split_lines(stream, opens)


def _parse(block: Block, language: Language) -> Document:
    sentences: list[tuple[int, list[list[str]]]] = []
    metadata = {}
    faults: Counter[str] = Counter()
    is_opened = False
    for number, line in block.lines():
        if line.lstrip().startswith("#"):
            if (opening := _NEW_DOCUMENT.match(line)) and opening[1]:
                metadata["title"] = opening[1].strip()
            continue
        row = [column.strip() for column in line.split("\t")]
        if len(row) < 10 or not _ID.fullmatch(row[0]):
            raise SynesthError(
                f"line {number} is not a CoNLL-U word: a number and nine more columns, "
                "separated by tabs. Mend or delete it."
            )
        # 1-2 spans other words and 1.1 is an elided one.
        spans = language.spaced and "-" in row[0]
        opens = row[0].startswith("1-") if spans else row[0] == "1" and not is_opened
        if opens or not sentences:
            sentences.append((number, []))
        is_opened = spans
        if not row[1]:
            faults[NO_WORD] += 1
        elif row[0].isdigit() or spans:
            sentences[-1][1].append(row)
    if language.spaced:
        sentences = [(number, list(_as_written(rows))) for number, rows in sentences]
    lines = [(number, [(row[1], _given(*row[3:5])) for row in rows]) for number, rows in sentences]
    given = GivenWords(lines, metadata, faults, are_sentences=True)
    if language.spaced:
        rows = [row for _, rows in sentences for row in rows]
        joined = {n for n, row in enumerate(rows, 1) if _NO_SPACE in row[9]}
        lemmas = [_given(row[2]) for row in rows]
        given = replace(given, lemmas=lemmas, joined=joined or None)
    return language.read_words(given)


def _given(*cells: str) -> str | None:
    return next((cell for cell in cells if cell not in ("_", "")), None)


def _as_written(rows: list[list[str]]) -> Iterator[list[str]]:
    """don't stays the two words do and n't, but della, which di and la do not spell, becomes one."""
    parts: list[list[str]] = []
    for index, row in enumerate(rows):
        if "-" in row[0]:
            first, last = map(int, row[0].split("-"))
            parts = [p for p in rows[index + 1 : index + 2 + last - first] if p[0].isdigit()]
            if "".join(part[1] for part in parts) == row[1]:
                yield from ([*part[:9], _NO_SPACE] for part in parts[:-1])
                yield [*parts[-1][:9], row[9]]
            else:
                yield [*row[:2], *(parts or [row])[0][2:9], row[9]]
        elif row not in parts:
            yield row


def reader(language: Language) -> Reader:
    return Reader("conllu", _split, partial(_parse, language=language), _FIRST_WORD.search)
