"""Writing tables that Excel opens correctly, and in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TextIO

from ..errors import SynesthError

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
    try:
        if suffix == ".xlsx":
            _write_workbook(path, [header, *rows])
        else:
            # Without the byte-order mark, Excel reads UTF-8 as the local legacy encoding.
            with path.open("w", encoding="utf-8-sig", newline="") as file:
                write_csv(file, chain([header], rows), "\t" if suffix == ".tsv" else ",")
    except OSError as error:
        raise SynesthError(
            f"Cannot write {path}: {error.strerror}. Check the folder, and close the file if it is open."
        ) from None


def write_csv(
    file: TextIO, rows: Iterable[Sequence[Cell]], separator: str = ",", line_end: str = "\r\n"
) -> None:
    csv.writer(file, delimiter=separator, lineterminator=line_end).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )


def _write_workbook(path: Path, rows: list[Sequence[Cell]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if len(rows) > _EXCEL_ROWS:
        raise SynesthError(f"{len(rows):,} rows do not fit in a workbook. Write a .csv instead.")

    def as_text(value: str) -> object:
        cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", value))
        cell.data_type = "s"
        return cell

    with path.open("wb") as file:
        workbook = Workbook(write_only=True)
        sheet = workbook.create_sheet()
        sheet.freeze_panes = "A2"
        for number, column in enumerate(zip(*rows[:200], strict=True), 1):
            widest = max(len(str(cell or "").encode("gb18030")) for cell in column)
            sheet.column_dimensions[get_column_letter(number)].width = min(widest + 2, 60)
        for row in rows:
            sheet.append([as_text(str(cell)) if isinstance(cell, str) else cell for cell in row])
        workbook.save(file)
