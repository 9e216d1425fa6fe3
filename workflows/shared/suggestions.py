"""Imported suggestions, standing in for a model."""

from collections.abc import Sequence

from ...corpus.errors import SynesthError
from ...corpus.occurrences import Occurrence, text_hash
from ...corpus.progress import Progress, silent
from ...db import suggestions
from ...db.engine import Database
from ...db.predictions import Probabilities, Scored
from ...model import store
from ...model.quick import untrained
from .project import Project, has_database, models_folder, open_database

_LONGEST_NAME = 60


class Suggestions:
    """Unlike a model of ours, they answer only what their file did."""

    def __init__(self, database: Database, name: str) -> None:
        self.name, self._database = name, database
        with database.read() as connection:
            self._by_place = suggestions.load(connection, name)

    def covers(self, use: Occurrence) -> bool:
        return _place(use) in self._by_place

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        return [self._by_place[_place(use)] for use in uses]

    def scores(self, ids: Sequence[int]) -> dict[int, Scored]:
        """Of those rows that they cover."""
        with self._database.read() as connection:
            places = suggestions.places(connection, ids)
        covered = ((row_id, self._by_place.get(place)) for row_id, place in places.items())
        return {row_id: Scored(self.name, odds) for row_id, odds in covered if odds}


def suggestions_for(project: Project, name: str | None) -> Suggestions | None:
    """Those named or, until a model is trained, the latest. None if a model of ours is meant."""
    if name is None and store.current_name(models_folder(project)):
        return None
    names = _imported(project)
    found = next(
        (n for n in names if name is None or n.casefold() == name.strip().casefold()), None
    )
    if name and names and not found and not store.is_model(models_folder(project) / name):
        raise SynesthError(
            f"There is no model {name!r}. `synesth-corpus model list` shows the trained ones, and "
            f"suggestions were imported from: {', '.join(names)}."
        )
    return Suggestions(open_database(project), found) if found else None


def checked_model_name(project: Project, given: str) -> str:
    """As it was first spelled, if it is known."""
    name = " ".join(given.split())
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise SynesthError(
            f"{given!r} cannot be a model's name. Use 1 to {_LONGEST_NAME} printable characters."
        )
    if name == untrained.NAME or store.is_model(models_folder(project) / name):
        raise SynesthError(f"{name} is one of this project's own models. Give another name.")
    return next((n for n in _imported(project) if n.casefold() == name.casefold()), name)


def _imported(project: Project) -> list[str]:
    if not has_database(project):
        return []
    with open_database(project).read() as connection:
        return suggestions.models(connection)


def _place(use: Occurrence) -> suggestions.Place:
    return text_hash(use.text), use.start, use.end
