"""Deciding, from their beginnings, which files are corpora and in what format."""

import re
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from pathlib import Path

from ...files.decoding import NotTextError, codec_named
from ...files.errors import SynesthError
from ..causes import Cause
from ..languages import CHINESE, Language
from ..readers import ENDINGS, format_not_read, reader_named, readers_for, recognise
from ..readers.base import Reader
from .other_languages import why_not_read
from .sources import Source, holds_text, list_sources

# In a folder, a file with one of these endings that is not text is a broken corpus, not clutter.
_CORPUS_ENDINGS = {"", ".xml", ".txt", ".tag", ".seg", ".zip", ".utf8", *ENDINGS}
# Scripts and style sheets come with a saved web page, and may have comments in Chinese.
_PROGRAM_ENDINGS = re.compile(r"\.(js|css|svg|py|r|sh|ipynb|log|ini|ya?ml)")
# One of these is easily taken for another, so --format applies to all such files in a folder.
_PLAIN_LINES = {"segmented", "prose"}
_MOST_IDENTIFIED = 5
_NO_CORPUS = (
    "it is empty, or holds no {} corpus in a known format. Check the path, or name the format "
    "with --format and the encoding with --encoding."
)
_UNKNOWN_MARKUP = (
    "it is XML of an unknown kind. To read all the text between its tags, add --format html."
)


@dataclass(frozen=True)
class CorpusFile:
    source: Source
    reader: Reader
    codec: str
    given: Path
    """The path under which it was found."""
    alone: bool = True
    """Whether the user named this very file."""


@dataclass(frozen=True)
class Unread:
    file: str
    reason: str
    cause: StrEnum | None = None


@dataclass
class FoundFiles:
    files: list[CorpusFile] = field(default_factory=list)
    passed_over: list[Unread] = field(default_factory=list)
    failed: list[Unread] = field(default_factory=list)


def survey(
    paths: list[Path],
    archives: ExitStack,
    format: str | None = None,
    encoding: str | None = None,
    text_column: str | None = None,
    language: Language = CHINESE,
) -> FoundFiles:
    forced = reader_named(format, language) if format else None
    codec = codec_named(encoding) if encoding else None
    if missing := [str(path) for path in paths if not path.exists()]:
        raise SynesthError(f"No such file or folder: {', '.join(missing)}. Check the path.")
    found = FoundFiles()
    for path in dict.fromkeys(paths):
        _survey_path(path, list_sources(path, archives), forced, codec, language, found)
    if text_column:
        if found.files and not any(file.reader.columns for file in found.files):
            raise SynesthError(
                f"{found.files[0].source.name} seems to be {found.files[0].reader.name} text, which "
                "has no columns. Leave out --text-column, or add --format table or --format json."
            )
        found.files = [_with_column(file, text_column) for file in found.files]
    return found


def _with_column(file: CorpusFile, text_column: str) -> CorpusFile:
    if not file.reader.columns:
        return file
    split = partial(file.reader.split, text_column=text_column)  # type: ignore[call-arg]
    return replace(file, reader=replace(file.reader, split=split))


def _survey_path(
    path: Path,
    sources: list[Source],
    forced: Reader | None,
    codec: str | None,
    language: Language,
    found: FoundFiles,
) -> None:
    texts: list[tuple[Source, Reader | None, str]] = []
    accounted = len(found.files) + len(found.failed)
    alone = len(sources) == 1 and not path.is_dir()
    for source in sources:
        try:
            if binary := source.binary_format():
                texts.append((source, readers_for(language)[binary], "utf-8"))
                continue
            head, its_codec = source.head(codec, language)
            if not forced and (kind := format_not_read(head)):
                raise SynesthError(f"it is {kind}.")
            is_text = holds_text(head, language) and (
                alone or not _PROGRAM_ENDINGS.fullmatch(source.ending)
            )
            reader = recognise(head, source.ending, language) if is_text else None
            if is_text and not reader and not forced and head.lstrip().startswith("<"):
                raise SynesthError(why_not_read(source, codec, language) or _UNKNOWN_MARKUP)
            texts.append((source, reader, its_codec))
        except SynesthError as error:
            clutter = isinstance(error, NotTextError) and source.ending not in _CORPUS_ENDINGS
            unread = found.passed_over if clutter and not alone else found.failed
            unread.append(Unread(source.name, str(error), Cause.NOT_TEXT))

    wanted = _wanted({reader for _, reader, _ in texts}, forced)
    for source, reader, its_codec in texts:
        chosen = reader if reader and reader.binary else forced or reader
        if chosen and reader in wanted:
            found.files.append(CorpusFile(source, chosen, its_codec, path, alone))
        elif not alone:
            reason = f"{reader.name} text; --format {reader.name} reads it" if reader else None
            found.passed_over.append(Unread(source.name, reason or "not a corpus"))
    if len(found.files) + len(found.failed) == accounted:
        reasons = (why_not_read(s, codec, language) for s, _, _ in texts[:_MOST_IDENTIFIED])
        reason = next(filter(None, reasons), _NO_CORPUS.format(language.written_name))
        found.failed.append(Unread(str(path), reason, Cause.NOT_IN_LANGUAGE))


def _wanted(present: set[Reader | None], forced: Reader | None) -> set[Reader | None]:
    """Which recognised formats to read. Untagged files beside tagged ones are copies or notes."""
    tagged: set[Reader | None] = {reader for reader in present if reader and reader.tagged}
    untagged = present - tagged - {None}
    if forced is None:
        return tagged or untagged
    names = _PLAIN_LINES if forced.name in _PLAIN_LINES else {forced.name}
    alike: set[Reader | None] = {reader for reader in present if reader and reader.name in names}
    return alike or (set() if forced.tagged else untagged) or present
