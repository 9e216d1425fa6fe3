"""What the program needs to know of a language."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from ..descriptions import Description
from ..documents import Document, GivenWords, Prose, Spellings, Token
from ..pos import PosFilter
from .naming import code_page_of


@dataclass(frozen=True)
class Language(ABC):
    """A sentence's tokens spell its text, so a space between two words is a token too."""

    code: str
    name: str
    spaced: ClassVar[bool]
    """Whether it is written with spaces between words."""
    pos_filter: ClassVar[PosFilter]
    """The parts of speech that may be an occurrence, unless the user says otherwise."""
    full_stops: ClassVar[str]
    """The marks that usually end a sentence."""

    @property
    def written_name(self) -> str:
        """What its texts are said to be in."""
        return self.name

    @property
    def how_to_begin(self) -> str:
        return (
            f"Give {self.name} a project of its own: `synesth-corpus init --language {self.code} "
            f"--project study-{self.code}`."
        )

    @property
    def space(self) -> str:
        """What stands between two words, or two sentences."""
        return " " * self.spaced

    @property
    def code_page(self) -> str:
        """What Windows means by a byte above 127 in a text that is not Chinese."""
        return code_page_of(self.code)

    @property
    @abstractmethod
    def segmenter(self) -> str:
        """The libraries that cut its prose into words, with their versions."""

    @abstractmethod
    def holds(self, text: str) -> bool:
        """Whether any of the text is in its kind of writing."""

    @abstractmethod
    def amount(self, text: str) -> int:
        """How much of its writing the text holds: Chinese characters, or else words."""

    @abstractmethod
    def rare_characters(self, text: str) -> int:
        """How many look like what a wrong encoding gives."""

    @abstractmethod
    def is_garbled(self, text: str) -> bool: ...

    @abstractmethod
    def comparable(self, text: str) -> str:
        """The same in either script, or in any letter case. Stored text is never rewritten so."""

    @abstractmethod
    def in_one_spelling(self, words: Sequence[str]) -> list[str]:
        """So that a word which is written in two ways counts as one."""

    @abstractmethod
    def spellings(self, listed: dict[str, str]) -> Spellings:
        """What finds a lexicon's words in a text, given the headword of each listed spelling."""

    def is_form_of(self, word: str, written: str, tag: str | None = None) -> bool:
        """Whether what is written is this word, in any letter case or inflected form."""
        return word == written

    @abstractmethod
    def tokens(self, text: str) -> list[Token]:
        """A paragraph's tokens, whatever the lexicon."""

    @abstractmethod
    def tagger(self, spellings: Spellings) -> Callable[[str], list[Token]]:
        """What cuts a paragraph into tokens and tags them, as `extract` does."""

    @abstractmethod
    def sentence_ends(self, tokens: list[Token]) -> list[int]:
        """For each sentence of a paragraph, the index after its last token."""

    @abstractmethod
    def read_prose(self, prose: Prose, spellings: Spellings) -> Document: ...

    @abstractmethod
    def read_words(self, given: GivenWords) -> Document:
        """With its tags mapped to those that the POS filter knows."""

    @abstractmethod
    def set_aside_foreign(self, document: Document) -> Document:
        """Sentences in another language are neither searched nor counted."""

    @abstractmethod
    def describe(
        self, text: str, start: int, end: int, tokens: Sequence[Token] = ()
    ) -> Description:
        """What the word at this span describes, and in which construction."""
