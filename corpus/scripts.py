"""Traditional and Simplified characters: only for comparing, never for rewriting stored text."""

from collections.abc import Callable
from functools import cache


@cache
def _converter(direction: str) -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC(direction).convert
    return convert


def simplified(text: str) -> str:
    return _converter("t2s")(text)


def traditional(text: str) -> str:
    return _converter("s2tw")(text)


def is_traditional(text: str) -> bool:
    """Text in characters that the scripts share is neither Traditional nor Simplified."""
    return len(text.encode("cp950", "ignore")) > len(text.encode("gb2312", "ignore"))


def is_simplified(text: str) -> bool:
    """Whether more of its characters belong to the Simplified national set than to Big5."""
    return len(text.encode("gb2312", "ignore")) > len(text.encode("cp950", "ignore"))
