"""Parts of speech from the Hanover Tagger (Wartena 2019), mended where it loses adjectives."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

from ..spaced.tag_sets import from_claws

_AS_TRAINED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "\xad": None})
_UNSEEN = re.compile(r"[-‐‑]|_+|\*+|\.|\xad+")
# The tagger's time grows with the square of a word's length.
_LONGEST_WORD = 30


@cache
def _tagger() -> Any:
    from pathlib import Path

    from HanTa import HanoverTagger

    # Given a bare name, it would first unpickle a file of that name in the current folder.
    model = Path(HanoverTagger.__file__).with_name("morphmodel_en.pgz")
    return HanoverTagger.HanoverTagger(str(model))


def tags_of(words: Sequence[str]) -> list[str | None]:
    """It is not shown hyphens, marks of emphasis or the dot of Mr., which would part neighbours."""
    shown = [n for n, word in enumerate(words) if not _UNSEEN.fullmatch(word)]
    forms = [words[n].translate(_AS_TRAINED)[:_LONGEST_WORD] for n in shown]
    ending = ["."] * (bool(forms) and words[-1] == ".")
    found = list(map(from_claws, _tagger().tag_sent(forms + ending, taglevel=0)))
    tags: list[str | None] = ["PUNCT"] * len(words)
    for n, tag in zip(shown, found, strict=False):
        tags[n] = tag or "X"
    return tags


@lru_cache(maxsize=2**14)
def positive_degree(form: str) -> str:
    """warm for warmer and warmest. Any other form is returned as it is."""
    if not form.endswith(("er", "est")) or len(form) > _LONGEST_WORD:
        return form
    lemma: str = _tagger().analyze(form, "AJC" if form.endswith("er") else "AJS")[0]
    return lemma
