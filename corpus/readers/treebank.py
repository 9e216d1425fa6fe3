"""The Sinica Treebank: one clause a line, as a tree. A document ends where the numbers restart."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TextIO

from ...files.errors import SynesthError
from ..documents import Document, Token
from ..languages.chinese.sentences import sentence_ends
from .base import DOCUMENT_LINES, Block, Reader, split_lines
from .tagged_words import NO_TAG, NO_WORD, parse_tokens

_NUMBER = re.compile(r"\s*#(\d{1,12}):")
_LINE = re.compile(r"\s*#(\d{1,12}):[\d.]*\[\d*\]\s*+([^\s(]*+\(.*\))\s*#([^#]*)")
_LEAF = re.compile(r"[(|]([^()|]++)(?=[|)])")
_TAG = re.compile("[A-Za-z]")
_FEATURE = re.compile(r"\[.*")


def _recognises(head: str) -> bool:
    return any(_LINE.fullmatch(line) for line in head.split("\n", 50)[:50])


def _split(stream: TextIO) -> Iterator[Block]:
    previous = -1

    def restarts(line: str, filled: int) -> bool:
        nonlocal previous
        if not (match := _NUMBER.match(line)):
            return False
        last, previous = previous, int(match[1])
        return previous <= last or filled >= DOCUMENT_LINES

    return split_lines(stream, restarts)


def _parse(block: Block) -> Document:
    tokens: list[Token] = []
    clause_ends, lines, gaps, previous = [], [], set(), None
    faults: Counter[str] = Counter()
    for number, line in block.lines():
        if not (match := _LINE.fullmatch(line)):
            raise SynesthError(
                f"line {number} is not a whole Treebank line, like "
                "#1:1.[1] S(theme:NP(Head:Nac:歌聲)|Head:VH11:甜)#。(PERIODCATEGORY). "
                "Mend or delete it."
            )
        if previous is not None and int(match[1]) != previous + 1:
            gaps.add(len(tokens))
        previous = int(match[1])
        lines.append((len(tokens), number))
        tokens += _leaves(match[2], faults)
        tokens += parse_tokens(match[3], faults)
        clause_ends.append(len(tokens))
    ends = sentence_ends(tokens, clause_ends, breaks=gaps)
    return Document(tokens, ends, gaps=frozenset(gaps), faults=faults, lines=lines)


def _leaves(tree: str, faults: Counter[str]) -> Iterator[Token]:
    for leaf in _LEAF.findall(tree):
        *labels, word = leaf.split(":")
        # The word may hold a colon, as 12:30 does. A tag begins with a Latin letter.
        while len(labels) > 2 and labels[-1] and not _TAG.match(labels[-1]):
            word = f"{labels.pop()}:{word}"
        tag = labels[-1] if labels else ""
        if not word:
            faults[NO_WORD] += 1
            continue
        if not tag:
            faults[NO_TAG] += 1
        yield word, (_FEATURE.sub("", tag) if "[" in tag else tag) or None


READER = Reader("treebank", _split, _parse, _recognises)
