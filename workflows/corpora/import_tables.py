"""Reading a table for `import`, with what the project knows of its ids and voters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from ...annotate.agreement.ratings.voters import find_voters
from ...corpus.labelled.labelled_tables import LabelledTable, read_labelled_table
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...corpus.questions import FurtherQuestion
from ...db.annotation import annotators
from ...db.annotation.annotators import Role
from ...db.texts import uses
from ..project import Project, has_database, open_database


def read_table(
    project: Project,
    path: Path,
    lexicon: Lexicon,
    voters: Iterable[str],
    questions: Sequence[FurtherQuestion] = (),
) -> LabelledTable:
    people = set(map(str.casefold, voters))
    if not has_database(project):
        return read_labelled_table(
            path, lexicon, partial(find_voters, people=people), questions=questions
        )
    with open_database(project).read() as connection:
        everyone = annotators.load_all(connection)
        people |= {person.name.casefold() for person in everyone if person.role is Role.ANNOTATOR}

        def look_up(ids: Sequence[str]) -> dict[str, Occurrence]:
            # By their own ids alone: every other table numbers its rows from 1 too.
            named = {
                name: min(n) for name, n in uses.named(connection, ids, by_alias=False).items()
            }
            found = uses.load(connection, set(named.values()), lexicon)
            return {name: replace(found[n], id=name) for name, n in named.items() if n in found}

        find = partial(find_voters, people=people)
        return read_labelled_table(path, lexicon, find, look_up, questions)
