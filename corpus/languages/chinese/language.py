"""Mandarin as a `Language`."""

from collections.abc import Callable, Sequence

from ...descriptions import Description
from ...documents import Spellings, Token
from ...pos import PosFilter
from ..interface import Language
from .describing import describe
from .scripts import han_characters, is_simplified, plain, simplified
from .segmenter import segment, segmenter_for
from .spellings import InBothScripts


class Chinese(Language):
    spaced = False
    pos_filter = PosFilter()

    @property
    def written_name(self) -> str:
        return "Chinese"

    def amount(self, text: str) -> int:
        return han_characters(text)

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

    def describe(
        self, text: str, start: int, end: int, tokens: Sequence[Token] = ()
    ) -> Description:
        return describe(text, start, end, tokens)
