"""A sentence's tokens as they are stored, without the words, which its text already holds.

Each token is a dot for each character, and then its tag: 很(Dfa) 冰冷(VH) is `.Dfa ..VH`. What
cannot be written so is JSON. Databases and backups depend on this: it can never change.
"""

import json
from collections.abc import Sequence
from functools import lru_cache

_Token = tuple[str, str | None]


def pack(tokens: Sequence[_Token], text: str) -> str:
    pieces = [_piece(len(word), tag) for word, tag in tokens]
    if tokens and (not all(pieces) or "".join([word for word, _ in tokens]) != text):
        return json.dumps(tokens, ensure_ascii=False)
    return " ".join(pieces)


def unpack(packed: str, text: str) -> tuple[_Token, ...]:
    if not packed.startswith("."):
        return tuple(map(tuple, json.loads(packed))) if packed else ()
    end = 0
    return tuple(
        [_token(text[end : (end := end + n)], tag) for n, tag in map(_parts, packed.split(" "))]
    )


@lru_cache(maxsize=1 << 16)
def _token(word: str, tag: str | None) -> _Token:
    """One object for all copies of a token, which would otherwise be most of a record's memory."""
    return word, tag


@lru_cache(maxsize=4096)
def _piece(length: int, tag: str | None) -> str:
    """Empty for a token that would not be read back as it is."""
    plain = tag is None or (tag.isprintable() and " " not in tag and tag[:1] not in ".")
    return "." * length + (tag or "") if length and plain else ""


@lru_cache(maxsize=4096)
def _parts(piece: str) -> tuple[int, str | None]:
    tag = piece.lstrip(".")
    return len(piece) - len(tag), tag or None
