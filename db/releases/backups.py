"""Backups of what cannot be computed again, as gzipped JSON that any of the databases can load."""

import gzip
import io
import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from itertools import pairwise, product
from pathlib import Path
from typing import Any, NamedTuple

import orjson
from isal import igzip
from sqlalchemy import (
    JSON,
    Connection,
    MetaData,
    Select,
    Text,
    cast,
    func,
    insert,
    select,
    union,
)

from ...files.errors import SynesthError
from ...files.json_values import parse_json
from ...files.limits import MAX_NESTING
from ...files.writing import draft_folder, make_private, replacing, write_bytes
from ..annotation import outcomes
from ..columns import read as read_columns
from ..engine import HEAD, Database, among, check_known, current_revision, file_url, migrate
from ..tables import metadata

KEEP_LATEST = 10
KEEP_DAYS = 30
# Where those would take more room than this, the older days give way to one a week.
ROOM_BYTES = 500_000_000
_DAYS_WITHOUT_ROOM, _WEEKS_WITHOUT_ROOM = 7, 6

_ROWS_AT_ONCE = 2000

_NOT_KEPT = ("alembic_version", "predictions", "outcomes")
# A copy that someone has renamed is theirs: it is neither rotated nor taken for the latest.
_NAME = re.compile(r"synesth-\d{8}-\d{6}-\d{6}-\d+-votes\.json\.gz")


class Snapshot(NamedTuple):
    """A backup that is not saved yet."""

    gzipped: bytes
    votes: int


def write(connection: Connection, folder: Path) -> Path:
    return save(take(connection), folder)


def take(connection: Connection) -> Snapshot:
    """Reads the tables as they are, so that it also serves a database about to be migrated."""
    tables, buffer = _reflect(connection), io.BytesIO()
    with igzip.IGzipFile(mode="wb", fileobj=buffer) as file:  # type: ignore[no-untyped-call]
        file.writelines(_as_json(connection, tables))
    votes = connection.scalar(select(func.count()).select_from(tables.tables["votes"]))
    return Snapshot(buffer.getvalue(), votes or 0)


def _as_json(connection: Connection, tables: MetaData) -> Iterator[bytes]:
    """In parts, so that no table is ever whole in memory. Each is its header and then its rows."""
    yield b'{"schema":%b,"tables":{' % orjson.dumps(current_revision(connection))
    kept = [table for table in tables.sorted_tables if table.name not in _NOT_KEPT]
    queries = _irreplaceable_texts(connection, tables)
    for table in kept:
        yield b"%b:[%b" % (
            orjson.dumps(str(table.name)),
            orjson.dumps(list(map(str, table.c.keys()))),
        )
        for rows in _rows(connection, queries.get(table.name, select(table))):
            yield b"," + orjson.dumps(rows)[1:-1]
        yield b"]}}" if table is kept[-1] else b"],"


def _rows(connection: Connection, query: Select[Any]) -> Iterator[Sequence[Sequence[Any]]]:
    """Stored JSON is handed on as it is written."""
    columns = list(query.selected_columns)
    stored = [index for index, column in enumerate(columns) if isinstance(column.type, JSON)]
    for index in stored:
        columns[index] = func.coalesce(cast(columns[index], Text), "null")
    for part in connection.execute(query.with_only_columns(*columns)).partitions(_ROWS_AT_ONCE):
        rows = list(map(list, part))
        for index, row in product(stored, rows):
            row[index] = _checked(row[index])
        yield rows


