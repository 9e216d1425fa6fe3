"""What a sensory word describes, and in which construction, by rules over its clause.

The rules stay within one clause, and give nothing where two readings are about as likely.
`benchmarks/described.py` scores them against the heads in two treebanks.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import accumulate
from operator import indexOf, itemgetter

from ...descriptions import Construction, Description
from ...documents import Token
from .segmenter import Segmenter
from .spellings import sensory_spellings
from .word_classes import word_class

# The clause is spelled with a letter for each token, as `word_classes` gives them. The sensory word
# is @, or % if it is doubled (冷冷, 冷冰冰). The first pattern that matches decides. Its group is the
# described word, and a pattern with no construction is a case that cannot be told.
_OTHER_QUALITIES = "(?:[&y]?[dg]*q)*"
_BEFORE = "(?:[dgy]|(?<=g)e|q[&a]?)*"
_DE = f"{_OTHER_QUALITIES}(?:&v)?e(?:&?g?qe)*"
# The last noun of a compound, but not a name in apposition: 大畫家米芾.
_NOUN_PHRASE = "[mq]*(?:N*+n*(?=n)|N*(?=N))([nN])"
_TO_THE_VERB = "d*(?:p[mnNrlqe]+d*)?(v)"
_END = "[tu]*(?:[.]|$)"
_LINK = f"(?:p[mnNrlqe]+)?{_BEFORE}(?:(?:s|vu){_BEFORE})?"
_SUBJECT = f"([nNr]){_LINK}"
# A sound, smell or colour next to the word is what it describes. To the other rules it is any noun.
_RULES_FOR_PERCEPTS = [
    (f"[@%]{_DE}[mq]*[nNk]*(k)", Construction.ATTRIBUTIVE),
    (f"@{_DE}v[nN]*(k)", Construction.ATTRIBUTIVE),
    ("[@%][nN]?(k)", Construction.ATTRIBUTIVE),
    (f"(k)d*{_LINK}m?[@%](?!a|{_OTHER_QUALITIES}e?[dp]*v(?!u))", Construction.PREDICATIVE),
]
_RULES = [
    (f"([vq]|[nm](?=cg))c{_BEFORE}[@%]", Construction.COMPLEMENT),
    (f"[@%]{_OTHER_QUALITIES}a{_TO_THE_VERB}", Construction.ADVERBIAL),
    (f"{_SUBJECT}[@%]{_OTHER_QUALITIES}c", Construction.PREDICATIVE),
    # In 規模最大的比賽 either noun may be meant.
    (f"n[dgy]*[@%]{_DE}[mq]*[nN]", None),
    (f"[@%]{_DE}{_NOUN_PHRASE}", Construction.ATTRIBUTIVE),
    (f"%{_OTHER_QUALITIES}e{_TO_THE_VERB}", Construction.ADVERBIAL),
    # 一陣清脆的鳴叫, but 他溫柔的說.
    (f"[mvs]g?@{_DE}(v){_END}", Construction.ATTRIBUTIVE),
    (f"[nNrd]g?@{_OTHER_QUALITIES}e{_TO_THE_VERB}", Construction.ADVERBIAL),
    # 淡淡的喜悅, whose noun is tagged as a quality.
    (f"[@%]{_DE}(q)(?![&y]?[qnNea])", Construction.ATTRIBUTIVE),
    ("(?<!g)[@%](?:&q)?q?([nN])(?![nN])", Construction.ATTRIBUTIVE),
    (f"[^nNr]g[@%]{_NOUN_PHRASE}", Construction.ATTRIBUTIVE),
    ("%(v)", Construction.ADVERBIAL),
    ("(?:^|[.d])@(v)", Construction.ADVERBIAL),
    (f"{_SUBJECT}(?<=[gy])[@%](?![ea][^t.]|m?[nN])", Construction.PREDICATIVE),
    # With no degree word, a noun after a verb or a preposition may be its object.
    (f"(?:^|[.])[^vp.]*?{_SUBJECT}[@%]{_OTHER_QUALITIES}e?{_END}", Construction.PREDICATIVE),
]
_REACH = 15
_DOUBLED = re.compile(r"(.)\1")
# jieba leaves these on the word: 牆上, 屋子裡, 坐在, 看著.
_TRAILING = re.compile(
    "(?<=[^晚早馬马現现存自實实所內内公千萬万])[上裡裏里在]$|(?<=[^名巨原顯显土執执])[著着]$"
)


def describe(text: str, start: int, end: int, tokens: Sequence[Token] = ()) -> Description:
    """For the word at this span. A sentence that came without tags is tagged here."""
    if text[start : end + 1] in ("長得", "长得"):  # "to grow"
        return Description()
    before, after = _around(tokens, start, end) or (_tagged(text[:start]), _tagged(text[end:]))
    marked = "", "%" if _DOUBLED.search(text[start:end]) else "@"
    leading, following = _clause(reversed(before[-_REACH:])), _clause(after[:_REACH])
    words, letters = zip(*reversed(leading), marked, *following, strict=True)
    if not (found := _reading("".join(letters))):
        return Description()
    position, construction = found
    return Description(_TRAILING.sub("", words[position]), construction)


@lru_cache(maxsize=2**14)
def _reading(spelled: str) -> tuple[int, Construction] | None:
    """Where in the clause the described word is, and the construction."""
    spelled = re.sub("(?<=[e@%])o", "k", spelled).replace("o", "q")
    for rules, letters in ((_RULES_FOR_PERCEPTS, spelled), (_RULES, spelled.replace("k", "n"))):
        for pattern, construction in rules:
            if found := re.search(pattern, letters):
                return (found.start(1), construction) if construction else None
    return None


def _clause(tokens: Iterable[Token]) -> list[tuple[str, str]]:
    """Each word with its letter, as far as the mark that ends the clause."""
    classed = []
    for word, tag in tokens:
        if letter := word_class(word, tag):
            classed.append((word, letter))
        if letter == ".":
            break
    return classed


def _around(
    tokens: Sequence[Token], start: int, end: int
) -> tuple[Sequence[Token], Sequence[Token]] | None:
    """The tokens before and after the span, if they are tagged and none crosses its edge."""
    edges = accumulate(map(len, map(itemgetter(0), tokens)), initial=0)
    try:
        before, within = indexOf(edges, start), indexOf(edges, end) + 1
    except ValueError:
        return None
    return (tokens[:before], tokens[before + within :]) if any(tag for _, tag in tokens) else None


def _tagged(text: str) -> list[Token]:
    return _tagger()(text) if text else []


@cache
def _tagger() -> Callable[[str], list[Token]]:
    return Segmenter(sensory_spellings()).tag
