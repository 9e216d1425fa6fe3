"""One command's hold on the project's database and server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from ...annotate.studio.client import Studio
from ...annotate.studio.credentials import Credentials
from ...corpus.errors import SynesthError
from ...db.engine import Database
from .project import Project, locked, open_database, studio_folder


@dataclass(frozen=True)
class Session:
    database: Database
    studio: Studio
    credentials: Credentials = field(repr=False)


@contextmanager
def connect(project: Project) -> Iterator[Studio]:
    credentials = Credentials.load(studio_folder(project))
    if credentials.url is None:
        raise SynesthError(
            "This project has no Label Studio yet. Start one with `synesth-corpus studio up`, or "
            "use your team's with `synesth-corpus studio connect URL`."
        )
    private = credentials.team_url is None
    with Studio(credentials.url, credentials.team_token or credentials.token, private) as studio:
        studio.check()
        yield studio


@contextmanager
def session(project: Project, create: bool = False) -> Iterator[Session]:
    """The server is checked first, so that one that is down leaves the database as it was."""
    if not create:
        open_database(project)
    with connect(project) as studio, locked(project):
        database = open_database(project, create)
        with database.exclusive_sync():
            yield Session(database, studio, Credentials.load(studio_folder(project)))
