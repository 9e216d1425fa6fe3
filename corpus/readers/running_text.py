"""Formats with one paragraph or sentence a line: tagger output, segmented text and prose."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise
from typing import TypeVar

from ..documents import Document, Token
from ..scripts import HAN, simplified
from ..tag_sets import map_tags
from .base import Block, Reader, han_characters, split_unmarked
from .prose import Prose, is_letter_spaced
from .sentences import LineEnds, mark_full_stops
from .tagged_words import looks_tagged, parse_tokens

T = TypeVar("T")

_WORD_GAP = re.compile(rf"(?<=[{HAN}])[^\S\n]+(?=[^\s!-~])")
_LONE_MARK = re.compile(r"(?<!\S)[，。、？！；：,.?!](?!\S)")
# No segmenter leaves these joined to a neighbour, but for a few words such as 目的.
_PHRASE = re.compile(rf"[很太超好我][{HAN}]|[{HAN}][的了嗎吗呢]|[{HAN}][，。？！]")
_WORDS_LIKE_PHRASES = re.compile(
    "我[們们國国]|太[太陽阳平空]|好[像多奇處处友]|超[過过級级市越]|[目真似別别有]的|[為为除罷罢]了"
)


def read_lines(
    lines: Iterable[tuple[int, T]],
    tokenise: Callable[[T, Counter[str]], list[Token]],
    metadata: dict[str, str] | None = None,
) -> Document:
    """Lines that are already cut into words, with tags of any set or none."""
    tokens: list[Token] = []
    ends = LineEnds()
    faults: Counter[str] = Counter()
    for number, line in lines:
        ends.cite(len(tokens), number)
        tokens += tokenise(line, faults)
        ends.end_line(tokens)
    mapped = map_tags(tokens, faults)
    if mapped is not tokens or not any(tag for _, tag in tokens):
        mapped = mark_full_stops(mapped, ends.breaks)
    return ends.document(mapped, metadata or {}, faults)


def segment(text: str) -> list[str]:
    """jieba's own words, whatever the lexicon: stored models were trained on them."""
    import rjieba

    converted = simplified(text)
    # Guessing at unknown words (the HMM) glues a sensory word to its neighbour: 很甜, 又酸.
    words = rjieba.cut(converted if len(converted) == len(text) else text, False)
    return [text[start:end] for start, end in pairwise([0, *accumulate(map(len, words))])]


def _parse_tagged(block: Block) -> Document:
    return read_lines(block.lines(), parse_tokens)


def _parse_segmented(block: Block) -> Document:
    return read_lines(block.lines(), lambda line, _: [(word, None) for word in line.split()])


def _parse_prose(block: Block) -> Prose:
    return Prose(list(block.lines()))


def _is_chinese(head: str) -> bool:
    return 4 * han_characters(head) > len("".join(head.split()))


def _is_segmented(head: str) -> bool:
    """Prose too has spaces: for commas in chat and lyrics, or after every character."""
    if not _is_chinese(head) or 4 * len(_WORD_GAP.findall(head)) < han_characters(head):
        return False
    if is_letter_spaced(head):
        return False
    pieces = head.split()
    phrases = sum(bool(_PHRASE.search(_WORDS_LIKE_PHRASES.sub("", piece))) for piece in pieces)
    return phrases <= max(len(_LONE_MARK.findall(head)), len(pieces) / 20)


TAGGED = Reader("tagged", looks_tagged, split_unmarked, _parse_tagged)
SEGMENTED = Reader("segmented", _is_segmented, split_unmarked, _parse_segmented, tagged=False)
PROSE = Reader("prose", _is_chinese, split_unmarked, _parse_prose, tagged=False)
