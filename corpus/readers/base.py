"""The interface of a reader, and the cutting of line-based files into documents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, TextIO

from ...files.errors import SynesthError
from ...files.limits import MAX_DOCUMENT, MAX_LINE, MAX_TABLE, line_too_long
from ..documents import Document, Prose
from ..languages import CHINESE, Language
from . import gutenberg
from .cleaning import clean
from .raw_text import Cues, RawText
from .regular_articles import RegularArticle
from .residue import without_controls

# A file that marks no documents is cut after this many lines or characters, which keeps memory
# flat. Occurrence ids depend on both: they can never change.
DOCUMENT_LINES = 5000
DOCUMENT_CHARACTERS = 400_000
# A format is recognised by this many characters at the beginning of the text.
HEAD = 16_384

Searchable = Document | RegularArticle
"""A document that is cut into words. Both have the same methods."""


class Block(NamedTuple):
    """One document's raw text, and the line on which it begins."""

    line: int
    text: str
    parsed: Document | RawText | None = None
    """Set by a format that cannot be split without being parsed."""
    note: str = ""
    """What the user should know of how the file was read."""

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", 0, offset)

    def lines(self) -> Iterator[tuple[int, str]]:
        """The lines that hold anything, with their numbers in the file."""
        numbered = enumerate(self.text.split("\n"), self.line)
        return ((number, line) for number, line in numbered if line.strip())


def already_parsed(block: Block) -> Document | RawText:
    assert block.parsed is not None
    return block.parsed


@dataclass(frozen=True)
class Reader:
    """A format. Splitting is cheap and runs in order; parsing may run in other processes."""

    name: str
    split: Callable[[TextIO], Iterator[Block]]
    take_apart: Callable[[Block], Searchable | RawText | Cues] = already_parsed
    recognises: Callable[[str], object] = lambda _: False
    """Judges by the beginning of the text, where the file's ending leaves a choice."""
    tagged: bool = True
    columns: bool = False
    """Whether `split` takes a `text_column`."""
    binary: bool = False
    """Such a file is recognised by its first bytes or its zip members, and `split` reads bytes."""
    language: Language = CHINESE

    def parse(self, block: Block) -> Searchable | Prose:
        if "\0" in block.text:
            block = block._replace(text=without_controls(block.text))
        parts = self.take_apart(block)
        return clean(parts, self.language) if isinstance(parts, RawText | list) else parts


def too_large(line: int, limit: int = MAX_DOCUMENT) -> SynesthError:
    return SynesthError(
        f"line {line}: the document that begins here has over {limit:,} characters. Split it."
    )


class Breaks:
    """Where a long text with spaces may be cut: after a sentence, and not in Gutenberg's licence."""

    def __init__(self) -> None:
        self._size, self._is_closed, self._is_licence = 0, True, False

    def before(self, line: str) -> bool:
        is_full = self._size >= DOCUMENT_CHARACTERS * (1 if self._is_closed else 2)
        cuts = is_full and (not self._is_licence or self._size >= 2 * DOCUMENT_CHARACTERS)
        self._size = len(line.strip()) + (0 if cuts else self._size)
        self._is_closed = line.rstrip()[-1:] in '.?!"”»'
        self._is_licence = (self._is_licence and not cuts) or bool(gutenberg.END.match(line))
        return cuts


def split_unmarked(stream: TextIO, language: Language = CHINESE) -> Iterator[Block]:
    """Cut Chinese at the same lines, whether or not it is segmented or tagged."""
    if language.spaced:
        breaks = Breaks()
        return split_lines(stream, lambda line, _: breaks.before(line))
    size = 0

    def opens(line: str, filled: int) -> bool:
        nonlocal size
        if full := filled >= DOCUMENT_LINES or size >= DOCUMENT_CHARACTERS:
            size = 0
        # Tags and separators must not count, and they are ASCII or the ideographic space.
        size += len(line) - len(line.encode("ascii", "ignore")) - line.count("\u3000")
        return full

    return split_lines(stream, opens)


def split_lines(
    stream: TextIO, opens_document: Callable[[str, int], bool], limit: int = MAX_DOCUMENT
) -> Iterator[Block]:
    """Cut before each line for which `opens_document(line, lines so far)` holds."""
    lines: list[str] = []
    first, filled, size = 1, 0, 0
    for number, line in enumerate(checked_lines(stream), 1):
        if line.strip():
            if opens_document(line, filled) and filled:
                yield Block(first, "".join(lines))
                lines, first, filled, size = [], number, 0, 0
            filled += 1
        lines.append(line)
        size += len(line)
        if size > limit:
            raise too_large(first, limit)
    if filled:
        yield Block(first, "".join(lines))


def whole_text(stream: TextIO) -> str:
    if len(text := stream.read(MAX_TABLE + 1)) > MAX_TABLE:
        raise SynesthError(f"it has over {MAX_TABLE:,} characters. Split it.")
    return text.lstrip("\ufeff")


def checked_lines(stream: TextIO) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: stream.readline(MAX_LINE + 2), ""), 1):
        if len(line.rstrip("\n")) > MAX_LINE:
            raise line_too_long(number)
        # Files joined end to end keep their byte-order marks, and DOS ended a file with Ctrl-Z.
        yield line.lstrip("\ufeff\x1a").strip("\0")
