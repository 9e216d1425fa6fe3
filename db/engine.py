"""Opening a database, keeping its schema current, and transactions."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy import (
    ARRAY,
    URL,
    ColumnElement,
    Connection,
    NullPool,
    Select,
    any_,
    create_engine,
    event,
    func,
    inspect,
    literal,
    make_url,
    select,
    text,
)
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError

from ..files.errors import SynesthError

if TYPE_CHECKING:
    from alembic.config import Config

# Named here so that an up-to-date database opens without importing Alembic.
HEAD = "0016"
MIGRATIONS = Path(__file__).with_name("migrations")

_SQLITE: dict[str, object] = {"timeout": 120}
_POSTGRESQL: dict[str, object] = {"client_encoding": "utf8", "connect_timeout": 20}
_POSTGRESQL_LOCKS = {"write": 0x53594E01, "sync": 0x53594E02}
# A server that ended the transaction would free its lock unnoticed. Only newer ones have the second.
_NO_TIME_LIMITS = (
    "SELECT set_config(name, '0', true) FROM pg_settings "
    "WHERE name IN ('idle_in_transaction_session_timeout', 'transaction_timeout')"
)
_MEANT_FOR_A_SERVER = re.compile(r"^postgres[\w+]*:|\bpassword\s*=|\w\w:[^\\]*@")
_MALFORMED = (
    "The database URL is malformed. Write it as postgresql://user:password@host/name, "
    "with %40 for an @ in the password."
)

T = TypeVar("T")


def now() -> str:
    return timestamp(datetime.now(UTC))


def timestamp(moment: datetime) -> str:
    """One spelling for every stored time, so that text order is time order."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")


def chunks(values: Sequence[T], size: int = 10_000) -> Iterator[Sequence[T]]:
    return (values[start : start + size] for start in range(0, len(values), size))


def among(
    connection: Connection, column: ColumnElement[Any], values: Iterable[Any]
) -> ColumnElement[bool]:
    """As `column.in_`, for any number of values: they travel as one parameter."""
    if connection.dialect.name != "sqlite":
        return column == any_(literal(list(values), ARRAY(column.type)))
    listed = func.json_each(json.dumps(list(values))).table_valued("value")
    return column.in_(select(listed.c.value))


def rows_among(
    connection: Connection,
    query: Select[*tuple[Any, ...]],
    column: ColumnElement[Any],
    values: Iterable[Any],
) -> Sequence[Any]:
    """The query's rows whose `column` is one of `values`."""
    if not (wanted := list(values)):
        return []
    return connection.execute(query.where(among(connection, column, wanted))).all()


def file_url(path: Path) -> URL:
    return URL.create("sqlite", database=str(path))


def database_url(location: str) -> URL:
    """A SQLAlchemy URL, or the path of a SQLite file."""
    # A mistyped URL must not pass for a file's name, which messages show whole.
    if "://" not in location and not _MEANT_FOR_A_SERVER.search(location):
        return file_url(Path(location).expanduser())
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise SynesthError(_MALFORMED) from None
    if url.get_backend_name() == "sqlite":
        if url.database in (None, "", ":memory:") or url.host or url.username:
            raise SynesthError("Votes need a file. Write the URL as sqlite:///path/synesth.db.")
        return url
    # libpq and many hosts spell it so.
    url = url.set(drivername="postgresql") if url.drivername == "postgres" else url
    if url.get_backend_name() != "postgresql":
        # No other has the lock between writers, or the triggers that guard votes.
        raise SynesthError("The database URL must begin with postgresql:// or sqlite:///.")
    # A password that has slipped into the host or the name would be shown with them.
    if re.search("://[^:/]*:[^@]*@.*@", location) or re.search("[@=]", f"{url.host}{url.database}"):
        raise SynesthError(_MALFORMED)
    return url


