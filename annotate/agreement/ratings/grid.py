"""A table of ratings as a header and columns, with what the user says of it."""

import re
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from typing import Literal

from ....files.display.wording import quoted, some
from ....files.errors import SynesthError
from ....files.tables import Row, folded, heading, rows_below
from .headings import TOTAL, is_category, role, words
from .labels import likely_label

Layout = Literal["wide", "long", "counts", "raters-in-rows", "cross-table"]

_FLAGS = "layout item-column annotator-column label-column missing category annotator"


@dataclass(frozen=True)
class Hints:
    layout: Layout | None = None
    item_column: str | None = None
    annotator_column: str | None = None
    label_column: str | None = None
    missing: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()
    annotators: tuple[str, ...] = ()

    @property
    def options(self) -> str:
        return " ".join(
            f"--{flag}{'=' if value.startswith('-') else ' '}{quoted(value)}"
            for flag, given in zip(_FLAGS.split(), astuple(self), strict=True)
            for value in (given if isinstance(given, tuple) else filter(None, [given]))
        )


class UnclearTableError(SynesthError):
    """The table may be meant in any of these ways."""

    def __init__(self, doubt: str, choices: Iterable[Hints]) -> None:
        super().__init__(doubt)
        self.choices = list(choices)


class Grid:
    def __init__(self, rows: list[Row], hints: Hints, unit: str = "row") -> None:
        """`unit` is what a row is in the file, for one that is read on its side."""
        self.hints, self.unit, self.named = hints, unit, set(map(folded, hints.annotators))
        self.header, self.body = _header_and_body(rows)
        self.unique_rows = list({row.cells: row for row in self.body}.values())
        columns = range(len(self.header.cells))
        self.labels = [[likely_label(row[index]) for row in self.body] for index in columns]
        self.roles = {i: role(self.header[i]) for i in columns if self.header[i] or not i}
        # `no` and `original` are categories beside others. A second `No.` numbers the items.
        counted = {words(h): i for i in columns if is_category(h := self.header[i])}
        for name, beside in (("no", "yes" in counted), ("original", len(counted) > 1)):
            if beside and name in counted and self.is_numeric(counted[name]):
                self.roles[counted[name]] = None
        for name in ("item", "annotator", "label"):
            if unit == "row" and (wanted := getattr(hints, f"{name}_column")):
                self._assign(name, wanted)

    def _assign(self, name: str, wanted: str) -> None:
        found = [index for index in self.roles if folded(self.header[index]) == folded(wanted)]
        if len(found) != 1:
            raise SynesthError(
                f"--{name}-column needs a column of its own, and {wanted!r} is not one. "
                f"The columns are {self.names(self.roles)}."
            )
        rivals = self.playing("item", "document") if name == "item" else self.playing(name)
        self.roles |= dict.fromkeys(rivals, "note") | {found[0]: name}

    def playing(self, *names: str | None) -> list[int]:
        return [index for index, name in self.roles.items() if name in names]

    def first(self, name: str) -> int | None:
        return min(self.playing(name), default=None)

    def is_numeric(self, column: int) -> bool:
        cells = list(filter(None, self.labels[column]))
        return 2 * sum(cell[0].isdecimal() for cell in cells) >= len(cells)

    def numbers(self, column: int) -> list[float]:
        found = (re.match(r"\d{1,9}([.,]\d+)?|", cell) for cell in self.labels[column])
        return [float(number[0].replace(",", ".") or 0) for number in found if number]

    def repeating(self, *names: str | None) -> list[int]:
        return [index for index in self.playing(*names) if not self.is_distinct(index)]

    def variety(self, *columns: int) -> int:
        return len({tuple(folded(row[column]) for column in columns) for row in self.body})

    def is_distinct(self, *columns: int) -> bool:
        """Whether no two rows share their values in these, unless they are copies."""
        keys = [tuple(row[i] for i in columns) for row in self.unique_rows if row[columns[0]]]
        return len(set(keys)) == len(keys)

    def headings(self, columns: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.header[column] for column in columns)

    def names(self, columns: Iterable[int]) -> str:
        return listed(repr(cell) if cell else "the first column" for cell in self.headings(columns))


def listed(names: Iterable[str]) -> str:
    return some(list(names), separator=", ")


def _header_and_body(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header is as wide as the table, but for an empty corner. Above it is only a title."""
    widest = max((row.filled for row in rows[:50]), default=0)
    for header in rows[:50]:
        roles = set(map(role, header.cells)) - {None, "note", "group", "id"}
        as_wide = header.filled + (not header[0]) >= widest >= 2
        if not (as_wide or len(roles) >= 2 or (header.filled >= 3 and "item" in roles)):
            continue
        body = [row for row in rows_below(header, rows) if not TOTAL.fullmatch(heading(row[0]))]
        for row in body:
            if any(cell and not header[index] for index, cell in enumerate(row.cells) if index):
                raise SynesthError(
                    f"row {row.number} has a value under no heading of row {header.number}. "
                    "Name the column, or delete the value."
                )
        if body:
            return header, body
    raise SynesthError("it is not a table with a header row and votes below it.")
