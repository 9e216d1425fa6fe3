"""`word/TAG` as in the People's Daily corpus, and its relatives `word_TAG` and `word#TAG`."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TextIO

from ..documents import Document, GivenWords, Line, Token
from ..languages import Language
from .base import DOCUMENT_LINES, HEAD, Block, Reader, split_lines, split_unmarked
from .plain_text import take_lines
from .tagged_words import NO_TAG, NO_WORD, mostly_tagged

_LONGEST_PIECE = 1000
# After the tag may come Sinica's features, or the close of a compound name: 電台/n]nt.
_PIECES = {
    mark: re.compile(
        rf"(.*?){re.escape(mark)}(V_\d+|[A-Za-z]++\d*+(?:-[A-Z]+)?)(?:\[[^\]]*\])*+(?:\]/?[A-Za-z]*)*+"
    )
    for mark in "/_#|／\\"
}
# English tags may be marks, or have several parts: ./. PRP$ nn-tl VER:pres.
_SPACED_PIECES = {mark: re.compile(rf"(.*){mark}([^\s{mark}]{{1,20}})") for mark in "/_"}
# 19980101-01-001-002: the day, page, article and paragraph.
_LINE_ID = re.compile(r"\s*(\d{8}-\d\d-\d{3})-\d{3}(?:[/_]m)?(?!\S)")
_MARKUP_LINE = re.compile(r"\s*<[/A-Za-z].*>\s*")
_JOINED_TAG = re.compile(r"/[A-Za-z]{1,4}+(?=[^ -~])")
_PINYIN = re.compile(r"(?<=.)\{[a-z]+\d\}")


def _pieces(line: str) -> list[str]:
    """Some tools put no space after a tag: 很/d甜/a."""
    pieces = line.split()
    return _JOINED_TAG.sub(r"\g<0> ", line).split() if len(pieces) == 1 else pieces


def _sample(text: str) -> list[str]:
    lines = (line for line in text[:HEAD].split("\n") if not _MARKUP_LINE.fullmatch(line))
    return [piece[-60:] for line in lines for piece in _pieces(line)][:500]


def _commonest_form(pieces: list[str], language: Language) -> tuple[re.Pattern[str], int]:
    counts = {
        form: sum(mark in piece and bool(form.fullmatch(piece)) for piece in pieces)
        for mark, form in (_SPACED_PIECES if language.spaced else _PIECES).items()
    }
    return max(counts.items(), key=lambda pair: pair[1])


def _is_tagged(head: str, language: Language) -> bool:
    pieces = _sample(head)
    tagged = _commonest_form(pieces, language)[1]
    return 2 * tagged > len(pieces) if language.spaced else mostly_tagged(pieces, tagged)


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    numbered = _LINE_ID.match(stream.read(100).lstrip("\ufeff"))
    stream.seek(0)
    article = None

    def opens(line: str, filled: int) -> bool:
        nonlocal article
        previous, article = article, found[1] if (found := _LINE_ID.match(line)) else article
        return article != previous or filled >= DOCUMENT_LINES

    return split_lines(stream, opens) if numbered else split_unmarked(stream, language)


def _tokens(form: re.Pattern[str], line: str, faults: Counter[str]) -> list[Token]:
    if _MARKUP_LINE.fullmatch(line):
        return []
    number = _LINE_ID.match(line)
    tokens: list[Token] = []
    for piece in _pieces(line[number.end() if number else 0 :]):
        if len(piece) > _LONGEST_PIECE or not (found := form.fullmatch(piece)):
            faults[NO_TAG] += 1
            tokens.append((piece, None))
        elif word := found[1]:
            # A bracket before a word opens a compound name.
            word = word.lstrip("[") or word
            tokens.append((_PINYIN.sub("", word) if "{" in word else word, found[2]))
        else:
            faults[NO_WORD] += 1
    return tokens


def read_tagged(lines: Sequence[Line], language: Language) -> Document:
    beginning = "\n".join(line for _, line in lines[:500])
    form, _ = _commonest_form(_sample(beginning), language)
    number = _LINE_ID.match(beginning)
    faults: Counter[str] = Counter()
    tokens = [(n, _tokens(form, line, faults)) for n, line in lines]
    return language.read_words(GivenWords(tokens, {"no": number[1]} if number else {}, faults))


def reader(language: Language) -> Reader:
    return Reader(
        "slash-tagged",
        partial(_split, language=language),
        partial(take_lines, partial(read_tagged, language=language)),
        partial(_is_tagged, language=language),
    )
