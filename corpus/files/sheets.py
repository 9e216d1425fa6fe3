"""Writing tables that Excel opens correctly, and in which users' text stays text."""

import csv
import io
import re
import unicodedata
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
# What a character becomes that a CSV's legacy encoding cannot hold.
_LOST = "?"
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


def storable(text: str) -> str:
    """With a mark for each character that a workbook cannot hold."""
    return _NOT_IN_XML.sub("\ufffd", text)


def is_same_text(cell: str, original: str) -> bool:
    """Whether a cell still says what was written, but for spacing and characters lost in saving."""
    ours, theirs = _bare(original), _bare(cell)
    if len(ours) != len(theirs):
        # Excel leaves two marks for a character beyond the basic plane.
        ours = "".join(c if c <= "\uffff" else "??" for c in ours)
    pairs = zip(theirs, ours, strict=False)
    return len(ours) == len(theirs) and all(a in (b, _LOST) for a, b in pairs)


def _bare(text: str) -> str:
    shown = (c for c in unicodedata.normalize("NFKC", text) if c.isprintable())
    return "".join(c for c in shown if c not in " \ufffd").lstrip("'").casefold()


def _workbook(rows: list[Sequence[Cell]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.utils import get_column_letter

    if len(rows) > _EXCEL_ROWS:
        raise SynesthError(f"{len(rows):,} rows do not fit in a workbook. Write a .csv instead.")

    def as_text(value: str) -> object:
        # openpyxl takes only these for a formula or an error, and is far quicker with a plain string.
        if not value.startswith(("=", "#")):
            return storable(value)
        cell = WriteOnlyCell(sheet, storable(value))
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
