"""One command's hold on the project's database and server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...annotate.studio.client import Studio
from ...annotate.studio.credentials import Credentials
from ...annotate.studio.server import PrivateServer
from ...annotate.sync import ownership
from ...corpus.errors import SynesthError
from ...db.engine import Database
from .project import Project, locked, open_database, studio_folder


@dataclass(frozen=True)
class Session:
    database: Database
    studio: Studio
    credentials: Credentials = field(repr=False)
    is_copy: bool = False
    """Whether the annotators work for another copy of this project."""


@contextmanager
def connect(project: Project) -> Iterator[Studio]:
    credentials = Credentials.load(studio_folder(project))
    if credentials.url is None:
        raise SynesthError(
            "This project has no Label Studio yet. Start one with `synesth-corpus studio up`, or "
            "use your team's with `synesth-corpus studio connect URL`."
        )
    private = credentials.team_url is None
    if private and PrivateServer(studio_folder(project)).has_moved():
        raise SynesthError(
            "The project's folder has moved since its Label Studio started. Run "
            "`synesth-corpus studio up` to start it again from here."
        )
    with Studio(credentials.url, credentials.team_token or credentials.token, private) as studio:
        studio.check()
        yield studio


@contextmanager
def session(project: Project, create: bool = False, allow_copy: bool = False) -> Iterator[Session]:
    """The server is checked first, so that one that is down leaves the database as it was."""
    if not create:
        open_database(project)
    with connect(project) as studio, locked(project):
        database = open_database(project, create)
        with database.exclusive_sync():
            is_copy = _is_copy(project, database, studio)
            if is_copy and not allow_copy:
                raise copy_refusal(studio)
            yield Session(database, studio, Credentials.load(studio_folder(project)), is_copy)


def _is_copy(project: Project, database: Database, studio: Studio) -> bool:
    if studio.private and database.is_sqlite:
        # It took our token, so if we did not start it, the folder that we were copied from did.
        return PrivateServer(studio_folder(project)).process() is None
    return ownership.is_copy(database, studio)


def copy_refusal(studio: Studio) -> SynesthError:
    mend = (
        "To work here instead, run `synesth-corpus studio down` there and `studio up` here."
        if studio.private
        else "If this folder replaces that one, run `synesth-corpus studio restore --take-over`."
    )
    return SynesthError(
        f"The annotators at {studio.url} work for another copy of this project, and their answers "
        f"to anything sent from here would not count there. Send it from the original. {mend}"
    )
