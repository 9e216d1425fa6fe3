"""Writing tables that Excel opens correctly, and in which users' text stays text."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import TextIO

from .errors import SynesthError
from .office import join_surrogates
from .workbooks import Cell as Cell, as_workbook
from .writing import replacing

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
# What a character becomes that a CSV's legacy encoding cannot hold.
_LOST = "?"
# A workbook's escape, such as `_x000D_`, or what is left of one after a careless reading.
_ESCAPE = re.compile(r"x([0-9a-f]{4})|_x([0-9a-f]{1,3})_", re.IGNORECASE)


def write_sheet(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    """Write CSV, TSV or xlsx, as the name ends."""
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".tsv", ".xlsx"):
        raise SynesthError(
            f"Cannot tell the format of {path}. End the name in .xlsx, .csv or .tsv."
        )
    with replacing(path) as draft:
        if suffix == ".xlsx":
            draft.write_bytes(as_workbook([header, *rows]))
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


def is_same_text(cell: str, original: str) -> bool:
    """Whether a cell still says what was written, but for spacing and characters lost in saving."""
    ours, theirs = _bare(original), _bare(cell)
    if len(ours) != len(theirs):
        # Excel leaves two marks for a character beyond the basic plane.
        ours = "".join(c if c <= "\uffff" else "??" for c in ours)
    pairs = zip(theirs, ours, strict=False)
    return len(ours) == len(theirs) and all(a in (b, _LOST) for a, b in pairs)


def _bare(text: str) -> str:
    # Spreadsheets differ in which escapes they undo, so undo them all.
    text = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2], 16)), text).replace("_", "")
    shown = (c for c in unicodedata.normalize("NFKC", join_surrogates(text)) if c.isprintable())
    return "".join(c for c in shown if c not in " \ufffd").lstrip("'").casefold()
