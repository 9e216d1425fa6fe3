"""What a section of the report is made of. `data/parts.html` sets each kind of block."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Modality
from ...files.display.table import Table
from ...files.worker import Pending
from .figures import Figure


@dataclass(frozen=True)
class Callout:
    lead: str
    text: str
    caution: bool = False


@dataclass(frozen=True)
class Absence:
    """Why there is nothing to show."""

    text: str


@dataclass(frozen=True)
class QuotableText:
    """Text to paste into a paper, which is saved as a file too."""

    name: str
    text: str


@dataclass(frozen=True)
class Card:
    title: str | tuple[Modality, Modality]
    subtitle: str
    examples: Sequence[Occurrence]
    words: Sequence[tuple[str, int]] = ()


@dataclass(frozen=True)
class Cards:
    cards: Sequence[Card]


@dataclass(frozen=True)
class Bar:
    """The parts of a whole, by name."""

    parts: Mapping[str, int]


@dataclass(frozen=True)
class Beside:
    """Side by side, where there is room."""

    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Folded:
    """Shown on a click, and in print."""

    summary: str
    blocks: Sequence["Block"]


# A string is a paragraph. None, and a table with no rows, are left out.
Block = (
    str | Table | Figure | Pending[Figure | None] | Callout | Absence | QuotableText | Cards | Bar
    | Beside | Folded | None
)  # fmt: skip


def drawn(block: Block) -> Block:
    """Waits for the figures in it."""
    if isinstance(block, Beside | Folded):
        return replace(block, blocks=list(map(drawn, block.blocks)))
    return block.result() if isinstance(block, Pending) else block


def leaves(blocks: Iterable[Block]) -> Iterator[Block]:
    """Those that show, out of their groups."""
    for block in blocks:
        if isinstance(block, Beside | Folded):
            yield from leaves(block.blocks)
        elif block and not (isinstance(block, Table) and not block.rows):
            yield block
