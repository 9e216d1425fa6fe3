"""Deciding which of a table's columns, or of a record's fields, holds the text."""

import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean

from ...files.errors import SynesthError
from ...files.tables import heading
from ..causes import Cause
from ..languages import Language

TEXT_HEADING = re.compile(
    r"((full|raw|main|post|review|article|comment) ?)?(text|content|body)s?|(sentence|review|comment"
    r"|message|post|tweet|paragraph|utterance|passage|article|lyric|transcript)s?"
    r"|(評論|评论|留言|文章|微博)?[內内]容|正文|[內内]文|文本|全文|句子|例句|[評评][論论價价]|留言|[語语]料"
)
# One column is plainly the text if its cells hold this many times the text of any other's.
_PLAINLY = 4
_SHORTEST_TEXT = 6
_MOST_NAMED = 15


def text_columns(
    samples: Mapping[str, Sequence[str]], wanted: str | None, language: Language
) -> list[str]:
    """`samples` gives some of each column's cells. `wanted` is a name, or several with commas."""
    if wanted:
        return _named(list(samples), wanted)
    lengths = _lengths(samples, language)
    usual = [name for name in lengths if TEXT_HEADING.fullmatch(heading(name))]
    if len(usual) == 1 and _PLAINLY * lengths[usual[0]] > max(lengths.values()):
        return usual
    longest, second = [*sorted(lengths.values(), reverse=True), 0, 0][:2]
    if longest >= max(_SHORTEST_TEXT, _PLAINLY * second) and len(usual) != 1:
        return [max(lengths, key=lengths.__getitem__)]
    likeliest = sorted(lengths, key=lengths.__getitem__, reverse=True)[:3]
    options = " or ".join(f"--text-column {shlex.quote(name)}" for name in likeliest)
    raise SynesthError(
        f"it is not plain which column holds the text: it has {_listed(samples)}. "
        f"Name it with {options or '--text-column'}.",
        cause=Cause.UNCLEAR_COLUMN,
    )


def columns_note(
    chosen: list[str], samples: Mapping[str, Sequence[str]], language: Language
) -> str:
    """Tells the user which columns were searched, and which others hold text."""
    lengths = _lengths(samples, language)
    others = [name for name in lengths if name not in chosen and lengths[name] >= _SHORTEST_TEXT]
    left = f", and not in {_listed(others)} (see --text-column)" if others else ""
    return f"Words were sought in {_listed(chosen)}{left}."


def _lengths(samples: Mapping[str, Sequence[str]], language: Language) -> dict[str, float]:
    lengths = {
        name: mean([language.amount(cell) for cell in cells if cell] or [0])
        for name, cells in samples.items()
    }
    return {name: length for name, length in lengths.items() if length}


def _named(names: list[str], wanted: str) -> list[str]:
    known = {name.casefold(): name for name in reversed(names)}
    parts = [wanted] if wanted.strip().casefold() in known else re.split("[,，]", wanted)
    if absent := [part for part in parts if part.strip().casefold() not in known]:
        raise SynesthError(
            f"it has no column {absent[0]!r}. Give --text-column one of {_listed(names)}.",
            cause=Cause.UNCLEAR_COLUMN,
        )
    return list(dict.fromkeys(known[part.strip().casefold()] for part in parts))


def _listed(names: Iterable[str]) -> str:
    shown = [repr(name[:40]) for name in names]
    return ", ".join(shown[:_MOST_NAMED]) + " and more" * (len(shown) > _MOST_NAMED)
