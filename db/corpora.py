"""Named corpora. An occurrence is in its document's corpus or, with no document, in its own."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, or_, select, update

from .engine import chunks, now
from .tables import corpora, documents, occurrences

IN_USE = select(corpora.c.id).where(corpora.c.removed_at.is_(None)).correlate(None)
DOCUMENT_IN_USE = documents.c.corpus_id.in_(IN_USE)

_OWNER = func.coalesce(documents.c.corpus_id, occurrences.c.corpus_id)
_COUNTS = (
    select(_OWNER, func.count()).select_from(occurrences.outerjoin(documents)).group_by(_OWNER)
)


class Size(NamedTuple):
    documents: int
    tokens: int
    occurrences: int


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
        return add(connection, name, [path] if path else [])
    if path and path not in found.paths:
        this = corpora.c.id == found.id
        connection.execute(update(corpora).where(this).values(paths=[*found.paths, path]))
    return found.id


def add(connection: Connection, name: str, paths: Sequence[str] = ()) -> int:
    added = insert(corpora).values(name=name, paths=list(paths), created_at=now())
    return int(connection.execute(added.returning(corpora.c.id)).scalar_one())


def rename(connection: Connection, corpus: Corpus, name: str) -> None:
    connection.execute(update(corpora).where(corpora.c.id == corpus.id).values(name=name))


def merge(connection: Connection, corpus: Corpus, into: Corpus) -> None:
    for table in (documents, occurrences):
        its_own = update(table).where(table.c.corpus_id == corpus.id)
        connection.execute(its_own.values(corpus_id=into.id))
    paths = list(dict.fromkeys([*into.paths, *corpus.paths]))
    connection.execute(update(corpora).where(corpora.c.id == into.id).values(paths=paths))
    connection.execute(delete(corpora).where(corpora.c.id == corpus.id))


def sizes(connection: Connection) -> dict[int, Size]:
    query = select(documents.c.corpus_id, func.count(), func.sum(documents.c.tokens))
    rows = connection.execute(query.group_by(documents.c.corpus_id))
    texts = {corpus_id: (count, int(tokens)) for corpus_id, count, tokens in rows}
    found = Counter(dict(connection.execute(_COUNTS).all()))
    return {c.id: Size(*texts.get(c.id, (0, 0)), found[c.id]) for c in load_all(connection)}


def count_among(connection: Connection, ids: Sequence[int]) -> Counter[int]:
    """How many of these occurrences each corpus holds."""
    found: Counter[int] = Counter()
    for chunk in chunks(ids):
        rows = connection.execute(_COUNTS.where(occurrences.c.id.in_(chunk)))
        found.update(dict(rows.all()))
    return found


def members(connection: Connection, corpus_id: int) -> set[int]:
    return set(connection.scalars(select(occurrences.c.id).where(holding([corpus_id]))))


def is_empty(connection: Connection, corpus_id: int) -> bool:
    """Not while a document of another corpus holds sentences that were imported into it."""
    own = (select(t.c.id).where(t.c.corpus_id == corpus_id) for t in (documents, occurrences))
    return not any(connection.scalar(query.limit(1)) for query in own)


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
