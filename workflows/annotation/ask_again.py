"""Starting a round of occurrences that were asked before."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...annotate.sync import workloads
from ...corpus.decisions import standing
from ...corpus.questions import FurtherQuestion
from ...corpus.records import Record
from ...db.annotation import ballots, questions, rounds
from ...db.annotation.annotators import Annotator
from ...db.annotation.questions import subject_of
from ...db.annotation.rounds import Kind, NewItem, Reason
from ...db.texts import lexicons, uses
from ...db.texts.filters import choose_words
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ..arguments import lenient
from ..project import Project
from ..teamwork.collecting import pull_in_session
from ..teamwork.rounds import Push, start_round
from ..teamwork.session import Session


@lenient
def ask_again(
    project: Project,
    *,
    words: Sequence[str] = (),
    round_numbers: Sequence[int] = (),
    question: str | None = None,
    annotators: Sequence[str] = (),
    seed: int | None = None,
    sheets: str | Path | None = None,
    progress: Progress = silent,
) -> Push:
    """Ask again, blind, what was asked of these words and in these rounds. Old votes are kept.

    Fewer `annotators` than were asked before join that panel, and do not replace it. Nobody is
    given an occurrence that they have yet to answer. With `question`, only that further question is
    asked, of decided items: those of the words and rounds, or else all that lack its answer.
    """
    if not words and not round_numbers and question is None:
        raise SynesthError("Say what to ask again, with --word, --round or --question.")

    pulled = None

    def draw(current: Session, people: list[Annotator], _rng: random.Random) -> list[NewItem]:
        nonlocal pulled
        with current.database.read() as connection:
            chosen = choose_words(lexicons.load(connection), words)
            rounds.check_numbers(connection, round_numbers)
            further = None if question is None else questions.named(connection, question)
        if further and further.retired:
            raise SynesthError(
                f"{further.name} is retired. `synesth-corpus question add {further.name}` brings it back."
            )
        # Otherwise someone who has just answered would be taken for still to answer.
        pulled = pull_in_session(project, current)
        with current.database.read() as connection:
            busy = workloads.busy(connection)
            records = ballots.records(connection, brief=True)
            items = [
                NewItem(Reason.AGAIN, row_id, question=further)
                for use_id, row_id in uses.representatives(connection, records).items()
                for record in [records[use_id]]
                if chosen is None or record.occurrence.word in chosen
                if not round_numbers or any(b.round in round_numbers for b in record.every_ballot)
                if _can_be_asked(record, further, is_named=bool(words or round_numbers))
                if any((person.id, subject_of(use_id, further)) not in busy for person in people)
            ]
        if not items:
            raise SynesthError(
                f"No decided item is left to ask {further.name} of. `synesth-corpus status` shows "
                "what is awaited or disputed."
                if further
                else "Nothing that matches has been answered yet."
            )
        return items

    pushed = start_round(
        project, Kind.LABELLING, draw, annotators, seed, False, progress, sheets=sheets
    )
    return replace(pushed, pull=pulled or pushed.pull)


def _can_be_asked(record: Record, further: FurtherQuestion | None, is_named: bool) -> bool:
    if further is None:
        # One that is still waiting will be answered under the new guidelines anyway.
        return not record.ballots[-1].pending or bool(record.ballots[-1].votes)
    askings = record.question_ballots.get(further.name, ())
    if not (record.answer and further.applies(record.usage)) or any(b.pending for b in askings):
        return False
    # Where people have disagreed, it is for the adjudicator.
    return is_named or not (further.name in record.questions or len(standing(askings).votes) > 1)
