"""Writing workbooks, with XlsxWriter. Every workbook is made here, and its text stays text."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from math import isfinite
from typing import TYPE_CHECKING

from .errors import SynesthError
from .limits import EXCEL_COLUMNS, EXCEL_ROWS

if TYPE_CHECKING:
    from xlsxwriter import Workbook
    from xlsxwriter.format import Format
    from xlsxwriter.worksheet import Worksheet

Cell = str | int | float | None

_WIDEST_COLUMN = 60
# Each underscore that would be read as the start of an escape, such as `_x000D_`.
_TO_ESCAPE = re.compile("(_)(?=x[0-9a-fA-F]{4}[_\x00-\x08\x0b-\x1f\ufffe\uffff])")


@contextmanager
def new_workbook(content: io.BytesIO) -> Iterator["Workbook"]:
    """Gives an empty workbook to fill with `write_cell`, and then saves it in `content`."""
    from xlsxwriter import Workbook, xmlwriter

    # XlsxWriter's own pattern misses the second of two that overlap, as in `_x005F_x000D_`.
    xmlwriter.re_control_chars_1 = _TO_ESCAPE
    # In memory, so that no text is left in temporary files and a full disk raises a plain OSError.
    book = Workbook(content, {"in_memory": True, "use_zip64": True})
    yield book
    book.close()


def write_cell(
    sheet: "Worksheet", row: int, column: int, cell: Cell, style: "Format | None" = None
) -> None:
    """Rows and columns count from 0. Text is cut at 32,767 characters, which is all that fit."""
    # Not sheet.write, which takes `{=A1}` for a formula whatever the workbook's options.
    if isinstance(cell, bool):
        sheet.write_boolean(row, column, cell, style)
    elif isinstance(cell, str) and cell:
        sheet.write_string(row, column, cell, style)
    elif cell is not None and not isinstance(cell, str) and isfinite(cell):
        sheet.write_number(row, column, cell, style)
    elif style:
        sheet.write_blank(row, column, None, style)


def as_workbook(rows: Sequence[Sequence[Cell]]) -> bytes:
    """A table with its header first, as one sheet. The same rows give the same bytes."""
    # XlsxWriter would leave out the cells beyond these in silence.
    if len(rows) > EXCEL_ROWS or len(rows[0]) > EXCEL_COLUMNS:
        raise SynesthError(
            f"{len(rows):,} rows of {len(rows[0]):,} columns do not fit in a workbook. Write a .csv "
            "instead."
        )
    with new_workbook(content := io.BytesIO()) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})
        sheet = book.add_worksheet("Sheet")
        sheet.freeze_panes(1, 0)
        for column, first_cells in enumerate(zip(*rows[:200], strict=True)):
            widest = max(text_width(str(cell or "")) for cell in first_cells)
            sheet.set_column(column, column, min(widest + 2, _WIDEST_COLUMN))
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                write_cell(sheet, row, column, cell)
    return content.getvalue()


def text_width(text: str) -> int:
    """In digits, as a column's width is. A Chinese character takes two, as it takes two bytes."""
    return len(text.encode("gb18030", "replace"))
