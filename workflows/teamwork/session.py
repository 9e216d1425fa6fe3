"""One command's hold on the project's database and server."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from ...annotate.studio import guarding
from ...annotate.studio.client import Studio
from ...annotate.studio.credentials import Credentials
from ...annotate.studio.guarding import Guard
from ...annotate.studio.server import PrivateServer
from ...annotate.sync import ownership
from ...corpus.causes import Cause
from ...db.annotation import annotators, blindness
from ...db.engine import Database
from ...db.releases import backups
from ...files.errors import SynesthError
from ..project import Project, backups_folder, has_database, locked, open_database, studio_folder


@dataclass(frozen=True)
class Session:
    database: Database
    server: Studio | None
    """None where everyone works offline."""
    credentials: Credentials = field(repr=False)
    is_copy: bool = False
    """Whether the annotators work for another copy of this project."""
    sheets: Path | None = None
    """The folder for workbooks, if the command was given one."""
    guard: Guard | None = None
    handed_out: list[str] = field(default_factory=list)
    """Those who have been written a workbook."""

    @property
    def studio(self) -> Studio:
        assert self.server, "only people who work online have a desk"
        return self.server


@contextmanager
def connect(project: Project) -> Iterator[Studio]:
    credentials = Credentials.load(studio_folder(project))
    if credentials.url is None:
        raise SynesthError(
            "This project has no Label Studio yet. Start one with `synesth-corpus studio up`, or "
            "use your team's with `synesth-corpus studio connect URL`. People who work on "
            "spreadsheets need none: add them with `annotator add NAME… --offline`."
        )
    private = credentials.team_url is None
    if private and PrivateServer(studio_folder(project)).has_moved():
        raise SynesthError(
            "The project's folder has moved since its Label Studio started. Run "
            "`synesth-corpus studio up` to start it again from here.",
            cause=Cause.SERVER_DOWN,
        )
    with Studio(credentials.url, credentials.team_token or credentials.token, private) as studio:
        studio.check()
        yield studio


@contextmanager
def session(
    project: Project,
    create: bool = False,
    allow_copy: bool = False,
    sheets: str | Path | None = None,
    online: bool | None = None,
    allow_unguarded: bool = False,
) -> Iterator[Session]:
    """The server is checked first, so that one that is down leaves the database as it was.

    It is left alone where everyone works offline, unless `online` says otherwise.
    """
    if not create:
        open_database(project)
    online = not is_wholly_offline(project) if online is None else online
    with connect(project) if online else nullcontext() as studio, locked(project):
        database = open_database(project, create)
        with database.exclusive_sync():
            is_copy = studio is not None and _is_copy(project, database, studio)
            if studio and is_copy and not allow_copy:
                raise copy_refusal(studio)
            credentials = Credentials.load(studio_folder(project))
            guard = guarding.find_guard(studio) if studio else None
            if studio and not (guard or allow_unguarded or credentials.without_guard):
                raise guarding.absence(studio)
            if studio:
                _record_blindness(database, guard)
            folder = Path(sheets) if sheets else None
            yield (current := Session(database, studio, credentials, is_copy, folder, guard))
            if current.handed_out:
                # A database restored without them would not know these workbooks for its own.
                with database.read() as connection:
                    backups.write(connection, backups_folder(project))


def _record_blindness(database: Database, guard: Guard | None) -> None:
    """An annotator who has a lead's login can read everyone's answers."""
    with database.read() as connection:
        people = annotators.load_all(connection)
        logins = {p.email for p in people if p.active and p.role is annotators.Role.ANNOTATOR}
        enforced = guard is not None and guard.leads.isdisjoint(logins)
        if enforced == blindness.is_enforced(connection):
            return
    with database.write() as connection:
        blindness.set_enforced(connection, enforced)


def is_wholly_offline(project: Project) -> bool:
    if not has_database(project):
        return False
    with open_database(project).read() as connection:
        people = annotators.load_all(connection)
    return any(p.offline for p in people) and all(p.offline for p in people if p.active)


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
