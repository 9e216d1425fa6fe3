"""Tables as people save them (CSV, TSV, xlsx), read into numbered rows of trimmed text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ..errors import SynesthError
from .decoding import read_bytes, read_text

_SEPARATORS = "\t,;|，"
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# It keeps a spreadsheet from taking text for a formula.
_APOSTROPHE = re.compile(r"^'(?=\s*[=+@-])")


@dataclass(frozen=True)
class Row:
    number: int
    cells: tuple[str, ...]
    untrimmed: tuple[str, ...] = ()

    def __getitem__(self, column: int | None) -> str:
        """The cell's text; empty where the row is short or there is no such column."""
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def offset(self, column: int, typed: int) -> int:
        """Where an offset into the cell as it was typed falls in its trimmed text."""
        cell = self.untrimmed[column]
        return len(_INVISIBLE.sub("", cell[:typed]).lstrip()) + max(0, typed - len(cell))

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


def read_rows(path: Path) -> list[Row]:
    """The rows that hold anything, numbered as a spreadsheet numbers them."""
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise SynesthError(f"{path} is an old Excel file. Save it as xlsx or CSV.")
    cells = _workbook_cells(path, data) if data.startswith(b"PK\x03\x04") else _text_cells(path)
    typed = (
        tuple("" if cell is None else _APOSTROPHE.sub("", str(cell)) for cell in row)
        for row in cells
    )
    rows = (Row(number, tuple(map(_trimmed, row)), row) for number, row in enumerate(typed, 1))
    return [row for row in rows if row.filled]


def heading(cell: str) -> str:
    """A header cell without the differences of case, spacing and punctuation that mean nothing."""
    return re.sub(r"[\W_]+", " ", cell).strip().casefold()


def find_columns(header: Row, names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """Where each field stands in `header`, given the headings that it may go by."""
    columns: dict[str, int] = {}
    for field, headings in names.items():
        found = [index for index, cell in enumerate(header.cells) if heading(cell) in headings]
        if len(found) > 1:
            both = " and ".join(repr(header[index]) for index in found)
            raise SynesthError(f"row {header.number}: {both} both name the {field}. Keep one.")
        if found:
            columns[field] = found[0]
    return columns


def find_header(
    rows: list[Row], names: Mapping[str, Sequence[str]], required: Sequence[str]
) -> tuple[dict[str, int], list[Row]]:
    """The columns of the first row that names the required ones, and the rows below it."""
    for index, header in enumerate(rows[:30]):
        columns = find_columns(header, names)
        if all(field in columns for field in required):
            return columns, [row for row in rows[index + 1 :] if row.cells != header.cells]
    wanted = " and ".join(map(repr, required))
    raise SynesthError(f"no header row names the columns {wanted}. Add one.")


def _trimmed(cell: str) -> str:
    return _INVISIBLE.sub("", cell).strip()


def _text_cells(path: Path) -> list[list[str]]:
    text = read_text(path)

    def split(separator: str) -> list[list[str]]:
        lines = io.StringIO(text, newline="")
        return list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))

    def regularity(separator: str) -> int:
        widths = Counter(line.count(separator) for line in text.splitlines()[:200])
        return sum(count for width, count in widths.items() if width)

    try:
        return split(max(_SEPARATORS, key=regularity))
    except csv.Error as error:
        raise SynesthError(
            f"{path} is not a table ({error}). Check its quotation marks, or save it as xlsx."
        ) from None


def _workbook_cells(path: Path, data: bytes) -> Iterable[Sequence[object]]:
    from openpyxl import load_workbook

    try:
        return list(load_workbook(io.BytesIO(data), data_only=True).worksheets[0].values)
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise
        raise SynesthError(f"{path} is not a readable workbook ({error}). Save it again.") from None
