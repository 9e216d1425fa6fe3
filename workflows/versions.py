"""Reading a frozen dataset."""

from ..corpus.versions import Version
from ..db import datasets
from .project import Project, open_database

__all__ = ["Version", "load_version"]


def load_version(project: Project, name: str | None = None) -> Version:
    """The version as `balance` froze it; the latest, if no name is given."""
    with open_database(project).read() as connection:
        return datasets.load(connection, name)
