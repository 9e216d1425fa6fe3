"""Tables of texts: CSV, TSV and Excel workbooks."""

import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import TextIO

from ...files.errors import SynesthError, located
from ...files.office import workbook_sheets
from ...files.tables import Row, choose_separator, filled_rows, split_cells
from ..languages import Language
from . import concordance_lines
from .base import HEAD, Block, Reader, already_parsed, checked_lines, whole_text
from .embedded_text import unmarked_documents
from .table_rows import documents, find_headings, names_columns

_LONE_HEADING = re.compile(
    r'\s*"?(text|content|sentence|review|comment|句子|文本|[評评][論论]|[內内]容)s?"? *\n', re.I
)
_QUOTED_CELL = re.compile(r'^"((?:[^"]|"")*+)"$', re.M)


def _separator(head: str) -> str:
    return "," if _LONE_HEADING.match(head) else choose_separator(head.splitlines(True))


def _sample(head: str, language: Language) -> list[Row]:
    with suppress(csv.Error):
        rows = islice(csv.reader(io.StringIO(head), delimiter=_separator(head)), 200)
        filled = list(filled_rows(enumerate(rows, 1)))
        # The last row may be cut short.
        filled = filled[:-1] if len(head) >= HEAD and len(filled) > 2 else filled
        return (
            filled if _separator(head) != "，" or _has_header(filled, language, keyed=True) else []
        )
    return []


def _has_header(rows: list[Row], language: Language, keyed: bool = False) -> bool:
    """Usual headings above divided rows. Prose has Chinese commas too, so those must follow an id."""
    tops = (
        n for n, row in enumerate(rows[:12], 1) if row.filled > 1 and names_columns(row, language)
    )
    below = rows[next(tops, len(rows)) :]
    divided = [row for row in below if len(row.cells) > 1 and (row[0].isascii() or not keyed)]
    if language.spaced and below:
        # A line of prose may begin with No or Title, and have a comma.
        width = len(rows[-len(below) - 1].cells)
        divided = [row for row in divided if len(row.cells) == width]
    return len(divided) > 0.7 * len(below)


def _is_punctuated(rows: list[Row], language: Language) -> bool:
    """In print a space follows a comma. A table that is typed so has short headings in its first row."""
    later = [cell for row in rows for cell in row.untrimmed[1:] if cell]
    if not language.spaced or 2 * sum(cell[0] in " ”’" for cell in later) <= len(later):
        return False
    return not names_columns(rows[0], language) or max(map(language.amount, rows[0].cells)) > 2


def _is_table(head: str, language: Language) -> bool:
    """With no header, nine rows in ten must have the same number of cells."""
    rows = [] if head.lstrip().startswith("<") else _sample(head, language)
    may_be_headed = not _is_punctuated(rows, language)
    if may_be_headed and _has_header(rows, language):
        return True
    # An English book may begin with the word Contents.
    if _LONE_HEADING.match(head) and not language.spaced:
        return True
    # A list of words or classes has columns too, but no text.
    has_text = any(language.amount(cell) > 4 for row in rows for cell in row.cells)
    regular = max(Counter(len(row.cells) for row in rows if row.filled > 1).values(), default=0)
    is_regular = regular >= max(2, min(len(rows), 3), 0.9 * len(rows) - 1)
    if not (has_text and is_regular) or concordance_lines.recognises(head, language):
        return False
    # Verse, or a sentence on each line, may have as many commas in every line.
    columns = zip(*(row.cells for row in rows[1:] if row.filled > 1), strict=False)
    has_codes = any(text.strip() and not language.amount(text) for text in map(" ".join, columns))
    is_headed = may_be_headed and find_headings(rows, language) is not None
    return _separator(head) == "\t" or has_codes or is_headed


def _is_one_column(head: str, language: Language) -> bool:
    rows = _sample(head, language)
    return (
        not _LONE_HEADING.match(head)
        and 2 * sum(len(row.cells) > 1 for row in rows) <= len(rows)
        and not _is_table(head, language)
    )


def _is_quoted(stream: TextIO) -> bool:
    """Whether a TSV's quotation marks enclose cells. As text, two of them swallow the rows between."""
    rows = csv.reader(checked_lines(stream), delimiter="\t", strict=True)
    try:
        return not any(
            0 < cell.count("\n") * (len(row) - 1) <= cell.count("\t")
            for row in rows
            for cell in row
        )
    except csv.Error:
        return False
    finally:
        stream.seek(0)


def _split(stream: TextIO, language: Language, text_column: str | None = None) -> Iterator[Block]:
    head = stream.read(HEAD)
    stream.seek(0)
    separator = _separator(head)
    cells = split_cells(checked_lines(stream), separator, separator != "\t" or _is_quoted(stream))
    # The rows pass through one by one, so a table of any length fits.
    yield from documents(filled_rows(cells, math.inf), text_column, language, separator)


def _split_column(stream: TextIO, language: Language) -> Iterator[Block]:
    """One column with no heading is a text, and has the ids of the same lines in a .txt."""
    text = _QUOTED_CELL.sub(lambda cell: cell[1].replace('""', '"'), whole_text(stream))
    return unmarked_documents(text, language)


def _split_workbook(
    stream: TextIO, language: Language, text_column: str | None = None
) -> Iterator[Block]:
    """Every sheet that is shown and has a text column. The summary names the others."""
    shown = [sheet for sheet in workbook_sheets(stream.buffer) if not sheet.hidden]
    readable, refusals = [], {}
    for sheet in shown:
        blocks = documents(filled_rows(sheet.rows, math.inf), text_column, language)
        try:
            readable += [(sheet.title, first, blocks) for first in islice(blocks, 1)]
        except SynesthError as error:
            refusals[sheet.title] = error
    if refusals and not readable:
        raise SynesthError(" ".join(f"sheet {title!r}: {e}" for title, e in refusals.items()))
    unread = "".join(f" Sheet {title!r} was not read: {error}" for title, error in refusals.items())
    for title, first, blocks in readable:
        with located(f"sheet {title!r}"):
            for block in chain([first], blocks):
                if len(readable) > 1:
                    already_parsed(block).metadata.setdefault("sheet", title)
                yield block._replace(note=block.note + unread)


def text_reader(language: Language) -> Reader:
    return Reader(
        "table",
        partial(_split, language=language),
        recognises=partial(_is_table, language=language),
        tagged=False,
        columns=True,
    )


def column_reader(language: Language) -> Reader:
    return Reader(
        "column",
        partial(_split_column, language=language),
        recognises=partial(_is_one_column, language=language),
        tagged=False,
    )


def workbook_reader(language: Language) -> Reader:
    return Reader(
        "xlsx", partial(_split_workbook, language=language), tagged=False, columns=True, binary=True
    )
