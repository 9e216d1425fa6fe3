"""Taking occurrences out of a project. One that was ever asked is set aside, never deleted."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import ColumnElement, Connection, delete, select, update

from . import corpora, sentences
from .engine import chunks, now
from .tables import aliases, documents, metadata, occurrences, predictions
from .tables import corpora as corpus_table

# These go with an occurrence. Any other link to it stands for someone's work.
_DEPENDENT = (predictions, aliases)
_LINKS = [
    link.parent
    for table in metadata.tables.values()
    for link in table.foreign_keys
    if link.references(occurrences) and table not in _DEPENDENT
]


def remove_corpus(connection: Connection, corpus_id: int) -> int:
    """Returns the number of occurrences deleted."""
    theirs = select(documents.c.id).where(documents.c.corpus_id == corpus_id)
    for corpus in corpora.in_use(connection):
        if corpus.id != corpus_id:
            # It was imported before the document came, and goes back to being so.
            imported = (occurrences.c.corpus_id == corpus.id, occurrences.c.document_id.in_(theirs))
            alone = {"document_id": None, "position": None, "source": corpus.name}
            connection.execute(update(occurrences).where(*imported).values(alone))
    deleted = _delete_unasked(connection, corpora.holding([corpus_id]))
    holders = select(occurrences.c.document_id).where(occurrences.c.document_id.is_not(None))
    empty = set(connection.scalars(theirs)) - set(connection.scalars(holders.distinct()))
    with _indexed(connection, "occurrences", "document_id"):
        for chunk in chunks(sorted(empty)):
            connection.execute(delete(documents).where(documents.c.id.in_(chunk)))
    incomplete = update(documents).values(lexicon_id=None)
    connection.execute(incomplete.where(documents.c.corpus_id == corpus_id))
    _mark_removed(connection, corpus_id)
    return deleted


def remove_imported(connection: Connection, ids: Sequence[int]) -> None:
    """Occurrences with no document. A corpus that this leaves empty goes too."""
    columns = occurrences.c
    touched: set[int] = set()
    for chunk in chunks(ids):
        touched.update(connection.scalars(select(columns.corpus_id).where(columns.id.in_(chunk))))
        _delete_unasked(connection, columns.id.in_(chunk))
    for corpus in (each for each in corpora.in_use(connection) if each.id in touched):
        aside = corpora.add(connection, corpus.name)
        _mark_removed(connection, aside)
        for chunk in chunks(ids):
            left = columns.id.in_(chunk) & (columns.corpus_id == corpus.id)
            connection.execute(update(occurrences).where(left).values(corpus_id=aside))
        if corpora.is_empty(connection, corpus.id):
            _mark_removed(connection, corpus.id)


def _delete_unasked(connection: Connection, which: ColumnElement[bool]) -> int:
    kept = {row_id for link in _LINKS for row_id in connection.scalars(select(link))}
    ids = [n for n in connection.scalars(select(occurrences.c.id).where(which)) if n not in kept]
    with _indexed(connection, "dataset_items", "occurrence_id"):
        for chunk in chunks(ids):
            for table in _DEPENDENT:
                connection.execute(delete(table).where(table.c.occurrence_id.in_(chunk)))
            with sentences.left_by(connection, chunk):
                connection.execute(delete(occurrences).where(occurrences.c.id.in_(chunk)))
    return len(ids)


@contextmanager
def _indexed(connection: Connection, table: str, link: str) -> Iterator[None]:
    """Without an index on a link, its whole table is read for each row deleted at the other end."""
    connection.exec_driver_sql(f"CREATE INDEX ix_while_removing ON {table} ({link})")
    yield
    connection.exec_driver_sql("DROP INDEX ix_while_removing")


def _mark_removed(connection: Connection, corpus_id: int) -> None:
    this = corpus_table.c.id == corpus_id
    connection.execute(update(corpus_table).where(this).values(removed_at=now()))
