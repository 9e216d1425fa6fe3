"""Telling Chinese that was decoded wrongly."""

from functools import cache

from .scripts import han_characters, plain


def is_garbled(text: str) -> bool:
    """The wrong encoding, or a PDF's broken font, gives characters that hardly anyone uses."""
    return rare_characters(text) > max(4, 0.25 * sum(map(_is_character, text)))


def rare_characters(text: str) -> int:
    return sum(map(_is_rare, filter(_is_character, plain(text))))


@cache
def _is_character(character: str) -> bool:
    """Chinese, user-defined or undecodable."""
    return (
        bool(han_characters(character))
        or "\ue000" <= character <= "\uf8ff"
        or character == "\ufffd"
    )


@cache
def _is_rare(character: str) -> bool:
    """Neither in GB 2312 nor in Big5's first level."""
    is_usual_in_big5 = b"\xa4\x40" <= character.encode("cp950", "ignore") <= b"\xc6\x7e"
    return not is_usual_in_big5 and not character.encode("gb2312", "ignore")
