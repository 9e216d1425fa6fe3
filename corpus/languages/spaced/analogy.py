"""Forms that the dictionary gives to another lemma, although they may be a listed word's.

It has one lemma for each form, so it takes German weiche for the verb weichen, and Italian secca for
a noun. Such a form is still found if its ending is one that most of the lexicon's words take.
It also lacks the superlatives that some languages make with an ending, as in caldissima.
"""

import re
from collections import defaultdict
from collections.abc import Collection

from .dictionary import lemma_of

_SHORTEST_STEM, _LONGEST_ENDING = 3, 2
_FEWEST_WORDS, _MOST_WORDS = 3, 60
# The h of bianchissimo only keeps the sound of the letter before it.
_SUPERLATIVES = {
    "it": "(.{3,}?)h?issim[aeio]",
    "es": "(.{3,})ísim[ao]s?",
    "pt": "(.{3,})íssim[ao]s?",
}


class Analogy:
    def __init__(self, words: Collection[str], code: str) -> None:
        self._words, self._code = sorted(words), code
        self._by_stem: dict[str, list[str]] = defaultdict(list)
        for word in self._words:
            for stem in (word, word[:-1]):
                self._by_stem[stem].append(word)
        self._regular: dict[tuple[str, str], bool] = {}

    def word_of(self, form: str) -> str | None:
        for cut in range(len(form) - 1, max(len(form) - _LONGEST_ENDING, _SHORTEST_STEM) - 1, -1):
            for word in self._by_stem.get(form[:cut], ()):
                if self._is_regular(word[cut:], form[cut:]):
                    return word
        return self._positive_degree(form)

    def _positive_degree(self, form: str) -> str | None:
        ending = _SUPERLATIVES.get(self._code)
        if not (found := ending and re.fullmatch(ending, form)):
            return None
        # As of caldo, grigio and vecchio.
        stems = (found[1] + rest for rest in ("", "i", "hi"))
        return next((word for stem in stems for word in self._by_stem.get(stem, ())), None)

    def _is_regular(self, old: str, new: str) -> bool:
        if (old, new) not in self._regular:
            alike = [word for word in self._words if word.endswith(old)]
            alike = alike[:: len(alike) // _MOST_WORDS + 1]
            known = sum(lemma_of(w.removesuffix(old) + new, self._code) == w for w in alike)
            self._regular[old, new] = known >= max(_FEWEST_WORDS, len(alike) / 2)
        return self._regular[old, new]
