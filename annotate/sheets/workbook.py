"""The workbook that one person fills in: their questions, and the guidelines on a second sheet."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, pairwise, repeat, starmap

from markdown_it import MarkdownIt
from markdown_it.token import Token
from openpyxl import Workbook
from openpyxl.cell import Cell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from ...corpus.files.plain_workbooks import saved, storable
from ...corpus.scheme import Answer
from ..studio.screen import caption
from .cells import CHOICES, REF, Line, marked, ref_for

_FAINT = Font("Calibri", 10, color="767676")
_PLAIN, _BOLD = Font("Calibri", 12), Font("Calibri", 12, bold=True)
_RULED = Border(bottom=Side("thin", "D0D0D0"))
_WRAPPED = Alignment(wrap_text=True, vertical="center")
_TO_FILL = PatternFill("solid", fgColor="FFF8D6")
# Each column's width and font.
_COLUMNS = {
    "round": (7, _FAINT),
    "before": (26, _FAINT),
    "sentence": (52, _PLAIN),
    "after": (26, _FAINT),
    "votes": (36, _PLAIN),
    "suggestion": (20, _PLAIN),
    "answer": (23, _PLAIN),
    "comment": (26, _PLAIN),
    REF: (28, _FAINT),
}
_GUIDELINE_WIDTHS = (8, 24, 64, 40)
_TALLEST = 409


def build(sheet_key: str, lines: Sequence[Line], guidelines: str) -> bytes:
    book = Workbook()
    questions = book.worksheets[0]
    questions.title = "題目 Questions"
    _add_questions(questions, [_cells(sheet_key, line) for line in lines])
    _add_guidelines(book.create_sheet("準則 Guidelines"), guidelines)
    return saved(book)


def _cells(sheet_key: str, line: Line) -> dict[str, str]:
    """A guess stands beside the answer and never in it, where an unread row would be a vote."""
    question = line.question
    guess = None if line.brief else question.suggestion
    return {
        "round": str(line.round or ""),
        "before": question.before,
        "sentence": marked(question),
        "after": question.after,
        "votes": line.brief or "",
        "suggestion": caption(Answer(guess)) if guess else "",
        REF: ref_for(sheet_key, question),
    }


def _add_questions(sheet: Worksheet, rows: list[dict[str, str]]) -> None:
    unused = {name for name in ("votes", "suggestion") if not any(row[name] for row in rows)}
    names = [name for name in _COLUMNS if name not in unused]
    for column, name in enumerate(names, 1):
        width, font = _COLUMNS[name]
        sheet.column_dimensions[get_column_letter(column)].width = width
        _put(sheet, 1, column, name, _BOLD)
        for number, row in enumerate(rows, 2):
            cell = _put(sheet, number, column, row.get(name, ""), font)
            if name in ("answer", "comment"):
                # As text, so that a comment such as 1/2 or -ish stays as it was typed.
                cell.fill, cell.number_format = _TO_FILL, "@"
    for number, row in enumerate(rows, 2):
        _fit(sheet, number, ((text, *_COLUMNS[name]) for name, text in row.items()))
    sheet.freeze_panes = "A2"
    # Sorting by these buttons moves whole rows.
    sheet.auto_filter.ref = sheet.dimensions
    # It rejects nothing, since typing an answer's key is quicker than the list.
    choices = DataValidation("list", formula1=f'"{",".join(CHOICES)}"', allow_blank=True)
    answers = get_column_letter(names.index("answer") + 1)
    choices.add(f"{answers}2:{answers}{max(len(rows), 1) + 1}")
    sheet.add_data_validation(choices)


def _add_guidelines(sheet: Worksheet, guidelines: str) -> None:
    for column, width in enumerate(_GUIDELINE_WIDTHS, 1):
        sheet.column_dimensions[get_column_letter(column)].width = width
    for number, (texts, is_heading) in enumerate(_guideline_rows(guidelines), 1):
        for column, text in enumerate(texts, 1):
            _put(sheet, number, column, text, _BOLD if is_heading else _PLAIN)
        widths: Sequence[int] = _GUIDELINE_WIDTHS
        if len(texts) == 1:
            sheet.merge_cells(None, number, 1, number, len(widths))
            widths = [sum(widths)]
        _fit(sheet, number, zip(texts, cycle(widths), repeat(_PLAIN)))


def _fit(sheet: Worksheet, row: int, cells: Iterable[tuple[str, int, Font]]) -> None:
    """Make a row tall enough for each text at its width. LibreOffice does not, on opening."""

    def height(text: str, width: int, font: Font) -> float:
        # A width counts digits of 11 points, and a Chinese character takes two.
        size = font.size or 11
        lengths = (len(line.encode("gb18030", "replace")) for line in text.split("\n"))
        return 1.5 * size * sum(math.ceil(length * size / (10 * width)) or 1 for length in lengths)

    sheet.row_dimensions[row].height = min(8 + max(starmap(height, cells)), _TALLEST)


def _guideline_rows(guidelines: str) -> Iterator[tuple[list[str], bool]]:
    """A row for each paragraph or row of a table, and whether it is a heading."""
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(guidelines)
    row: list[str] = []
    bullet = ""
    for previous, token in pairwise([Token("", "", 0), *tokens]):
        parts = token.children or [token]
        text = "".join("\n" if part.type.endswith("break") else part.content for part in parts)
        if token.type == "list_item_open":
            bullet = f"{token.info}. " if token.info else "• "
        elif previous.type in ("th_open", "td_open"):
            row.append(text)
        elif token.type == "tr_close":
            yield row, previous.type == "th_close"
            row = []
        elif text:
            yield [bullet + text.rstrip()], previous.type == "heading_open"
            bullet = ""


def _put(sheet: Worksheet, row: int, column: int, text: str, font: Font) -> Cell:
    cell = sheet.cell(row, column, storable(text) or None)
    assert isinstance(cell, Cell)
    if text:
        # Or else a sentence that begins with = would be a formula.
        cell.data_type = "s"
    cell.font, cell.alignment, cell.border = font, _WRAPPED, _RULED
    return cell
