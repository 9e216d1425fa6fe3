"""Telling, without reading it, whether a database has changed."""

import time
from hashlib import sha256
from pathlib import Path

from sqlalchemy import BigInteger, func, inspect, literal_column, select

from .engine import Database
from .tables import metadata

# Some drives, such as memory sticks, date a file only to this many seconds.
_COARSE_SECONDS = 2


def current(database: Database, *files: Path) -> str:
    """It changes with these files too."""
    marks = _of_file(database.path) if database.path else _of_server(database)
    return sha256(repr([marks, *map(_of_file, files)]).encode()).hexdigest()[:16]


def _of_file(path: Path) -> object:
    """It is not opened, so a writer holds nobody up."""
    if not path.exists():
        return None
    found, now = path.stat(), time.time()
    may_hide_a_change = found.st_mtime % 1 == 0 and 0 <= now - found.st_mtime < _COARSE_SECONDS
    return found.st_ino, found.st_size, found.st_mtime_ns, may_hide_a_change and now


def _of_server(database: Database) -> object:
    """Each row names the transaction that wrote it. The server's own counters are of all its databases."""
    marks = select(func.count(), func.sum(literal_column("xmin::text::bigint", BigInteger)))
    with database.read() as connection:
        present = set(inspect(connection).get_table_names())
        tables = [table for table in metadata.sorted_tables if table.name in present]
        return [tuple(connection.execute(marks.select_from(table)).one()) for table in tables]
