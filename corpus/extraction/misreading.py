"""The checks that a file's reading must pass before it is stored, and what is shown of it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..languages import CHINESE, JAPANESE, Language
from ..occurrences import mark
from ..pos import UNKNOWN_TAG
from ..readers.cleaning import UNDECODED
from .matching import Match, SearchedDocument

# By the format that reads it.
_MARKUP = {
    "html": re.compile(r"</?[A-Za-z][^<>]{0,200}>"),
    "json": re.compile(r"\"\s*:\s*[\"\[{\d]|\\u[\da-f]{4}"),
    "subtitles": re.compile(r"\d\d *--> *\d|\[\d+:\d\d[.:]\d|\{\\"),
    "markdown": re.compile(r"\[\[|\{\{|\]\(http|\*\*[^\s*]+\*\*"),
    "table": re.compile(r"\S\t+[^\t]+\t+\S|^[A-Za-z\d_.:-]+,[^,]*,"),
}
_POS_TAG = re.compile(r"[^\W -~](?:[/_#|／][A-Za-z]{1,8}+|[(（][A-Za-z][A-Za-z\d_]{0,7}+[)）])")
# In print, a space follows a comma.
_SPACED_MARKUP = _MARKUP | {"table": re.compile(r"^[\w.:-]+,[^\s,\d][^,]*,\S")}
_SPACED_POS_TAG = re.compile(r"\w[/_][A-Z][A-Z\d$]{1,5}\b")
_ENCODINGS = ("utf-8-sig", "cp950", "gb18030")
_SAMPLE = 60
_SHOWN = 80


class Fault(NamedTuple):
    cause: str
    remedy: str = ""
    """For when no option below reads the file. Only a fault that has one can be overruled."""
    formats: tuple[str, ...] = ()
    encodings: tuple[str, ...] = ()


def no_text(language: Language) -> Fault:
    return Fault(f"it holds no {language.written_name} text.")


@dataclass
class Excerpt:
    """A few sentences of one file as they would be stored, and its counts."""

    file: str
    language: Language
    sentences: list[str] = field(default_factory=list)
    """Each with an occurrence marked."""
    openings: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    note: str = ""

    def add(self, documents: Sequence[SearchedDocument]) -> None:
        self.counts["tokens"] += sum(document.tokens for document in documents)
        self.counts["sentences"] += sum(document.sentences for document in documents)
        for counted in filter(None, (c for d in documents for c in (d.faults, d.left_out))):
            self.counts.update(counted)
        if len(self.sentences) < _SAMPLE:
            matches = [match for document in documents for match in document.matches]
            spread = matches[:: len(matches) // _SAMPLE + 1]
            self.sentences += dict(map(_marked, spread)).values()
        self.openings += [d.opening for d in documents if d.opening][: _SAMPLE - len(self.openings)]

    def fault(self) -> Fault | None:
        texts = [re.sub("[【】]", "", text) for text in self.sentences or self.openings]
        tokens, sentences = self.counts["tokens"], self.counts["sentences"]
        if not texts or self.counts[JAPANESE] > 4 * sentences:
            return no_text(self.language)
        if self.counts[UNDECODED] > max(3, 0.02 * tokens) or (
            self.language.is_garbled("".join(texts))
        ):
            return Fault(
                f"its characters are garbled, as in “{_shortened(max(texts, key=self.language.rare_characters))}”.",
                "Save it again as UTF-8 text, or run OCR on a PDF.",
                encodings=("utf-8-sig", self.language.code_page)
                if self.language.spaced
                else _ENCODINGS,
            )
        marked_up = [text for text in texts if _formats_of_markup(text, self.language)]
        if len(marked_up) >= max(0.2 * len(texts), min(3, len(texts))):
            return Fault(
                f"its sentences are full of markup, as in “{_shortened(marked_up[0])}”.",
                "Save the text alone.",
                formats=_formats_of_markup(marked_up[0], self.language),
            )
        if sentences >= 10 and tokens < 1.3 * sentences:
            return Fault(
                "it has a single word on each line.", "Give it running text.", ("vertical",)
            )
        return None


def _formats_of_markup(text: str, language: Language) -> tuple[str, ...]:
    if language.spaced:
        is_tagged = 2 * len(_SPACED_POS_TAG.findall(text)) > len(text.split()) > 1
        found = (format for format, markup in _SPACED_MARKUP.items() if markup.search(text))
        return ("slash-tagged",) if is_tagged else tuple(found)
    # Prose has a bracket like a POS tag now and then, but not after every few characters.
    if (tags := len(_POS_TAG.findall(text))) > 1 and 3 * tags >= CHINESE.amount(text):
        return "tagged", "slash-tagged"
    return tuple(format for format, markup in _MARKUP.items() if markup.search(text))


def samples(excerpts: Sequence[Excerpt], number: int = 3) -> list[str]:
    """From the beginning, middle and end of what was read."""
    texts = [text for excerpt in excerpts for text in excerpt.sentences]
    texts = texts or [text for excerpt in excerpts for text in excerpt.openings]
    spread = (texts[n * (len(texts) - 1) // (number - 1)] for n in range(number) if texts)
    return list(dict.fromkeys(map(_shortened, spread)))


def warnings(excerpts: Sequence[Excerpt]) -> list[str]:
    found = []
    if empty := [excerpt for excerpt in excerpts if not excerpt.sentences]:
        begins = f", whose text begins {_shortened(o[0])}" if (o := empty[0].openings) else ""
        found.append(f"No occurrence was found in {_named(empty)}{begins}")
    if untagged := [excerpt for excerpt in excerpts if excerpt.counts[UNKNOWN_TAG]]:
        consequence = (
            "they are not used. Known are the universal set, the Penn Treebank's, Brown's and CLAWS."
            if untagged[0].language.spaced
            else "the filter cannot drop the conjunction 和 or names there. Known are Sinica's, the "
            "universal, Peking University's and the Chinese Treebank's."
        )
        found.append(
            f"The POS tags of {_named(untagged)} are of an unknown tag set, wholly or in part, so "
            + consequence
        )
    return found


def _named(excerpts: Sequence[Excerpt]) -> str:
    others = len(excerpts) - 1
    return excerpts[0].file + (f" (and {others:,} more)" if others else "")


def _marked(match: Match) -> tuple[str, str]:
    """The sentence's hash, by which it is shown only once, and the sentence with the word marked."""
    _, _, _, sentence_hash, start, end, _, text, *_ = match
    return sentence_hash, mark(text.decode(), start, end)


def _shortened(text: str) -> str:
    """Around the marked word, if there is one."""
    start = max(text.find("【") - _SHOWN // 2, 0) if len(text) > _SHOWN else 0
    end = start + _SHOWN
    return "…" * (start > 0) + text[start:end] + "…" * (end < len(text))
