"""A table's rows as documents: posts with a text column, or the lines of a concordance."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from ...files.errors import SynesthError
from ...files.tables import Row, heading
from ..languages import Language
from . import concordance_lines
from .base import Block
from .concordance_lines import CONCORDANCE_NOTE, rejoined
from .embedded_text import metadata_of, notation_of, row_document
from .residue import without_residue
from .text_columns import TEXT_HEADING, columns_note, text_columns

_SAMPLE_ROWS = 200
_TITLE_ROWS = 30
_LEFT = re.compile(
    r"(left|before|pre|preceding) ?(context)?|context ?(left|before)|左.{0,3}|[前上]文"
)
_KEYWORD = re.compile(
    r"kwic|hit|node|key ?word|match|pivot|query item|[關关][鍵键][詞词字]|[檢检]索[詞词]"
)
_RIGHT = re.compile(
    r"(right|after|post|following) ?(context)?|context ?(right|after)|右.{0,3}|[後后下]文"
)
_USUAL_HEADING = re.compile(
    r"id|no|title|date|author|label|genre|[編编序][號号]|[標标][題题]|作者|日期"
)


def names_columns(row: Row, language: Language) -> bool:
    """Whether the row is a header beyond doubt."""
    headings = [heading(cell) for cell in row.cells if len(cell) <= 40]
    usual = any(TEXT_HEADING.fullmatch(h) or _USUAL_HEADING.fullmatch(h) for h in headings)
    return _is_headings(row, language) and (usual or _headed_concordance(row) is not None)


def documents(
    rows: Iterator[Row], wanted: str | None, language: Language, separator: str = ""
) -> Iterator[Block]:
    """`wanted` is --text-column. A text file's `separator` may stand unquoted in the last cell."""
    first = list(islice(rows, _SAMPLE_ROWS))
    if not first:
        return
    header = find_headings(first, language, wanted)
    width = _width(header) if header else _usual_width(first)
    names = _names(header, width)

    def below(rows: Iterator[Row] | list[Row]) -> Iterator[Row]:
        return (
            r for r in rows if not header or (r.number > header.number and r.cells != header.cells)
        )

    sample = list(below(first))
    samples = {name: [without_residue(row[n]) for row in sample] for n, name in enumerate(names)}
    concordance = None if wanted else _concordance_columns(header, sample, width, language)
    chosen = (
        [names[n] for n in concordance] if concordance else text_columns(samples, wanted, language)
    )
    columns = [names.index(name) for name in chosen]
    marked = concordance_lines.recognises(
        "\n".join("".join(row[n] for n in columns) for row in sample), language
    )

    def text_of(cells: Sequence[str] | Row, between: str) -> str:
        text = between.join(cells[n] for n in columns)
        return rejoined(text, language)[1] if marked else text

    notation = notation_of((text_of(row, "\n") for row in sample), language)
    between_cells = (" " if notation else language.space) if concordance else "\n\n"
    note = CONCORDANCE_NOTE if concordance or marked else columns_note(chosen, samples, language)
    for row in below(chain(first, rows)):
        cells = _fitted(row, width, max(columns), separator, language)
        if (text := text_of(cells, between_cells)).strip():
            others = (pair for pair in zip(names, cells, strict=True) if pair[0] not in chosen)
            yield row_document(row.number, text, notation, metadata_of(others), note)


def _width(row: Row) -> int:
    return max(index for index, cell in enumerate(row.cells, 1) if cell)


def _usual_width(rows: Sequence[Row]) -> int:
    counts = Counter(map(_width, rows))
    return max(counts, key=lambda width: (counts[width], width))


def _is_headings(row: Row, language: Language) -> bool:
    return not any(
        len(cell) > 60 or language.amount(cell) > 12 or re.search("[，。！]", cell)
        for cell in row.cells
    )


def find_headings(rows: list[Row], language: Language, wanted: str | None = None) -> Row | None:
    """The header row, if the table has one. Any rows above it are a title."""
    width, top = _usual_width(rows), rows[:_TITLE_ROWS]
    for row in top:
        named = (
            wanted and not wanted.isdecimal() and wanted.casefold() in map(str.casefold, row.cells)
        )
        if _headed_concordance(row) or (
            (named or names_columns(row, language)) and row.filled >= min(width, 2)
        ):
            return row
        if _width(row) >= width and not _is_headings(row, language):
            break
    first = next(row for row in rows if _width(row) >= width)
    if not _is_headings(first, language) or any(
        re.fullmatch(r"[\d.-]+", cell) for cell in first.cells
    ):
        return None
    # Headings are far shorter than the text below them.
    lengths = sorted(language.amount("".join(r.cells)) for r in rows if r.number > first.number)
    longest = max(map(language.amount, first.cells))
    return first if lengths and longest <= min(5, lengths[len(lengths) // 2] / 2) else None


def _names(header: Row | None, width: int) -> list[str]:
    """A column with no heading of its own goes by its number."""
    names: dict[str, None] = {}
    for index in range(width):
        name = (header[index] if header else "") or str(index + 1)
        while name in names:
            name += f" {index + 1}"
        names[name] = None
    return list(names)


def _headed_concordance(header: Row) -> list[int] | None:
    headings = [heading(cell[:40]) for cell in header.cells[:50]]
    left, keyword, right = (
        next((n for n, each in enumerate(headings) if usual.fullmatch(each)), None)
        for usual in (_LEFT, _KEYWORD, _RIGHT)
    )
    if left is None or right is None:
        return None
    keyword = left + 1 if right == left + 2 else keyword
    return None if keyword is None else [left, keyword, right]


def _concordance_columns(
    header: Row | None, rows: list[Row], width: int, language: Language
) -> list[int] | None:
    """The columns of the left context, the keyword and the right context."""
    if header:
        return _headed_concordance(header)
    for n in range(1, min(width - 1, 50)):
        sides = [sum(language.amount(row[side]) for row in rows) for side in (n - 1, n + 1)]
        if all(0 < language.amount(row[n]) <= 4 for row in rows) and min(sides) >= 5 * len(rows):
            return [n - 1, n, n + 1]
    return None


def _fitted(row: Row, width: int, last_text: int, separator: str, language: Language) -> list[str]:
    """The row's cells, one for each column."""
    cells = [row[index] for index in range(width)]
    if separator and any(row.cells[width:]):
        if last_text < width - 1:
            raise SynesthError(
                f"row {row.number} has more cells than the header. Put a text that holds the "
                "separator in quotation marks, or save the table as xlsx."
            )
        cells[-1] = separator.join(row.untrimmed[width - 1 : _width(row)])
    elif separator and len(row.cells) <= last_text and language.amount(row[0]) > 0:
        raise SynesthError(
            f"row {row.number} ends before the text column. If it continues the row above, put "
            "that text in quotation marks; otherwise delete it."
        )
    return cells
