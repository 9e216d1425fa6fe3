"""Cutting a sentence into words, marks and the spaces between them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from .dictionary import folded, is_known, lemma_of

# Thai, Lao, Tibetan, Burmese, Khmer, Japanese and Chinese.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u2e80-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
LETTER = rf"[^\W\d_{UNSPACED}]"

_UNSPACED_RUN = re.compile(f"[{UNSPACED}]+")
_DASH = re.compile("--+")
_BETWEEN = re.compile(r"\s+|(\S)\1*")
_HYPHEN = re.compile("([-‐‑])")
# A capital after one of these may open a quotation.
_OPENERS = frozenset(":!?…¿¡«»‹›“”„‘\"'—–(")
_ELIDED = re.compile("(.+?['’])(.+)")


class _AsTokenised(dict[int, str]):
    """What simplemma is shown for each character. It would cut a word at the vowel signs of some
    scripts, and take the _ and * of emphasis for letters."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        is_within = unicodedata.category(character)[0] == "M" or character == "\xad"
        self[code] = "a" if is_within else character
        return self[code]


_AS_TOKENISED = _AsTokenised(str.maketrans(dict.fromkeys("_*", " ") | dict.fromkeys("‐‑", "-")))


def is_unspaced(text: str) -> bool:
    """Whether most of it is in a script without spaces. A quoted word or two do not make it so."""
    if text.isascii() or not (runs := _UNSPACED_RUN.findall(text)):
        return False
    return sum(map(len, runs)) > len(text.split())


def pieces_of(text: str) -> Iterator[str]:
    """They spell the text. A compound or a contraction is still one piece."""
    from simplemma import simple_tokenizer

    shown = _DASH.sub(lambda dash: " " * len(dash[0]), text.translate(_AS_TOKENISED))
    end = 0
    for piece in simple_tokenizer(shown):
        start = shown.index(piece, end)
        yield from _between(text[end:start])
        yield text[start : (end := start + len(piece))]
    yield from _between(text[end:])


@lru_cache(maxsize=1024)
def _between(text: str) -> tuple[str, ...]:
    return tuple(found[0] for found in _BETWEEN.finditer(text))


def inside_a_sentence(words: Iterable[str]) -> Iterator[bool]:
    """For each word, whether a capital there would mark a name."""
    is_first = True
    for word in words:
        yield not is_first
        is_first = word[0] in _OPENERS or word == "--" or (is_first and not word[0].isalpha())


def without_hyphens(word: str) -> str:
    return _HYPHEN.sub("", word)


def parts_of_compound(word: str, code: str) -> list[str]:
    """ice-cold has two words, but sweet-heart is one, and so is sweet-ness at a line's end."""
    if not _HYPHEN.search(word) or is_known(folded(without_hyphens(word)), code):
        return [word]
    return list(filter(None, _HYPHEN.split(word)))


def parts_of_elision(word: str, code: str) -> list[str]:
    """dell'amaro has two words, but in other languages an apostrophe is a letter."""
    parts = _ELIDED.fullmatch(word)
    if parts and lemma_of(folded(word), code) == lemma_of(folded(parts[2]), code):
        return list(parts.groups())
    return [word]
