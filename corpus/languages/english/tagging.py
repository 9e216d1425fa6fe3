"""Parts of speech from the Hanover Tagger (Wartena 2019), mended where it loses adjectives."""

import math
import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from ..spaced.tag_sets import from_claws
from ..spaced.words import inside_a_sentence

_AS_TRAINED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "—": "--", "\xad": None})
_UNSEEN = re.compile(r"[-‐‑]|_+|\*+|\.|\xad+")
# The tagger's time grows with the square of a word's length.
_LONGEST_WORD = 30
_TITLES = {"mr", "mrs", "ms", "miss", "dr", "sir", "lady", "lord", "captain", "professor"}
_MINOR = {"a", "an", "the", "and", "or", "of", "in", "on", "at", "to", "for", "with", "is"}
_OPEN_CLASSES = ("ADJ", "ADV", "NOUN", "VERB")
# In log probability, by how much a reading may fall short of the likeliest and still be considered.
_MOST_UNLIKELY = 2.5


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
    forms = _in_usual_case([words[n].translate(_AS_TRAINED)[:_LONGEST_WORD] for n in shown])
    ending = ["."] * (bool(forms) and words[-1] == ".")
    found = [from_claws(tag) or "X" for tag in _tagger().tag_sent(forms + ending, taglevel=0)]
    tags: list[str | None] = ["PUNCT"] * len(words)
    for n, tag in zip(shown, _mended(forms, found), strict=True):
        tags[n] = tag
    return tags


def _in_usual_case(forms: list[str]) -> list[str]:
    """The capitals of a heading or of emphasis mark no name."""
    major = [form for form in forms if form.isalpha() and form not in _MINOR]
    is_heading = len(major) > 2 and all(form[0].isupper() for form in major)
    return [
        form.lower()
        if (is_heading or (form.isupper() and len(form) > 1)) and before.lower() not in _TITLES
        else form
        for before, form in zip(["", *forms], forms, strict=False)
    ]


def _mended(forms: list[str], tags: list[str]) -> Iterator[str]:
    padded, inside = ["", *tags, "", ""], list(inside_a_sentence(forms))
    for n, (form, tag) in enumerate(zip(forms, tags, strict=False)):
        before, after = padded[n], padded[n + 2]
        is_titled = n and forms[n - 1].lower() in _TITLES and forms[n - 1][0].isupper()
        if tag in _OPEN_CLASSES and form[0].isupper() and (inside[n] or is_titled):
            yield "PROPN"
        elif tag in ("NOUN", "VERB") and _stands_as_adjective(form.lower(), tag, before, after):
            yield "ADJ"
        else:
            yield tag


def _stands_as_adjective(form: str, tag: str, before: str, after: str) -> bool:
    """Before a noun: a cold voice, and a buzzing sound, which the tagger seldom or never saw."""
    if after not in ("NOUN", "ADJ"):
        return False
    if form.endswith(("ing", "ed")):
        return before in ("DET", "ADJ")
    return _may_be_adjective(form) and (tag == "NOUN" or before in ("DET", "ADJ"))


@lru_cache(maxsize=2**14)
def _may_be_adjective(form: str) -> bool:
    readings = dict(_tagger().tag_word(form))
    return bool(readings.get("AJ0", -math.inf) > max(readings.values()) - _MOST_UNLIKELY)


@lru_cache(maxsize=2**14)
def positive_degree(form: str) -> str:
    """warm for warmer and warmest. Any other form is returned as it is."""
    if not form.endswith(("er", "est")) or len(form) > _LONGEST_WORD:
        return form
    lemma: str = _tagger().analyze(form, "AJC" if form.endswith("er") else "AJS")[0]
    return lemma
