"""The decided records that models learn from and are scored on."""

from collections.abc import Sequence
from pathlib import Path

from ...corpus.errors import located
from ...corpus.files.record_files import read_records
from ...corpus.lexicon import Lexicon
from ...corpus.records import Record
from ...db import ballots
from ...model.metrics.scoring import Labelled
from .project import Project, open_database


def read_decisions(project: Project, path: str | Path | None, lexicon: Lexicon) -> list[Record]:
    """The decided records of a file, or else of the database."""
    if path is None:
        with open_database(project).read() as connection:
            records = list(ballots.records(connection).values())
    else:
        file = read_records(Path(path), lexicon)
        with located(str(path)):
            records = file.distinct()
    return [record for record in records if record.answer]


def labelled(records: Sequence[Record]) -> list[Labelled]:
    return [(record.occurrence, answer) for record in records if (answer := record.answer)]
