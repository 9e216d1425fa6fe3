"""Reading a table for `import`, with what the project knows of its ids and voters."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from ...annotate.agreement.ratings.voters import find_voters
from ...corpus.files.labelled_tables import LabelledTable, read_labelled_table
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...db import annotators, occurrences, suggestions
from ...db.annotators import Role
from ..shared.project import Project, has_database, open_database


def read_table(
    project: Project, path: Path, lexicon: Lexicon, voters: Iterable[str]
) -> LabelledTable:
    people = set(map(str.casefold, voters))
    if not has_database(project):
        return read_labelled_table(path, lexicon, partial(find_voters, people=people))
    with open_database(project).read() as connection:
        everyone = annotators.load_all(connection)
        people |= {person.name.casefold() for person in everyone if person.role is Role.ANNOTATOR}

        def look_up(ids: Sequence[str]) -> dict[str, Occurrence]:
            # By their own ids alone: every other table numbers its rows from 1 too.
            rows = set[int]().union(*suggestions.find_by_id(connection, ids).values())
            found = occurrences.load(connection, sorted(rows), lexicon).values()
            wanted = set(ids)
            return {use.id: use for use in found if use.id in wanted}

        return read_labelled_table(path, lexicon, partial(find_voters, people=people), look_up)
