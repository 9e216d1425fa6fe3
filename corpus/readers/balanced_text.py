"""Balanced Corpus 3.x text: `%%` header lines, numbered clauses, and rules of asterisks."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from ..documents import Document, Token
from ..languages.chinese.sentences import sentence_ends
from .base import DOCUMENT_LINES, Block, Reader, split_lines
from .tagged_words import parse_tokens

_NUMBERED = re.compile(r"\s*\d+\.\s")
_RULE = re.compile(r"\s*\*{3,}\s*")
_FIELDS = {
    "文類": "genre", "文體": "style", "語式": "mode", "主題": "topic", "媒體": "medium",
    "姓名": "author", "性別": "sex", "國籍": "nationality", "母語": "nativelang",
    "出版單位": "publisher", "出版地": "publishlocation", "出版日期": "publishdate",
    "版次": "edition", "標題": "title",
}  # fmt: skip


def _recognises(head: str) -> bool:
    return bool(re.search(r"^[ \t]*\d+\.\s+\S+\([A-Za-z]\w*\)", head, re.M)) and bool(
        re.search(r"^[ \t]*(%%|\*{3,}\s*$|1\.\s)", head, re.M)
    )


def _split(stream: TextIO) -> Iterator[Block]:
    in_body = False

    def opens(line: str, filled: int) -> bool:
        nonlocal in_body
        was_in_body, in_body = in_body, not line.lstrip().startswith("%%")
        if _RULE.fullmatch(line):
            in_body = was_in_body
            return False
        return (was_in_body and not in_body) or filled >= 2 * DOCUMENT_LINES

    return split_lines(stream, opens)


def _parse(block: Block) -> Document:
    tokens: list[Token] = []
    clause_ends, lines, metadata = [], [], {}
    faults: Counter[str] = Counter()
    for line_number, line in block.lines():
        if line.lstrip().startswith("%%"):
            name, _equals, value = (part.strip() for part in line.strip()[2:].partition("="))
            if value:
                metadata[_FIELDS.get(name, name)] = value
        elif not _RULE.fullmatch(line):
            lines.append((len(tokens), line_number))
            number = _NUMBERED.match(line)
            clause = parse_tokens(line[number.end() :] if number else line, faults)
            tokens += clause[1:] if number and _repeats_last_mark(clause, tokens) else clause
            clause_ends.append(len(tokens))
    return Document(
        tokens, sentence_ends(tokens, clause_ends), metadata, faults=faults, lines=lines
    )


def _repeats_last_mark(clause: list[Token], earlier: list[Token]) -> bool:
    """A numbered line begins with the mark that ended the one before, even an article's first."""
    if not clause or not (clause[0][1] or "").upper().endswith("CATEGORY"):
        return False
    return clause[0] == earlier[-1] if earlier else clause[0][0] in "。，！？；："


READER = Reader("balanced-text", _split, _parse, _recognises)
