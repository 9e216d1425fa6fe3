"""What a front that stays open, such as the desk, must know of a project before anything else."""

from dataclasses import dataclass, field

from ..annotate.studio import credentials
from ..corpus.languages import CHINESE
from ..corpus.questions import FurtherQuestion
from ..db import revisions
from ..db.annotation import questions, rounds
from ..db.releases import backups
from ..db.texts import corpora, lexicons, search
from ..db.texts.filters import NO_GENRE
from .project import (
    Project,
    backups_folder,
    database_of,
    has_database,
    open_database,
    studio_folder,
)


@dataclass(frozen=True)
class Outline:
    """The names that filters take."""

    exists: bool = False
    """False for a folder in which nothing has been stored yet."""
    corpora: list[str] = field(default_factory=list)
    genres: list[str] = field(default_factory=list)
    dimensions: list[str] = field(default_factory=list)
    next_round: int = 1
    language: str = CHINESE.code
    questions: list[FurtherQuestion] = field(default_factory=list)


def outline(project: Project) -> Outline:
    """The project's language, corpora, genres, dimensions and questions, and the number of its next round."""
    # A folder with backups has lost its database, which opening it explains.
    if not has_database(project) and not backups.list_all(backups_folder(project)):
        return Outline()
    with open_database(project).read() as connection:
        return Outline(
            exists=True,
            corpora=[corpus.name for corpus in corpora.load_all(connection)],
            genres=[genre or NO_GENRE for genre in search.list_genres(connection)],
            dimensions=sorted({entry.dimension for entry in lexicons.load(connection)} - {""}),
            next_round=rounds.next_number(connection),
            language=lexicons.language(connection).code,
            questions=questions.load_all(connection),
        )


def revision(project: Project) -> str:
    """A text that changes whenever anything is stored. A result holds while it stays the same."""
    # Links and passwords are not in the database.
    return revisions.current(database_of(project), credentials.file_in(studio_folder(project)))
