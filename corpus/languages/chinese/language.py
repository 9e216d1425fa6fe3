"""Mandarin as a `Language`."""

from collections.abc import Callable, Sequence

from ...descriptions import Description
from ...documents import Document, GivenWords, Prose, Spellings, Token
from ...pos import PosFilter
from ..interface import Language
from .describing import describe
from .foreign import set_aside_foreign
from .garbling import is_garbled, rare_characters
from .prose import read_prose
from .scripts import han_characters, has_han, is_simplified, plain, simplified
from .segmenter import segment, segmenter_for, segmenter_version
from .sentences import marked_clause_ends, read_words, sentence_ends
from .spellings import InBothScripts


class Chinese(Language):
    spaced = False
    pos_filter = PosFilter()
    full_stops = "。？！"

    @property
    def written_name(self) -> str:
        return "Chinese"

    @property
    def segmenter(self) -> str:
        return segmenter_version()

    def holds(self, text: str) -> bool:
        return has_han(text)

    def amount(self, text: str) -> int:
        return han_characters(text)

    def rare_characters(self, text: str) -> int:
        return rare_characters(text)

    def is_garbled(self, text: str) -> bool:
        return is_garbled(text)

    def comparable(self, text: str) -> str:
        return simplified(plain(text))

    def in_one_spelling(self, words: Sequence[str]) -> list[str]:
        """With 声音 as 聲音 where both occur."""
        distinct = sorted(set(words))
        traditional = {simplified(word): word for word in distinct if not is_simplified(word)}
        spelled = {word: traditional.get(word, word) for word in distinct if is_simplified(word)}
        return [spelled.get(word, word) for word in words]

    def spellings(self, listed: dict[str, str]) -> Spellings:
        return InBothScripts(listed)

    def tokens(self, text: str) -> list[Token]:
        return [(word, None) for word in segment(text)]

    def tagger(self, spellings: Spellings) -> Callable[[str], list[Token]]:
        return segmenter_for(spellings).tag

    def sentence_ends(self, tokens: list[Token]) -> list[int]:
        return sentence_ends(tokens, marked_clause_ends(tokens))

    def read_prose(self, prose: Prose, spellings: Spellings) -> Document:
        return read_prose(prose, spellings)

    def read_words(self, given: GivenWords) -> Document:
        return read_words(given)

    def set_aside_foreign(self, document: Document) -> Document:
        return set_aside_foreign(document)

    def describe(
        self, text: str, start: int, end: int, tokens: Sequence[Token] = ()
    ) -> Description:
        return describe(text, start, end, tokens)
