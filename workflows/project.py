"""A project: a folder with a database, a server's settings, models and backups."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..corpus.datasets.exports.manifest import language_of_file
from ..corpus.languages import CHINESE, Language
from ..corpus.lexicon import Lexicon, default_lexicon, deferring_lexicon
from ..corpus.questions import FurtherQuestion
from ..db.annotation import outcomes, questions
from ..db.engine import Database, database_url, file_url
from ..db.releases import backups
from ..db.texts import lexicons
from ..files.errors import SynesthError
from ..files.writing import make_private

_WAIT_SECONDS = 900


class Project:
    """Names a project, and creates nothing until a function writes to it.

    `db`, or else the environment's SYNESTH_DB, replaces the SQLite file by a SQLAlchemy URL.
    """

    def __init__(self, folder: str | Path = ".", db: str | None = None) -> None:
        self.folder = Path(folder).expanduser()
        location = db or os.environ.get("SYNESTH_DB")
        self._url = database_url(location) if location else file_url(self.folder / "synesth.db")

    def __repr__(self) -> str:
        return f"Project({str(self.folder)!r})"


def studio_folder(project: Project) -> Path:
    return project.folder / "studio"


def models_folder(project: Project) -> Path:
    return project.folder / "models"


def comparisons_folder(project: Project) -> Path:
    return project.folder / "comparisons"


def desk_folder(project: Project) -> Path:
    return project.folder / ".desk"


def backups_folder(project: Project) -> Path:
    return project.folder / "backups"


def database_of(project: Project) -> Database:
    """The database as it is: perhaps absent, damaged or of an older schema."""
    return Database(project._url)


def has_database(project: Project) -> bool:
    database = database_of(project)
    return (database.path is None or database.path.exists()) and database.revision() is not None


def open_database(project: Project, create: bool = False) -> Database:
    database = Database(project._url, before_commit=outcomes.store_missing)
    if create:
        project.folder.mkdir(parents=True, exist_ok=True)
        if database.path and not database.path.exists():
            # This makes the file, still empty. SQLite gives its journal the same mode.
            database.revision()
            make_private(database.path)
    elif not has_database(project):
        if backups.list_all(backups_folder(project)):
            raise SynesthError(
                f"The database {database.name} is missing or empty, but the project has backups. "
                "`synesth-corpus backup restore` brings back the latest."
            )
        raise SynesthError(
            f"There is no project at {database.name}. Begin with `synesth-corpus extract`, or name "
            "the project's folder with --project."
        )
    database.upgrade(back_up=lambda connection: backups.write(connection, backups_folder(project)))
    # They hold people's names and comments, and earlier releases let every user read them.
    backed_up = backups_folder(project)
    make_private(backed_up, *backups.list_all(backed_up), *filter(None, [database.path]))
    with database.read() as connection:
        has_lexicon = lexicons.current_version(connection)
    if not has_lexicon:
        with database.write() as connection:
            if not lexicons.current_version(connection):
                lexicons.store(connection, default_lexicon(), "default")
    return database


def language_of(project: Project) -> Language:
    """Mandarin, unless `init` chose another."""
    if not has_database(project):
        return CHINESE
    with open_database(project).read() as connection:
        return lexicons.language(connection)


def choose_language(project: Project, language: Language) -> bool:
    """Create the project if need be. Returns False if it had this language already."""
    existed = has_database(project)
    with open_database(project, create=True).write() as connection:
        if (present := lexicons.language(connection)) == language:
            return not existed
        if not lexicons.is_untouched(connection):
            raise SynesthError(
                f"This project is in {present.name}, and already holds texts, a lexicon or other "
                f"work. {language.how_to_begin}"
            )
        lexicons.begin_in(connection, language)
    return True


def lexicon_of(project: Project) -> Lexicon:
    """The project's lexicon, or the default where there is no database."""
    if not has_database(project):
        return default_lexicon()
    with open_database(project).read() as connection:
        return lexicons.load(connection)


def questions_of(project: Project) -> list[FurtherQuestion]:
    if not has_database(project):
        return []
    with open_database(project).read() as connection:
        return questions.load_all(connection)


def lexicon_for_files(project: Project, path: Path | None = None) -> Lexicon:
    """The project's lexicon. Where there is no database, a file's own modalities stand.

    So they do if `path` is given, and says that it is in another language than the project.
    """
    ours, language = language_of(project), language_of_file(path) if path else None
    if has_database(project) and language in (None, ours):
        return lexicon_of(project)
    return deferring_lexicon(language or ours)


@contextmanager
def locked(project: Project) -> Iterator[None]:
    """One command at a time talks to the server. The system frees the lock of a killed one."""
    from filelock import FileLock, Timeout

    project.folder.mkdir(parents=True, exist_ok=True)
    lock = FileLock(project.folder / ".synesth.lock")
    try:
        lock.acquire(timeout=_WAIT_SECONDS)
    except Timeout:
        raise SynesthError(
            "Another synesth-corpus command is still at work in this project. Try again when it ends."
        ) from None
    try:
        yield
    finally:
        lock.release()
