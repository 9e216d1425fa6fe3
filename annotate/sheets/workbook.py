"""The layout of the workbook that one person fills in: their questions, then the guidelines."""

import io
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle, pairwise, repeat, starmap
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range_abs

from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Answer
from ...files.workbooks import new_workbook, text_width, write_cell
from ..studio.guard.wording import Wording
from ..studio.screen import SKIP_CAPTION, caption
from .cells import ASKS, REF, Line, asked_names, asks, choices, marked, ref_for

_Style = dict[str, Any]

_PLAIN: _Style = {
    "font_size": 12,
    "text_wrap": True,
    "valign": "vcenter",
    "bottom": 1,
    "bottom_color": "#D0D0D0",
}
_BOLD = _PLAIN | {"bold": True}
_FAINT = _PLAIN | {"font_size": 10, "font_color": "#767676"}
# Formatted as text, so that a comment such as 1/2 or -ish stays as it was typed.
_TO_FILL = _PLAIN | {"bg_color": "#FFF8D6", "num_format": "@"}
_NOT_ASKED = _PLAIN | {"bg_color": "#E4E4E4", "num_format": "@"}
# Each column's width and style.
_COLUMNS = {
    "round": (7, _FAINT),
    "before": (26, _FAINT),
    "sentence": (52, _PLAIN),
    "after": (26, _FAINT),
    "votes": (36, _PLAIN),
    "suggestion": (20, _PLAIN),
    ASKS: (22, _FAINT),
    "answer": (23, _TO_FILL),
    "comment": (26, _TO_FILL),
    REF: (28, _FAINT),
}
_GUIDELINE_WIDTHS = (8, 24, 64, 40)
_FURTHER = "<zh>其他問題 </zh>Further questions"
_TALLEST_ROW = 409


def write_questions(
    path: Path, sheet_key: str, lines: Sequence[Line], guidelines: str, wording: Wording
) -> None:
    asked = (each.further for line in lines for each in (line.question, *line.question.beside))
    further = sorted(set(filter(None, asked)), key=lambda question: question.id)
    with new_workbook(content := io.BytesIO()) as book:
        rows = [_cells(sheet_key, line, wording) for line in lines]
        _add_questions(book, rows, further, wording)
        _add_guidelines(book, guidelines, wording)
        if further:
            _add_further(book, further, wording)
    path.write_bytes(content.getbuffer())


def _cells(sheet_key: str, line: Line, wording: Wording) -> dict[str, str]:
    """A guess stands beside the answer and never in it, where an unread row would be a vote."""
    question = line.question
    guess = None if line.brief else question.suggestion
    return {
        "round": str(line.round or ""),
        "before": question.before,
        "sentence": marked(question),
        "after": question.after,
        "votes": line.brief or "",
        "suggestion": caption(Answer(guess), wording) if guess else "",
        ASKS: asks(question),
        REF: ref_for(sheet_key, question),
    }


def _add_questions(
    book: Workbook, rows: list[dict[str, str]], further: Sequence[FurtherQuestion], wording: Wording
) -> None:
    sheet, bold = book.add_worksheet(wording("<zh>題目 </zh>Questions")), book.add_format(_BOLD)
    unused = {name for name in ("votes", "suggestion") if not any(row[name] for row in rows)}
    names = [name for name in _COLUMNS if name not in unused and (further or name != ASKS)]
    answers, grey = names.index("answer"), book.add_format(_NOT_ASKED)
    names[answers + 1 : answers + 1] = [question.name for question in further]
    for column, name in enumerate(names):
        width, style = _COLUMNS.get(name, _COLUMNS["answer"])
        sheet.set_column(column, column, width)
        write_cell(sheet, 0, column, name, bold)
        cell_format, is_question = book.add_format(style), 0 <= column - answers <= len(further)
        for number, row in enumerate(rows, 1):
            is_idle = is_question and name not in asked_names(row[ASKS])
            write_cell(sheet, number, column, row.get(name), grey if is_idle else cell_format)
    for number, row in enumerate(rows, 1):
        sheet.set_row(number, _row_height((text, *_COLUMNS[name]) for name, text in row.items()))
    sheet.freeze_panes(1, 0)
    # Sorting by these buttons moves whole rows.
    sheet.autofilter(0, 0, len(rows), len(names) - 1)
    # The list rejects nothing, since typing an answer's key is quicker than choosing it.
    offered = {"validate": "list", "source": choices(wording), "show_error": False}
    sheet.data_validation(1, answers, max(len(rows), 1), answers, offered)
    for number, question in enumerate(further):
        # A list that is spelled out here could hold neither a comma nor many answers.
        cells = xl_range_abs(2, number, len(question.answers) + 2, number)
        listed = {"source": f"='{wording(_FURTHER)}'!{cells}", "input_message": question.text}
        column = answers + 1 + number
        sheet.data_validation(1, column, len(rows), column, offered | listed)


def _add_further(book: Workbook, further: Sequence[FurtherQuestion], wording: Wording) -> None:
    """A column for each: its name, its text and its choices."""
    sheet, width = book.add_worksheet(wording(_FURTHER)), 44
    plain, bold = book.add_format(_PLAIN), book.add_format(_BOLD)
    sheet.set_column(0, len(further) - 1, width)
    sheet.set_row(1, _row_height((question.text, width, _BOLD) for question in further))
    for column, question in enumerate(further):
        texts = question.name, question.text, *question.captions, wording(SKIP_CAPTION)
        for row, text in enumerate(texts):
            write_cell(sheet, row, column, text, bold if row < 2 else plain)


def _add_guidelines(book: Workbook, guidelines: str, wording: Wording) -> None:
    sheet = book.add_worksheet(wording("<zh>準則 </zh>Guidelines"))
    plain, bold = book.add_format(_PLAIN), book.add_format(_BOLD)
    for column, width in enumerate(_GUIDELINE_WIDTHS):
        sheet.set_column(column, column, width)
    for number, (texts, is_heading) in enumerate(_guideline_rows(guidelines)):
        widths: Sequence[int] = _GUIDELINE_WIDTHS
        if len(texts) == 1:
            sheet.merge_range(number, 0, number, len(widths) - 1, None, plain)
            widths = [sum(widths)]
        for column, text in enumerate(texts):
            write_cell(sheet, number, column, text, bold if is_heading else plain)
        sheet.set_row(number, _row_height(zip(texts, cycle(widths), repeat(_PLAIN))))


def _row_height(cells: Iterable[tuple[str, int, _Style]]) -> float:
    """Enough for each text at its width. LibreOffice does not fit the rows on opening."""

    def height(text: str, width: int, style: _Style) -> float:
        size: int = style["font_size"]
        # A width counts digits of about 10 points.
        lines = (math.ceil(text_width(line) * size / (10 * width)) for line in text.split("\n"))
        return 1.5 * size * sum(wrapped or 1 for wrapped in lines)

    return min(8 + max(starmap(height, cells)), _TALLEST_ROW)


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
