"""Finding a lexicon's words in both scripts, whichever it is written in."""

import csv
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from ...documents import Document, Spellings
from .scripts import is_plain, is_simplified, is_traditional, plain, simplified, traditional

_SENSORY_WORDS = Path(__file__).parents[2] / "data" / "sensory_words.tsv"


class InBothScripts(Spellings):
    def __init__(self, listed: dict[str, str]) -> None:
        in_traditional = _in_traditional(listed)
        converted = {simplified(form): word for form, word in in_traditional.items()}
        super().__init__(converted | in_traditional | listed)
        # In a Traditional text, 干 and 松 are not 乾 and 鬆.
        self.doubtful = frozenset(
            form
            for form in self.headwords
            if form not in in_traditional and not is_simplified(form)
        )

    def forms_in(self, document: Document) -> Sequence[str]:
        words = document.words
        return words if is_plain("".join(document.sentences)) else list(map(plain, words))

    def settles_doubt(self, beginning: str, is_prose: bool) -> bool:
        """A short post, such as 太咸了, may have only characters that both scripts use."""
        return not is_traditional(beginning) if is_prose else is_simplified(beginning)


@cache
def sensory_spellings() -> Spellings:
    """Those of the bundled lexicon."""
    return InBothScripts(dict(_bundled()))


def _in_traditional(listed: dict[str, str]) -> dict[str, str]:
    whole = "".join(listed)
    all_simplified, all_traditional = is_simplified(whole), is_traditional(whole)
    converted = {}
    for form, word in listed.items():
        if all_simplified or is_simplified(form):
            others = _sensory_traditional().get(form) or [traditional(form)]
        else:
            # A short list, such as 干 and 甜, may not show which script it is in.
            others = [] if all_traditional else _sensory_traditional().get(form, [])
            others = [] if form in others else others
        converted.update(dict.fromkeys(others, word))
    return converted if all_simplified else converted | listed


@cache
def _sensory_traditional() -> dict[str, list[str]]:
    """OpenCC, given a word alone, makes 干 into 幹; the bundled list knows the sensory reading."""
    readings: dict[str, list[str]] = {}
    for form, _ in _bundled():
        readings.setdefault(simplified(form), []).append(form)
    return readings


def _bundled() -> Iterable[tuple[str, str]]:
    lines = _SENSORY_WORDS.read_text(encoding="utf-8").splitlines()
    for row in csv.DictReader(lines, delimiter="\t"):
        for form in filter(None, [row["word"], *row["variants"].split("|")]):
            yield form, row["word"]
