"""Naming the language of a file that is not in the project's."""

from contextlib import suppress
from itertools import islice

from ...files.errors import SynesthError
from ..documents import Prose
from ..languages import Language
from ..languages.identifying import UNDETERMINED, why_not_in
from ..readers import readers_for, recognise
from ..readers.base import Reader
from .sources import Source

_DOCUMENTS, _CHARACTERS = 50, 20_000


def why_not_read(
    source: Source, codec: str | None, language: Language, reader: Reader | None = None
) -> str | None:
    """None unless it is certainly in another language. With no reader, the format is recognised."""
    text = ""
    with suppress(SynesthError):
        if reader:
            reader = readers_for(UNDETERMINED).get(reader.name)
        if not (reader and reader.binary):
            text, codec = source.head(codec, UNDETERMINED)
            reader = reader or recognise(text, source.ending, UNDETERMINED)
        if reader and (passage := _passage(source, reader, codec or "utf-8")).strip():
            text = passage
        elif language.spaced and language.amount(text) and reader:
            # Only headings and markup were seen.
            text = ""
    return why_not_in(language, text)


def _passage(source: Source, reader: Reader, codec: str) -> str:
    """Without the format's own words, such as tags and headings."""
    texts: list[str] = []
    with suppress(SynesthError):
        for block, _ in islice(source.blocks(reader, codec), _DOCUMENTS):
            parsed = reader.parse(block)
            texts += [t for _, t in parsed.lines] if isinstance(parsed, Prose) else parsed.sentences
            if sum(map(len, texts)) >= _CHARACTERS:
                break
    # From all of a long document, whose preface may be in another language.
    return "\n".join(texts[:: sum(map(len, texts)) // _CHARACTERS + 1])[: 2 * _CHARACTERS]
