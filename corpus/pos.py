"""Part-of-speech tags: the simplified Sinica set, and which tags cannot be a sensory word."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ..files.errors import SynesthError

UNKNOWN_TAG = "a tag of an unknown set (kept with no tag)"

_SINICA = """A Caa Cab Cba Cbb D Da DE Dfa Dfb Di Dk DM FW I Na Nb Nc Ncd Nd Nep Neqa Neqb Nes Neu
    Nf Ng Nh Nv P SHI T VA VAC VB VC VCL VD VE VF VG VH VHC VI VJ VK VL V_2"""
_OLD_SERVICE = "N Vi Vt ADV ASP C DET M POST"
_UNIVERSAL = "ADJ ADP AUX CCONJ INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_BY_PREFIX = {tag.upper(): tag for tag in _SINICA.split()}
_KNOWN = {tag.upper(): tag for tag in f"{_OLD_SERVICE} {_UNIVERSAL}".split()} | _BY_PREFIX
_BY_PREFIX |= {
    "VA2": "VAC", "VC1": "VCL", "VH16": "VHC", "VH22": "VHC", "DAB": "D", "CBAB": "Cba",
    "CBAA": "Cbb", "CB": "Cbb", "V_1": "SHI",
}  # fmt: skip
_FINE = re.compile(r"N[a-hv][a-z1-9]{0,2}|V[A-L_]\d+|D[a-k][a-z]?|P\d\d|C[ab][a-z]+|T[a-d]|Str")

# Function words, names, places, times, numbers and classifiers. Excluding loses less than
# including would: 熱 is VHC, 香 is often Na and 硬 is often D.
EXCLUDED = frozenset(
    """Caa Cab Cba Cbb DE Di Dk DM I Nb Nc Ncd Nd Nep Neqa Neqb Nes Neu Nf Ng Nh P SHI T
    ASP C DET M POST ADP AUX CCONJ INTJ NUM PART PRON PROPN PUNCT SCONJ SYM""".split()  # noqa: SIM905
)


@lru_cache(maxsize=4096)
def simplify(tag: str | None) -> str | None:
    """The simplified tag for a fine or wrong-case one (VH11, vA). Junk is returned as it is."""
    if tag is None:
        return None
    upper = tag.upper()
    if upper in _KNOWN:
        return _KNOWN[upper]
    if upper.endswith("CATEGORY"):  # PERIODCATEGORY is no fine tag of P
        return upper
    prefixes = (upper[:length] for length in (4, 3, 2, 1))
    return next((_BY_PREFIX[prefix] for prefix in prefixes if prefix in _BY_PREFIX), tag)


@lru_cache(maxsize=4096)
def is_native(tag: str) -> bool:
    """Whether it is one of Sinica's tags or a universal one, which need no mapping."""
    upper = tag.upper()
    return (
        upper in _KNOWN or upper.endswith(("CATEGORY", "WHITESPACE")) or bool(_FINE.fullmatch(tag))
    )


def parse_tag(text: str) -> str:
    if text.upper() not in _KNOWN:
        raise SynesthError(f"{text!r} is not a POS tag. Use any of: {' '.join(_KNOWN.values())}.")
    return _KNOWN[text.upper()]


@dataclass(frozen=True)
class PosFilter:
    """Which simplified tags may be an occurrence. A token with no tag always may."""

    excluded: frozenset[str] = EXCLUDED
    only: frozenset[str] = frozenset()

    def adjusted(self, text: str) -> "PosFilter":
        """`all` keeps every tag, `VH,A` only those, and `+Nb,-D` adjusts this filter."""
        excluded, only = set(self.excluded), set()
        for part in text.replace(",", " ").replace("，", " ").split():
            if part.casefold() == "all":
                excluded.clear()
            elif part[0] == "-":
                excluded.add(parse_tag(part[1:]))
            else:
                tag = parse_tag(part.removeprefix("+"))
                excluded.discard(tag)
                if part[0] != "+":
                    only.add(tag)
        return PosFilter(frozenset(excluded), frozenset(only))

    def keeps(self, pos: str | None) -> bool:
        return pos is None or (pos not in self.excluded and (not self.only or pos in self.only))
