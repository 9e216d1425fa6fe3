"""Chinese with one paragraph or sentence a line: tagger output, and segmented text."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ..documents import Document, GivenWords, Line
from ..languages.chinese.scripts import HAN, han_characters, is_letter_spaced
from ..languages.chinese.sentences import read_words
from .base import Reader, split_unmarked
from .plain_text import take_lines
from .raw_text import Notation
from .tagged_words import looks_tagged, parse_tokens, spaced

_SLASH = re.compile(rf"[{HAN}] ?[/|] ?(?=[^\s!-~])")
_SPACE = re.compile(rf"(?<=[{HAN}])[^\S\n]+(?=[^\s!-~])")
_LONE_MARK = re.compile(r"(?<!\S)[，。、？！；：,.?!](?!\S)")
# No segmenter leaves these joined to a neighbour, but for a few words such as 目的.
_PHRASE = re.compile(rf"[很太超好我][{HAN}]|[{HAN}][的了嗎吗呢]|[{HAN}][，。？！]")
_WORDS_LIKE_PHRASES = re.compile(
    "我[們们國国]|太[太陽阳平空]|好[像多奇處处友]|超[過过級级市越]|[目真似別别有]的|[為为除罷罢]了"
)


def read_tagged(lines: Iterable[Line]) -> Document:
    faults: Counter[str] = Counter()
    tokens = [(n, parse_tokens(spaced(text), faults)) for n, text in lines]
    return read_words(GivenWords(tokens, {}, faults))


def read_segmented(lines: Iterable[Line], separator: str = " ") -> Document:
    words = ((number, line.replace(separator, " ").split()) for number, line in lines)
    return read_words(GivenWords([(n, [(word, None) for word in line]) for n, line in words]))


def read_slash_segmented(lines: Sequence[Line]) -> Document:
    return read_segmented(lines, max("/|", key="".join(line for _, line in lines).count))


def _is_divided(gap: re.Pattern[str], head: str) -> bool:
    return 3 * len(gap.findall(head)) >= han_characters(head) > 3


def _is_segmented(head: str) -> bool:
    """Prose too has spaces: for commas in chat and lyrics, or after every character."""
    if not _is_divided(_SPACE, head) or is_letter_spaced(head):
        return False
    pieces = head.split()
    phrases = sum(bool(_PHRASE.search(_WORDS_LIKE_PHRASES.sub("", piece))) for piece in pieces)
    return phrases <= max(len(_LONE_MARK.findall(head)), len(pieces) / 20)


def _reader(name: str, notation: Notation, recognises: Callable[[str], bool]) -> Reader:
    take_apart = partial(take_lines, notation)
    return Reader(name, split_unmarked, take_apart, recognises, tagged=notation is read_tagged)


TAGGED = _reader("tagged", read_tagged, looks_tagged)
SLASH_SEGMENTED = _reader("slash-segmented", read_slash_segmented, partial(_is_divided, _SLASH))
SEGMENTED = _reader("segmented", read_segmented, _is_segmented)
