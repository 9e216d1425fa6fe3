"""Tables as people save them (CSV, TSV, xlsx), read into numbered rows of trimmed text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, chain, islice
from pathlib import Path
from unicodedata import normalize

from .decoding import first_bytes, read_bytes, read_lines
from .errors import SynesthError, located
from .limits import MAX_DOCUMENT, MAX_TABLE
from .office import workbook_sheets

_SEPARATORS = "\t;|,，"
_INVISIBLE = re.compile("[\u200b\u2060\ufeff]")
# It keeps a spreadsheet from taking text for a formula.
_APOSTROPHE = re.compile(r"^'(?=\s*[=+@-])")
_MOST_PROBLEMS = 20
BLANKS = {"", "-", "–", "—", "na", "n/a", "nan", "null"}
"""What people and programs write in a cell that has no value, case-folded."""

# A cell may hold a whole post or chapter.
csv.field_size_limit(max(csv.field_size_limit(), MAX_DOCUMENT))

Cells = Iterable[tuple[int, Sequence[object]]]
"""Rows as a file gives them, each with its number."""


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
    """The rows that hold anything, numbered as a spreadsheet numbers them.

    Of a workbook, those of the first sheet that is shown and holds anything.
    """
    start = first_bytes(path)
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        raise SynesthError(f"{path} is an old Excel file. Save it as xlsx or CSV.")
    if start.startswith(b"PK\x03\x04"):
        file = io.BytesIO(read_bytes(path, MAX_TABLE))
        with located(str(path)):
            shown = (sheet for sheet in workbook_sheets(file) if not sheet.hidden)
            return next(filter(None, (list(filled_rows(sheet.rows)) for sheet in shown)), [])
    lines = read_lines(path, MAX_TABLE)
    head = list(islice(lines, 200))
    with located(str(path)):
        return list(filled_rows(split_cells(chain(head, lines), choose_separator(head))))


def filled_rows(cells: Cells, limit: float = MAX_TABLE) -> Iterator[Row]:
    size = 0
    for number, row in cells:
        # Excel writes out every formatted row, which may be a million empty ones.
        if row.count("") == len(row):
            continue
        typed = tuple("" if cell is None else _APOSTROPHE.sub("", str(cell)) for cell in row)
        if (size := size + 10 * len(typed) + sum(map(len, typed))) > limit:
            raise SynesthError(f"by row {number:,} the table is too large to read. Split it.")
        if any(trimmed := tuple(map(_trimmed, typed))):
            yield Row(number, trimmed, typed)


def split_cells(lines: Iterable[str], separator: str, quoted: bool = True) -> Cells:
    rows = csv.reader(
        lines,
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            yield number, row
    except csv.Error as error:
        raise SynesthError(
            f"from row {number + 1} it is not a table ({error}). Check its quotation marks, or save "
            "it as xlsx."
        ) from None


def choose_separator(lines: Sequence[str]) -> str:
    """The one that divides the most rows, and the most evenly.

    A tie goes to the tab, then to the one that gives more columns, then to the rarer in text.
    """
    lines = [
        line
        for line, size in zip(lines, accumulate(map(len, lines)), strict=True)
        if size <= MAX_DOCUMENT
    ]

    def merit(separator: str) -> tuple[float, bool, int]:
        rows = [row for row in csv.reader(lines, delimiter=separator) if "".join(row).strip()]
        divided = [row for row in rows if len(row) > 1]
        # The Chinese comma divides sentences too, but never a header into sentences.
        if not divided or (separator == "，" and re.search("[。！？【,\t]", "".join(divided[0]))):
            return 0, False, 0
        ((width, even),) = Counter(map(len, divided)).most_common(1)
        return (len(divided) + even * (separator != "，")) / len(rows), separator == "\t", width

    return max(_SEPARATORS, key=merit)


@contextmanager
def noting(problems: list[str], where: str) -> Iterator[None]:
    """Add a mistake to `problems` and go on, so that `refuse_rows` can name them all."""
    try:
        yield
    except SynesthError as error:
        problems.append(f"{where}: {error}")


def refuse_rows(problems: Sequence[str]) -> None:
    """Name the bad rows all at once, if there are any."""
    if problems:
        more = len(problems) - _MOST_PROBLEMS
        listed = [*problems[:_MOST_PROBLEMS], *[f"and {more:,} more rows"] * (more > 0)]
        raise SynesthError("\n".join(listed))


@lru_cache(maxsize=4096)
def folded(cell: str) -> str:
    """Without differences of letter case, width or spacing, which would split one name in two."""
    return " ".join(normalize("NFKC", cell).casefold().split())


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


def header_row(rows: list[Row], names: Mapping[str, Sequence[str]], required: Sequence[str]) -> Row:
    """The first row that names the required columns."""
    for header in rows[:30]:
        if find_columns(header, names).keys() >= set(required):
            return header
    present = max((find_columns(row, names) for row in rows[:30]), key=len, default={})
    lacking = " or ".join(repr(name) for name in required if name not in present)
    raise SynesthError(
        f"no column is headed {lacking}. Add the heading. In a workbook, the table must be on "
        "the first sheet."
    )


def rows_below(header: Row, rows: Iterable[Row]) -> list[Row]:
    """Without the header where it is repeated."""
    return [row for row in rows if row.number > header.number and row.cells != header.cells]


def find_header(
    rows: list[Row], names: Mapping[str, Sequence[str]], required: Sequence[str]
) -> tuple[dict[str, int], list[Row]]:
    """The columns of the first row that names the required ones, and the rows below it."""
    header = header_row(rows, names, required)
    return find_columns(header, names), rows_below(header, rows)


def _trimmed(cell: str) -> str:
    return _INVISIBLE.sub("", cell).strip()
