"""Formats with one paragraph or sentence a line: tagger output, segmented text and prose."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise

from ..documents import Document, Token
from ..scripts import simplified
from .base import Block, Reader, split_unmarked
from .sentences import marked_clause_ends, sentence_ends
from .tagged_words import looks_tagged, parse_tokens

_HAN = re.compile("[\u3400-\u9fff\U00020000-\U0003ffff]+")
_WORD_GAP = re.compile(r"(?<=[\u3400-\u9fff])[^\S\n]+(?=[^\s!-~])")
_CLAUSE_MARKS = ("，", "、", "；", "：", ",")
_DEGREE_ADVERBS = "很太最更真好越稍略極极較较頗颇"
_TRUE_WORDS = ("太平", "太和", "太白", "太素", "極光", "极光", "稍微", "略微")


def _read_lines(block: Block, tokenise: Callable[[str, Counter[str]], list[Token]]) -> Document:
    tokens: list[Token] = []
    clause_ends: list[int] = []
    breaks = set()
    faults: Counter[str] = Counter()
    for _, line in block.lines():
        start = len(tokens)
        tokens += tokenise(line, faults)
        clause_ends += marked_clause_ends(tokens, start)
        # A line ends its sentence, unless it ends as a clause does: some taggers give one a line.
        if tokens and tokens[-1][0] not in _CLAUSE_MARKS:
            breaks.add(len(tokens))
    return Document(tokens, sentence_ends(tokens, clause_ends, breaks), faults=faults)


def segment(text: str) -> list[str]:
    """Cut prose into words with jieba-rs, whose dictionary is Simplified. The text is unchanged."""
    import rjieba

    converted = simplified(text)
    # Guessing at unknown words (the HMM) glues a sensory word to its neighbour: 很甜, 又酸.
    words = rjieba.cut(converted if len(converted) == len(text) else text, False)
    return [text[start:end] for start, end in pairwise([0, *accumulate(map(len, words))])]


@cache
def _phrases() -> dict[str, tuple[str, str]]:
    """Phrases that jieba's dictionary may hold as words, hiding a sensory word: 很甜, 冷冷的."""
    from ..lexicon import default_lexicon

    words = default_lexicon().simplified_forms
    pairs = [(degree, word) for degree in _DEGREE_ADVERBS for word in words]
    pairs += [(word, particle) for particle in "的得" for word in words]
    return {a + b: (a, b) for a, b in pairs if a + b not in words and a + b not in _TRUE_WORDS}


def _prose_tokens(line: str, _faults: Counter[str]) -> list[Token]:
    phrases = _phrases()
    return [(part, None) for word in segment(line.strip()) for part in phrases.get(word, (word,))]


def _parse_tagged(block: Block) -> Document:
    return _read_lines(block, parse_tokens)


def _parse_segmented(block: Block) -> Document:
    return _read_lines(block, lambda line, _: [(word, None) for word in line.split()])


def _parse_prose(block: Block) -> Document:
    return _read_lines(block, _prose_tokens)


def _han_characters(text: str) -> int:
    return sum(map(len, _HAN.findall(text)))


def _is_chinese(head: str) -> bool:
    return 4 * _han_characters(head) > len("".join(head.split()))


def _is_segmented(head: str) -> bool:
    return _is_chinese(head) and 4 * len(_WORD_GAP.findall(head)) >= _han_characters(head)


TAGGED = Reader("tagged", looks_tagged, split_unmarked, _parse_tagged)
SEGMENTED = Reader("segmented", _is_segmented, split_unmarked, _parse_segmented, tagged=False)
PROSE = Reader("prose", _is_chinese, split_unmarked, _parse_prose, tagged=False)
