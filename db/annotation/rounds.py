"""Rounds, their items, and who is asked which."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, case, func, insert, select, update

from ...corpus.occurrences import text_hash
from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Answer
from ...files.errors import SynesthError
from .. import tables
from ..engine import chunks, now, rows_among
from ..tables import assignments, items, known_items, question_items, rounds, sentences
from ..texts import uses
from . import annotators, questions as further
from .questions import FollowUp


class Kind(StrEnum):
    LABELLING = "labelling"
    QUALIFICATION = "qualification"
    IMPORT = "import"


class Reason(StrEnum):
    """Why an item was chosen."""

    RANDOM = "random"
    """Drawn from everything unasked, each with the same probability."""
    FILTERED = "filtered"
    """Drawn at random, but within filters or under a cap, and so a sample of that part."""
    ESTIMATE = "estimate"
    """Drawn at random, with a higher probability where the model is unsure."""
    SHORTFALL = "shortfall"
    SYNESTHETIC = "synesthetic"
    UNCERTAIN = "uncertain"
    AGAIN = "again"
    KNOWN = "known"
    IMPORTED = "imported"
    IMPORTED_UNEVEN = "imported-uneven"
    """From a file which shows that it is no simple random sample."""


# The draws whose probabilities are known, and that an estimate can rest on.
AT_RANDOM = frozenset((Reason.RANDOM, Reason.FILTERED, Reason.SHORTFALL, Reason.ESTIMATE))
CAME_ANSWERED = (Reason.IMPORTED, Reason.IMPORTED_UNEVEN)


class State(StrEnum):
    OPEN = "open"
    PASSED_ON = "passed-on"
    """Another annotator was asked instead."""
    CANCELLED = "cancelled"
    """Nobody was."""


@dataclass(frozen=True)
class Round:
    id: int
    number: int | None
    kind: Kind
    pilot: bool
    seed: int | None
    source: str | None
    created_at: str
    delivered_at: str | None


class Storable(Protocol):
    def store(self, connection: Connection, round_id: int) -> None: ...


@dataclass(frozen=True)
class NewItem:
    reason: Reason
    occurrence_id: int | None = None
    known_item_id: int | None = None
    probability: float | None = None
    pool_size: int | None = None
    asked: int | None = None
    model: str | None = None
    prediction: str | None = None
    p_synesthetic: float | None = None
    prediction_shown: bool = False
    frame: "Storable | None" = field(default=None, compare=False, repr=False)
    """What it was drawn from, which is stored with its round."""
    key: str | None = None
    """Only if it was given out before."""
    question: FurtherQuestion | None = None
    """What it asks, if not the main question."""
    beside: int | None = None
    """The main item in whose task that is asked."""


class Question(NamedTuple):
    """An item as it is put to one person: their assignment, with the text that they see."""

    item_id: int
    key: str
    state: str
    text: str
    start: int
    end: int
    before: str
    after: str
    suggestion: str | None
    further: FurtherQuestion | None = None
    """What it asks, if not the main question."""
    beside: "tuple[Question, ...]" = ()
    """The items of the further questions that the same task asks. They share its key and state."""
    follows: frozenset[Answer] | None = None
    """For one of those, the main answers that lead to it."""

    @property
    def is_beside(self) -> bool:
        return self.follows is not None


class Assignment(NamedTuple):
    annotator_id: int
    item_id: int
    state: str
    round_id: int
    known_item_id: int | None
    use_id: int | None


ASSIGNMENTS = (
    select(*assignments.c["annotator_id", "item_id", "state"])
    .add_columns(*items.c["round_id", "known_item_id", "use_id"])
    .join(items)
    .order_by(assignments.c.id)
)


def load_all(connection: Connection) -> list[Round]:
    rows = connection.execute(select(rounds).order_by(rounds.c.id))
    return [replace(Round(*row), kind=Kind(row.kind)) for row in rows]


def next_number(connection: Connection) -> int:
    return (connection.scalar(select(func.max(rounds.c.number))) or 0) + 1


def check_numbers(connection: Connection, numbers: Sequence[int]) -> None:
    for number in numbers:
        if not 0 < number < next_number(connection):
            raise SynesthError(f"There is no round {number}. `synesth-corpus status` lists them.")


def add(
    connection: Connection,
    kind: Kind,
    new_items: Sequence[NewItem],
    *,
    seed: int | None = None,
    pilot: bool = False,
    source: str | None = None,
) -> list[int]:
    """Store a round, and return its items' ids in the order given.

    Unless it is an import, each main item gets one beside it for each further question.
    """
    imported = kind is Kind.IMPORT
    added = insert(rounds).values(
        number=None if imported else next_number(connection),
        kind=kind,
        pilot=pilot,
        seed=seed,
        source=source,
        created_at=now(),
        delivered_at=now() if imported else None,
    )
    round_id = connection.execute(added.returning(rounds.c.id)).scalar_one()
    use_of = uses.add(connection, [item.occurrence_id for item in new_items if item.occurrence_id])
    about = [use_of.get(item.occurrence_id or 0) for item in new_items]
    item_ids = _add_items(connection, round_id, new_items, about)
    for frame in {item.frame for item in new_items if item.frame}:
        frame.store(connection, round_id)
    # Known items get them too, or they would stand out.
    main = [n for n, item in enumerate(new_items) if not (item.question or imported)]
    for question in further.load_all(connection):
        if main and not question.retired:
            main_ids = [item_ids[n] for n in main]
            same = _asked_beside(connection, main_ids, question)
            _add_items(connection, round_id, same, [about[n] for n in main])
    return item_ids


def _asked_beside(
    connection: Connection, main_ids: Sequence[int], question: FurtherQuestion
) -> list[NewItem]:
    """Each key follows from the main item's, so that a ruling finds it again after a restore."""
    keys = dict(rows_among(connection, select(*items.c["id", "key"]), items.c.id, main_ids))
    derived = {n: text_hash(f"{keys[n]} {question.name.casefold()}") for n in main_ids}
    return [
        NewItem(Reason.AGAIN, key=key, question=question, beside=n) for n, key in derived.items()
    ]


