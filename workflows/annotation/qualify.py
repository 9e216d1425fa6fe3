"""Training and checking annotators on items with known answers."""

import random
from collections.abc import Sequence
from pathlib import Path

from ...annotate.sync import workloads
from ...annotate.sync.workloads import Score
from ...corpus.labelled.known_items import read_known_items
from ...db.annotation import known
from ...db.annotation.annotators import Annotator
from ...db.annotation.rounds import Kind, NewItem
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ..arguments import lenient
from ..project import Project, lexicon_of, open_database
from ..teamwork.rounds import Push, draw_known, start_round
from ..teamwork.session import Session
from ..teamwork.team import named


@lenient
def qualify(
    project: Project,
    size: int = 28,
    *,
    annotators: Sequence[str] = (),
    seed: int | None = None,
    sheets: str | Path | None = None,
    as_round: int | None = None,
    progress: Progress = silent,
) -> Push:
    """Send a training round of items with known answers. It never counts toward kappa."""
    if size < 1:
        raise SynesthError("A round needs a size of 1 or more.")

    def draw(current: Session, people: list[Annotator], rng: random.Random) -> list[NewItem]:
        return draw_known(current, people, size, rng)

    return start_round(
        project,
        Kind.QUALIFICATION,
        draw,
        annotators,
        seed,
        False,
        progress,
        sheets,
        as_round=as_round,
    )


@lenient
def load_known_items(project: Project, path: str | Path, *, merge: bool = False) -> int:
    """Use the lead's own items, instead of the bundled ones, to train and check annotators.

    They replace those loaded before, unless `merge`. Past scores stay.
    """
    items = read_known_items(Path(path), lexicon_of(project))
    with open_database(project, create=True).write() as connection:
        if not merge:
            known.retire_the_leads(connection)
        known.store(connection, items, model_labelled=False)
    return len(items)


@lenient
def qualification_scores(project: Project, *, annotators: Sequence[str] = ()) -> list[Score]:
    """Each annotator's score and mistakes on known items, round by round, as of the last pull."""
    with open_database(project).read() as connection:
        names = {person.name for person in named(connection, annotators)}
        return [s for s in workloads.scores(connection) if not names or s.annotator in names]
