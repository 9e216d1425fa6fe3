"""A language written with spaces, for which the program has no code of its own."""

import re
from collections.abc import Callable, Container, Sequence
from functools import lru_cache, partial

from ...descriptions import Description
from ...documents import Spellings, Token
from ...pos import EXCLUDED, PosFilter
from ..interface import Language
from .dictionary import folded, lemma_of
from .spellings import Inflected
from .words import LETTER, UNSPACED, parts_of_compound, parts_of_elision, pieces_of

# Not an address, a code or a word with its tag.
_WORD = re.compile(rf"(?<!\S)[\W_]*+{LETTER}[^\s\d/\\@_=<>|(.:#{UNSPACED}]*+[^\s\w]*+_?(?!\S)")
# A capital after one of these may open a quotation.
_OPENERS = frozenset(":.!?…¿¡«»‹›“”„‘\"'—–(")


class Spaced(Language):
    spaced = True
    # The published lexicons list adjectives. As nouns and verbs, light and clear are other words.
    pos_filter = PosFilter(EXCLUDED | {"NOUN", "VERB"})

    def amount(self, text: str) -> int:
        return len(_WORD.findall(text))

    def comparable(self, text: str) -> str:
        return folded(text)

    def in_one_spelling(self, words: Sequence[str]) -> list[str]:
        first = {folded(word): word for word in sorted(set(words))}
        return [first[folded(word)] for word in words]

    def spellings(self, listed: dict[str, str]) -> Spellings:
        return Inflected(listed, self.lemma)

    def tokens(self, text: str) -> list[Token]:
        return self._tagged(text, ())

    def tagger(self, spellings: Spellings) -> Callable[[str], list[Token]]:
        return partial(self._tagged, listed=spellings.headwords)

    def describe(
        self, text: str, start: int, end: int, tokens: Sequence[Token] = ()
    ) -> Description:
        return Description()

    def lemma(self, form: str, tag: str | None = None) -> str:
        return lemma_of(form, self.code)

    def parts(self, word: str) -> list[str]:
        """The words in a contraction."""
        return parts_of_elision(word, self.code)

    def tags(self, words: Sequence[str]) -> list[str | None]:
        """With no tagger, only a name can be told: by its capital inside a sentence."""
        tags: list[str | None] = []
        is_first = True
        for word in words:
            tags.append("PROPN" if word.istitle() and not is_first else None)
            is_first = word[0] in _OPENERS or (is_first and not word[0].isalnum())
        return tags

    def _words(self, text: str, listed: Container[str]) -> list[str]:
        words: list[str] = []
        for piece in pieces_of(text):
            is_whole = len(piece) == 1 or piece.isalpha() or folded(piece) in listed
            words += [piece] if is_whole else _parts(self, piece)
        return words

    def _tagged(self, text: str, listed: Container[str]) -> list[Token]:
        words = self._words(text, listed)
        tags = iter(self.tags([word for word in words if not word.isspace()]))
        return [(word, None if word.isspace() else next(tags)) for word in words]


@lru_cache(maxsize=2**14)
def _parts(language: Spaced, piece: str) -> list[str]:
    if not any(map(str.isalpha, piece)) or "://" in piece:
        return [piece]
    return [p for part in parts_of_compound(piece, language.code) for p in language.parts(part)]
