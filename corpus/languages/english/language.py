"""English as a `Language`."""

import re
from collections.abc import Sequence

from ..spaced.language import Spaced
from .tagging import positive_degree, tags_of

_CONTRACTED = re.compile("(.+?)(n['’]t|['’](?:s|d|m|ll|re|ve))", re.I)


class English(Spaced):
    libraries = (*Spaced.libraries, "HanTa")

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
