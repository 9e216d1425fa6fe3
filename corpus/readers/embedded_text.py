"""Text that lies inside another format, such as a table's cell. It may be tagged, segmented or raw."""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from ...files.limits import MAX_DOCUMENT
from ...files.tables import heading
from ..documents import Line
from ..languages import Language
from . import running_text, slash_tags
from .base import DOCUMENT_CHARACTERS, HEAD, Block, Breaks, Reader, split_unmarked, too_large
from .raw_text import Notation, RawText
from .residue import unescape, without_controls, without_residue

_GENRE = {"genre", "text type", "文類", "文类", "體裁", "体裁", "語體", "语体"}
_LONGEST_VALUE = 500
_ATTRIBUTE = re.compile(r"""\s(\w++)=(["'])(.*?)\2""")


def notation_of(texts: Iterable[str], language: Language) -> Notation | None:
    """How these texts are cut into words, if they are."""
    sample = ""
    for text in texts:
        if len(sample := f"{sample}{without_residue(text[:1000])}\n") >= HEAD:
            break
    slashes = slash_tags.reader(language), partial(slash_tags.read_tagged, language=language)
    notations: list[tuple[Reader, Notation]] = (
        [slashes]
        if language.spaced
        else [
            (running_text.TAGGED, running_text.read_tagged),
            slashes,
            (running_text.SLASH_SEGMENTED, running_text.read_slash_segmented),
            (running_text.SEGMENTED, running_text.read_segmented),
        ]
    )
    return next((read for reader, read in notations if reader.recognises(sample)), None)


def metadata_of(fields: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A document's metadata. Each of its occurrences carries it, so a long value is cut."""

    def clean(text: str) -> str:
        return without_controls(text.strip()[:_LONGEST_VALUE])

    return {
        "genre" if heading(name) in _GENRE else clean(name): clean(value)
        for name, value in fields
        if name and value.strip()
    }


def attributes_of(tag: str) -> dict[str, str]:
    return metadata_of((name, unescape(value)) for name, _, value in _ATTRIBUTE.findall(tag[:5000]))


def row_document(
    number: int, text: str, notation: Notation | None, metadata: dict[str, str], note: str
) -> Block:
    """A row or record as a document. All of its lines are cited by its number."""
    if len(text) > MAX_DOCUMENT:
        raise too_large(number)
    return Block(number, text, RawText([(number, text)], metadata, notation), note)


def unmarked_documents(text: str, language: Language) -> Iterator[Block]:
    """Cut where the same text in a .txt would be."""
    notation = notation_of(filter(str.strip, text.split("\n")), language)
    for block in split_unmarked(io.StringIO(text), language):
        yield block._replace(parsed=RawText(list(block.lines()), notation=notation))


def paragraph_documents(
    metadata: dict[str, str],
    lines: Sequence[Line],
    language: Language,
    may_be_wrapped: bool = False,
) -> Iterator[Block]:
    """One document, or several if it is long."""
    notation = notation_of((text for _, text in lines), language)
    breaks = Breaks()
    cuts = {n for n, (_, text) in enumerate(lines) if language.spaced and breaks.before(text)}
    start = size = 0
    for end, (number, text) in enumerate(lines, 1):
        if (size := size + len(text)) > MAX_DOCUMENT:
            raise too_large(number)
        if (end in cuts if language.spaced else size >= DOCUMENT_CHARACTERS) or end == len(lines):
            raw = RawText(part := lines[start:end], metadata, notation, may_be_wrapped)
            yield Block(part[0][0], "".join(text for _, text in part), raw)
            start, size = end, 0
