"""English as a `Language`."""

import re
from collections.abc import Sequence

from ...descriptions import Description
from ...documents import Spellings, Token
from ..spaced.language import Spaced
from ..spaced.spellings import Inflected
from ..spaced.tag_sets import UNIVERSAL
from .describing import describe
from .tagging import positive_degree, tags_of

_CONTRACTED = re.compile("(.+?)(n['’]t|['’](?:s|d|m|ll|re|ve))", re.I)


class English(Spaced):
    libraries = (*Spaced.libraries, "HanTa")

    def spellings(self, listed: dict[str, str]) -> Spellings:
        return Inflected(listed, self.lemma)

    def describe(
        self, text: str, start: int, end: int, tokens: Sequence[Token] = ()
    ) -> Description:
        """A sentence that came without universal tags is tagged here."""
        tags = {tag for _, tag in tokens if tag}
        return describe(start, end, tokens if tags and tags <= UNIVERSAL else self.tokens(text))

    def lemma(self, form: str, tag: str | None = None) -> str:
        """As adjectives, longing and lighted are words of their own."""
        if tag in ("ADJ", "ADV"):
            return positive_degree(form)
        lemma = super().lemma(form)
        return positive_degree(form) if tag is None and lemma == form else lemma

    def parts(self, word: str) -> list[str]:
        return list(parts.groups()) if (parts := _CONTRACTED.fullmatch(word)) else [word]

    def tags(self, words: Sequence[str]) -> list[str | None]:
        return tags_of(words)
