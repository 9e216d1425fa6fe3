"""Words that the lexicon lacks and that are used beside its words, as velvety in soft and velvety."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

from ...documents import Token
from ...lexicon import Lexicon
from ...suggested_words import SuggestedWord, WordShape, add_example, example_of
from .dictionary import folded

_SHORTEST = 3
# With no tags, a short word between two others is taken for a conjunction.
_LONGEST_CONJUNCTION = 3


class Coordinated:
    """Takes sentences one by one, and keeps only counts and a few examples."""

    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self._lexicon, self._random = lexicon, Random(seed)
        self._beside: dict[str, Counter[str]] = defaultdict(Counter)
        self._examples: dict[str, list[str]] = defaultdict(list)

    def add(self, tokens: Sequence[Token], guessed: bool) -> None:
        for listed, other in _pairs(tokens):
            entry = self._lexicon.find(*tokens[listed])
            if not entry or entry.retired or self._lexicon.find(*tokens[other]):
                continue
            word = folded(tokens[other][0])
            self._beside[word][entry.word] += 1
            example = example_of(tokens, other, other + 1)
            add_example(self._examples[word], example, self._beside[word].total(), self._random)

    def best(self, limit: int) -> list[SuggestedWord]:
        """The commonest first, each with the modality of its commonest partner."""
        ranked = sorted(self._beside.items(), key=lambda pair: -pair[1].total())[:limit]
        return [
            SuggestedWord(
                *(word, self._lexicon[partner].modality, partner, WordShape.COORDINATED),
                *(partners.total(), tuple(self._examples[word])),
            )
            for word, partners in ranked
            for partner, _ in partners.most_common(1)
        ]


def _pairs(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """Two adjectives that a conjunction joins, in either order."""
    words = [n for n, (word, _) in enumerate(tokens) if not word.isspace()]
    for first, middle, last in zip(words, words[1:], words[2:], strict=False):
        word, tag = tokens[middle]
        joins = tag == "CCONJ" if tag else word.isalpha() and len(word) <= _LONGEST_CONJUNCTION
        if joins and all(_may_be_adjective(*tokens[n]) for n in (first, last)):
            yield from ((first, last), (last, first))


def _may_be_adjective(word: str, tag: str | None) -> bool:
    return tag in ("ADJ", None) and word.isalpha() and len(word) >= _SHORTEST
