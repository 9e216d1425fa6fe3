"""Words that look sensory and that the lexicon lacks, found by their shape and their characters."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random

from ...documents import Token
from ...lexicon import Lexicon
from ...pos import PosFilter, simplify
from ...scheme import Modality
from ...suggested_words import SuggestedWord, WordShape, add_example, example_of
from .regrouping import PERCEIVED
from .scripts import HAN, plain, simplified

_WORD = re.compile(f"[{HAN}\ue000-\uf8ff]{{2,4}}")
_REDUPLICATED = re.compile(r"(.)\1|(.)(?!\2)(.)\3|(.)\4(?!\4)(.)\5")
# 小寶寶 and 和媽媽 have the shape of 黏糊糊.
_DOUBLED_NOUNS = frozenset("爸妈哥姐姊弟妹爷奶叔伯姑舅婆公太宝娃星猩嫂婶姥爹娘人天年个")
# Far more often something else than a perception, when they stand beside another word.
_WEAK = frozenset("大小和平方长直美利光明")
_GENERAL_PREFIXES = frozenset("好难无有中入顺")
# 好看 and 順眼 hold no sensory character, but say how something strikes a sense.
_STRIKING = frozenset("好难耐动中顺悦刺扎醒养扑爽")
_SENSES = {
    **dict.fromkeys("看眼目", Modality.VISION), **dict.fromkeys("听耳", Modality.HEARING),
    **dict.fromkeys("闻鼻", Modality.SMELL), **dict.fromkeys("吃喝口", Modality.TASTE),
    "摸": Modality.TOUCH,
}  # fmt: skip
_ADJECTIVES = frozenset({"VH", "VHC", "A", "ADJ", "Vi"})


@dataclass
class _Evidence:
    shape: WordShape
    character: int
    spellings: Counter[str] = field(default_factory=Counter)
    examples: list[str] = field(default_factory=list)


class ByShape:
    """Takes sentences one by one, and keeps only counts and a few examples."""

    def __init__(self, lexicon: Lexicon, seed: int) -> None:
        self._random = Random(seed)
        # A retired word was turned down already.
        self._listed = {simplified(form) for entry in lexicon for form in entry.spellings}
        self._single_characters = {
            simplified(form): entry.modality
            for entry in lexicon.active
            for form in entry.spellings
            if len(form) == 1
        }
        self._modalities = _modalities_in_compounds(lexicon) | self._single_characters
        self._seen: dict[str, _Evidence] = {}
        self._form = cache(lambda written: simplified(plain(written)))
        self._filter = PosFilter()
        self._characters = frozenset("".join(lexicon.spellings.headwords))
        self._telling = self._characters | _SENSES.keys() | set("聽聞")

    def add(self, tokens: Sequence[Token], guessed: bool) -> None:
        """`guessed` says that the words and tags are the segmenter's, and not to be trusted."""
        words = [word for word, _ in tokens]
        after = 0
        for index, word in enumerate(words):
            if index < after or self._telling.isdisjoint(word):
                continue
            for last in self._ends(words, index, guessed):
                written = "".join(words[index:last])
                if self._count_candidate(written, tokens, index, last, guessed):
                    after = last
                    break

    def best(self, limit: int) -> list[SuggestedWord]:
        """The commonest of each shape, commonest first. Adjectives, mostly abstract, come last."""
        taken: Counter[WordShape] = Counter()
        chosen = []
        for form, seen in sorted(self._seen.items(), key=lambda pair: -pair[1].spellings.total()):
            taken[seen.shape] += 1
            if taken[seen.shape] <= limit:
                [(word, _)] = seen.spellings.most_common(1)
                known = _SENSES if seen.shape is WordShape.SENSE else self._modalities
                modality, total = known[form[seen.character]], seen.spellings.total()
                character, examples = word[seen.character], tuple(seen.examples)
                chosen.append(SuggestedWord(word, modality, character, seen.shape, total, examples))
        return sorted(chosen, key=lambda word: word.shape is WordShape.ADJECTIVE)

    def _ends(self, words: list[str], index: int, guessed: bool) -> Iterator[int]:
        """The segmenter cuts a word that it does not know into pieces: 黏 糊糊, 甜 香."""
        if guessed and len(words[index]) <= 2 and self._form(words[index])[:1] not in _WEAK:
            for last in range(min(index + 4, len(words)), index + 1, -1):
                joined = "".join(words[index:last])
                if len(joined) == 2 or _REDUPLICATED.fullmatch(joined):
                    yield last
        yield index + 1

    def _count_candidate(
        self, written: str, tokens: Sequence[Token], first: int, last: int, guessed: bool
    ) -> bool:
        if not _WORD.fullmatch(written) or (form := self._form(written)) in self._listed:
            return False
        pos = simplify(tokens[first][1])
        found = self._shape(form, pos)
        if not found or not (guessed or self._filter.keeps(pos)):
            return False
        shape, character = found
        # 幹 is not 乾, though both are 干 in Simplified.
        if shape is not WordShape.SENSE and any(
            a in self._characters and b not in self._characters
            for a, b in zip(form, plain(written), strict=False)
        ):
            return False
        if last - first > 1 and shape not in (WordShape.REDUPLICATION, WordShape.TWO_SENSORY):
            return False
        seen = self._seen.setdefault(form, _Evidence(shape, character))
        seen.spellings[plain(written)] += 1
        example = example_of(tokens, first, last)
        add_example(seen.examples, example, seen.spellings.total(), self._random)
        return True

    def _shape(self, form: str, pos: str | None) -> tuple[WordShape, int] | None:
        """With the index of the character that gives the modality."""
        if _REDUPLICATED.fullmatch(form):
            if (
                len(form) == 3
                and form[1:] in self._listed
                and form[0] not in self._single_characters
            ):
                return None  # 那尖尖 and 有細細 are a listed word and its neighbour
            known = self._single_characters if len(form) == 2 else self._modalities
            index = next((n for n, character in enumerate(form) if character in known), None)
            if index is None or form[-1] in _DOUBLED_NOUNS:
                return None
            return WordShape.REDUPLICATION, index
        if len(form) != 2:
            return None
        if form[0] in _STRIKING and form[1] in _SENSES:
            return WordShape.SENSE, 1
        strong = [n for n in (0, 1) if form[n] in self._single_characters and form[n] not in _WEAK]
        if len(strong) == 2:
            return WordShape.TWO_SENSORY, 0
        if form[0] in self._single_characters and form[1] in PERCEIVED:
            return WordShape.PERCEPT, 0
        return (WordShape.ADJECTIVE, strong[0]) if strong and pos in _ADJECTIVES else None


def _modalities_in_compounds(lexicon: Lexicon) -> dict[str, Modality]:
    """The commonest modality of each character that opens several words, as 陰 opens 陰冷 and 陰涼."""
    by_opening: dict[str, Counter[Modality]] = defaultdict(Counter)
    for entry in lexicon.active:
        if (first := simplified(entry.word)[0]) not in _GENERAL_PREFIXES:
            by_opening[first][entry.modality] += 1
    return {
        first: counts.most_common(1)[0][0]
        for first, counts in by_opening.items()
        if counts.total() > 1
    }
