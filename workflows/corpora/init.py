"""Choosing a project's language."""

from dataclasses import dataclass

from ...corpus.languages import language_named
from ..project import Project, choose_language, lexicon_of


@dataclass(frozen=True)
class ProjectLanguage:
    language: str
    """Its code."""
    name: str
    words: int
    """In the project's lexicon. With none, load one before `extract`."""
    changed: bool
    """False if the project was in this language already."""


def init(project: Project, language: str = "zh") -> ProjectLanguage:
    """Make a project for a language, given by its ISO 639 code. Without this, it is in Mandarin.

    The language can be changed only while the project holds nothing.
    """
    chosen = language_named(language)
    changed = choose_language(project, chosen)
    return ProjectLanguage(chosen.code, chosen.name, len(lexicon_of(project).active), changed)
