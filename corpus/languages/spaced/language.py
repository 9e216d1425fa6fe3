"""A language written with spaces, for which the program has no code of its own."""

import re
from collections.abc import Callable, Container, Sequence
from functools import cache, lru_cache, partial
from itertools import accumulate, pairwise
from typing import ClassVar

from ...descriptions import Description
from ...documents import Document, GivenWords, Prose, Spellings, Token
from ...pos import EXCLUDED, PosFilter
from ..interface import Language
from . import documents
from .analogy import Analogy
from .dictionary import folded, lemma_of
from .sentences import sentence_spans
from .spellings import Inflected
from .words import (
    LETTER,
    UNSPACED,
    inside_a_sentence,
    parts_of_compound,
    parts_of_elision,
    pieces_of,
)

# Not an address, a code or a word with its tag.
_WORD = re.compile(rf"(?<!\S)[\W_]*+{LETTER}[^\s\d/\\@_=<>|(.:#{UNSPACED}]*+[^\s\w]*+_?(?!\S)")
# UTF-8 that was read as Windows-1252, as in donâ€™t and cafÃ©.
_MISDECODED = re.compile("â€|Ã[\xa1-\xbf]|\ufffd")
_LETTER = re.compile(LETTER)


class Spaced(Language):
    spaced = True
    # The published lexicons list adjectives. As nouns and verbs, light and clear are other words.
    pos_filter = PosFilter(EXCLUDED | {"NOUN", "VERB"})
    full_stops = ".?!"
    libraries: ClassVar[tuple[str, ...]] = ("sentencex", "simplemma")

    @property
    def segmenter(self) -> str:
        return _with_versions(self.libraries)

    def holds(self, text: str) -> bool:
        return _LETTER.search(text) is not None

    def amount(self, text: str) -> int:
        return len(_WORD.findall(text))

    def rare_characters(self, text: str) -> int:
        return len(_MISDECODED.findall(text))

    def is_garbled(self, text: str) -> bool:
        return self.rare_characters(text) > max(4, 0.01 * len(text.split()))

    def comparable(self, text: str) -> str:
        return folded(text)

    def in_one_spelling(self, words: Sequence[str]) -> list[str]:
        first = {folded(word): word for word in sorted(set(words))}
        return [first[folded(word)] for word in words]

    def spellings(self, listed: dict[str, str]) -> Spellings:
        return Inflected(listed, self.lemma, Analogy(set(map(folded, listed)), self.code))

    def is_form_of(self, word: str, written: str, tag: str | None = None) -> bool:
        return folded(word) in (form := folded(written), self.lemma(form, tag))

    def tokens(self, text: str) -> list[Token]:
        return self._paragraph(text)

    def tagger(self, spellings: Spellings) -> Callable[[str], list[Token]]:
        return partial(self._paragraph, listed=spellings.headwords)

    def sentence_ends(self, tokens: list[Token]) -> list[int]:
        words = [word for word, _ in tokens]
        starts = {start for start, _ in sentence_spans("".join(words), self.code)}
        offsets = enumerate(accumulate(map(len, words)), 1)
        return sorted({n for n, offset in offsets if offset in starts} | {len(tokens)} - {0})

    def read_prose(self, prose: Prose, spellings: Spellings) -> Document:
        cut = partial(self._words, listed=spellings.headwords)
        return documents.of_prose(prose, spellings, self.code, cut, self._tagged)

    def read_words(self, given: GivenWords) -> Document:
        return documents.of_words(given, self.code, self._tagged)

    def set_aside_foreign(self, document: Document) -> Document:
        return documents.set_aside_foreign(document)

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
        inside = zip(words, inside_a_sentence(words), strict=True)
        return ["PROPN" if word.istitle() and is_inside else None for word, is_inside in inside]

    def _paragraph(self, text: str, listed: Container[str] = ()) -> list[Token]:
        words = self._words(text, listed)
        bounds = pairwise([0, *self.sentence_ends([(word, None) for word in words])])
        return [token for first, last in bounds for token in self._tagged(words[first:last])]

    def _words(self, text: str, listed: Container[str]) -> list[str]:
        words: list[str] = []
        for piece in pieces_of(text):
            is_whole = len(piece) == 1 or piece.isalpha() or folded(piece) in listed
            words += [piece] if is_whole else _parts(self, piece)
        return words

    def _tagged(self, words: Sequence[str]) -> list[Token]:
        tags = iter(self.tags([word for word in words if not word.isspace()]))
        return [(word, None if word.isspace() else next(tags)) for word in words]


@cache
def _with_versions(libraries: tuple[str, ...]) -> str:
    from importlib.metadata import version

    return ", ".join(f"{name} {version(name)}" for name in libraries)


@lru_cache(maxsize=2**14)
def _parts(language: Spaced, piece: str) -> list[str]:
    if not any(map(str.isalpha, piece)) or "://" in piece:
        return [piece]
    return [p for part in parts_of_compound(piece, language.code) for p in language.parts(part)]