class Database:
    def __init__(self, url: URL, before_commit: Callable[[Connection], None] | None = None) -> None:
        self._before_commit = before_commit
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.path = Path(url.database) if self.is_sqlite and url.database else None
        # The query may hold a password too.
        self.name = str(self.path or url.set(query={}).render_as_string(hide_password=True))
        defaults = _SQLITE if self.is_sqlite else _POSTGRESQL
        try:
            self._engine = create_engine(
                url,
                poolclass=NullPool,
                hide_parameters=True,
                json_serializer=partial(json.dumps, ensure_ascii=False),
                connect_args={
                    key: value for key, value in defaults.items() if key not in url.query
                },
            )
        except (ImportError, NoSuchModuleError) as error:
            raise SynesthError(
                f"No driver for {self.name} ({error}). For PostgreSQL, run "
                '`pip install "psycopg[binary]"` and begin the URL with postgresql://.'
            ) from None
        except (ArgumentError, ValueError):
            raise SynesthError(_MALFORMED) from None
        if self.is_sqlite:
            event.listen(self._engine, "connect", _configure_sqlite)

    @contextmanager
    def read(self) -> Iterator[Connection]:
        """One consistent view."""
        with self._connected() as connection:
            snapshot = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else snapshot)
            yield connection

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """All or nothing, and one writer at a time."""
        with self._connected() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("PRAGMA cache_size = -65536")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                self._lock(connection, "write")
            yield connection
            if self._before_commit and connection.in_transaction():
                self._before_commit(connection)
            connection.commit()

    @contextmanager
    def exclusive_sync(self) -> Iterator[None]:
        """Keep other computers that share a database server from pushing or pulling meanwhile."""
        with self._connected() as connection:
            self._lock(connection, "sync")
            yield

    def revision(self) -> str | None:
        with self.read() as connection:
            return current_revision(connection)

    def upgrade(self, back_up: Callable[[Connection], object]) -> None:
        if self.revision() == HEAD:
            return
        with self.write() as connection:
            revision = current_revision(connection)
            if revision is None and inspect(connection).get_table_names():
                raise SynesthError(
                    f"{self.name} holds another program's tables. Name an empty database with --db."
                )
            if revision not in (None, HEAD):
                check_known(revision, self.name)
                back_up(connection)
            self._check_encoding(connection)
            migrate(connection, "head")
        if revision not in (None, HEAD):
            self._compact()

    def _compact(self) -> None:
        """Give back the space that a migration has freed. If that fails, nothing is lost."""
        with suppress(SynesthError), self._connected() as connection:
            if not self.is_sqlite:
                connection.execution_options(isolation_level="AUTOCOMMIT")
            # A server's other tables may be someone else's.
            connection.exec_driver_sql(
                "VACUUM" if self.is_sqlite else "VACUUM (FULL, SKIP_LOCKED) occurrences"
            )

    def _check_encoding(self, connection: Connection) -> None:
        """In any other, Chinese is refused, or its offsets are counted in bytes."""
        if not self.is_sqlite:
            encoding = connection.scalar(text("SHOW server_encoding"))
            if encoding != "UTF8":
                raise SynesthError(
                    f"{self.name} stores text as {encoding}, not UTF-8. Create it again with "
                    "`createdb --encoding UTF8 --template template0`."
                )

    def _lock(self, connection: Connection, name: str) -> None:
        if not self.is_sqlite:
            connection.exec_driver_sql(_NO_TIME_LIMITS)
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_POSTGRESQL_LOCKS[name]})")

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        if self.is_sqlite:
            _check_sqlite_version()
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            cause = str(error.orig).strip().partition("\n")[0]
            raise SynesthError(
                f"The database {self.name} failed: {cause}. {_remedy(cause)}"
            ) from error


def current_revision(connection: Connection) -> str | None:
    # Other programs use Alembic too.
    if not {"alembic_version", "votes"} <= set(inspect(connection).get_table_names()):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def check_known(revision: str | None, holder: str) -> None:
    from alembic.script import ScriptDirectory

    known = ScriptDirectory.from_config(_alembic_config()).walk_revisions()
    if revision not in {script.revision for script in known}:
        raise SynesthError(
            f"{holder} was written by a newer version of synesth-corpus (schema {revision}; this "
            f"one knows up to {HEAD}). Nothing was changed. Upgrade synesth-corpus to open it."
        )


def migrate(connection: Connection, revision: str) -> None:
    from alembic import command

    config = _alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _alembic_config() -> "Config":
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _check_sqlite_version() -> None:
    """An older one fails at the first RETURNING, with only a syntax error."""
    if sqlite3.sqlite_version_info < (3, 35):
        raise SynesthError(
            f"This Python comes with SQLite {sqlite3.sqlite_version}, and a project needs 3.35 or "
            "later. Install synesth-corpus under a Python from python.org or conda-forge, or name "
            "a PostgreSQL database with --db."
        )


def _configure_sqlite(connection: Any, _record: object) -> None:
    # We begin transactions ourselves: the driver's own leave out reads and schema changes.
    connection.isolation_level = None
    connection.execute("PRAGMA foreign_keys = ON")


def _remedy(cause: str) -> str:
    if "locked" in cause:
        return "Another command is using it: run this one again when that has finished."
    if "malformed" in cause or "not a database" in cause:
        return "It is damaged: `synesth-corpus backup restore` brings back the latest backup."
    if "permission denied" in cause:
        return "Ask the server's administrator to make your user the database's owner."
    if "connection" in cause or "resolve host" in cause:
        return "Check that the server is running, and the URL's host, user, password and name."
    return "Check its path or URL, your permissions and the free disk space."