def _add_items(
    connection: Connection,
    round_id: int,
    new_items: Sequence[NewItem],
    use_ids: Sequence[int | None],
) -> list[int]:
    """Each comes with its use."""
    follow_ups = [
        FollowUp(use_id, item.question) if use_id and item.question else None
        for item, use_id in zip(new_items, use_ids, strict=True)
    ]
    further.add_follow_ups(connection, filter(None, follow_ups))
    rows = [
        {
            "key": item.key or secrets.token_hex(8),
            "round_id": round_id,
            "use_id": follow_up.id if follow_up else use_id,
            "known_item_id": item.known_item_id,
            "reason": item.reason,
            "probability": item.probability,
            "pool_size": item.pool_size,
            "asked": item.asked,
            "model": item.model,
            "prediction": item.prediction,
            "p_synesthetic": item.p_synesthetic,
            "prediction_shown": item.prediction_shown,
        }
        for item, use_id, follow_up in zip(new_items, use_ids, follow_ups, strict=True)
    ]
    connection.execute(insert(items), rows)
    query = select(items.c.id).where(items.c.round_id == round_id).order_by(items.c.id)
    item_ids = list(connection.scalars(query))[-len(rows) :]
    if links := [
        {"item_id": item_id, "question_id": item.question.id, "beside_id": item.beside}
        for item_id, item in zip(item_ids, new_items, strict=True)
        if item.question
    ]:
        connection.execute(insert(question_items), links)
    return item_ids


def is_cut_off(connection: Connection) -> bool:
    """Whether a round was stored, and not yet sent to everyone."""
    return connection.scalar(select(rounds.c.id).where(rounds.c.delivered_at.is_(None))) is not None


def mark_delivered(connection: Connection) -> None:
    connection.execute(
        update(rounds).where(rounds.c.delivered_at.is_(None)).values(delivered_at=now())
    )


def set_pilot(connection: Connection, numbers: Sequence[int], pilot: bool) -> None:
    connection.execute(update(rounds).where(rounds.c.number.in_(numbers)).values(pilot=pilot))


def assign(connection: Connection, annotator_id: int, item_ids: Iterable[int]) -> None:
    if dealt := list(item_ids):
        rows = [{"annotator_id": annotator_id, "item_id": i, "state": State.OPEN} for i in dealt]
        connection.execute(insert(assignments), rows)
        uses.forget_outcomes(connection, dealt)


