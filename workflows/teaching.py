"""The guidelines, and the items with known answers that annotators train on."""

from dataclasses import dataclass
from pathlib import Path

from ..annotate import workloads
from ..annotate.studio.screen import default_guidelines
from ..annotate.workloads import Score
from ..corpus.decoding import read_text
from ..corpus.errors import SynesthError
from ..corpus.known_items import read_known_items
from ..db import guidelines, known
from .project import Project, has_database, lexicon_of, open_database

_MAX_CHARACTERS = 100_000


@dataclass(frozen=True)
class Guidelines:
    version: str
    text: str
    """Markdown."""


def show_guidelines(project: Project) -> Guidelines:
    """The guidelines in force, with their version."""
    stored = None
    if has_database(project):
        with open_database(project).read() as connection:
            stored = guidelines.current(connection)
    text = stored.text if stored else default_guidelines()
    return Guidelines(guidelines.version_of(text), text)


def load_guidelines(project: Project, path: str | Path) -> Guidelines:
    """Replace the guidelines by a Markdown file. Screens change with the next round or restore."""
    text = "\n".join(read_text(Path(path)).splitlines()).strip() + "\n"
    printable = all(character >= " " or character in "\n\t" for character in text)
    if not (printable and 1 < len(text) <= _MAX_CHARACTERS):
        raise SynesthError(
            f"{path} must be plain text or Markdown of 1 to {_MAX_CHARACTERS:,} characters. "
            "`synesth-corpus guidelines export FILE` gives one to start from."
        )
    with open_database(project, create=True).write() as connection:
        return Guidelines(guidelines.store(connection, text).version, text)


def load_known_items(project: Project, path: str | Path) -> int:
    """Use the lead's own items, instead of the bundled ones, to train and check annotators."""
    items = read_known_items(Path(path), lexicon_of(project))
    with open_database(project, create=True).write() as connection:
        known.store(connection, items, model_labelled=False)
    return len(items)


def qualification_scores(project: Project) -> list[Score]:
    """Each annotator's score and mistakes on known items, round by round, as of the last pull."""
    with open_database(project).read() as connection:
        return workloads.scores(connection)
