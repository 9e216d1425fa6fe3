"""Another program's answers, once imported, as a model."""

from collections.abc import Sequence

from ...corpus.occurrences import Occurrence, UseKey, text_hash
from ...corpus.scheme import Probabilities
from ...db.engine import Database
from ...db.scores import suggestions
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model import registry, store
from ...model.interface import Model
from ...model.remote import settings
from ..project import Project, has_database, models_folder, open_database

_LONGEST_NAME = 60


class Suggestions(Model):
    """They cover only the uses that their file did."""

    is_instant = is_partial = True

    def __init__(self, database: Database, name: str) -> None:
        self.name = name
        with database.read() as connection:
            self._by_use = suggestions.load(connection, name)

    def covers(self, use: Occurrence) -> bool:
        return _key(use) in self._by_use

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        return [self._by_use[_key(use)] for use in uses]


def imported_names(project: Project) -> list[str]:
    """The latest first."""
    if not has_database(project):
        return []
    with open_database(project).read() as connection:
        return suggestions.models(connection)


def spelled_as(name: str, known: Sequence[str]) -> str | None:
    return next((each for each in known if each.casefold() == name.casefold()), None)


def checked_model_name(project: Project, given: str) -> str:
    """As it was first spelled, if it is known."""
    name = " ".join(given.split())
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise SynesthError(
            f"{given!r} cannot be a model's name. Use 1 to {_LONGEST_NAME} printable characters."
        )
    models = models_folder(project)
    is_stored = store.has_model(models, name) or settings.find(models, name)
    known = spelled_as(name, imported_names(project))
    if is_stored or (not known and name.casefold() in (registry.HEAD_START, registry.SIEVE)):
        raise SynesthError(f"{name} is one of this project's own models. Give another name.")
    return known or name


def _key(use: Occurrence) -> UseKey:
    return text_hash(use.text), use.start, use.end
