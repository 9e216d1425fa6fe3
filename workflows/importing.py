"""Bringing in occurrences, votes and answers that were made elsewhere."""

from dataclasses import dataclass
from pathlib import Path

from ..corpus.errors import located
from ..corpus.lexicon import Lexicon
from ..corpus.record_files import read_records
from ..db import backups, importing, lexicons
from .project import Project, backups_folder, lexicon_of, open_database


@dataclass(frozen=True)
class Import:
    occurrences: int
    votes: int
    """Both count what the file holds, new or not."""
    new_occurrences: int
    new_votes: int
    changed_votes: int
    overruled_votes: int
    """Not taken, because the same annotator said otherwise in Label Studio."""
    unfinished_votes: int
    """Not taken, because they belong to a repeated asking that was still under way."""
    new_rulings: int
    new_words: list[str]
    original_differs: dict[str, str]
    """The file's original modality, by word, where the lexicon's was used instead."""


def import_records(project: Project, path: str | Path) -> Import:
    """Store a file of occurrence records: all of it or, if a line is wrong, none."""
    file = read_records(Path(path), lexicon_of(project))
    with located(str(path)):
        records = file.distinct()
    database = open_database(project, create=True)
    with database.write() as connection:
        if file.new_words:
            extended = Lexicon([*lexicons.load(connection), *file.new_words.values()])
            lexicons.store(connection, extended, str(path))
        counts = importing.store(connection, records, str(path), file.answered)
    new_rulings = counts["new rulings"] + counts["changed rulings"]
    if counts["new"] or counts["changed"] or new_rulings:
        with database.read() as connection:
            backups.write(connection, backups_folder(project))
    return Import(
        occurrences=len(records),
        votes=sum(len(ballot.votes) for record in records for ballot in record.ballots),
        new_occurrences=counts["occurrences"],
        new_votes=counts["new"],
        changed_votes=counts["changed"],
        overruled_votes=counts["overruled"],
        unfinished_votes=counts["unfinished"],
        new_rulings=new_rulings,
        new_words=list(file.new_words),
        original_differs=file.overruled,
    )
