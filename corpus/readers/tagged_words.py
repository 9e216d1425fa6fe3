"""The `word(POS)` notation that the Balanced Corpus and the CKIP taggers share."""

import re
from collections import Counter
from itertools import accumulate, chain

from ..documents import Token
from ..languages.chinese.scripts import han_characters

NO_TAG = "no tag (kept)"
NO_WORD = "no word (skipped)"

# A word may hold parentheses, so the tag is what follows the last opening one.
_TAGGED = re.compile(r"(.*)\(([^()\[]*)(?:\[[^()]*)?\)(?:\[[^\]]*\]?)*+", re.DOTALL)
# A space between Latin words (New York) is part of the token.
_PIECE = re.compile(r"(?:\S|(?<=[A-Za-z0-9.,'&-]) (?=[A-Za-z0-9&]))++")
# Where ideographic spaces separate the tokens, any word may hold an ASCII one.
_WIDE_PIECE = re.compile(r"(?:\S|(?<![\s)\]]) (?=[^\s(]))++")
_JOINED_TAG = re.compile(r"\([A-Za-z]\w*+\)(?:\[\+\w++\])*+(?=[^ \t\n\u3000\[(]|\(\()", re.A)
_MAX_PIECE = 1000
_MAX_CACHED = 200_000


def _parse(piece: str) -> Token:
    match = _TAGGED.fullmatch(piece) if len(piece) <= _MAX_PIECE else None
    if match is None:
        return piece, None
    word, tag = match.groups()
    return (" " if not word and tag.upper() == "WHITESPACE" else word), tag or None


class _WellFormed(dict[str, Token | None]):
    """Parsed pieces, None for a malformed one. Text repeats itself, so few need parsing."""

    def __missing__(self, piece: str) -> Token | None:
        if len(self) >= _MAX_CACHED:
            self.clear()
        token = _parse(piece)
        self[piece] = result = token if all(token) else None
        return result


_well_formed = _WellFormed().__getitem__


def parse_tokens(text: str, faults: Counter[str]) -> list[Token]:
    """The tokens of a clause or line. A malformed one is counted, and costs only itself."""
    quick = list(map(_well_formed, text.split()))
    if all(quick):
        return quick  # type: ignore[return-value]
    tokens = []
    pieces = (_WIDE_PIECE if "\u3000" in text.strip() else _PIECE).findall(text)
    for word, tag in map(_parse, pieces):
        if not word or not tag:
            faults[NO_TAG if word else NO_WORD] += 1
        if word:
            tokens.append((word, tag))
    return tokens


def parse_clauses(clauses: list[str], faults: Counter[str]) -> tuple[list[Token], list[int]]:
    """The tokens of many clauses, and where each clause ends."""
    parsed = [parse_tokens(clause, faults) for clause in clauses]
    return list(chain.from_iterable(parsed)), list(accumulate(map(len, parsed)))


def spaced(line: str) -> str:
    """Some tools put no space after a tag: 很(Dfa)甜(VH)."""
    return _JOINED_TAG.sub(r"\g<0> ", line)


def looks_tagged(text: str) -> bool:
    pieces = spaced(text).split()[:500]
    tagged = sum(bool(re.search(r"\([A-Za-z][\w@]*\)(\[.*)?$", p[-60:], re.A)) for p in pieces)
    return mostly_tagged(pieces, tagged)


def mostly_tagged(pieces: list[str], tagged: int) -> bool:
    """Prose too has what looks like a tag, as in 處理器(CPU), but not after every word."""
    return 2 * tagged > len(pieces) and 3 * tagged >= han_characters("".join(pieces)) > 0
