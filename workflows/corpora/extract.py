"""From corpus files to stored occurrences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, groupby
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.errors import SynesthError
from ...corpus.extraction.matching import Matcher
from ...corpus.extraction.scanning import Batch, scan
from ...corpus.extraction.survey import CorpusFile, Unread, survey
from ...corpus.lexicon import Lexicon
from ...corpus.names import corpus_name
from ...corpus.pos import PosFilter
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Modality
from ...db import corpora, lexicons, search
from ...db.engine import Database
from ...db.extraction import DocumentStore, Imported, imported_places
from ..shared.arguments import lenient
from ..shared.destinations import corpus_for
from ..shared.project import Project, lexicon_of, open_database

_COMMIT_BYTES = 16_000_000


@dataclass(frozen=True)
class FileRead:
    file: str
    format: str
    encoding: str


@dataclass(frozen=True)
class Extraction:
    """The counts are of the files that were read whole. Tokens include punctuation."""

    documents: int
    sentences: int
    tokens: int
    occurrences: int
    new: int
    new_documents: int
    """A document with the same characters as a stored one is not stored again."""
    by_modality: dict[Modality, int]
    dropped_by_pos: dict[str, int]
    """Lexicon words that the POS filter left out, by `word(POS)`."""
    malformed_tokens: dict[str, int]
    never_occurred: list[str]
    """Words of the lexicon with no occurrence in the whole project."""
    files: list[FileRead]
    passed_over: list[Unread]
    failed: list[Unread]
    """Nothing of these files was stored."""
    corpora: dict[str, int] = field(default_factory=dict)
    """The documents read, by the corpus that holds them. A stored one stays where it is."""


class _BrokenFileError(Exception):
    """Rolls back one file, where a failure of the database ends the whole run."""


@dataclass
class _Tally:
    sizes: Counter[str] = field(default_factory=Counter)
    words: Counter[str] = field(default_factory=Counter)
    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)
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
            if document.faults:
                self.faults.update(document.faults)

    def add(self, other: "_Tally") -> None:
        for name, counter in vars(self).items():
            counter.update(getattr(other, name))


@lenient
def extract(
    project: Project,
    paths: str | Path | Iterable[str | Path],
    *,
    corpus: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    pos: str = "",
    progress: Progress = silent,
) -> Extraction:
    """Store the lexicon's words from files, folders and archives. A second run adds nothing.

    A broken file is listed in `failed` and does not stop the others. New documents join
    `corpus`, or else a corpus named for the path under which they were found.
    """
    corpus = None if corpus is None else corpus_name(corpus)
    pos_filter = PosFilter.parse(pos)
    given = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    total, read = _Tally(), []
    with ExitStack() as stack:
        found = survey(given, stack, format, encoding)
        lexicon = lexicon_of(project)
        batches = stack.enter_context(closing(scan(found.files, Matcher.of(lexicon, pos_filter))))
        store = stack.enter_context(_Store(project, corpus))
        for number, own in groupby(
            _reporting(batches, found.files, progress), lambda batch: batch.file
        ):
            file = found.files[number]
            try:
                total.add(store.add_file(file, own))
                read.append(
                    FileRead(file.source.name, file.reader.name, file.codec.removesuffix("-sig"))
                )
            except _BrokenFileError as error:
                found.failed.append(Unread(file.source.name, str(error)))
    if not read:
        reasons = "\n".join(f"{unread.file}: {unread.reason}" for unread in found.failed)
        raise SynesthError(reasons or "Name a corpus file, folder or archive.")
    return Extraction(
        documents=total.sizes["documents"],
        sentences=total.sizes["sentences"],
        tokens=total.sizes["tokens"],
        occurrences=total.words.total(),
        new=total.sizes["new"],
        new_documents=total.sizes["new_documents"],
        by_modality={
            m: sum(n for word, n in total.words.items() if lexicon[word].modality is m)
            for m in Modality
        },
        dropped_by_pos={f"{word}({tag})": n for (word, tag), n in total.dropped.most_common()},
        malformed_tokens=dict(total.faults),
        never_occurred=store.absent_words(lexicon),
        files=read,
        passed_over=found.passed_over,
        failed=found.failed,
        corpora=store.by_name(total.corpora),
    )


def _reporting(
    batches: Iterator[Batch], files: list[CorpusFile], progress: Progress
) -> Iterator[Batch]:
    starts = [0]
    for file in files:
        starts.append(starts[-1] + file.source.size)
    for batch in batches:
        progress("Extracting", starts[batch.file] + batch.bytes_read, starts[-1])
        yield batch


class _Store(ExitStack):
    """Stores each file whole or not at all. Small files share a transaction, as commits are slow.

    The database is opened at the first readable document, so that a bad path creates no project.
    """

    def __init__(self, project: Project, corpus: str | None) -> None:
        super().__init__()
        self._project = project
        self._corpus = corpus
        self._database: Database | None = None
        self._connection: Connection | None = None
        self._uncommitted = self._lexicon_version = 0
        self._imported: Imported = {}

    def add_file(self, file: CorpusFile, batches: Iterator[Batch]) -> _Tally:
        first = next(batches)
        if first.error:
            raise _BrokenFileError(first.error)
        if not first.last or self._uncommitted >= _COMMIT_BYTES:
            self._commit()
        connection = self._connection or self._begin()
        # Only a file of several batches can still turn out broken.
        tally, imported = _Tally(), self._imported if first.last else dict(self._imported)
        corpus = partial(corpus_for, connection, file.given, self._corpus)
        documents = DocumentStore(connection, file.source.name, self._lexicon_version, corpus)
        for batch in chain([first], batches):
            if batch.error:
                connection.rollback()
                self._commit()
                raise _BrokenFileError(batch.error)
            tally.count(batch, documents.add(batch.documents, imported))
        tally.sizes["new_documents"] = documents.new_documents
        tally.corpora = documents.by_corpus
        self._imported = imported
        self._uncommitted += file.source.size
        if not first.last:
            self._commit()
        return tally

    def _begin(self) -> Connection:
        opening = self._database is None
        self._database = self._database or open_database(self._project, create=True)
        self._connection = connection = self.enter_context(self._database.write())
        if opening:
            self._lexicon_version = lexicons.current_version(connection)
            self._imported = imported_places(connection)
        return connection

    def _commit(self) -> None:
        self._connection, self._uncommitted = None, 0
        self.close()

    def by_name(self, by_id: Counter[int]) -> dict[str, int]:
        assert self._database
        with self._database.read() as connection:
            return {c.name: by_id[c.id] for c in corpora.in_use(connection) if c.id in by_id}

    def absent_words(self, lexicon: Lexicon) -> list[str]:
        assert self._database
        with self._database.read() as connection:
            present = search.counts_by_word(connection)
        return [entry.word for entry in lexicon.active if entry.word not in present]
