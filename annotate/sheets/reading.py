"""Reading a workbook that has come back, however it was filled in, sorted or saved."""

import hashlib
import io
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.errors import SynesthError, located
from ...corpus.files import office, tables
from ...corpus.files.decoding import read_bytes
from ...corpus.files.limits import MAX_TABLE
from ...corpus.files.sheets import is_same_text
from ...corpus.files.tables import Row
from ...corpus.names import printable
from ...db import annotators, rounds, sheets
from ...db.annotators import Annotator
from ...db.engine import timestamp
from ...db.rounds import Question
from ...db.sheets import Copy, Entry, Sheet
from .cells import REF, marked, parse_choice, parse_ref

_HEADINGS = {
    "sentence": ("sentence", "句子"),
    "answer": ("answer", "答案"),
    "comment": ("comment", "comments", "備註", "备注"),
    REF: (REF,),
}
_SAVING = timedelta(seconds=2)


@dataclass(frozen=True)
class Returned:
    """The rows of one file that come from one workbook. Usually that is all of them."""

    annotator: Annotator
    sheet: Sheet
    copy: Copy
    is_workbook: bool
    """False for CSV, which does not say when it was saved."""
    questions: dict[int, Question] = field(default_factory=dict)
    """By item, answered or not."""
    drafts: set[int] = field(default_factory=set)
    """The items that have a comment and no answer."""

    @property
    def blank(self) -> set[int]:
        return self.questions.keys() - self.copy.entries.keys()


def read(connection: Connection, path: Path) -> list[Returned]:
    """Every bad row is named at once."""
    content = read_bytes(path, MAX_TABLE)
    is_workbook = content.startswith(b"PK\x03\x04")
    pages = [] if is_workbook else [("", tables.read_rows(path))]
    with located(str(path)):
        if is_workbook:
            pages = _pages(content)
        reader = _Reader(connection, path, content, is_workbook)
        problems = []
        for place, cells in _rows(pages):
            try:
                reader.add(place, cells)
            except SynesthError as error:
                problems.append(f"{place}: {error}")
        if reader.foreign and not reader.found:
            raise SynesthError(
                "this project did not write it. Check the file and --project. If you have restored "
                "a backup from before it was written, restore a later one."
            )
        tables.refuse_rows(problems)
    return list(reader.found.values())


def _pages(content: bytes) -> list[tuple[str, list[Row]]]:
    if b"opendocument" in content[:100]:
        raise SynesthError("it is an OpenDocument file. Save it as xlsx or CSV.")
    found = office.workbook_sheets(io.BytesIO(content))
    return [(page.title, list(tables.filled_rows(page.rows))) for page in found]


def _rows(pages: list[tuple[str, list[Row]]]) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row's place and cells, from whichever sheets hold questions."""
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
        columns = tables.find_columns(header, _HEADINGS)
        if "answer" not in columns:
            raise SynesthError(f"row {header.number} names no column 'answer'. Put it back.")
        for row in rows:
            is_below = row.number > header.number and row.cells != header.cells
            if is_below or parse_ref(row[columns[REF]]):
                place = f"sheet {title!r}, " * (len(headed) > 1) + f"row {row.number}"
                yield place, {name: row[column] for name, column in columns.items()}


class _Reader:
    def __init__(self, connection: Connection, path: Path, content: bytes, is_workbook: bool):
        self.connection, self.is_workbook = connection, is_workbook
        self.file = (
            printable(path.resolve()),
            hashlib.sha256(content).hexdigest(),
            _saved_at(path, content if is_workbook else None),
        )
        self.sheets = sheets.load_all(connection)
        self.people = {person.id: person for person in annotators.load_all(connection)}
        self.asked: dict[int, dict[str, Question]] = {}
        self.places: dict[tuple[int, int], str] = {}
        self.found: dict[int, Returned] = {}
        self.foreign = False

    def add(self, place: str, cells: dict[str, str]) -> None:
        if not (keys := parse_ref(cells[REF])):
            if cells["answer"]:
                raise SynesthError(f"it has an answer, but its {REF!r} is missing or changed.")
            return
        returned, question = self._locate(*keys)
        item_id = question.item_id
        returned.questions[item_id] = question
        comment = " ".join(cells.get("comment", "").replace("\0", "").split()) or None
        if not cells["answer"]:
            returned.drafts.update([item_id] if comment else [])
            return
        if "sentence" in cells and not is_same_text(cells["sentence"], marked(question)):
            raise SynesthError(
                f"its {REF!r} belongs to {marked(question)} Either the sentence was edited, or "
                "only some columns were sorted. Undo that."
            )
        entry = Entry(parse_choice(cells["answer"]), comment)
        first = self.places.setdefault((returned.sheet.id, item_id), place)
        if returned.copy.entries.setdefault(item_id, entry).answer != entry.answer:
            raise SynesthError(f"it repeats {first} with another answer. Keep one.")

    def _locate(self, sheet_key: str, item_key: str) -> tuple[Returned, Question]:
        if sheet := self.sheets.get(sheet_key):
            person = self.people[sheet.annotator_id]
            if person.id not in self.asked:
                self.asked[person.id] = rounds.questions(self.connection, person.id)
            if question := self.asked[person.id].get(item_key):
                new = Returned(person, sheet, Copy(*self.file, {}), self.is_workbook)
                return self.found.setdefault(sheet.id, new), question
        self.foreign = True
        raise SynesthError(f"its {REF!r} is not one that this project wrote.")


def _saved_at(path: Path, workbook: bytes | None) -> str:
    """A workbook says when it was saved. The file's own time is finer, but mailing resets it."""
    moment = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    with suppress(SynesthError):
        stated = office.saved_at(io.BytesIO(workbook)) if workbook else None
        if stated and not stated <= moment < stated + _SAVING:
            moment = stated
    return timestamp(moment)
