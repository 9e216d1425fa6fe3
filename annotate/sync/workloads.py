"""How far each annotator has come, and how they do on items with known answers."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from sqlalchemy import Connection

from ...corpus.scheme import Answer
from ...db.annotation import annotators, known, ledger, rounds, votes
from ...db.annotation.annotators import Annotator
from ...db.annotation.ledger import ANSWERED, NOT_DEALT, NOTHING, SKIPPED, STATES, Items
from ...db.annotation.rounds import Assignment, Round, State
from ...db.annotation.votes import VoteRow, VoteStatus
from ...db.columns import runs


@dataclass(frozen=True)
class Mistake:
    sentence: str
    given: Answer
    expected: Answer
    note: str


@dataclass(frozen=True)
class Score:
    round: int
    kind: str
    annotator: str
    answered: int
    correct: int
    model_labelled: bool
    """Whether a model, and not the lead, gave any of the expected answers."""
    mistakes: list[Mistake]
    skipped: int = 0
    left: int = 0
    """Known items that they have yet to answer. Until then the score is not final."""

    @property
    def share(self) -> float | None:
        """Of correct answers, once it is final. A skipped item counts as not correct."""
        return None if self.left else self.correct / (self.answered + self.skipped)


@dataclass(frozen=True)
class Workload:
    round: int | None
    """None for adjudication, which takes items from every round."""
    kind: str
    annotator: str
    done: int
    skipped: int
    left: int
    median_seconds: float | None
    too_fast: int = 0
    """Answers given in under a second, which is too soon to have read the sentence."""


T = TypeVar("T")
Work = list[tuple[Assignment, VoteRow | None]]


def workloads(connection: Connection, items: Items) -> list[Workload]:
    book = ledger.load(connection, items)
    seats = book.seats
    dealt = np.flatnonzero(seats.states != NOT_DEALT)
    round_ids, people = book.items.rounds[seats.items[dealt]], seats.people[dealt]
    shares, found = runs(round_ids * (people.max(initial=0) + 1) + people), []
    for (round_, person), parts in _by_round_and_person(
        connection, shares, lambda group: (round_ids[group[0]], people[group[0]])
    ).items():
        theirs = dealt[np.concatenate(parts)]
        said, seconds = seats.said[theirs], seats.seconds[theirs]
        seconds = seconds[(said == ANSWERED) & ~np.isnan(seconds)]
        found.append(
            Workload(
                round=round_.number if round_ else None,
                kind=("pilot" if round_.pilot else round_.kind) if round_ else "adjudication",
                annotator=person.name,
                done=int((said == ANSWERED).sum()),
                skipped=int((said == SKIPPED).sum()),
                left=int(((said == NOTHING) & (seats.states[theirs] == STATES[State.OPEN])).sum()),
                median_seconds=float(np.median(seconds)) if len(seconds) else None,
                too_fast=int((seconds < 1).sum()),
            )
        )
    return found


def scores(connection: Connection) -> list[Score]:
    items = {stored.id: stored for stored in known.load(connection)}
    found = []
    for (round_, person), work in _work(connection).items():
        said = [(items[a.known_item_id], vote) for a, vote in work if a.known_item_id and vote]
        marked = [(stored, Answer(vote.answer)) for stored, vote in said if vote.answer]
        if round_ and round_.number and said:
            mistakes = [
                Mistake(stored.item.marked, given, stored.item.answer, stored.item.note)
                for stored, given in marked
                if given is not stored.item.answer
            ]
            kind = "qualification" if round_.kind is rounds.Kind.QUALIFICATION else "checks"
            by_model = any(stored.model_labelled for stored, _ in said)
            found.append(
                Score(
                    round=round_.number,
                    kind=kind,
                    annotator=person.name,
                    answered=len(marked),
                    correct=len(marked) - len(mistakes),
                    model_labelled=by_model,
                    mistakes=mistakes,
                    skipped=len(said) - len(marked),
                    left=sum(a.state == State.OPEN for a, v in work if a.known_item_id and not v),
                )
            )
    return found


def busy(connection: Connection) -> set[tuple[int, int]]:
    """Each person with each use that waits for their answer."""
    return {(a.annotator_id, a.use_id) for a in votes.unanswered(connection) if a.use_id}


def _work(connection: Connection) -> dict[tuple[Round | None, Annotator], Work]:
    """Each assignment with its standing answer or skip, by round and person."""
    standing = {
        key: v for key, v in votes.latest(connection).items() if v.status != VoteStatus.WITHDRAWN
    }
    work = (
        (a, standing.get((a.item_id, a.annotator_id))) for a in rounds.load_assignments(connection)
    )
    return _by_round_and_person(
        connection, work, lambda task: (task[0].round_id, task[0].annotator_id)
    )


def _by_round_and_person(
    connection: Connection, work: Iterable[T], ids: Callable[[T], tuple[int, int]]
) -> dict[tuple[Round | None, Annotator], list[T]]:
    """Adjudication comes last, under no round."""
    people = {person.id: person for person in annotators.load_all(connection)}
    adjudicators = annotators.adjudicator_ids(connection)
    all_rounds = {round_.id: round_ for round_ in rounds.load_all(connection)}
    found: dict[tuple[int, int], list[T]] = defaultdict(list)
    last = max(all_rounds, default=0) + 1
    for each in work:
        round_id, person = ids(each)
        found[last if person in adjudicators else round_id, person].append(each)
    return {(all_rounds.get(r), people[p]): found[r, p] for r, p in sorted(found)}
