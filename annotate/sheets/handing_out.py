"""Making a person's workbook hold each question that they have yet to answer."""

import re
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.causes import Cause
from ...corpus.names import printable
from ...db.annotation import rounds, sheets, votes
from ...db.annotation.annotators import Annotator, Role
from ...db.engine import Database
from ...files.errors import SynesthError
from ...files.writing import replacing
from ..studio.screen import wording_of
from ..sync import briefs
from ..sync.desks import current_guidelines
from . import archive, reading, storing
from .cells import Line

# By Windows' rules, which are the strictest: the file will be mailed to any computer.
_NO_FILE_NAME = re.compile(r'[<>:"/\\|?*]|^[.~]|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.I)


def check_name(name: str) -> None:
    if _NO_FILE_NAME.search(name):
        raise SynesthError(
            f"A workbook cannot be called {name}.xlsx. Use a plainer name.",
            cause=Cause.UNFIT_NAME,
            name=name,
        )


def path_for(folder: Path, person: Annotator) -> Path:
    return folder / f"{person.name}.xlsx"


def hand_out(database: Database, person: Annotator, folder: Path, backups: Path) -> int | None:
    """Write their workbook, and put any earlier one among the `backups`.

    Returns the number of rows that it gained, or None if it was up to date.
    """
    path, guidelines = path_for(folder, person), current_guidelines(database)
    with database.read() as connection:
        lines, wording = _waiting(connection, person), wording_of(connection)
        restored = archive.was_restored(backups)
        old = reading.read(connection, reading.load(path), restored).parts if path.exists() else []
        if not all(storing.is_pulled(connection, each) for each in old):
            raise SynesthError(
                f"{path} has answers that are not stored yet. Run `synesth-corpus pull`, and then "
                "this command again."
            )
    wanted = {(line.question.item_id, line.brief, guidelines.version) for line in lines}
    there = {
        (item_id, each.sheet.briefs.get(item_id), each.sheet.guidelines)
        for each in old
        if each.annotator.id == person.id
        for item_id in each.blank
        if not each.questions[item_id].is_beside
    }
    if wanted == there:
        return None
    from .workbook import write_questions

    key = sheets.new_key()
    told = {line.question.item_id: line.brief for line in lines if line.brief}
    with replacing(path) as draft:
        write_questions(draft, key, lines, guidelines.text, wording)
        # Before the file is in place: its answers could otherwise be matched to nothing.
        with database.write() as connection:
            sheets.add(connection, key, person.id, guidelines.id, printable(path.resolve()), told)
        if path.exists():
            # It may hold notes that no pull reads, or answers that were saved this very moment.
            archive.keep(reading.load(path), archive.folder_in(backups))
    return len({row[:2] for row in wanted} - {row[:2] for row in there})


def _waiting(connection: Connection, person: Annotator) -> list[Line]:
    left = [a for a in votes.unanswered(connection) if a.annotator_id == person.id]
    numbers = {round_.id: round_.number for round_ in rounds.load_all(connection)}
    asked = {q.item_id: q for q in rounds.questions(connection, person.id).values()}
    rules = person.role is Role.ADJUDICATOR
    told = briefs.load(connection, [a.item_id for a in left] if rules else [])
    return [
        Line(asked[a.item_id], numbers[a.round_id], told[a.item_id].text if rules else None)
        for a in left
    ]
