"""The few classes of word that the rules of `describing` tell apart, each as one letter.

n  noun         N  name           r  pronoun         i  something, anything   w  that, which, who
q  adjective    d  adverb or not  m  determiner      z  the 's of a possessor
v  verb         s  be, seem, smell                   k  make, keep, paint     x  other auxiliary
p  preposition  &  and, but       t  to              ,  comma                 -  hyphen
M  her, this or one, which may be a determiner or a pronoun            .  the clause's end
"""

from functools import lru_cache

from ..spaced.dictionary import folded, lemma_of

_BY_TAG = {"NOUN": "n", "PROPN": "N", "PRON": "r", "ADJ": "q", "ADV": "d", "DET": "m", "NUM": "m",
           "VERB": "v", "AUX": "x", "ADP": "p", "CCONJ": "&", "PART": "z"}  # fmt: skip
# Tag sets differ most over these.
_WORDS = {
    ",": ",",
    "-": "-",
    "d": "not n't so as too how more most less all both rather quite",
    "m": "my your its our their",
    "i": "something anything nothing everything someone anyone",
    "w": "which who",
    "n": "ones",
    "&": "/ & yet",
}
_BY_WORD = {word: letter for letter, words in _WORDS.items() for word in words.split()}
_BE = {"be", "am", "is", "are", "was", "were", "been", "being", "'s", "'re", "'m"}
_LINKING = {"seem", "appear", "look", "sound", "feel", "taste", "smell", "become", "grow", "get",
            "turn", "go", "fall", "run", "remain", "stay", "prove", "stand", "lie"}  # fmt: skip
_CAUSING = {"make", "keep", "find", "leave", "paint", "dye", "hold", "like", "serve", "have"}
_LOOKED_THROUGH = "\"“”‘’'_*`"


@lru_cache(maxsize=2**16)
def word_class(word: str, tag: str | None) -> str:
    """Nothing for white space, quotation marks and marks of emphasis."""
    form = folded(word)
    if not form.strip().strip(_LOOKED_THROUGH):
        return ""
    if tag in ("VERB", "AUX"):
        lemma = lemma_of(form, "en")
        if form in _BE or lemma in _LINKING:
            return "s"
        return "k" if lemma in _CAUSING and tag == "VERB" else _BY_TAG[tag]
    if form == "to" and tag == "PART":
        return "t"
    if form == "that" and tag != "DET":
        return "w"
    if form in ("his", "her", "this", "these", "those", "that", "one"):
        return "M"
    return _BY_WORD.get(form) or _BY_TAG.get(tag or "", ".")
