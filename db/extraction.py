"""Storing what a search of the corpus found, adding nothing that is already there."""

from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PureWindowsPath

from sqlalchemy import Connection, func, insert, select, update
from sqlalchemy.dialects import sqlite

from ..corpus.extraction.matching import MATCH_FIELDS, Match, SearchedDocument, match_values
from . import corpora, lexicons, rereading, sentences
from .engine import chunks
from .occurrences import add_aliases
from .tables import documents, occurrences

Place = tuple[str, int, int]
Imported = dict[Place | str, tuple[int, Place, str]]
"""The row, place and public id of each occurrence with no document, under both place and id."""


@dataclass
class Holding:
    """The documents that a project has from one file."""

    documents: int = 0
    last_id: int = 0
    corpus_ids: set[int] = field(default_factory=set)

    def is_within(self, ids: Collection[int]) -> bool:
        """`ids` are of documents cited from that file. Later ones are not of this holding."""
        return sum(row_id <= self.last_id for row_id in ids) >= self.documents


def holdings(connection: Connection) -> dict[Path, Holding]:
    """By the file's absolute path."""
    columns = documents.c
    query = select(columns.source, columns.corpus_id, func.count(), func.max(columns.id))
    query = query.where(corpora.DOCUMENT_IN_USE).group_by(columns.source, columns.corpus_id)
    found: dict[Path, Holding] = {}
    for source, corpus_id, number, last_id in connection.execute(query):
        holding = found.setdefault(Path(source).absolute(), Holding())
        holding.documents += number
        holding.last_id = max(holding.last_id, last_id)
        holding.corpus_ids.add(corpus_id)
    return found


