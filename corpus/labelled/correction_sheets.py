"""The columns of a concordance sheet in which the lead corrects what a word describes."""

from dataclasses import dataclass
from pathlib import Path

from ...files.errors import SynesthError, located
from ...files.sheets import Cell
from ...files.tables import Row, find_header, noting, read_rows, refuse_rows
from ..descriptions import Construction, Description, parse_construction

COLUMNS = ("described", "construction", "described_by", "as_written")
"""The last repeats the others, so that an untouched row of an old sheet undoes nothing."""

_HEADINGS = {name: (name.replace("_", " "),) for name in ("id", *COLUMNS)}
_LONGEST = 30


@dataclass(frozen=True)
class Edit:
    row: int
    id: str
    correction: Description | None
    """None to go back to the automatic reading."""


def cells_of(description: Description) -> list[Cell]:
    cells = [description.word, description.construction, description.by]
    return [*cells, f"({'/'.join(cell or '' for cell in cells)})"]


def read_edits(path: Path) -> list[Edit]:
    """The rows that someone has changed; all of them, in a sheet with no `as_written`."""
    rows = read_rows(path)
    with located(str(path)):
        columns, body = find_header(rows, _HEADINGS, required=("id", "described", "construction"))
        edits, problems = list[Edit](), list[str]()
        for row in body:
            with noting(problems, f"row {row.number}"):
                edits += filter(None, [_edit(row, columns)])
        refuse_rows(problems)
    return edits


def _edit(row: Row, columns: dict[str, int]) -> Edit | None:
    given, word, named, by, written = (row[columns.get(name)] for name in _HEADINGS)
    construction, by = parse_construction(named) if named else None, by.casefold()
    if by not in ("", "automatic", "corrected"):
        raise SynesthError(f"described_by is {by!r}, but must be automatic, corrected or empty.")
    was, _, was_by = written.casefold().removesuffix(")").rpartition("/")
    untouched = was == f"({word}/{construction or ''}".casefold()
    if untouched and by in ("", was_by):
        return None
    if not given:
        raise SynesthError("it has no id. Write the sheet again with `concordance -o`.")
    correction = corrected_to(word, construction)
    return Edit(row.number, given, None if untouched and by == "automatic" else correction)


def corrected_to(word: str, construction: Construction | None) -> Description:
    if len(word) > _LONGEST or not word.isprintable():
        raise SynesthError(f"{word[:_LONGEST]!r} is not one word.")
    # With the word deleted, the construction that was left standing means nothing.
    return Description(word or None, construction if word else None, True)