def reopen(connection: Connection, annotator_id: int, doubts: Mapping[int, str | None]) -> None:
    """Assign these items, whether or not they were this person's before, each with any doubt."""
    theirs = assignments.c.annotator_id == annotator_id
    had = set(connection.scalars(select(assignments.c.item_id).where(theirs)))
    assign(connection, annotator_id, (item_id for item_id in doubts if item_id not in had))
    for item_id, doubt in doubts.items():
        if doubt or item_id in had:
            this = update(assignments).where(theirs, assignments.c.item_id == item_id)
            connection.execute(this.values(state=State.OPEN, doubt=doubt))
    uses.forget_outcomes(connection, doubts)


def doubts(connection: Connection) -> dict[int, str]:
    """Why a decision is before an adjudicator, by item."""
    columns = assignments.c
    query = select(columns.item_id, columns.doubt).where(columns.doubt.is_not(None))
    return {row[0]: row[1] for row in connection.execute(query.where(columns.state == State.OPEN))}


def uses_of(connection: Connection, item_ids: Sequence[int]) -> dict[int, int]:
    """By item, leaving out known items."""
    query = select(items.c.id, items.c.use_id).where(items.c.use_id.is_not(None))
    return dict(rows_among(connection, query, items.c.id, item_ids))


def asked_afresh(connection: Connection) -> set[int]:
    """The items that were drawn from the texts, rather than asked again or imported."""
    drawn = items.c.reason.not_in([Reason.AGAIN, *CAME_ANSWERED])
    return set(connection.scalars(select(items.c.id).where(drawn)))


def how_chosen(
    connection: Connection, item_ids: Iterable[int]
) -> dict[int, tuple[int | None, str, float | None]]:
    """By each item's use: the round's number, the reason, and its probability then."""
    query = select(items.c.use_id, rounds.c.number, *items.c["reason", "probability"])
    rows = rows_among(connection, query.join_from(items, rounds), items.c.id, item_ids)
    return {use_id: (number, reason, chance) for use_id, number, reason, chance in rows}


def items_by_key(connection: Connection, keys: Sequence[str]) -> dict[str, int]:
    return dict(rows_among(connection, select(items.c.key, items.c.id), items.c.key, keys))


def set_state(
    connection: Connection, annotator_id: int, item_ids: Sequence[int], state: State
) -> None:
    for chunk in chunks(item_ids):
        these = (assignments.c.annotator_id == annotator_id) & assignments.c.item_id.in_(chunk)
        connection.execute(update(assignments).where(these).values(state=state))
    uses.forget_outcomes(connection, item_ids)


def load_assignments(connection: Connection) -> list[Assignment]:
    return list(map(Assignment._make, connection.execute(ASSIGNMENTS)))


def questions(
    connection: Connection, annotator_id: int, keys: Sequence[str] | None = None
) -> dict[str, Question]:
    """What an annotator has been asked, by item key: everything in order, or only `keys`."""
    shown = [
        func.coalesce(
            (sentences if name in sentences.c else tables.uses).c[name], known_items.c[name]
        )
        for name in ("text", "start", "end", "before", "after")
    ]
    suggestion = case((items.c.prediction_shown, items.c.prediction))
    query = (
        select(items.c.id, items.c.key, assignments.c.state, *shown, suggestion)
        .select_from(
            assignments.join(items)
            .outerjoin(tables.uses)
            .outerjoin(sentences)
            .outerjoin(known_items)
        )
        .where(assignments.c.annotator_id == annotator_id)
        .order_by(assignments.c.id)
    )
    chosen = rows_among(connection, query, items.c.key, keys or ())
    rows = connection.execute(query) if keys is None else chosen
    found = {row.id: Question(*row) for row in rows}
    for item_id, question in further.asked_in(connection, found).items():
        found[item_id] = found[item_id]._replace(further=question)
    # An adjudicator rules on one question at a time, with its votes.
    main_ids = () if annotator_id in annotators.adjudicator_ids(connection) else found
    for item_id, (main_id, question, follows) in further.beside_these(connection, main_ids).items():
        main = found[main_id]
        its = main._replace(
            item_id=item_id, suggestion=None, further=question, beside=(), follows=follows
        )
        found[main_id] = main._replace(beside=(*main.beside, its))
    return {question.key: question for question in found.values()}
