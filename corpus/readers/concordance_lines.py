"""Concordances saved as plain lines with the keyword marked, as by CCL, BCC, CQP and Sketch Engine."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO

from ..languages import Language
from .base import HEAD, Block, Reader, checked_lines
from .embedded_text import metadata_of, notation_of, row_document

CONCORDANCE_NOTE = (
    "It was read as a concordance, with each row rejoined. Its lines were chosen for their words and "
    "may overlap, so its frequencies are not the corpus's."
)

_TAGGED = re.compile(
    r"<(?:<<|coll>|kwic>|[uq]>)([^<>\n]{1,100}+)(?:>>>|</(?:coll|kwic|[uq])>)", re.I
)
_BRACKETED = re.compile(r"[<\[]{1,2}( ?[^\W -~][^<>\[\]\n]{0,100}+)[>\]]{1,2}")
# Other texts have brackets too, so these mark a keyword only in a line that shows whence it came.
_CITED = re.compile(r"^\s*+(?:\d++[:：]|\.\.\.|\w*+#\d)|【(?:文件名|出处)")
# CCL gives the source after the text. BCC gives it in bold, and CQP as <text_id a1>:.
_SOURCE = re.compile(r"【(?:文件名|出处).*|<B>[^<>]*+</B>|<\w++ [^<>]*+>(?=[:<]):?", re.I)
# A number, or a reference set off by a tab or a bar.
_REFERENCE = re.compile(r"\s*+(?:([^\t|<\[]{1,100}+)[\t|]|(\d++)(?:[:：]|\.\s))")
_CUT = re.compile(r"^\s*+\.\.\.|\.\.\.\s*+$")


def _keyword(line: str) -> re.Pattern[str] | None:
    if _TAGGED.search(line):
        return _TAGGED
    return _BRACKETED if _CITED.search(line) and _BRACKETED.search(line) else None


def recognises(head: str, language: Language) -> bool:
    lines = [line for line in head.split("\n") if language.amount(_SOURCE.sub("", line))]
    # A download begins with a few lines about the query.
    first = next((n for n, line in enumerate(lines[:10]) if _keyword(line)), 0)
    marked = sum(bool(_keyword(line)) for line in lines)
    return marked > first and 4 * marked > 3 * (len(lines) - first)


def rejoined(line: str, language: Language) -> tuple[str, str]:
    """The reference and the text."""
    keyword = _keyword(line) or _BRACKETED
    sources = [re.sub("</?[Bb]>", "", source) for source in _SOURCE.findall(line)]
    text = _SOURCE.sub("", line).rstrip()
    while (found := _REFERENCE.match(text)) and _is_reference(found, keyword, language):
        sources.append(found[1] or found[2])
        text = text[found.end() :]
    text = _CUT.sub("", text) if keyword is _BRACKETED else text
    return " ".join(" ".join(sources).split()), keyword.sub(r"\1", text).replace(
        "\t", language.space
    )


def _is_reference(found: re.Match[str], keyword: re.Pattern[str], language: Language) -> bool:
    """The left context, too, may be set off from the keyword by a tab."""
    rest = found.string[found.end() :].lstrip()
    return not language.amount(found[0]) or (bool(keyword.search(rest)) and not keyword.match(rest))


def _split(stream: TextIO, language: Language) -> Iterator[Block]:
    head = stream.read(HEAD).split("\n")
    stream.seek(0)
    notation = notation_of(
        (rejoined(line, language)[1] for line in head if _keyword(line)), language
    )
    is_marked = any(map(_keyword, head))
    for number, line in enumerate(checked_lines(stream), 1):
        if language.amount(line) and (_keyword(line) or not is_marked):
            reference, text = rejoined(line, language)
            metadata = metadata_of([("reference", reference)])
            yield row_document(number, text, notation, metadata, CONCORDANCE_NOTE)


def reader(language: Language) -> Reader:
    return Reader(
        "concordance",
        partial(_split, language=language),
        recognises=partial(recognises, language=language),
        tagged=False,
    )