def _checked(stored: str) -> orjson.Fragment | str:
    """A damaged cell is kept as text, or it would make the whole backup unreadable."""
    try:
        parse_json(stored, MAX_NESTING // 2)
    except ValueError:
        return stored
    return orjson.Fragment(stored)


def save(snapshot: Snapshot, folder: Path) -> Path:
    folder.mkdir(0o700, parents=True, exist_ok=True)
    moment = f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
    path = folder / f"synesth-{moment}-{snapshot.votes}-votes.json.gz"
    # What an earlier version left of backups that were cut off.
    for unfinished in folder.glob("synesth-*-votes.json.part"):
        unfinished.unlink(missing_ok=True)
    write_bytes(path, snapshot.gzipped, private=True)
    _rotate(folder, path)
    return path


def list_all(folder: Path) -> list[Path]:
    """Oldest first."""
    return sorted(path for path in folder.glob("*") if _NAME.fullmatch(path.name))


def votes_in(path: Path) -> int:
    """As the name of a listed backup gives it."""
    return int(path.name.split("-")[-2])


def vote_count(content: dict[str, Any]) -> int:
    """Rows in the log of votes, history included."""
    return len(content["tables"]["votes"]) - 1


def read(path: Path) -> dict[str, Any]:
    try:
        content: dict[str, Any] = parse_json(gzip.decompress(path.read_bytes()))
        # A newer version may lay the rest out differently.
        check_known(content["schema"], str(path))
        vote_count(content)
    except (OSError, EOFError, ValueError, KeyError, TypeError, zlib.error) as error:
        raise SynesthError(
            f"{path} is not a readable backup ({error}). Choose another from `backup list`."
        ) from None
    return content


def load(connection: Connection, content: dict[str, Any]) -> None:
    """Replace every table by the backup's, and bring the schema up to date."""
    _reflect(connection).drop_all(connection)
    migrate(connection, content["schema"])
    for table in _reflect(connection).sorted_tables:
        names, *rows = content["tables"].get(table.name, [[]])
        # Only the occurrences that were asked come back, so no document is complete.
        reset = {"lexicon_id": None} if table.name == "documents" else {}
        if rows:
            values = [dict(zip(names, row, strict=True)) | reset for row in rows]
            connection.execute(insert(table), values)
        if rows and "id" in table.c and connection.dialect.name == "postgresql":
            sequence = func.pg_get_serial_sequence(table.name, "id")
            connection.execute(select(func.setval(sequence, func.max(table.c.id))))
    migrate(connection, "head")
    outcomes.store_missing(connection)


def replace_contents(database: Database, content: dict[str, Any], aside: Path) -> Path:
    """Restore in one transaction, for which other commands wait. Returns a backup to undo it."""
    with database.write() as connection:
        undo = write(connection, aside)
        if database.path:
            _copy_file(database.path, aside / database.path.name)
        load(connection, content)
    return undo


def _copy_file(path: Path, copy: Path) -> None:
    # Through SQLite: closing the file in any other way would drop this process's lock on it.
    with replacing(copy, private=True) as draft:
        try:
            with closing(sqlite3.connect(path)) as old, closing(sqlite3.connect(draft)) as new:
                old.backup(new)
        except sqlite3.Error as error:
            raise OSError(str(error)) from None


def replace_file(path: Path, content: dict[str, Any], aside: Path) -> None:
    """Restore a SQLite file without opening the old one, which may be damaged and is moved aside."""
    with draft_folder(path.parent, private=True) as folder:
        restored = folder / path.name
        with Database(file_url(restored)).write() as connection:
            load(connection, content)
        # A journal left beside the new file would be played into it.
        for old in (path.with_name(path.name + end) for end in ("", "-journal", "-wal", "-shm")):
            if old.exists():
                aside.mkdir(0o700, parents=True, exist_ok=True)
                shutil.move(old, aside / old.name)
        make_private(restored)
        restored.replace(path)


def _reflect(connection: Connection) -> MetaData:
    """Leaves alone the tables that a lab has added. An older schema's are not known by name."""
    ours, current = {*metadata.tables, "alembic_version"}, current_revision(connection) == HEAD
    tables = MetaData()
    tables.reflect(connection, only=lambda name, _: name in ours or not current)
    return tables


def _irreplaceable_texts(connection: Connection, tables: MetaData) -> dict[str, Select[Any]]:
    """By table, what was imported or worked on. A database of an older schema is kept whole."""
    if "uses" not in tables.tables:
        return {}
    occurrence, use = tables.tables["occurrences"].c, tables.tables["uses"].c
    noted = (select(tables.tables[name].c.use_id) for name in ("corrections", "aliases"))
    kept = occurrence.use_id.in_(union(select(use.id), *noted)) | occurrence.document_id.is_(None)
    query = select(*occurrence["id", "document_id", "sentence_id"]).where(kept)
    ids, documents, sentences = read_columns(connection, query)
    wanted = {
        occurrence.id: ids,
        tables.tables["documents"].c.id: set(documents),
        tables.tables["holdings"].c.document_id: set(documents),
        tables.tables["sentences"].c.id: {*sentences, *connection.scalars(select(use.sentence_id))},
    }
    return {
        column.table.name: select(column.table).where(among(connection, column, values))
        for column, values in wanted.items()
    }


def _rotate(folder: Path, written: Path) -> None:
    """Keep the latest few, and the last of each day, so that a busy day erases no earlier one."""
    paths = list_all(folder)
    latest = {written, *paths[-KEEP_LATEST:]}
    daily = list({_day(path): path for path in paths}.values())[-KEEP_DAYS:]
    kept = {*latest, *daily}
    # Another command may be rotating too, and a name's digits may be no date.
    with suppress(FileNotFoundError, ValueError):
        if sum(path.stat().st_size for path in kept) > ROOM_BYTES:
            weekly = {date.fromisoformat(_day(path)).isocalendar()[:2]: path for path in daily}
            recent = daily[-_DAYS_WITHOUT_ROOM:]
            kept = {*latest, *recent, *list(weekly.values())[-_WEEKS_WITHOUT_ROOM:]}
    # The log only grows. Where it shrank, the database was lost or set back, and the backup
    # before holds votes that no later one does.
    kept |= {path for path, later in pairwise(paths) if votes_in(path) > votes_in(later)}
    for path in set(paths) - kept:
        path.unlink(missing_ok=True)


def _day(path: Path) -> str:
    return path.name.split("-")[1]
