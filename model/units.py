"""How the light models cut spaced text. Stored models depend on this: it can never change."""

import re
import unicodedata

_UNIT, _NUMBER = re.compile(r"[^\W\d_]+|--+|[^\s_]"), re.compile(r"\d+")
_ALIKE = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "--", "—": "--"})


def words_and_marks(text: str) -> list[str]:
    """In lower case, with one form for every number, and for curly and straight marks."""
    plain = unicodedata.normalize("NFKC", text).casefold().translate(_ALIKE)
    return _UNIT.findall(_NUMBER.sub("0", plain))
