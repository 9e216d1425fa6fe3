"""Named corpora. An occurrence is in its document's corpus or, with no document, in its own."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Select, insert, or_, select, update

from .engine import now
from .tables import corpora, documents, occurrences


@dataclass(frozen=True)
class Corpus:
    id: int
    name: str
    paths: list[str]
    created_at: str
    removed_at: str | None


def load_all(connection: Connection) -> list[Corpus]:
    """Oldest first, removed ones too."""
    return [Corpus(*row) for row in connection.execute(select(corpora).order_by(corpora.c.id))]


def in_use(connection: Connection) -> list[Corpus]:
    return [corpus for corpus in load_all(connection) if not corpus.removed_at]


def find(connection: Connection, name: str) -> Corpus | None:
    """Among those in use, in any letter case."""
    return next((c for c in in_use(connection) if c.name.casefold() == name.casefold()), None)


def read_from(connection: Connection, path: str) -> Corpus | None:
    """The corpus that this path last added to, whatever it is called by now."""
    return next((c for c in reversed(in_use(connection)) if path in c.paths), None)


def find_or_add(connection: Connection, name: str, path: str | None = None) -> int:
    if (found := find(connection, name)) is None:
        added = insert(corpora).values(name=name, paths=[path] if path else [], created_at=now())
        return int(connection.execute(added.returning(corpora.c.id)).scalar_one())
    if path and path not in found.paths:
        this = corpora.c.id == found.id
        connection.execute(update(corpora).where(this).values(paths=[*found.paths, path]))
    return found.id


def holding(ids: "Collection[int] | Select[int]") -> ColumnElement[bool]:
    """The condition that an occurrence is in one of these corpora."""
    columns = occurrences.c
    theirs = select(documents.c.id).where(documents.c.corpus_id.in_(ids)).correlate(None)
    return or_(
        columns.document_id.is_not(None) & columns.document_id.in_(theirs),
        columns.document_id.is_(None) & columns.corpus_id.in_(ids),
    )


def set_aside(connection: Connection) -> set[int]:
    """The occurrences of removed corpora. They keep their votes, and count nowhere."""
    removed = [corpus.id for corpus in load_all(connection) if corpus.removed_at]
    query = select(occurrences.c.id).where(holding(removed))
    return set(connection.scalars(query)) if removed else set()


IN_USE = select(corpora.c.id).where(corpora.c.removed_at.is_(None)).correlate(None)
DOCUMENT_IN_USE = documents.c.corpus_id.in_(IN_USE)
