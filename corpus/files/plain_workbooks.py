"""A table as a workbook of one sheet. The same rows give the same bytes."""

import io
import re
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from math import isfinite
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from ..errors import SynesthError

if TYPE_CHECKING:
    from openpyxl import Workbook

Cell = str | int | float | None

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EXCEL_ROWS, _EXCEL_CHARACTERS = 1_048_576, 32_767
# Of one part of a plain zip archive.
_MOST_BYTES = 2_000_000_000
_SHEET, _PROPERTIES = "xl/worksheets/sheet1.xml", "docProps/core.xml"


def write_workbook(path: Path, rows: Sequence[Sequence[Cell]]) -> None:
    """openpyxl makes everything but the rows, over which it would take ten times as long."""
    from openpyxl.utils import get_column_letter

    too_large = SynesthError(f"{len(rows):,} rows do not fit in a workbook. Write a .csv instead.")
    if len(rows) > _EXCEL_ROWS:
        raise too_large
    letters = [get_column_letter(number + 1) for number in range(len(rows[0]))]
    with (
        ZipFile(_empty_workbook(letters, rows[:200])) as empty,
        ZipFile(path, "w", ZIP_DEFLATED, compresslevel=2) as full,
    ):
        parts = {name: empty.read(name) for name in empty.namelist()}
        # openpyxl stamps the time on the workbook, and has no switch for it.
        dates = rb"<dcterms:(created|modified).*?</dcterms:\1>"
        parts[_PROPERTIES] = re.sub(dates, b"", parts[_PROPERTIES])
        head, tail = re.split(rb"<sheetData ?/>|<sheetData></sheetData>", parts.pop(_SHEET))
        for name, content in parts.items():
            with full.open(name, "w") as part:
                part.write(content)
        with full.open(_SHEET, "w") as sheet:
            size = sheet.write(head + b"<sheetData>")
            for number, row in enumerate(rows, 1):
                if (size := size + sheet.write(_row(number, letters, row))) > _MOST_BYTES:
                    raise too_large
            sheet.write(b"</sheetData>" + tail)


def storable(text: str) -> str:
    """With a mark for each character that a workbook cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def saved(workbook: "Workbook") -> bytes:
    """openpyxl passes each sheet through a temporary file, and may not notice that it was cut short."""
    no_room = SynesthError(
        f"Cannot make a workbook. Check the free disk space in {gettempdir()}, and try again."
    )
    try:
        workbook.save(file := io.BytesIO())
    except Exception as error:
        # Where lxml is installed, openpyxl writes with it, and its errors read like IO_ENOSPC.
        if isinstance(error, OSError) or str(error).startswith("IO_"):
            raise no_room from None
        raise
    with ZipFile(file) as parts:
        sheets = (name for name in parts.namelist() if name.startswith("xl/worksheets/sheet"))
        if not all(parts.read(name).endswith(b"</worksheet>") for name in sheets):
            raise no_room
    return file.getvalue()


def _empty_workbook(letters: Sequence[str], sample: Sequence[Sequence[Cell]]) -> io.BytesIO:
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for letter, column in zip(letters, zip(*sample, strict=True), strict=True):
        widest = max(len(str(cell or "").encode("gb18030")) for cell in column)
        sheet.column_dimensions[letter].width = min(widest + 2, 60)
    return io.BytesIO(saved(workbook))


def _row(number: int, letters: Sequence[str], row: Sequence[Cell]) -> bytes:
    cells = [
        f'<c r="{letter}{number}"{_content(cell)}</c>'
        for letter, cell in zip(letters, row, strict=True)
        if cell is not None and cell != ""
    ]
    return f'<row r="{number}">{"".join(cells)}</row>'.encode()


@lru_cache(maxsize=4096, typed=True)
def _content(cell: str | int | float) -> str:
    """An inline string is never taken for a formula."""
    if isinstance(cell, str):
        text = escape(storable(cell[:_EXCEL_CHARACTERS]), quote=False).replace("\r", "&#13;")
        return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'
    if isinstance(cell, bool):
        return f' t="b"><v>{cell:d}</v>'
    return f"><v>{cell}</v>" if isfinite(cell) else ">"
