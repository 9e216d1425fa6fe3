"""From corpus files to stored occurrences."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from ...corpus.errors import SynesthError
from ...corpus.extraction import checking
from ...corpus.extraction.matching import Matcher
from ...corpus.extraction.scanning import Batch, scan
from ...corpus.extraction.survey import CorpusFile, Survey, Unread, survey
from ...corpus.lexicon import Lexicon
from ...corpus.names import corpus_name
from ...corpus.pos import PosFilter
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Modality
from ..shared.arguments import lenient
from ..shared.project import Project, lexicon_of
from .extract_storing import BrokenFileError, Store, Tally

_COMMONEST = 10


@dataclass(frozen=True)
class FileRead:
    file: str
    format: str
    encoding: str
    note: str = ""
    """How it was understood, such as which column was taken for the text."""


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
    samples: list[str] = field(default_factory=list)
    """A few sentences as they are stored."""
    commonest: dict[str, int] = field(default_factory=dict)
    """The words with the most occurrences."""
    excluded: dict[str, int] = field(default_factory=dict)
    """Lexicon words left out, by the excluded phrase around them."""
    no_longer_found: int = 0
    """Stored occurrences that this reading lacks and nobody was asked. `reread` removes them."""
    recut: int = 0
    """Stored occurrences that nobody was asked, in another sentence now. `reread` takes that."""
    kept: int = 0
    """Stored occurrences that this reading lacks, but that were asked or imported, and so stay."""
    warnings: list[str] = field(default_factory=list)
    reread: bool = False
    dry_run: bool = False


class NothingReadError(SynesthError):
    """No file could be read. `result` says why, for each."""

    def __init__(self, message: str, result: Extraction) -> None:
        super().__init__(message)
        self.result = result


@lenient
def extract(
    project: Project,
    paths: str | Path | Iterable[str | Path],
    *,
    corpus: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    pos: str = "",
    reread: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Extraction:
    """Store the lexicon's words from files, folders and archives. A second run adds nothing.

    A broken file is listed in `failed` and does not stop the others. New documents join
    `corpus`, or else a corpus named for the path under which they were found. With `reread`,
    this reading replaces the stored one of the same documents, but for what was asked or imported.
    A `dry_run` stores nothing.
    """
    corpus = None if corpus is None else corpus_name(corpus)
    pos_filter = PosFilter.parse(pos)
    given = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    total, read, glimpses = Tally(), [], []
    lexicon = lexicon_of(project)
    with ExitStack() as stack:
        try:
            found = survey(given, stack, format, encoding, text_column)
        except SynesthError as error:
            missing = [Unread(str(p), "no such file or folder") for p in given if not p.exists()]
            nothing = _summary(total, lexicon, [], Survey(failed=missing))
            raise NothingReadError(str(error), nothing) from None
        batches = stack.enter_context(closing(scan(found.files, Matcher.of(lexicon, pos_filter))))
        store = stack.enter_context(Store(project, lexicon, corpus, reread, dry_run))
        for number, own in groupby(
            _reporting(batches, found.files, progress), lambda batch: batch.file
        ):
            file = found.files[number]
            try:
                tally, glimpse = store.add_file(file, own)
            except BrokenFileError as error:
                found.failed.append(Unread(file.source.name, str(error)))
                continue
            total.add(tally)
            glimpses.append(glimpse)
            encoded_as = file.codec.removesuffix("-sig")
            read.append(FileRead(file.source.name, file.reader.name, encoded_as, glimpse.note))
        result = replace(_summary(total, lexicon, read, found), reread=reread, dry_run=dry_run)
        if read:
            return replace(
                result,
                never_occurred=store.absent_words(),
                corpora=store.corpus_names(total.corpora),
                samples=checking.samples(glimpses),
                warnings=checking.warnings(glimpses) + _outdated(result) + _doubled(store),
            )
    reasons = "\n".join(f"{unread.file}: {unread.reason}" for unread in found.failed)
    raise NothingReadError(reasons or "Name a corpus file, folder or archive.", result)


def _outdated(result: Extraction) -> list[str]:
    if result.reread or not (result.no_longer_found or result.recut):
        return []
    return [
        "The project holds another reading of this text, and its counts mix the two. Stored "
        f"occurrences that this reading lacks: {result.no_longer_found:,}; that it finds in another "
        f"sentence: {result.recut:,}. Add --reread to replace them. No vote is touched."
    ]


def _doubled(store: Store) -> list[str]:
    if not store.changed:
        return []
    (name, holding), *others = store.changed.items()
    held = " and ".join(map(repr, store.corpus_names(Counter(holding.corpus_ids))))
    return [
        f"The project also holds other text from {name}"
        + f" (and {len(others):,} more)" * bool(others)
        + f", in the corpus {held}. If the file was edited, or read in another format before, its "
        "sentences count twice. Run `synesth-corpus corpus remove` on that corpus, and extract its "
        "files again. Votes on the old text are then kept, but not counted."
    ]


def _summary(total: Tally, lexicon: Lexicon, read: list[FileRead], found: Survey) -> Extraction:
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
        never_occurred=[],
        files=read,
        passed_over=found.passed_over,
        failed=found.failed,
        commonest=dict(total.words.most_common(_COMMONEST)),
        excluded=dict(total.excluded.most_common()),
        no_longer_found=total.sizes["gone"],
        recut=total.sizes["recut"],
        kept=total.sizes["kept"],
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
