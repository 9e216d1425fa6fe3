"""One occurrence of a word, and the hashes that identify it wherever the file has been."""

import hashlib
from dataclasses import dataclass, field
from typing import Protocol

from .descriptions import Description
from .documents import Token
from .scheme import Modality

HELD_OUT_SHARE = 0.1

UseKey = tuple[str, int, int]
"""A sentence's hash, and a span in it."""


class Marked(Protocol):
    """A sentence with one word marked."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(slots=True)
class Occurrence:
    id: str
    text: str
    start: int
    end: int
    word: str
    """The lexicon's headword; the text may hold a variant spelling."""
    original: Modality
    source: str = ""
    tokens: tuple[Token, ...] = ()
    pos: str | None = None
    before: str = ""
    after: str = ""
    document: str | None = None
    position: int | None = None
    """Offset in the document's characters, white space not counted."""
    metadata: dict[str, str] = field(default_factory=dict)
    corpus: str = ""
    correction: Description | None = None
    """What a person says that it describes."""
    language: str = "zh"
    """Its code."""

    @property
    def left(self) -> str:
        return self.text[: self.start]

    @property
    def spelling(self) -> str:
        return self.text[self.start : self.end]

    @property
    def right(self) -> str:
        return self.text[self.end :]

    @property
    def marked(self) -> str:
        return mark(self.text, self.start, self.end)

    @property
    def held_out(self) -> bool:
        """Whether its sentence is among those that no pre-annotator may ever train on."""
        return int(text_hash(self.text), 16) < HELD_OUT_SHARE * 16**16


def mark(text: str, start: int, end: int) -> str:
    return f"{text[:start]}【{text[start:end]}】{text[end:]}"


def characters(text: str) -> str:
    """The text without white space, in which tokenisers and file formats differ."""
    return "".join(text.split())


def text_hash(text: str) -> str:
    """Stored ids and the held-out set depend on this: it can never change."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def use_key(use: Marked) -> UseKey:
    """What imported suggestions are stored under."""
    return text_hash(use.text), use.start, use.end


def occurrence_id(document_hash: str, position: int, length: int) -> str:
    return f"{document_hash}-{position}-{position + length}"


def use_id(use: Marked) -> str:
    """The same for one sentence and span, however it is spaced.

    It is also the id of an occurrence that came without a document: its sentence stands for one.
    """
    return occurrence_id(*_without_spaces(use))


def use_number(use: Marked) -> int:
    """`use_id` as the number that the database knows a use by."""
    return number_of(*_without_spaces(use))


def number_of(sentence_hash: str, position: int, length: int) -> int:
    """All three leave out white space. Votes are stored under this: it can never change."""
    return int(sentence_hash, 16) >> 4 ^ position << 24 ^ position + length


def _without_spaces(use: Marked) -> tuple[str, int, int]:
    before, word = use.text[: use.start], use.text[use.start : use.end]
    return text_hash(characters(use.text)), len(characters(before)), len(characters(word))
