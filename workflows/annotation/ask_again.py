"""Starting a round of occurrences that were asked before."""

import random
from collections.abc import Sequence

from ...corpus.errors import SynesthError
from ...corpus.progress import Progress, silent
from ...db import ballots, lexicons, rounds
from ...db.annotators import Annotator
from ...db.rounds import Kind, NewItem, Reason
from ..shared.arguments import lenient
from ..shared.filters import choose_words
from ..shared.project import Project
from ..shared.rounds import Push, start_round
from ..shared.session import Session


@lenient
def ask_again(
    project: Project,
    *,
    words: Sequence[str] = (),
    round_numbers: Sequence[int] = (),
    annotators: Sequence[str] = (),
    seed: int | None = None,
    progress: Progress = silent,
) -> Push:
    """Ask again, blind, what was asked of these words and in these rounds. Old votes are kept."""
    if not words and not round_numbers:
        raise SynesthError("Say what to ask again, with --word or --round.")

    def draw(current: Session, _people: list[Annotator], _rng: random.Random) -> list[NewItem]:
        with current.database.read() as connection:
            chosen = choose_words(lexicons.load(connection), words)
            rounds.check_numbers(connection, round_numbers)
            items = [
                NewItem(Reason.AGAIN, row_id)
                for row_id, record in ballots.records(connection).items()
                if chosen is None or record.occurrence.word in chosen
                if not round_numbers or any(b.round in round_numbers for b in record.ballots)
                # One that is still waiting will be answered under the new guidelines anyway.
                if not record.ballots[-1].pending or record.ballots[-1].votes
            ]
        if not items:
            raise SynesthError(
                "Nothing that matches has been answered yet. Run `synesth-corpus pull`."
            )
        return items

    return start_round(project, Kind.LABELLING, draw, annotators, seed, False, progress)
