"""Phrases inside which a word of the lexicon is not that word: the 紫 of the name 紫鵑."""

import re
from collections.abc import Mapping, Sequence

from .languages import CHINESE, Language
from .occurrences import characters


class Exclusions:
    def __init__(self, phrases: Mapping[str, Sequence[str]], language: Language = CHINESE) -> None:
        self._language = language
        self.phrases = {
            word: {self._comparable(phrase): phrase for phrase in its}
            for word, its in phrases.items()
        }

    def around(self, word: str, text: str, start: int, end: int) -> str | None:
        """The excluded phrase that covers this span, in any script or case, however it is spaced."""
        left, core, right = map(self._comparable, (text[:start], text[start:end], text[end:]))
        for form, phrase in self.phrases.get(word, {}).items():
            reach = len(form) - len(core)
            if reach > 0 and form in left[-reach:] + core + right[:reach]:
                return phrase
        return None

    def _comparable(self, text: str) -> str:
        if not self._language.spaced:
            return self._language.comparable(characters(text))
        # Whole words are compared, so that red tape does not cover a red taper.
        pieces = re.findall(r"\w+|[^\w\s-]", self._language.comparable(text))
        return "".join(f"<{piece}>" for piece in pieces)
