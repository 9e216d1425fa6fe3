"""Work that would give the same result in each of a thousand tests is done once.

On PostgreSQL, each database is still migrated, and each backup still reads the schema.
"""

import gc
import ssl
from functools import cache

import pytest
from sqlalchemy import create_engine, event
from sqlalchemy.util import LRUCache

from synesth_corpus.annotate.studio import screen
from synesth_corpus.db import engine
from synesth_corpus.db.releases import backups


def pytest_collection_finish():
    """The imported libraries hold a million objects. Spare the garbage collector those."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True, scope="session")
def savings():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "create_engine", _sharing_statements(create_engine))
        patch.setattr(engine, "migrate", _replaying(engine.migrate))
        patch.setattr(backups, "_reflect", _once_per_schema(backups._reflect))
        patch.setattr(screen, "label_config", cache(screen.label_config))
        # Each HTTP client would read all the root certificates.
        patch.setattr(ssl, "create_default_context", cache(ssl.create_default_context))
        yield


def _sharing_statements(create):
    """Every command makes an engine, which would compile each statement again.

    A compiled statement is filed under its dialect object, so engines share the first to connect.
    """
    statements, dialects = LRUCache(5000), {}

    def remember_dialect(connection):
        dialects.setdefault(connection.dialect.driver, connection.dialect)

    def create_sharing(url, **options):
        created = create(url, **options)
        created.dialect = dialects.get(created.driver, created.dialect)
        created.update_execution_options(compiled_cache=statements)
        event.listen(created, "engine_connect", remember_dialect)
        if created.name == "sqlite":
            event.listen(created, "connect", _never_wait_for_the_disk)
        return created

    return create_sharing


def _never_wait_for_the_disk(connection, _record):
    connection.execute("PRAGMA synchronous = OFF")


def _replaying(migrate):
    """The first empty database is migrated. Later ones are given a dump of it."""
    dumps = {}

    def migrate_or_replay(connection, revision):
        key = (engine.MIGRATIONS, revision)
        if connection.dialect.name != "sqlite" or _schema(connection):
            migrate(connection, revision)
        elif key in dumps:
            for statement in dumps[key]:
                connection.exec_driver_sql(statement)
        else:
            migrate(connection, revision)
            _begin, *statements, _commit = connection.connection.iterdump()
            dumps[key] = statements

    return migrate_or_replay


def _once_per_schema(reflect):
    """Every backup begins by asking the database what its tables are."""
    reflected = {}

    def reflect_once(connection):
        if connection.dialect.name != "sqlite":
            return reflect(connection)
        key = (_schema(connection), engine.current_revision(connection) == backups.HEAD)
        if key not in reflected:
            reflected[key] = reflect(connection)
        return reflected[key]

    return reflect_once


def _schema(connection):
    return frozenset(connection.exec_driver_sql("SELECT sql FROM sqlite_master").scalars())
