"""The report's sections, in their order.

To add one, write a function from `Facts` to `blocks`, and list it here. Its tables and figures are
then saved with the others. A section that gives no block is left out.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from . import annotation_sections, language_sections
from .blocks import Block
from .facts import Facts
from .lexicons_section import lexicons
from .methods_section import methods
from .questions_section import questions
from .rates_section import rates


class Section(NamedTuple):
    name: str
    """One word, for the list of contents."""
    title: str
    build: Callable[[Facts], Iterable[Block]]
    whole_project: bool = False
    """Whether `--corpus` cannot narrow it."""


SECTIONS = (
    Section("Rates", "How often the senses cross", rates),
    Section("Transfers", "Transfers between the senses", language_sections.transfers),
    Section("Direction", "The direction of transfer", language_sections.direction),
    Section("Lexicons", "Under another lexicon", lexicons),
    Section("Described", "What is described", language_sections.described),
    Section("Examples", "Examples of each transfer", language_sections.examples),
    Section("Words", "Frequent words", language_sections.words),
    Section("Questions", "Further questions", questions),
    Section("Methods", "Methods", methods),
    Section("Agreement", "Agreement", annotation_sections.agreement),
    Section("Confusions", "Confusions", annotation_sections.confusions),
    Section("Progress", "Progress", annotation_sections.progress),
    Section("Models", "Models", annotation_sections.models, whole_project=True),
    Section("Comparison", "Systems compared", annotation_sections.comparison, whole_project=True),
    Section("Yield", "Yield", annotation_sections.yields, whole_project=True),
    Section("Anchoring", "Anchoring", annotation_sections.anchoring, whole_project=True),
    Section("Datasets", "Datasets", annotation_sections.datasets, whole_project=True),
)
