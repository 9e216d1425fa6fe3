"""The decided records that models learn from and are scored on."""

from collections.abc import Sequence
from pathlib import Path

from ...corpus.labelled.record_files import read_records
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import use_id
from ...corpus.records import Record
from ...db.annotation import ballots
from ...db.engine import Database
from ...db.scores import predictions
from ...db.texts import lexicons, occurrences
from ...files.errors import located
from ...findings.sampling import record_weights
from ...findings.sampling.survey import Survey
from ...model.interface import Read
from ...model.metrics.scoring import Labelled
from ..project import Project, has_database, lexicon_for_files, open_database

# More would teach the sieve little, and keep every round waiting.
_MOST_READINGS = 5000


def lexicon_to_read(project: Project, path: str | Path | None) -> Lexicon:
    """Where there is no database, as on a GPU host, a file of records may state its language."""
    return lexicon_for_files(project, None if has_database(project) or not path else Path(path))


def read_decisions(
    project: Project, path: str | Path | None = None, weighted: bool = False
) -> list[Record]:
    return [record for record in read_asked(project, path, weighted) if record.answer]


def read_asked(
    project: Project, path: str | Path | None = None, weighted: bool = False
) -> list[Record]:
    """The records of a file, or else of the database, with their weights if `weighted`."""
    if path is None:
        with open_database(project).read() as connection:
            weights = record_weights.by_use(Survey.load(connection)) if weighted else None
            records = list(ballots.records(connection, weights=weights).values())
    else:
        file = read_records(Path(path), lexicon_to_read(project, path))
        with located(str(path)):
            records = file.distinct()
    return records


def decisions_if_any(project: Project) -> list[Record]:
    """For a command that also works where there is no database."""
    return read_decisions(project) if has_database(project) else []


def experience_in(database: Database) -> tuple[list[Labelled], list[Read]]:
    """The decisions in the order asked, and what models have made of the uses that are undecided."""
    with database.read() as connection:
        asked = ballots.counted(connection)
        records = ballots.records(connection, asked)
        decided = labelled([records[use] for use in asked])
        ids = predictions.read_by_models(connection, _MOST_READINGS)
        uses = occurrences.load(connection, ids, lexicons.load(connection), brief=True)
        scores = predictions.load(connection, ids)
    known = {use_id(use) for use, _ in decided}
    return decided, [
        (u, scores[i].probabilities) for i, u in uses.items() if use_id(u) not in known
    ]


def experience_if_any(project: Project) -> tuple[list[Labelled], list[Read]]:
    return experience_in(open_database(project)) if has_database(project) else ([], [])


def labelled(records: Sequence[Record]) -> list[Labelled]:
    return [(record.occurrence, answer) for record in records if (answer := record.answer)]
