"""Writing tables that Excel opens correctly, and in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import TextIO

from ..errors import SynesthError
from .writing import replacing

Cell = str | int | float | None

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_EXCEL_ROWS = 1_048_576


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write CSV, TSV or xlsx, as the name ends."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise SynesthError(
            f"Cannot tell the format of {path}. End the name in .xlsx, .csv or .tsv."
        )
    with replacing(path) as draft:
        if suffix == ".xlsx":
            draft.write_bytes(_workbook([header, *rows]))
        else:
            # Without the byte-order mark, Excel reads UTF-8 as the local legacy encoding.
            with draft.open("w", encoding="utf-8-sig", newline="") as file:
                write_csv(file, chain([header], rows), "\t" if suffix == ".tsv" else ",")


def write_csv(
    file: TextIO, rows: Iterable[Sequence[Cell]], separator: str = ",", line_end: str = "\r\n"
) -> None:
    csv.writer(file, delimiter=separator, lineterminator=line_end).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )


def _workbook(rows: list[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if len(rows) > _EXCEL_ROWS:
        raise SynesthError(f"{len(rows):,} rows do not fit in a workbook. Write a .csv instead.")

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
        cell.data_type = "s"
        return cell

    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    sheet.freeze_panes = "A2"
    for number, column in enumerate(zip(*rows[:200], strict=True), 1):
        widest = max(len(str(cell or "").encode("gb18030")) for cell in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(widest + 2, 60)
    try:
        for row in rows:
            sheet.append([as_text(str(cell)) if isinstance(cell, str) else cell for cell in row])
        sheet.close()
    except Exception as error:
        # Where lxml is installed, openpyxl writes with it, and its errors read like IO_ENOSPC.
        if not (isinstance(error, OSError) or str(error).startswith("IO_")):
            raise
        # Left open, the sheet's temporary file would fail again at exit, with a traceback.
        with suppress(Exception):
            sheet.close()
        raise OSError(f"no room in the folder for temporary files ({error})") from None
    workbook.save(file := io.BytesIO())
    return file.getvalue()
