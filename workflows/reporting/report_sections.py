"""The report's sections, in their order.

To add one, write a function from `Facts` to `blocks`, and list it here. Its tables and figures are
then saved with the others. A section that gives no block is left out.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import report_annotation as annotation
from . import report_language as language
from .blocks import Block
from .facts import Facts
from .report_methods import methods
from .report_rates import rates


class Section(NamedTuple):
    name: str
    """One word, for the list of contents."""
    title: str
    build: Callable[[Facts], Iterable[Block]]
    whole_project: bool = False
    """Whether `--corpus` cannot narrow it."""


SECTIONS = (
    Section("Rates", "How often the senses cross", rates),
    Section("Transfers", "Transfers between the senses", language.transfers),
    Section("Direction", "The direction of transfer", language.direction),
    Section("Described", "What is described", language.described),
    Section("Examples", "Examples of each transfer", language.examples),
    Section("Words", "Frequent words", language.words),
    Section("Methods", "Methods", methods),
    Section("Agreement", "Agreement", annotation.agreement),
    Section("Confusions", "Confusions", annotation.confusions),
    Section("Progress", "Progress", annotation.progress),
    Section("Models", "Models", annotation.models, whole_project=True),
    Section("Comparison", "Systems compared", annotation.comparison, whole_project=True),
    Section("Yield", "Yield", annotation.yields, whole_project=True),
    Section("Anchoring", "Anchoring", annotation.anchoring, whole_project=True),
    Section("Datasets", "Datasets", annotation.datasets, whole_project=True),
)
