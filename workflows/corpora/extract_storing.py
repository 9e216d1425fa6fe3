"""Storing what `extract` finds, file by file, and counting it."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import Connection

from ...corpus.extraction.checking import Glimpse
from ...corpus.extraction.scanning import Batch
from ...corpus.extraction.survey import CorpusFile
from ...corpus.lexicon import Lexicon
from ...db import corpora, lexicons, search
from ...db.engine import Database
from ...db.extraction import DocumentStore, Holding, Imported, holdings, imported_places
from ...db.rereading import Rereader
from ..shared.destinations import corpus_for
from ..shared.project import Project, has_database, open_database

_COMMIT_BYTES = 16_000_000


class BrokenFileError(Exception):
    """Rolls back one file, where a failure of the database ends the whole run."""


@dataclass
class Tally:
    sizes: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)
    excluded: Counter[str] = field(default_factory=Counter)
    faults: Counter[str] = field(default_factory=Counter)
    corpora: Counter[int] = field(default_factory=Counter)

    def count(self, batch: Batch, new: int) -> None:
        documents = batch.documents
        self.sizes.update(
            documents=len(documents),
            sentences=sum(document.sentences for document in documents),
            tokens=sum(document.tokens for document in documents),
            new=new,
        )
        self.words.update([match[1] for document in documents for match in document.matches])
        self.dropped.update(chain.from_iterable(document.dropped for document in documents))
        for document in documents:
            if document.excluded:
                self.excluded.update(document.excluded)
            if document.faults:
                self.faults.update(document.faults)

    def add(self, other: "Tally") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))


class Store(ExitStack):
    """Stores each file whole or not at all. Small files share a transaction, as commits are slow.

    The database is opened at the first readable document, so that a bad path creates no project.
    A dry run does the same work in one transaction, which it never commits.
    """

    def __init__(
        self, project: Project, lexicon: Lexicon, corpus: str | None, reread: bool, dry_run: bool
    ) -> None:
        super().__init__()
        self._project, self._corpus, self._dry_run = project, corpus, dry_run
        self._words = [entry.word for entry in lexicon.active]
        self._rereader = partial(Rereader, frozenset(self._words), reread)
        self._database: Database | None = None
        self._connection: Connection | None = None
        self._uncommitted = self._lexicon_version = 0
        self._imported: Imported = {}
        self._holdings: dict[Path, Holding] = {}
        self.changed: dict[str, Holding] = {}
        """The files of which the project has documents that this reading lacks."""

    def add_file(self, file: CorpusFile, batches: Iterator[Batch]) -> tuple[Tally, Glimpse]:
        first = next(batches)
        if first.error:
            raise BrokenFileError(first.error)
        if not first.last or self._uncommitted >= _COMMIT_BYTES:
            self._commit()
        connection = self._connection or self._begin()
        # Only a file of several batches can still turn out broken.
        tally, imported = Tally(), self._imported if first.last else dict(self._imported)
        savepoint = connection.begin_nested() if self._dry_run and not first.last else None
        corpus = partial(corpus_for, connection, file.given, self._corpus)
        name, rereader = file.source.name, self._rereader()
        documents = DocumentStore(connection, name, self._lexicon_version, corpus, rereader)
        glimpse = Glimpse(name)
        for batch in chain([first], batches):
            if batch.error:
                (savepoint or connection).rollback()
                self._commit()
                raise BrokenFileError(batch.error)
            tally.count(batch, documents.add(batch.documents, imported))
            glimpse.add(batch.documents)
            glimpse.note = batch.note or glimpse.note
        tally.sizes.update(rereader.counts, new_documents=documents.new_documents)
        tally.corpora = documents.by_corpus
        holding = self._holdings.get(Path(name).absolute())
        if holding and not holding.is_within(documents.found_again):
            self.changed[name] = holding
        self._imported = imported
        self._uncommitted += file.source.size
        if not first.last:
            self._commit()
        return tally, glimpse

    def corpus_names(self, by_id: Counter[int]) -> dict[str, int]:
        in_use = corpora.in_use(self._connection or self._begin())
        return {corpus.name: by_id[corpus.id] for corpus in in_use if corpus.id in by_id}

    def absent_words(self) -> list[str]:
        present = search.counts_by_word(self._connection or self._begin())
        return [word for word in self._words if word not in present]

    def _begin(self) -> Connection:
        opening = self._database is None
        self._database = self._database or self._open()
        self._connection = connection = self.enter_context(self._database.write())
        if self._dry_run:
            self.callback(connection.rollback)
        if opening:
            self._lexicon_version = lexicons.current_version(connection)
            self._imported = imported_places(connection)
            self._holdings = holdings(connection)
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
