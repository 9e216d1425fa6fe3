"""Making, listing and restoring backups."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from ..corpus.errors import SynesthError
from ..db import backups
from ..db.engine import HEAD
from .shared.arguments import lenient
from .shared.project import (
    Project,
    backups_folder,
    database_of,
    has_database,
    locked,
    open_database,
)


@dataclass(frozen=True)
class Restoration:
    backup: str
    votes: int
    """Rows in the log of votes, history included."""
    replaced: str | None
    """The folder that keeps what the database held before."""
    undo: str | None
    """A backup of that, to restore in turn. A damaged database gives none."""
    fuller: str | None
    """A backup with more votes than the one restored, if there is one."""


def back_up(project: Project) -> Path:
    """Copy the database into the project's backups folder."""
    with open_database(project).read() as connection:
        return backups.write(connection, backups_folder(project))


def list_backups(project: Project) -> list[Path]:
    """Oldest first."""
    return backups.list_all(backups_folder(project))


@lenient
def restore_backup(project: Project, path: str | Path | None = None) -> Restoration:
    """Replace the database by a backup, the latest by default. What it held is kept aside.

    Occurrences that were never asked are not in a backup: `extract` brings them back.
    """
    if path is None and not list_backups(project):
        raise SynesthError(
            f"There is no backup in {backups_folder(project)}. Give a backup's path."
        )
    chosen = Path(path) if path else list_backups(project)[-1]
    if not chosen.exists() and (backups_folder(project) / chosen).exists():
        chosen = backups_folder(project) / chosen
    content = backups.read(chosen)
    database = database_of(project)
    # In a folder of its own, where rotation never removes it.
    aside = backups_folder(project) / f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    undo = None
    with locked(project):
        if database.path:
            # A damaged file fails in any number of ways. It is kept whole all the same.
            with suppress(Exception):
                if has_database(project) and database.revision() == HEAD:
                    with database.write() as connection:
                        undo = str(backups.write(connection, aside))
            backups.replace_file(database.path, content, aside)
        else:
            occupied = has_database(project)
            open_database(project, create=True)
            with database.exclusive_sync(), database.write() as connection:
                undo = str(backups.write(connection, aside)) if occupied else None
                backups.load(connection, content)
    replaced = str(aside) if aside.exists() else None
    votes = backups.vote_count(content)
    fuller = [each for each in reversed(list_backups(project)) if backups.votes_in(each) > votes]
    fullest = str(max(fuller, key=backups.votes_in)) if fuller else None
    return Restoration(str(chosen), votes, replaced, undo, fullest)
