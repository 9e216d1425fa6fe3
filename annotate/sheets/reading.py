"""Reading a workbook that has come back, however it was filled in, sorted or saved."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection

from ...corpus.causes import Cause
from ...corpus.names import printable
from ...corpus.questions import find_question
from ...db.annotation import annotators, questions, rounds, sheets
from ...db.annotation.annotators import Annotator
from ...db.annotation.rounds import Question
from ...db.annotation.sheets import Copy, IssuedWorkbook, RowAnswer
from ...db.engine import timestamp
from ...files import office, tables
from ...files.decoding import read_bytes
from ...files.errors import SynesthError, because, located
from ...files.limits import MAX_TABLE
from ...files.sheets import is_same_text
from ...files.tables import Row
from .cells import ASKS, REF, marked, parse_choice, parse_further, parse_ref

HEADINGS = {
    "sentence": ("sentence", "句子"),
    "answer": ("answer", "答案"),
    "comment": ("comment", "comments", "備註", "备注"),
    **{name: (name,) for name in (REF, ASKS, "round", "before", "after", "votes", "suggestion")},
}


class FilledRow(NamedTuple):
    where: str
    cells: dict[str, str]
    others: list[tuple[str, str]]
    """What it has in any other column, with that column's heading."""


class Reading(NamedTuple):
    parts: list["Returned"]
    unknown: int
    """Answers to questions that the database has no record of."""
    unasked: list[str]
    """The headings of the columns that are written in where nobody asked for that."""


@dataclass(frozen=True)
class ReturnedFile:
    path: Path
    content: bytes = field(repr=False)
    hash: str
    saved_at: str
    saved_by: str
    """Both as the file says, or empty. Its time on the disk is reset by mailing and copying."""
    rows: list[FilledRow]


@dataclass(frozen=True)
class Returned:
    """The rows of one file that come from one workbook. Usually that is all of them."""

    annotator: Annotator
    sheet: IssuedWorkbook
    copy: Copy
    file: ReturnedFile
    questions: dict[int, Question] = field(default_factory=dict)
    """By item, answered or not, with those that are asked beside another."""
    drafts: set[int] = field(default_factory=set)
    """The items that have a comment and no answer."""

    @property
    def blank(self) -> set[int]:
        return self.questions.keys() - self.copy.entries.keys()


def load(path: Path) -> ReturnedFile:
    content = read_bytes(path, MAX_TABLE)
    with because(Cause.NOT_A_WORKBOOK, file=path.name):
        return _parse(path, content)


def _parse(path: Path, content: bytes) -> ReturnedFile:
    is_workbook = content.startswith(b"PK\x03\x04")
    pages, moment, saver = [] if is_workbook else [("", tables.read_rows(path))], None, ""
    with located(str(path)):
        if is_workbook:
            pages = _pages(content)
            with suppress(SynesthError):
                moment, saver = office.last_saving(io.BytesIO(content))
        rows = list(_rows(pages))
    digest, saved_at = hashlib.sha256(content).hexdigest(), timestamp(moment) if moment else ""
    return ReturnedFile(path, content, digest, saved_at, saver, rows)


def read(connection: Connection, file: ReturnedFile, restored: bool) -> Reading:
    """Every bad row is named at once.

    Unknown questions are an error, unless the database was `restored` and may have lost them.
    """
    collector, problems = _RowCollector(connection, file, restored), list[str]()
    with located(str(file.path)):
        for row in file.rows:
            with tables.noting(problems, row.where):
                collector.add(row)
        if collector.foreign and not collector.found:
            raise SynesthError(
                "this project did not write it. Check the file and --project.",
                cause=Cause.FOREIGN_WORKBOOK,
                file=file.path.name,
            )
        with because(Cause.BAD_ROWS, file=file.path.name):
            tables.refuse_rows(problems)
    return Reading(list(collector.found.values()), collector.unknown, list(collector.unasked))


def _pages(content: bytes) -> list[tuple[str, list[Row]]]:
    if b"opendocument" in content[:100]:
        raise SynesthError("it is an OpenDocument file. Save it as xlsx or CSV.")
    found = office.workbook_sheets(io.BytesIO(content))
    return [(page.title, list(tables.filled_rows(page.rows))) for page in found]


