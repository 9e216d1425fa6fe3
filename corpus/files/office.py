"""Opening Excel's and Word's files, which are zip archives of XML, within the limits."""

import warnings
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, Any, NamedTuple

from ..errors import SynesthError
from .limits import Unpacking

EXCEL_ROWS = 1_048_576


class Sheet(NamedTuple):
    title: str
    hidden: bool
    rows: Iterator[tuple[int, tuple[object, ...]]]
    """Those that hold a value, with their numbers, each up to its last value."""


def workbook_sheets(file: IO[bytes], count: Callable[[int], None] | None = None) -> list[Sheet]:
    """Rows are read as they are iterated. `count` is told the unpacked size, and may refuse it."""
    from openpyxl import load_workbook

    with _reading("workbook"), warnings.catch_warnings(action="ignore"):
        _check_unpacking(file, count)
        book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        return [
            Sheet(s.title, s.sheet_state != "visible", _filled_rows(s)) for s in book.worksheets
        ]


def _filled_rows(sheet: Any) -> Iterator[tuple[int, tuple[object, ...]]]:
    # The size that a sheet declares reaches to its last formatted cell, or is simply wrong.
    sheet.reset_dimensions()
    with _reading("workbook"):
        for number, row in enumerate(sheet.values, 1):
            if number > EXCEL_ROWS:
                raise ValueError(f"it has a row beyond {EXCEL_ROWS:,}")
            if row and (values := len(row) - row.count(None)):
                width = 0
                while values:
                    values -= row[width] is not None
                    width += 1
                yield number, row[:width]


def _check_unpacking(file: IO[bytes], count: Callable[[int], None] | None) -> None:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    # Only with these does zipfile stop at the size that a member declares.
    if {m.compress_type for m in members} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
        raise ValueError("it is packed in an unusual way")
    size = sum(member.file_size for member in members)
    Unpacking(file.seek(0, 2)).count("", size)
    if count:
        count(size)
    file.seek(0)


@contextmanager
def _reading(kind: str) -> Iterator[None]:
    try:
        yield
    except SynesthError:
        raise
    except Exception as error:  # the libraries let through whatever their zip and XML parsers raise
        reason = str(error)[:200] or type(error).__name__
        raise SynesthError(f"it is not a readable {kind} ({reason}). Save it again.") from None
