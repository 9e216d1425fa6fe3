"""Other taggers' tags, mapped to the simplified Sinica set that the POS filter knows."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

from ...documents import Token
from ...pos import UNKNOWN_TAG, is_native

_MARK = "punctuation"
_SAMPLE = 2000
_ENOUGH = 0.6


def _by_foreign_tag(groups: dict[str, str]) -> dict[str, str]:
    return {tag.upper(): ours for ours, theirs in groups.items() for tag in theirs.split()}


# With the finer tags of its descendants: ICTCLAS, LCMC, jieba, LTP, THULAC and LAC.
_PEKING = _by_foreign_tag({
    "VH": "a ad ag al an i l o z zg", "A": "b bg bl h", "D": "d df dg dl", "I": "e", "P": "p pba pbei",
    "Caa": "cc", "Cbb": "c cg", "Ncd": "f fg nd", "Nd": "t tg time", "T": "y yg uv", "Nf": "q qg qt qv",
    "Na": "g j k n ng nl", "Nb": "nh np nr nr1 nr2 nrf nrfg nrg nrj nrt nw nz per",
    "Nc": "ni ns nsf nt s loc org", "Neu": "m mg mq", "Nh": "r rg rr ry rys ryt ryv rz rzs rzt rzv",
    "DE": "u ud ude1 ude2 ude3 udeng udh uj ulian uls usuo uyy uzhi xc",
    "Di": "ug uguo ul ule uz uzhe", "VC": "v vd vf vg vl vq vx", "VA": "vi", "Nv": "vn",
    "SHI": "vshi", "V_2": "vyou", "FW": "eng nx ws x xe xm xs xu xx",
    _MARK: "w ew wb wd wf wh wj wky wkz wm wn wp wt ww wyy wyz",
})  # fmt: skip
_CHINESE_TREEBANK = _by_foreign_tag({
    "VH": "VA ON", "A": "JJ", "D": "AD", "Di": "AS", "P": "BA LB P SB", "Caa": "CC", "Cbb": "CS",
    "Neu": "CD OD", "DE": "DEC DEG DER DEV MSP", "Nep": "DT", "Cab": "ETC", "I": "IJ", "Ncd": "LC",
    "Nf": "M", "Na": "NN NN-SHORT", "Nb": "NR NR-SHORT", "Nd": "NT NT-SHORT", "Nh": "PN", "T": "SP",
    "SHI": "VC", "V_2": "VE", "VC": "VV", "FW": "EM FW IC NOI URL X", _MARK: "PU",
})  # fmt: skip
_MARKS = {
    mark: f"{name}CATEGORY"
    for name, marks in {
        "PERIOD": "。｡", "COMMA": "，,﹐", "PAUSE": "、", "QUESTION": "？?﹖", "COLON": "：:",
        "EXCLAMATION": "！!﹗", "SEMICOLON": "；;﹔", "ETC": "…⋯", "DASH": "—─-－～~", "DOT": ".．﹒·‧•",
    }.items()
    for mark in marks
}  # fmt: skip
_FEATURES = re.compile(r"[\[\]].*")


def map_tags(tokens: list[Token], faults: Counter[str]) -> list[Token]:
    """One document's tokens with Sinica's or universal tags, whichever set they came with.

    One tag cannot show its set (VA is an adjective in one, and an action in another), so the set
    that knows most of the document's tags is taken.
    """
    seen = Counter(tag for _, tag in tokens[:_SAMPLE] if tag)
    native = sum(count for tag, count in seen.items() if is_native(tag))
    if native == seen.total() and not all(tag.islower() for tag in seen):
        return tokens

    def known(table: dict[str, str]) -> int:
        return sum(count for tag, count in seen.items() if _bare(tag) in table)

    table = max(_PEKING, _CHINESE_TREEBANK, key=known)
    if max(native, known(table)) < _ENOUGH * seen.total():
        table = {}
    elif native > known(table) or not seen:
        return tokens
    mapped = [(word, tag and _mapped(table, word, tag)) for word, tag in tokens]
    if unknown := sum(bool(old[1] and not new[1]) for old, new in zip(tokens, mapped, strict=True)):
        faults[UNKNOWN_TAG] += unknown
    return mapped


@lru_cache(maxsize=2**16)
def from_peking(word: str, tag: str) -> str | None:
    return _mapped(_PEKING, word, tag)


def mark_tag(word: str) -> str | None:
    """Sinica's tag for a punctuation mark; None for a word."""
    if word.isspace():
        return "WHITESPACE"
    if word[0] in _MARKS and not word[-1].isalnum():
        return _MARKS[word[0]]
    return "PARENTHESISCATEGORY" if unicodedata.category(word[0]).startswith("P") else None


def _mapped(table: dict[str, str], word: str, tag: str) -> str | None:
    ours = table.get(_bare(tag))
    if ours in (_MARK, "FW"):
        return mark_tag(word) or "FW"
    return ours


@lru_cache(maxsize=4096)
def _bare(tag: str) -> str:
    """People's Daily closes a compound name after its last tag: n]nt."""
    return _FEATURES.sub("", tag).upper()
