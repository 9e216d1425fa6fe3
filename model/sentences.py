"""A sentence in which no word is marked yet, and the sensory words that a model finds in it."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from ..corpus.documents import Token
from ..corpus.languages import CHINESE, Language
from ..corpus.lexicon import Lexicon
from ..corpus.occurrences import Occurrence
from ..corpus.scheme import Answer, Modality, Probabilities

Span = tuple[int, int]


def overlap(one: Span, other: Span) -> int:
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)


class Sentence(NamedTuple):
    text: str
    tokens: tuple[Token, ...] = ()

    def segmented(self, language: Language = CHINESE) -> "Sentence":
        return Sentence(self.text, self.tokens or tuple(language.tokens(self.text)))

    def lexicon_uses(self, lexicon: Lexicon) -> list[Occurrence]:
        """In a language with spaces, not names, nouns and verbs, which `extract` leaves out too."""
        language = lexicon.language
        tokens = self.segmented(language).tokens
        ends = accumulate(len(word) for word, _ in tokens)
        return [
            Occurrence(
                *("", self.text, end - len(word), end, entry.word, entry.modality),
                tokens=self.tokens,
                language=language.code,
            )
            for (word, tag), end in zip(tokens, ends, strict=True)
            if (not language.spaced or language.pos_filter.keeps(tag))
            and (entry := lexicon.find(word, tag))
        ]

    def lexicon_spans(self, lexicon: Lexicon) -> list[Span]:
        return [(use.start, use.end) for use in self.lexicon_uses(lexicon)]


@dataclass(frozen=True)
class Found:
    start: int
    end: int
    original: Modality
    probabilities: Probabilities

    @property
    def sense(self) -> Modality:
        """The likeliest of the five, given that the word is used for one."""
        return likeliest_sense(self.probabilities)

    @property
    def target(self) -> Modality:
        """The likeliest of the other four, given that the use is synesthetic."""
        return likeliest_sense(self.probabilities, (m for m in Modality if m is not self.original))

    @property
    def p_sensory(self) -> float:
        return sum(self.probabilities[Answer(sense)] for sense in Modality)


def likeliest_sense(probabilities: Probabilities, among: Iterable[Modality] = Modality) -> Modality:
    return max(among, key=lambda sense: probabilities[Answer(sense)])
