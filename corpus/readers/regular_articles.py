"""Searching an article of `word(POS)` clauses as text, where none of its tokens is unusual.

Deleting the tags leaves the text, and one pattern finds the lexicon's words, so no token is ever
built. It gives what `Document` gives for the same clauses, in about half the time.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, compress, repeat
from operator import itemgetter
from types import MappingProxyType

from ..documents import Hit, Spellings, Token
from ..languages.chinese.sentences import (
    LONG_SENTENCE,
    SPEAKER_CHANGE,
    TRAILERS,
    is_final,
    is_final_alone,
)
from ..packed_tokens import pack
from .tagged_words import parse_tokens

_GAP = "\u3000"
# A wide character is not ASCII, white space, a radical or kana. `_MIXED` also lets a word hold
# ASCII, apart from brackets, quotation marks, backslashes and spaces.
_WIDE = (
    "\u30fb-\U0010ffff\u3001-\u3040\xa1-\u167f\u1681-\u1fff\u2010-\u2027\u2030-\u205e\u2061-\u2e7f"
)
_ALL_WIDE, _MIXED = (
    re.compile(rf"(?: [{letters}]{{1,99}}+\([A-Za-z0-9_]{{1,99}}+\)\n?+)++")
    for letters in (_WIDE, _WIDE + "!#-'*-Z^-~")
)
_TAG = re.compile(rb"\(\w+\) ?")
_FEATURES = re.compile(r"\)(?:\[\+[a-z0-9]{1,9}\]){1,9}")
_TRAILING = re.compile(rf"\n((?: [{re.escape(''.join(sorted(TRAILERS)))}]\(\w+\)\n?)+)")
_TOKEN = re.compile(r" ([^(]+)\((\w+)\)")
_ASCII = bytes(range(0x20, 0x80))
# Packed tokens have a dot for each character: in UTF-8, change its first byte and drop the rest.
_FIRST_BYTES_TO_DOTS = bytes(range(0xC0)).ljust(0x100, b".")
_LATER_BYTES = bytes(range(0x80, 0xC0))


def _without_ascii(tagged: bytes) -> str:
    """Several times faster than `_without_tags`, and the same where no word holds ASCII."""
    return tagged.translate(None, _ASCII).decode()


def _without_tags(tagged: bytes) -> str:
    return _TAG.sub(b"", tagged).replace(b" ", b"").decode()


class RegularArticle:
    left_out: Mapping[str, int] = MappingProxyType({})
    foreign: frozenset[int] = frozenset()

    def __init__(self, text: str, metadata: dict[str, str], bare: Callable[[bytes], str]) -> None:
        """Each line of `text` is a sentence, with a space before each token."""
        self._text, self._bare = text, bare
        self._starts = [0, *accumulate([len(line) + 1 for line in text.split("\n")])]
        encoded = text.encode()
        self._encoded = encoded.split(b"\n")
        self.sentences = bare(encoded).split("\n")
        self.size = encoded.count(b" ")
        self.metadata = metadata
        self.faults: Counter[str] = Counter()
        self.after_gaps: Container[int] = ()

    def longer_than(self, tokens: int) -> str | None:
        # The shortest token, " a(A)", has five bytes.
        if max(map(len, self._encoded)) <= 5 * tokens:
            return None
        too_long = (line.count(b" ") > tokens for line in self._encoded)
        return next(compress(self.sentences, too_long), None)

    def find(self, spellings: Spellings) -> Iterator[Hit]:
        text, starts = self._text, self._starts
        for token in _candidates(spellings).finditer(text):
            word, tag = token.groups()
            if word in spellings.headwords:
                number = bisect_right(starts, token.start()) - 1
                sentence = self.sentences[number]
                if (start := sentence.find(word)) != sentence.rfind(word):
                    start = len(self._bare(text[starts[number] : token.start()].encode()))
                yield number, start, word, tag, None, word

    def tokens_of(self, sentence: int) -> Sequence[Token]:
        return _TOKEN.findall(self._encoded[sentence].decode())

    def packed_tokens(self, sentence: int) -> bytes:
        text = self.sentences[sentence]
        packed = self._encoded[sentence][1:].translate(_FIRST_BYTES_TO_DOTS, _LATER_BYTES + b"()")
        # An ASCII character has not become a dot.
        if packed.count(b".") != len(text):
            return pack(self.tokens_of(sentence), text).encode()
        return packed


def regular_article(clauses: list[str], metadata: dict[str, str]) -> RegularArticle | None:
    """None where the clauses need the general parser."""
    text = "".join(clauses)
    if not clauses or "\n" in text or SPEAKER_CHANGE in text:
        return None
    last_pieces = map(itemgetter(2), map(str.rpartition, clauses, repeat(_GAP)))
    ends = list(map(_clause_end, last_pieces))
    for index in [n for n, end in enumerate(ends) if end is None] if None in ends else ():
        tokens = parse_tokens(_GAP.join(clauses[max(index - 1, 0) : index + 1]), Counter())
        if all(is_final_alone(token) is None for token in tokens):
            return None
        ends[index] = "\n " if is_final(tokens, 0, len(tokens)) else " "
    parts = [" "] * (2 * len(clauses) + 1)
    parts[1::2], parts[2::2] = clauses, ends  # type: ignore[assignment]
    text = "".join(parts[:-1]).replace(_GAP, " ")
    if "[" in text:
        text = _FEATURES.sub(")", text)
    text = _TRAILING.sub(_before_the_end, text).removesuffix("\n")
    all_wide = _ALL_WIDE.fullmatch(text)
    if not all_wide and not _MIXED.fullmatch(text):
        return None
    document = RegularArticle(text, metadata, _without_ascii if all_wide else _without_tags)
    return None if document.longer_than(LONG_SENTENCE) else document


@lru_cache(maxsize=10_000)
def _clause_end(last_piece: str) -> str | None:
    """What to put after a clause with this last token; None if the tokens before it decide."""
    tokens = parse_tokens(last_piece, Counter())
    final = is_final_alone(tokens[-1]) if tokens else False
    return None if final is None else "\n " if final else " "


def _before_the_end(trailers: re.Match[str]) -> str:
    return trailers[1].replace("\n", "") + "\n"


@lru_cache(maxsize=4)
def _candidates(spellings: Spellings) -> re.Pattern[str]:
    return re.compile(rf" ({spellings.pattern})\((\w+)")
