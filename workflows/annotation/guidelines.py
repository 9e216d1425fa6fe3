"""Showing and replacing the annotators' guidelines."""

from dataclasses import dataclass
from pathlib import Path

from ...annotate.studio.screen import default_guidelines, wording_in
from ...db.annotation import guidelines
from ...files.decoding import read_text
from ...files.errors import ChangedError, SynesthError
from ..arguments import lenient
from ..project import Project, has_database, language_of, open_database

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
    text = stored.text if stored else default_guidelines(wording_in(language_of(project)))
    return Guidelines(guidelines.version_of(text), text)


@lenient
def load_guidelines(project: Project, path: str | Path) -> Guidelines:
    """Replace the guidelines by a Markdown file. Screens change with the next round or restore."""
    return _store(project, read_text(Path(path)), str(path), None)


def save_guidelines(project: Project, text: str, *, seen: str | None = None) -> Guidelines:
    """As `load_guidelines`, from a text. It is refused if another version than `seen` is in force."""
    return _store(project, text, "The guidelines", seen)


def _store(project: Project, given: str, source: str, seen: str | None) -> Guidelines:
    text = "\n".join(given.splitlines()).strip() + "\n"
    printable = all(character >= " " or character in "\n\t" for character in text)
    if not (printable and 1 < len(text) <= _MAX_CHARACTERS):
        raise SynesthError(
            f"{source} must be plain text or Markdown of 1 to {_MAX_CHARACTERS:,} characters. "
            "`synesth-corpus guidelines export FILE` gives one to start from."
        )
    with open_database(project, create=True).write() as connection:
        stored = guidelines.current(connection)
        if stored and stored.text != text and seen not in (None, stored.version):
            raise ChangedError("Other guidelines have been saved meanwhile. Read them first.")
        return Guidelines(guidelines.store(connection, text).version, text)
