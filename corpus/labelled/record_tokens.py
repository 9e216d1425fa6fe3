"""The tokens that a record gives for its sentence."""

import re
from typing import Any

from ...files.errors import SynesthError
from ..documents import Token
from ..languages import Language
from ..pos import simplify

_SPACE = re.compile(r"\s+")


def checked_tokens(given: list[Any], text: str, language: Language) -> tuple[Token, ...]:
    tokens: list[Token] = []
    for token in given:
        match token:
            case [str(word), str() | None as pos]:
                tokens.append((word, pos))
            case _:
                raise SynesthError(f'the token {token!r} must be a pair, like ["她", "Nh"].')
    if language.spaced:
        tokens = _with_spaces(tokens, text)
    if tokens and "".join(word for word, _ in tokens) != text:
        raise SynesthError("the tokens do not spell the text. Correct them, or leave them out.")
    return tuple(tokens)


def _with_spaces(tokens: list[Token], text: str) -> list[Token]:
    """Other programs list only the words."""
    spaced: list[Token] = []
    end = 0
    for word, pos in tokens:
        if word.strip() and (space := _SPACE.match(text, end)):
            spaced.append((space[0], None))
            end = space.end()
        spaced.append((word, pos))
        end += len(word)
    return spaced + [(text[end:], None)] * (bool(spaced) and text[end:].isspace())


def pos_at(tokens: tuple[Token, ...], start: int) -> str | None:
    for word, pos in tokens:
        start -= len(word)
        if start < 0:
            return simplify(pos)
    return None