def _rows(pages: list[tuple[str, list[Row]]]) -> Iterator[FilledRow]:
    """From the sheets that hold questions."""
    headed = [
        (title, rows)
        for title, rows in pages
        if any(tables.heading(cell) == REF for row in rows for cell in row.cells)
    ]
    if not headed:
        raise SynesthError(
            f"it has no column {REF!r}, by which a row is matched with its question. Give the "
            "workbook that `push` wrote, with all its columns. `import` reads other tables, and "
            "Label Studio's own exports must be JSON."
        )
    for title, rows in headed:
        # A sort that took the header for data has left it among the rows.
        header = next((row for row in rows if REF in map(tables.heading, row.cells)), rows[0])
        columns = tables.find_columns(header, HEADINGS)
        if "answer" not in columns:
            raise SynesthError(f"row {header.number} names no column 'answer'. Put it back.")
        for row in rows:
            is_below = row.number > header.number and row.cells != header.cells
            if is_below or parse_ref(row[columns[REF]]):
                where = f"sheet {title!r}, " * (len(headed) > 1) + f"row {row.number}"
                added = (
                    n for n, cell in enumerate(row.cells) if cell and n not in columns.values()
                )
                others = [(header[n] or f"number {n + 1}", row[n]) for n in added]
                yield FilledRow(where, {name: row[n] for name, n in columns.items()}, others)


class _RowCollector:
    def __init__(self, connection: Connection, file: ReturnedFile, restored: bool) -> None:
        self.connection, self.file, self.restored = connection, file, restored
        self.stamp = printable(file.path.resolve()), file.hash, file.saved_at, file.saved_by
        self.sheets = sheets.load_all(connection)
        self.people = {person.id: person for person in annotators.load_all(connection)}
        self.asked: dict[int, dict[str, Question]] = {}
        self.first_rows: dict[tuple[int, int], str] = {}
        self.found: dict[int, Returned] = {}
        self.foreign, self.unknown = False, 0
        self.further, self.unasked = questions.load_all(connection), dict[str, None]()

    def add(self, row: FilledRow) -> None:
        where, cells, others = row
        written = [("answer", cells["answer"])] * bool(cells["answer"])
        for name, cell in others:
            if not (further := find_question(self.further, name)):
                self.unasked[name] = None
            elif further.find(cell) or cell.casefold() not in tables.BLANKS:
                written.append((further.name, cell))
        if not (keys := parse_ref(cells[REF])):
            if written:
                raise SynesthError(f"it has an answer, but its {REF!r} is missing or changed.")
            return
        if not (found := self._locate(*keys)):
            # The database may have lost the further question too.
            self.unknown += bool(written or (others and cells.get(ASKS)))
            return
        returned, own = found
        asked = {q.further.name if q.further else "answer": q for q in (own, *own.beside)}
        returned.questions.update({question.item_id: question for question in asked.values()})
        self.unasked |= dict.fromkeys(name for name, _ in written if name not in asked)
        said = [(asked[name], cell) for name, cell in written if name in asked]
        comment = " ".join(cells.get("comment", "").replace("\0", "").split()) or None
        if comment and all(question is not own for question, _ in said):
            returned.drafts.add(own.item_id)
        if said and "sentence" in cells and not is_same_text(cells["sentence"], marked(own)):
            raise SynesthError(
                f"its {REF!r} belongs to {marked(own)} Either the sentence was edited, or "
                "only some columns were sorted. Undo that."
            )
        for question, cell in said:
            further, item_id = question.further, question.item_id
            answer = parse_further(further, cell) if further else parse_choice(cell)
            entry = RowAnswer(answer, comment if question is own else None)
            first = self.first_rows.setdefault((returned.sheet.id, item_id), where)
            if returned.copy.entries.setdefault(item_id, entry).answer != entry.answer:
                raise SynesthError(f"it repeats {first} with another answer. Keep one.")

    def _locate(self, sheet_key: str, item_key: str) -> tuple[Returned, Question] | None:
        if sheet := self.sheets.get(sheet_key):
            person = self.people[sheet.annotator_id]
            if person.id not in self.asked:
                self.asked[person.id] = rounds.questions(self.connection, person.id)
            if question := self.asked[person.id].get(item_key):
                new = Returned(person, sheet, Copy(*self.stamp, {}), self.file)
                return self.found.setdefault(sheet.id, new), question
        if self.restored:
            return None
        self.foreign = True
        raise SynesthError(f"its {REF!r} is not one that this project wrote.")
