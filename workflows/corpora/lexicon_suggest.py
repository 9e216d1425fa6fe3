"""Proposing words for the lexicon, from the corpus."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...corpus.documents import Prose, Token
from ...corpus.extraction.matching import Matcher
from ...corpus.extraction.survey import CorpusFile, survey
from ...corpus.languages.word_candidates import Candidates, candidates_for
from ...corpus.lexicon import SUGGESTED
from ...corpus.occurrences import characters, text_hash
from ...corpus.pos import PosFilter
from ...corpus.readers.base import Searchable
from ...corpus.suggested_words import EXAMPLES, SuggestedWord
from ...db.texts import stored_texts
from ...files.errors import SynesthError, located
from ...files.progress import Progress, silent
from ...files.sheets import write_sheet
from ..arguments import lenient
from ..project import Project, lexicon_of, open_database

_COLUMNS = ("word", "modality", "reviewed", "retired", "occurrences", "basis")


@dataclass(frozen=True)
class WordSuggestions:
    words: list[SuggestedWord]
    documents: int
    """Those that were searched whole."""
    partly_searched: list[str]
    """Files that could not be read again. Only their stored sentences were searched."""


@dataclass
class _Search:
    matcher: Matcher
    candidates: Candidates
    progress: Progress
    wanted: set[str] | None = None
    """The hashes of the documents that count, if not all do."""
    done: set[str] = field(default_factory=set)

    def read(self, files: list[CorpusFile]) -> None:
        for number, file in enumerate(files):
            self.progress("Searching", number, len(files))
            try:
                with located(file.source.name):
                    self._read_file(file)
            except SynesthError:
                if self.wanted is None:
                    raise

    def _read_file(self, file: CorpusFile) -> None:
        for block, _ in file.source.blocks(file.reader, file.codec):
            parsed = file.reader.parse(block)
            document = self.matcher.words_of(parsed)
            key = text_hash(characters("".join(document.sentences)))
            if key not in self.done and (self.wanted is None or key in self.wanted):
                self.done.add(key)
                for tokens in _sentences(document):
                    self.candidates.add(tokens, guessed=isinstance(parsed, Prose))


@lenient
def suggest_words(
    project: Project,
    path: str | Path,
    texts: str | Path | Iterable[str | Path] = (),
    *,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    limit: int = 100,
    seed: int = 0,
    progress: Progress = silent,
) -> WordSuggestions:
    """Write a review sheet of words that the lexicon lacks, at most `limit` of each shape.

    They come from `texts`, or else from the files that the project was extracted from.
    """
    if limit < 1:
        raise SynesthError(f"The limit is {limit}. Give 1 or more.")
    given = [Path(each) for each in ([texts] if isinstance(texts, str | Path) else texts)]
    if Path(path).resolve() in {each.resolve() for each in given}:
        raise SynesthError(f"{path} is a text to search. Name another file for the sheet.")
    lexicon, partly = lexicon_of(project), []
    search = _Search(Matcher.of(lexicon, PosFilter()), candidates_for(lexicon, seed), progress)
    if given:
        with ExitStack() as archives:
            found = survey(given, archives, format, encoding, text_column, lexicon.language)
            if found.failed:
                raise SynesthError("\n".join(f"{u.file}: {u.reason}" for u in found.failed))
            search.read(found.files)
    else:
        partly = _search_project(project, Path(path), search)
    words = search.candidates.best(limit)
    header = [*_COLUMNS, *(f"example {n + 1}" for n in range(EXAMPLES))]
    write_sheet(Path(path), header, map(_row, words))
    return WordSuggestions(words, len(search.done), partly)


def _search_project(project: Project, sheet: Path, search: _Search) -> list[str]:
    """The database holds only the sentences that have a lexicon word, so go back to the files."""
    database = open_database(project)
    with database.read() as connection:
        sources, roots = stored_texts.sources(connection), stored_texts.roots(connection)
    search.wanted = set(sources)
    files = (_file_of(name, project.folder) for name in dict.fromkeys(sources.values()))
    paths = [*dict.fromkeys(filter(None, files)), *map(Path, roots)]
    if sheet.resolve() in {path.resolve() for path in paths}:
        raise SynesthError(
            f"{sheet} is one of the project's texts. Name another file for the sheet."
        )
    for path in paths:
        if search.done != search.wanted:
            with ExitStack() as archives, suppress(SynesthError):
                search.read(survey([path], archives, language=search.matcher.language).files)
    with database.read() as connection:
        for text, tokens in stored_texts.sentences_outside(connection, search.done):
            if tokens:
                search.candidates.add(tokens, guessed=False)
            else:
                for sentence in _sentences(search.matcher.words_of(Prose([(1, text)]))):
                    search.candidates.add(sentence, guessed=True)
    return sorted({name for key, name in sources.items() if key not in search.done})


def _file_of(source: str, folder: Path) -> Path | None:
    """The file, or the archive that holds it. The name may be relative to either folder."""
    names = [Path(source), *Path(source).parents]
    paths = (base / name for base in (Path(), folder) for name in names)
    return next((path for path in paths if path.is_file()), None)


def _sentences(document: Searchable) -> Iterator[list[Token]]:
    return (
        list(document.tokens_of(n))
        for n in range(len(document.sentences))
        if n not in document.foreign
    )


def _row(word: SuggestedWord) -> list[str | int]:
    basis = f"{SUGGESTED}: {word.character}, {word.shape}"
    examples = [*word.examples, *[""] * EXAMPLES][:EXAMPLES]
    return [word.word, word.modality, "", "", word.occurrences, basis, *examples]
