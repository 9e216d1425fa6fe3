"""English taggers' tags, mapped to the universal ones that the POS filter knows."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ...pos import UNKNOWN_TAG

UNIVERSAL = frozenset(
    "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split()  # noqa: SIM905
)
# The Penn Treebank's, TreeTagger's, CLAWS 5 and 7, the Brown Corpus's and the BNC's word classes.
# Where two of these sets share a tag, they mean much the same by it.
_PATTERNS = {
    "ADJ": r"JJ.?|JK|AJ.|ORD|OD|AFX",
    "PROPN": r"NNPS?|NP.?|NNB",
    "NOUN": r"NN.{0,2}|NRS?|ND1|SUBST|ZZ.",
    "AUX": r"MD|VM.?|V[BDH][0BIMR]|VBD[RZ]|V[DH][DGNPZ]?|BE.{0,2}|HV.?|DO[DZ]?",
    "VERB": r"V[BV].{0,2}",
    "ADV": r"R[ABEGLNPRT].{0,2}|AV.|W?QLP?|WRB",
    "DET": r"[PW]?DT.?|AT.?|D[ABDP].{0,2}|ART|AB.|AP|APPGE|PRP\$|PP\$|WP\$",
    "PRON": r"PRP|PP.{0,3}|PN.{0,2}|WP.?|EX0?",
    "ADP": r"I[NFIOW]|PRF|PREP",
    "CCONJ": r"CCB?|CJC|CONJ",
    "SCONJ": r"CS.?|CJ[ST]|IN/THAT",
    "NUM": r"CD|CRD|MC.?",
    "PART": r"TO0?|POS|GE|XX0?|PRT",
    "INTJ": r"UH|ITJ|INTERJ",
    "PUNCT": r"PU[LNQR]|SENT|HYPH|NFP|-[LR][RSC]B-|Y[A-Z]{2,3}|\W+",
    "X": r"FW|UNC|LS|ADD|GW",
}
_ONLY_IN_CLAWS = {"AJ0", "AT0", "AV0", "NP0", "PNP", "PRF"}
_MOST_UNKNOWN = 0.4
# Brown marks titles and contractions after a tag, and the BNC its second choice.
_ADDED = re.compile(r"(?<=\w)(?:[-+*].*|\$(?<!P\$))")


def map_tags(tags: Sequence[str | None], faults: Counter[str]) -> list[str | None]:
    """One document's. A set of which few tags are known shares those by chance, and is not used."""
    seen = Counter(filter(None, tags))
    mapping = from_claws if _ONLY_IN_CLAWS & {tag.upper() for tag in seen} else universal
    mapped = {tag: mapping(tag) for tag in seen}
    unknown = sum(count for tag, count in seen.items() if not mapped[tag])
    if unknown > _MOST_UNKNOWN * seen.total():
        mapped, unknown = {}, seen.total()
    if unknown:
        faults[UNKNOWN_TAG] += unknown
    return [mapped.get(tag or "") for tag in tags]


@lru_cache(maxsize=4096)
def universal(tag: str) -> str | None:
    """None for a tag of another set."""
    tag = tag.upper()
    if tag in UNIVERSAL:
        return tag
    for shown in (tag, _ADDED.sub("", tag)):
        if ours := next((k for k, v in _PATTERNS.items() if re.fullmatch(v, shown)), None):
            return ours
    return None


@lru_cache(maxsize=4096)
def from_claws(tag: str) -> str | None:
    """In CLAWS 5, PRP is a preposition, and the tags that begin VB are the forms of "be"."""
    tag = tag.upper()
    return "ADP" if tag[:3] == "PRP" else "AUX" if tag[:2] == "VB" else universal(tag)