class DocumentStore:
    """Takes the documents of one file, within one transaction."""

    def __init__(
        self,
        connection: Connection,
        source: str,
        lexicon_version: int,
        corpus: Callable[[], int],
        rereader: rereading.Rereader,
    ) -> None:
        """`corpus` is called at the first new document, so that copies make no empty corpus."""
        self._rereader = rereader
        self._elsewhere: set[str] = set()
        """The documents that are cited from another file than this."""
        self._corpus = cache(corpus)
        self.by_corpus: Counter[int] = Counter()
        """The documents read, by the corpus that holds them."""
        self._connection = connection
        self._source = source
        self._lexicon_version = lexicon_version
        self.new_documents = 0
        self.found_again: set[int] = set()
        """The stored documents of this file that it still holds."""

    def add(self, batch: list[SearchedDocument], imported: Imported) -> int:
        """Store the batch, and return the number of new occurrences."""
        by_hash = {document.hash: document for document in reversed(batch)}
        known = self._ids(list(by_hash))
        fresh = [document for key, document in reversed(by_hash.items()) if key not in known]
        self.new_documents += len(fresh)
        ids = known | self._insert_documents(fresh)
        stored = self._search_again({known[key]: by_hash[key] for key in known})
        new: list[tuple[int, Match]] = []
        adopted: list[tuple[int, str, int, Match]] = []
        for key, document_id in sorted(ids.items(), key=lambda pair: pair[1]):
            for match in by_hash[key].matches:
                public_id = match[0]
                if public_id in stored and public_id not in imported:
                    continue
                if key in self._elsewhere:
                    match = (*match[:-1], None)
                # A record that holds a whole document has our id, however it is cut or spaced.
                if imported and (found := imported.get(public_id) or imported.get(match[3:6])):
                    row_id, old_place, old_id = found
                    del imported[old_place], imported[old_id]
                    adopted.append((row_id, old_id, document_id, match))
                else:
                    new.append((document_id, match))
        if adopted:
            self._adopt(adopted, stored.values())
        if new:
            self._insert_occurrences(new, [*stored.values(), *(each[0] for each in adopted)])
        return len(new)

    def _ids(self, hashes: list[str]) -> dict[str, int]:
        """Of the stored documents. One of a removed corpus comes back, with its votes."""
        columns = documents.c
        query = select(columns.hash, columns.id, columns.corpus_id, corpora.DOCUMENT_IN_USE)
        ids: dict[str, int] = {}
        for chunk in chunks(hashes):
            rows = self._connection.execute(query.where(columns.hash.in_(chunk))).all()
            ids |= {row.hash: row.id for row in rows}
            self.by_corpus.update(corpus_id for _, _, corpus_id, in_use in rows if in_use)
            if aside := [row_id for _, row_id, _, in_use in rows if not in_use]:
                back = update(documents).values(corpus_id=self._corpus(), source=self._source)
                self._connection.execute(back.where(columns.id.in_(aside)))
                self.by_corpus[self._corpus()] += len(aside)
                self.new_documents += len(aside)
        return ids

    def _insert_documents(self, fresh: list[SearchedDocument]) -> dict[str, int]:
        rows = [
            {
                "hash": document.hash,
                "lexicon_id": self._lexicon_version,
                "tokens": document.tokens,
                "sentences": document.sentences,
                "genre": document.metadata.get("genre", ""),
                "source": self._source,
                "line": document.line,
                "metadata": document.metadata,
                "corpus_id": self._corpus(),
            }
            for document in fresh
        ]
        self.by_corpus.update(self._corpus() for _ in fresh)
        statement = insert(documents).returning(documents.c.hash, documents.c.id)
        return dict(self._connection.execute(statement, rows).all()) if rows else {}

    def _search_again(self, known: dict[int, SearchedDocument]) -> dict[str, int]:
        """Note that these documents are up to date, and return what they already have."""
        columns, version = documents.c, self._lexicon_version
        stored = self._rereader.compare(self._connection, known, self._source)
        places = select(columns.id, columns.hash, columns.source, columns.line)
        path_of = cache(lambda source: Path(source).absolute())
        for chunk in chunks(list(known)):
            outdated = columns.id.in_(chunk) & columns.lexicon_id.is_distinct_from(version)
            self._connection.execute(update(documents).where(outdated).values(lexicon_id=version))
            for row in self._connection.execute(places.where(columns.id.in_(chunk))):
                if (_name(row.source), row.line) != (_name(self._source), known[row.id].line):
                    self._elsewhere.add(row.hash)
                if path_of(row.source) == path_of(self._source):
                    self.found_again.add(row.id)
        return stored

    def _adopt(self, adopted: list[tuple[int, str, int, Match]], beside: Collection[int]) -> None:
        """An imported occurrence takes its place in the corpus, and keeps its votes."""
        connection = self._connection
        with sentences.left_by(connection, [row_id for row_id, *_ in adopted]):
            links = sentences.store(connection, [match[7:11] for *_, match in adopted], beside)
            for (row_id, old_id, document_id, match), link in zip(adopted, links, strict=True):
                if old_id != match[0]:
                    add_aliases(connection, {(row_id, old_id)})
                values = {**_values(document_id, match, link), "source": None}
                this = occurrences.c.id == row_id
                connection.execute(update(occurrences).where(this).values(values))

    def _insert_occurrences(self, new: list[tuple[int, Match]], beside: Collection[int]) -> None:
        links = sentences.store(self._connection, [match[7:11] for _, match in new], beside)
        linked = zip(new, links, strict=True)
        if self._connection.dialect.name == "sqlite":
            # Handing the driver the tuples spares a dictionary for each of a million rows.
            rows = [(document, *match[:7], match[11], link) for (document, match), link in linked]
            self._connection.exec_driver_sql(_sqlite_insert(), rows)
        else:
            self._connection.execute(insert(occurrences), [_values(*own, n) for own, n in linked])


def _name(source: str) -> str:
    """A file may have moved, even from one system to another."""
    return PureWindowsPath(source).name


def _values(document_id: int, match: Match, sentence_id: int) -> dict[str, object]:
    return {"document_id": document_id, **match_values(match), "sentence_id": sentence_id}


@cache
def _sqlite_insert() -> str:
    names = ["document_id", *MATCH_FIELDS[:7], "line", "sentence_id"]
    statement = insert(occurrences).inline()
    compiled = statement.compile(dialect=sqlite.dialect(), column_keys=names)
    assert compiled.positiontup == names
    return str(compiled)


def imported_places(connection: Connection) -> Imported:
    columns = occurrences.c
    words = [entry.word for entry in lexicons.load(connection)]
    query = select(columns.sentence_hash, columns.start, columns.end, columns.id, columns.public_id)
    imported: Imported = {}
    # Naming the words lets the index on word and document answer.
    for chunk in chunks(words):
        unplaced = query.where(columns.word.in_(chunk), columns.document_id.is_(None))
        for row in connection.execute(unplaced):
            place = (row.sentence_hash, row.start, row.end)
            imported[place] = imported[row.public_id] = (row.id, place, row.public_id)
    return imported
