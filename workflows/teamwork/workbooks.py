"""The workbooks of people who work offline: their folder, and storing those that come back."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ...annotate.sheets import archive, handing_out, reading
from ...annotate.sheets.reading import Returned, ReturnedFile
from ...corpus.names import printable
from ...db.annotation import annotators, settings, votes
from ...db.annotation.annotators import Annotator
from ...files.errors import SynesthError
from ...files.writing import draft_folder
from ..project import Project, backups_folder
from .session import Session


@dataclass(frozen=True)
class KeptWorkbook:
    """A file whose answers count only once the lead has said whose they are."""

    file: str
    kept_as: str
    """A duplicate, which stays when the file is replaced."""
    annotator: str | None
    """Whose it seems to be."""
    unknown: int = 0
    """Its answers to questions that the database has no record of, as after a restore."""
    as_of: int = 0
    """Where the log of votes ended, for `pull(seen=)`."""


def folder_of(project: Project, current: Session) -> Path:
    """The one given, or else the last one used if it is still there, or else the project's own."""
    if current.sheets:
        return current.sheets
    with current.database.read() as connection:
        return last_folder(project, connection)


def last_folder(project: Project, connection: Connection) -> Path:
    last = settings.sheets_folder(connection)
    is_there = last and (project.folder / last).is_dir()
    return project.folder / (last if last and is_there else "sheets")


def read_folder(project: Project, current: Session) -> list[ReturnedFile]:
    folder = folder_of(project, current)
    with current.database.read() as connection:
        people = [person for person in annotators.load_all(connection) if person.offline]
    paths = (handing_out.path_for(folder, person) for person in people)
    return [reading.load(path) for path in paths if path.exists()]


def match(
    project: Project, connection: Connection, files: Sequence[ReturnedFile]
) -> tuple[list[Returned], list[tuple[ReturnedFile, int]]]:
    """Their parts, and the files that have answers to unknown questions, each with how many."""
    restored = archive.was_restored(backups_folder(project))
    read = [(file, reading.read(connection, file, restored)) for file in files]
    for file, found in read:
        if found.unasked:
            logging.getLogger(__name__).warning(
                "%s has a column that was not asked for: %s. It is not stored from any row that does "
                "not ask it. To ask a question of your own, see `synesth-corpus question add`.",
                file.path,
                ", ".join(map(repr, found.unasked)),
            )
    unknown = [(file, found.unknown) for file, found in read if found.unknown]
    return [each for _, found in read for each in found.parts], unknown


def keep_unknown(
    project: Project, connection: Connection, file: ReturnedFile, answers: int, is_named: bool
) -> list[KeptWorkbook]:
    """It is reported the first time, and whenever the lead names it."""
    folder = archive.folder_in(backups_folder(project)) / archive.UNKNOWN
    if archive.find(file, folder) and not is_named:
        return []
    kept = archive.keep(file, folder)
    name = archive.named_for(connection, kept)
    return [KeptWorkbook(str(file.path), str(kept), name, answers, votes.mark(connection))]


def keep_doubted(
    project: Project, connection: Connection, file: ReturnedFile, annotator: str
) -> KeptWorkbook:
    kept = archive.keep(file, archive.folder_in(backups_folder(project)))
    return KeptWorkbook(str(file.path), str(kept), annotator, as_of=votes.mark(connection))


def make_folder(project: Project, current: Session) -> Path:
    folder = folder_of(project, current)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with draft_folder(folder):
            return folder
    except OSError as error:
        raise SynesthError(
            f"Cannot write workbooks in {folder}: {error.strerror}. Give a folder with --sheets."
        ) from None


def hand_out(project: Project, current: Session, person: Annotator) -> int:
    folder = make_folder(project, current)
    if current.sheets:
        # A folder inside the project moves with it.
        where, home = folder.resolve(), project.folder.resolve()
        where = where.relative_to(home) if where.is_relative_to(home) else where
        with current.database.write() as connection:
            settings.set_sheets_folder(connection, printable(where))
    gained = handing_out.hand_out(current.database, person, folder, backups_folder(project))
    if gained is not None:
        current.handed_out.append(person.name)
    return gained or 0
