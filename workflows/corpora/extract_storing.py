"""Storing what `extract` finds, file by file, and counting it."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sqlalchemy import Connection

from ...corpus.extraction.matching import SearchedDocument
from ...corpus.extraction.scanning import SearchedBatch
from ...corpus.extraction.survey import CorpusFile
from ...corpus.lexicon import Lexicon
from ...db.annotation import ballots
from ...db.engine import Database
from ...db.texts import corpora, files, lexicons, removal, search, uses
from ...db.texts.extraction import DocumentStore, GivenIds
from ...db.texts.files import FileRow
from ...db.texts.rereading import Rereader
from ..project import Project, has_database, open_database
from .destinations import corpus_for

_COMMIT_BYTES = 16_000_000


class BrokenFileError(Exception):
    """Rolls back one file, where a failure of the database ends the whole run."""

    def __init__(self, batch: SearchedBatch) -> None:
        super().__init__(batch.error)
        self.cause = batch.cause


@dataclass
class ExtractionCounts:
    sizes: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)
    excluded: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)
    uses: "array[int]" = field(default_factory=partial(array, "q"))

    @property
    def repeats(self) -> int:
        return len(self.uses) - len(np.unique(self.uses))

    def count(self, documents: list[SearchedDocument]) -> None:
        self.sizes.update(
            documents=len(documents),
            sentences=sum(document.sentences for document in documents),
            tokens=sum(document.tokens for document in documents),
        )
        self.uses.extend([match[12] for document in documents for match in document.matches])
        self.words.update([match[1] for document in documents for match in document.matches])
        self.dropped.update(chain.from_iterable(document.dropped for document in documents))
        for document in documents:
            if document.excluded:
                self.excluded.update(document.excluded)
            if document.faults:
                self.faults.update(document.faults)
            if document.left_out:
                self.left_out.update(document.left_out)

    def add(self, other: "ExtractionCounts") -> None:
        self.uses.extend(other.uses)
        for name in ("sizes", "words", "dropped", "excluded", "faults", "left_out"):
            getattr(self, name).update(getattr(other, name))


class Store(ExitStack):
    """Stores each file whole or not at all. Small files share a transaction, as commits are slow.

    The database is opened at the first readable document, so that a bad path creates no project.
    A dry run does the same work in one transaction, which it never commits.
    """

    def __init__(
        self,
        project: Project,
        lexicon: Lexicon,
        corpus: str | None,
        genre: str | None,
        reread: bool,
        dry_run: bool,
    ) -> None:
        super().__init__()
        self._project, self._corpus, self._genre = project, corpus, genre
        self._words = [entry.word for entry in lexicon.active]
        self._reread, self._dry_run = reread, dry_run
        self._database: Database | None = None
        self._connection: Connection | None = None
        self._uncommitted = 0
        self._read_files: list[FileRow] = []
        self._documents: set[int] = set()
        self._by_corpus: dict[int, set[int]] = defaultdict(set)
        self.replaced: list[str] = []
        """The files whose earlier version had text that this one lacks."""
        self.held_elsewhere: dict[str, int] = {}
        """Files with new text, each with another corpus that keeps its earlier version."""

    def add_file(self, file: CorpusFile, batches: Iterator[SearchedBatch]) -> ExtractionCounts:
        first = next(batches)
        if first.error:
            raise BrokenFileError(first)
        if not first.last or self._uncommitted >= _COMMIT_BYTES:
            self._commit()
        connection = self._connection or self._begin()
        # Only a file of several batches can still turn out broken.
        savepoint = connection.begin_nested() if self._dry_run and not first.last else None
        name, path = file.source.name, files.path_of(file.source.name, self._project.folder)
        earlier = self._files.get(path, [])
        rows = self._store_file(connection, file, path, earlier)
        rereader = Rereader(frozenset(self._words), self._reread)
        store = DocumentStore(connection, rows, self._lexicon_version, self._given_ids, rereader)
        tally = ExtractionCounts()
        for batch in chain([first], batches):
            if batch.error:
                (savepoint or connection).rollback()
                self._commit()
                raise BrokenFileError(batch)
            stored = store.add(batch.documents)
            tally.count([document for n, document in stored.items() if n not in self._documents])
        if store.finish():
            self.replaced.append(name)
        tally.sizes.update(
            rereader.counts,
            new=store.new_occurrences,
            new_documents=store.new_documents,
            copies=len(store.document_ids & self._documents),
        )
        self._note(path, earlier, rows, store)
        self._uncommitted += file.source.size
        if not first.last:
            self._commit()
        return tally

    def finish(self) -> int:
        """Let go of the files that have moved. Returns how many asked uses lost their text."""
        connection = self._connection or self._begin()
        for file in files.moved(connection, self._files, self._read_files, self._project.folder):
            if removal.remove_files(connection, [file.id]):
                self.replaced.append(file.source)
        return len(ballots.load(connection, uses.without_occurrence(connection) - self._set_aside))

    def documents_by_corpus(self) -> dict[str, int]:
        return {
            name: len(self._by_corpus[n]) for n, name in self.corpus_names(self._by_corpus).items()
        }

    def corpus_names(self, ids: Iterable[int]) -> dict[int, str]:
        everything, wanted = corpora.load_all(self._connection or self._begin()), set(ids)
        return {corpus.id: corpus.name for corpus in everything if corpus.id in wanted}

    def absent_words(self) -> list[str]:
        present = search.counts_by_word(self._connection or self._begin())
        return [word for word in self._words if word not in present]

    def _store_file(
        self, connection: Connection, file: CorpusFile, path: str, earlier: list[FileRow]
    ) -> list[FileRow]:
        """Unless a corpus is named, a file that the project has stays in the corpora that hold it."""
        name = file.source.name
        if self._corpus or not earlier:
            corpus_id = corpus_for(connection, file.given, self._corpus)
            if not (earlier := [row for row in earlier if row.corpus_id == corpus_id]):
                return [files.add(connection, corpus_id, path, name, self._genre)]
        return [
            files.change(
                connection,
                row,
                path,
                name if self._reread else row.source,
                self._genre or row.genre,
            )
            for row in earlier
        ]

    def _note(
        self, path: str, earlier: list[FileRow], rows: list[FileRow], store: DocumentStore
    ) -> None:
        stored = {row.id for row in rows}
        others = [row for row in earlier if row.id not in stored]
        if others and store.new_documents:
            self.held_elsewhere[rows[0].source] = others[0].corpus_id
        self._files[path] = others + rows
        self._read_files += rows
        self._documents |= store.document_ids
        for row in rows:
            self._by_corpus[row.corpus_id] |= store.document_ids

    def _begin(self) -> Connection:
        opening = self._database is None
        self._database = self._database or self._open()
        self._connection = connection = self.enter_context(self._database.write())
        if self._dry_run:
            self.callback(connection.rollback)
        # Another command may have written since the last commit.
        self._files = files.by_path(connection, self._project.folder)
        if opening:
            self._lexicon_version = lexicons.current_version(connection)
            self._given_ids = GivenIds(connection)
            self._set_aside = uses.without_occurrence(connection)
        return connection

    def _open(self) -> Database:
        if not self._dry_run or has_database(self._project):
            return open_database(self._project, create=True)
        folder = self.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        return open_database(Project(folder, str(Path(folder, "synesth.db"))), create=True)

    def _commit(self) -> None:
        if not self._dry_run:
            self._connection, self._uncommitted = None, 0
            self.close()
