"""One word at one place, and the hashes that identify it wherever the file has been."""

import hashlib
from dataclasses import dataclass, field
from typing import Protocol

from .descriptions import Description
from .documents import Token
from .scheme import Modality

HELD_OUT_SHARE = 0.1


class Marked(Protocol):
    """A sentence with one word marked."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


@dataclass(frozen=True, slots=True)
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


def occurrence_id(document_hash: str, position: int, length: int) -> str:
    return f"{document_hash}-{position}-{position + length}"


def lone_occurrence_id(text: str, start: int, end: int) -> str:
    """The id of an occurrence that came without a document: its sentence stands for one."""
    position, length = len(characters(text[:start])), len(characters(text[start:end]))
    return occurrence_id(text_hash(characters(text)), position, length)
