"""The folder in which the workbooks of people who work offline are written and looked for."""

from pathlib import Path

from ...annotate.sheets import handing_out, reading
from ...annotate.sheets.reading import Returned
from ...corpus.errors import SynesthError
from ...corpus.files.writing import draft_folder
from ...corpus.names import printable
from ...db import annotators, settings
from ...db.annotators import Annotator
from .project import Project, backups_folder
from .session import Session


def folder_of(project: Project, current: Session) -> Path:
    """The one given, or else the last one used if it is still there, or else the project's own."""
    if current.sheets:
        return current.sheets
    with current.database.read() as connection:
        last = settings.sheets_folder(connection)
    is_there = last and (project.folder / last).is_dir()
    return project.folder / (last if last and is_there else "sheets")


def read_folder(project: Project, current: Session) -> list[Returned]:
    folder = folder_of(project, current)
    with current.database.read() as connection:
        people = [person for person in annotators.load_all(connection) if person.offline]
        paths = (handing_out.path_for(folder, person) for person in people)
        return [each for path in paths if path.exists() for each in reading.read(connection, path)]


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
    archive = backups_folder(project) / "sheets"
    gained = handing_out.hand_out(current.database, person, folder, archive)
    if gained is not None:
        current.handed_out.append(person.name)
    return gained or 0
