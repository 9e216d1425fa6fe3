"""Reading Chinese prose as tagged sentences."""

import re
from bisect import bisect_right
from itertools import accumulate, pairwise

from ...documents import Document, Line, Prose, Spellings, Token
from .scripts import is_letter_spaced
from .segmenter import Segmenter, segmenter_for
from .sentences import divide_running_text
from .wrapping import paragraphs

_SPACE_BY_WIDE = re.compile(r"\s+(?:(?=[^\s!-~])|(?<=[^\s!-~]\s))\s*")
_PAUSE = re.compile("[，、；：。？！．,;?!]")


def read_prose(prose: Prose, spellings: Spellings) -> Document:
    segmenter = segmenter_for(spellings)
    tokens: list[Token] = []
    paragraph_ends: list[int] = []
    cited: list[tuple[int, int]] = []
    for paragraph in _paragraphs(prose, spellings):
        texts = _joinable([text for _, text in paragraph])
        starts = list(accumulate((len("".join(text.split())) for text in texts), initial=0))
        position, previous = 0, None
        for token in (_given_words if prose.is_cut else _tokens)("".join(texts), segmenter):
            number = paragraph[bisect_right(starts, position) - 1][0]
            if number != previous:
                cited.append((len(tokens), previous := number))
            tokens.append(token)
            position += 0 if token[0].isspace() else len(token[0])
        paragraph_ends.append(len(tokens))
    tokens, ends = divide_running_text(tokens, paragraph_ends)
    return Document(tokens, ends, prose.metadata, lines=cited, left_out=prose.left_out)


def _paragraphs(prose: Prose, spellings: Spellings) -> list[list[Line]]:
    # The lines of one cell share a row's number, so they are numbered anew to judge wrapping.
    cited: dict[int, int] = {}
    filled, shown_at, previous = [], 0, None
    for number, text in prose.lines:
        shown_at += 0 if previous is None else max(number - previous - 1, 0)
        # No line runs on across two empty ones.
        shown_at += 0 if prose.may_be_wrapped else 2
        previous = number
        for part in text.rstrip("\r\n").replace("\r\n", "\n").replace("\r", "\n").split("\n"):
            cited[shown_at := shown_at + 1] = number
            if part.strip():
                filled.append((shown_at, part))
    groups = paragraphs(filled, spellings.headwords)
    return [[(cited[shown_at], text) for shown_at, text in group] for group in groups]


def _joinable(texts: list[str]) -> list[str]:
    """Without their margins, but for the space between two Latin words."""
    texts = [text.strip() for text in texts]
    for index, (above, below) in enumerate(pairwise(texts)):
        if (above[-1] + below[0]).isascii():
            texts[index] += " "
    return texts


def _given_words(text: str, segmenter: Segmenter) -> list[Token]:
    """A word gets the segmenter's tag if the segmenter finds the same word there."""
    words = text.split()
    found = segmenter.tag("".join(words))
    tags = {
        (end, word): tag
        for end, (word, tag) in zip(accumulate(len(w) for w, _ in found), found, strict=True)
    }
    return [
        (word, tags.get((end, word)))
        for end, word in zip(accumulate(map(len, words)), words, strict=True)
    ]


def _tokens(text: str, segmenter: Segmenter) -> list[Token]:
    spaces = len(text.split()) - 1
    if spaces and is_letter_spaced(text):
        return segmenter.tag(_SPACE_BY_WIDE.sub("", text))
    # Where there is little punctuation, spaces stand for it, and no word reaches across one.
    return segmenter.tag(text, across_spaces=0 < spaces <= 2 * len(_PAUSE.findall(text)))
