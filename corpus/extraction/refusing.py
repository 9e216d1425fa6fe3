"""Refusing a file that was misread. An option is proposed only once it has been tried on the file."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from ...files.errors import SynesthError
from ..causes import Cause
from ..readers import readers_for, recognise
from .matching import Matcher
from .misreading import Excerpt, Fault, no_text
from .other_languages import why_not_read
from .scanning import SearchedBatch
from .survey import CorpusFile

_TRIED_DOCUMENTS = 50


def checked(
    batches: Iterable[SearchedBatch],
    file: CorpusFile,
    matcher: Matcher,
    excerpt: Excerpt,
    force: bool,
) -> Iterator[SearchedBatch]:
    """One file's batches. They fill `excerpt`, and the last has an error if the reading is faulty."""
    language = matcher.language
    other_language = partial(why_not_read, file.source, file.codec, language, file.reader)
    # Chinese is told by its characters, and so as it is read.
    refusal = other_language() if language.spaced and not force else None
    for batch in batches:
        if refusal:
            batch.error = f"{refusal} If it is in {language.name} after all, add --force."
            batch.cause = Cause.NOT_IN_LANGUAGE
            yield batch
            return
        excerpt.add(batch.documents)
        excerpt.note = batch.note or excerpt.note
        fault = excerpt.fault() if batch.last else None
        if batch.error:
            # Commas and tabs may be a text's own.
            fault = Fault(batch.error, formats=("prose",) if file.reader.name == "table" else ())
        if fault and not (force and fault.remedy):
            named = None
            if fault == no_text(language):
                named, batch.cause = other_language(), Cause.NOT_IN_LANGUAGE
            elif fault.remedy:
                batch.cause = Cause.MISREAD
            batch.error = (
                f"{fault.cause} {named[0].upper()}{named[1:]}"
                if named
                else _refusal(file, fault, matcher)
            )
        yield batch


def _refusal(file: CorpusFile, fault: Fault, matcher: Matcher) -> str:
    format, option = file.reader.name, _working_option(file, fault, matcher)
    if not fault.remedy:
        return fault.cause + f" If {format} is the wrong format, give {option}." * bool(option)
    if option:
        return f"read as {format}, {fault.cause} This file can be read with {option}."
    return f"read as {format}, {fault.cause} {fault.remedy} If this is how the text reads, add --force."


def _working_option(file: CorpusFile, fault: Fault, matcher: Matcher) -> str | None:
    for option, other in [] if file.reader.binary else _other_readings(file, fault):
        with suppress(SynesthError):
            excerpt = Excerpt(file.source.name, matcher.language)
            blocks = islice(other.source.blocks(other.reader, other.codec), _TRIED_DOCUMENTS)
            excerpt.add([matcher.search(other.reader.parse(block)) for block, _ in blocks])
            if not excerpt.fault() and (excerpt.sentences or not fault.formats):
                return option
    return None


def _other_readings(file: CorpusFile, fault: Fault) -> Iterator[tuple[str, CorpusFile]]:
    language = file.reader.language
    for codec in fault.encodings:
        if codec != file.codec:
            with suppress(SynesthError):
                head, _ = file.source.head(codec, language)
                reader = recognise(head, file.source.ending, language) or file.reader
                yield (
                    f"--encoding {codec.removesuffix('-sig')}",
                    replace(file, reader=reader, codec=codec),
                )
    with suppress(SynesthError):
        by_content = recognise(file.source.head(file.codec, language)[0], "", language)
        for other in filter(None, [by_content, *map(readers_for(language).get, fault.formats)]):
            if other.name != file.reader.name:
                yield f"--format {other.name}", replace(file, reader=other)
