"""From corpus files to stored occurrences."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from ...corpus.extraction import misreading
from ...corpus.extraction.matching import Matcher
from ...corpus.extraction.refusing import checked
from ...corpus.extraction.scanning import SearchedBatch, scan
from ...corpus.extraction.survey import CorpusFile, FoundFiles, Unread, survey
from ...corpus.lexicon import Lexicon
from ...corpus.names import corpus_name
from ...corpus.scheme import Modality
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ..arguments import lenient
from ..project import Project, lexicon_of
from .extract_storing import BrokenFileError, ExtractionCounts, Store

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
    """The counts are of the files that were read whole, without `copies`. Tokens include punctuation."""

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
    """The documents read, by the corpus that holds them."""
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
    repeats: int = 0
    """Occurrences whose sentence was met before. They count each time, and are asked once."""
    copies: int = 0
    """Documents that another of these files had too. They count once."""
    replaced: list[str] = field(default_factory=list)
    """The files whose earlier version was replaced."""
    set_aside: int = 0
    """Asked uses whose sentence went with an earlier version. Their votes are kept, uncounted."""
    left_out: dict[str, int] = field(default_factory=dict)
    """What the cleaning step took out of the text or did not search, by its kind."""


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
    genre: str | None = None,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    pos: str = "",
    reread: bool = False,
    force: bool = False,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Extraction:
    """Store the lexicon's words from files, folders and archives. A second run adds nothing.

    A file's new version replaces its old one, and every vote stays with its sentence. A broken file
    is listed in `failed` and does not stop the others. A file joins `corpus`; or else it stays in
    its corpus, or joins one named for the path under which it was found. `genre` is given to every
    document. With `reread`, this reading replaces the stored one of the same documents, but for
    what was asked or imported.
    A file whose reading fails the checks, as by being full of markup, counts as broken unless
    `force` is given. A `dry_run` stores nothing.
    """
    corpus = None if corpus is None else corpus_name(corpus)
    genre = None if genre is None else " ".join(genre.split())
    if genre is not None and not (genre and genre.isprintable()):
        raise SynesthError("Give --genre a name, such as reviews.")
    given = [Path(path) for path in ([paths] if isinstance(paths, str | Path) else paths)]
    total, read, excerpts = ExtractionCounts(), [], []
    lexicon = lexicon_of(project)
    language = lexicon.language
    pos_filter = language.pos_filter.adjusted(pos)
    if not lexicon.entries:
        raise SynesthError(
            f"This project has no lexicon of {language.name} yet. Give a table with the columns "
            "`word` and `modality` to `synesth-corpus lexicon load`."
        )
    with ExitStack() as stack:
        try:
            found = survey(given, stack, format, encoding, text_column, language)
        except SynesthError as error:
            missing = [Unread(str(p), "no such file or folder") for p in given if not p.exists()]
            nothing = _summary(total, lexicon, [], FoundFiles(failed=missing))
            raise NothingReadError(str(error), nothing) from None
        matcher = Matcher.of(lexicon, pos_filter)
        batches = stack.enter_context(closing(scan(found.files, matcher)))
        store = stack.enter_context(Store(project, lexicon, corpus, genre, reread, dry_run))
        for number, file_batches in groupby(
            _reporting(batches, found.files, progress), lambda batch: batch.file
        ):
            file = found.files[number]
            excerpt = misreading.Excerpt(file.source.name, language)
            try:
                tally = store.add_file(file, checked(file_batches, file, matcher, excerpt, force))
            except BrokenFileError as error:
                clutter = (
                    str(error).startswith(misreading.no_text(language).cause) and not file.alone
                )
                unread = found.passed_over if clutter else found.failed
                unread.append(Unread(file.source.name, str(error), error.cause))
                continue
            total.add(tally)
            excerpts.append(excerpt)
            encoded_as = file.codec.removesuffix("-sig")
            read.append(FileRead(file.source.name, file.reader.name, encoded_as, excerpt.note))
        result = replace(_summary(total, lexicon, read, found), reread=reread, dry_run=dry_run)
        if read:
            return replace(
                result,
                set_aside=store.finish(),
                replaced=store.replaced,
                never_occurred=store.absent_words(),
                corpora=store.documents_by_corpus(),
                samples=misreading.samples(excerpts),
                warnings=misreading.warnings(excerpts) + _outdated(result) + _doubled(store),
            )
    reasons = "\n".join(
        f"{unread.file}: {unread.reason}" for unread in found.failed or found.passed_over
    )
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
    if not store.held_elsewhere:
        return []
    (name, corpus_id), *others = store.held_elsewhere.items()
    return [
        f"The corpus {store.corpus_names([corpus_id])[corpus_id]!r} keeps an earlier version of {name}"
        + f" (and of {len(others):,} more)" * bool(others)
        + ", so the sentences of both count in the project's totals. To bring it up to date, "
        "extract the file again without --corpus."
    ]


def _summary(
    total: ExtractionCounts, lexicon: Lexicon, read: list[FileRead], found: FoundFiles
) -> Extraction:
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
        repeats=total.repeats,
        copies=total.sizes["copies"],
        left_out=dict(total.left_out.most_common()),
    )


def _reporting(
    batches: Iterator[SearchedBatch], files: list[CorpusFile], progress: Progress
) -> Iterator[SearchedBatch]:
    starts = [0]
    for file in files:
        starts.append(starts[-1] + file.source.size)
    for batch in batches:
        progress("Extracting", starts[batch.file] + batch.bytes_read, starts[-1])
        yield batch
