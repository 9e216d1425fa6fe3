"""What an English sensory word describes, and in which construction, by rules over its clause.

`benchmarks/spaced_languages.py` scores the rules against the heads in a treebank.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from ...descriptions import Construction, Description
from ...documents import Token
from ..spaced.dictionary import folded, lemma_of
from .word_classes import word_class

# The clause is spelled with a letter for each token, as `word_classes` gives them. The sensory word
# is @, or % if it is tagged as an adverb. The first pattern that matches decides, and its group is
# the described word. One with no construction is a case that cannot be told.
_QUALITIES_AFTER = "(?:,?[&-]?d*q)*"
_QUALITIES_BEFORE = "(?:d*q(?:,&?|&|-))*d*(?:[nq]-)?"
_NOUN_PHRASE = "(?:[nN]-?)*([nN])"
_SUBJECT = "(?:[nN]*([nN])(?:p[mqz]*[nNr]+)*|([ri]))"
_LINK = "(?:[xdt]|[svk]t)*s(?:d*s)?(?:mn(?=[@%])|mq(?=[@%]))?"
_VERB = "[vsk]"
_RULES = [
    ("[@%]-([nN])", Construction.ATTRIBUTIVE),
    (f"[@%]-({_VERB})", Construction.ADVERBIAL),
    (f"@{_QUALITIES_AFTER}{_NOUN_PHRASE}", Construction.ATTRIBUTIVE),
    (f"[mz]d*[@%]{_QUALITIES_AFTER},?(?:[nq]-)?[vq]?{_NOUN_PHRASE}", Construction.ATTRIBUTIVE),
    ("(i)d*@", Construction.ATTRIBUTIVE),
    # In "it is hard to say", the pronoun stands for nothing that could be perceived.
    (f"r{_LINK}d*@(?:p[mq]*[nNr])?[tw]", None),
    (f"([nNri]),?w{_LINK}{_QUALITIES_BEFORE}[@%]", Construction.PREDICATIVE),
    (f"{_SUBJECT}{_LINK}{_QUALITIES_BEFORE}[@%](?!d*[vq])", Construction.PREDICATIVE),
    (f"k[mqz]*[nN]*([nNri]){_QUALITIES_BEFORE}@", Construction.COMPLEMENT),
    # How sweet the voice was. Sweet is her voice. Was it sweet?
    (f"d@{_QUALITIES_AFTER}[mq]*[nN]*([nNr])x*s", Construction.PREDICATIVE),
    (f"(?:^|[.,])d*@{_QUALITIES_AFTER}sm[mq]*{_NOUN_PHRASE}", Construction.PREDICATIVE),
    ("(?:^|[.,&])sd*[mq]*[nN]*([nNr])d*@", Construction.PREDICATIVE),
    (f"(?:^|[.])[mq]*[nN]*(n){_QUALITIES_BEFORE}@(?:[.,&]|$)", Construction.PREDICATIVE),
    ("([vk])(?:[mq]*[nNr]+)?(?:d&)?d*%(?!q)", Construction.ADVERBIAL),
    ("%([vk])", Construction.ADVERBIAL),
    (f"(v){_QUALITIES_BEFORE}@(?:[.,&p]|$)", Construction.ADVERBIAL),
    # A voice, soft and low, answered.
    (f"(n),{_QUALITIES_BEFORE}@{_QUALITIES_AFTER}(?:[.,p]|$)", Construction.ATTRIBUTIVE),
]
_REACH = 15


def describe(start: int, end: int, tokens: Sequence[Token]) -> Description:
    """A noun or a verb is given as its lemma, so that voice and voices count as one."""
    before: list[tuple[Token, str]] = []
    after: list[tuple[Token, str]] = []
    marked = "@"
    for token, edge in zip(tokens, accumulate(len(word) for word, _ in tokens), strict=True):
        if start < edge and edge - len(token[0]) < end:
            marked = "%" if token[1] == "ADV" else "@"
        elif letter := word_class(*token):
            (before if edge <= start else after).append((token, letter))
    clause = [*before[-_REACH:], (("", None), marked), *after[:_REACH]]
    if not (found := _reading("".join(letter for _, letter in clause))):
        return Description()
    position, construction = found
    (word, tag), letter = clause[position]
    if tag != "PROPN" and word != "I":
        word = lemma_of(folded(word), "en") if letter in "nvsk" else folded(word)
    return Description(word, construction)


@lru_cache(maxsize=2**14)
def _reading(spelled: str) -> tuple[int, Construction] | None:
    """Where in the clause the described word is, and the construction."""
    spelled = re.sub("(?<=[q@])M(?![nNq])", "n", spelled)
    spelled = re.sub("M(?=[nNqm]|d*[@%][,&-]*[qdv,&]*[nN])", "m", spelled).replace("M", "r")
    # That which follows no noun is a pronoun of its own.
    spelled = re.sub("(?<![nNri])(?<![nNri],)w", "r", spelled)
    for pattern, construction in _RULES:
        if found := re.search(pattern, spelled):
            return (found.start(found.lastindex or 0), construction) if construction else None
    return None
