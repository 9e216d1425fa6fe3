"""Putting the log of votes together as ballots and records."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext

from sqlalchemy import Connection, select

from ..corpus.decisions import Ballot, Selection, Vote, standing
from ..corpus.records import Record
from ..corpus.scheme import Answer, Usage, usage_of
from . import annotators, lexicons, occurrences, rounds, settings, tables, votes
from .annotators import Role
from .engine import chunks
from .rounds import Reason, State
from .tables import items
from .votes import Status, VoteRow

_SELECTIONS = {
    Reason.RANDOM: Selection.RANDOM,
    Reason.FILTERED: Selection.TARGETED,
    Reason.SHORTFALL: Selection.TARGETED,
    Reason.IMPORTED: Selection.IMPORTED,
}


def load(connection: Connection) -> dict[int, dict[int, Ballot]]:
    """Ballots by occurrence and then by item, oldest first. Known items have none."""
    people = {annotator.id: annotator for annotator in annotators.load_all(connection)}
    all_rounds = {round_.id: round_ for round_ in rounds.load_all(connection)}
    majority_stands = settings.majority_stands(connection)
    cast: dict[int, dict[int, VoteRow]] = defaultdict(dict)
    rulings = {}
    for (item_id, person), row in votes.latest(connection).items():
        if people[person].role is Role.ADJUDICATOR and row.answer:
            rulings[item_id] = Answer(row.answer)
        elif people[person].role is Role.ANNOTATOR and row.status != Status.WITHDRAWN:
            cast[item_id][person] = row
    asked: dict[int, dict[int, str]] = defaultdict(dict)
    for person, item_id, state, *_ in rounds.load_assignments(connection):
        if people[person].role is Role.ANNOTATOR and state != State.PASSED_ON:
            asked[item_id][person] = state

    found: dict[int, dict[int, Ballot]] = defaultdict(dict)
    query = select(items).where(items.c.occurrence_id.is_not(None)).order_by(items.c.id)
    for item in connection.execute(query):
        round_, earlier, rows = all_rounds[item.round_id], found[item.occurrence_id], cast[item.id]
        answered = {person: row for person, row in sorted(rows.items()) if row.answer}
        # An occurrence that is asked again was still chosen as it first was.
        first = next(iter(earlier.values()), None)
        earlier[item.id] = Ballot(
            votes=tuple(_vote(row, people[p].name, round_.number) for p, row in answered.items()),
            asked=max(item.asked or 0, len(asked[item.id].keys() | answered.keys())),
            pending=sum(s == State.OPEN and p not in rows for p, s in asked[item.id].items()),
            ruling=rulings.get(item.id),
            round=round_.number,
            pilot=round_.pilot,
            selection=first.selection if first else _SELECTIONS.get(item.reason, Selection.MODEL),
            majority_stands=majority_stands,
        )
    return dict(found)


def usages(connection: Connection) -> dict[int, Usage]:
    """The usage of each decided occurrence, under the current lexicon."""
    lexicon, asked = lexicons.load(connection), load(connection)
    words = connection.execute(
        select(items.c.occurrence_id, tables.occurrences.c.word).join(tables.occurrences)
    )
    return {
        row_id: usage_of(decision.answer, lexicon[word].modality)
        for row_id, word in words
        if (decision := standing(list(asked[row_id].values())).decision)
    }


def records(connection: Connection) -> dict[int, Record]:
    """Every occurrence that was ever asked, under the current lexicon."""
    return dict(iter_records(lambda: nullcontext(connection)))


def iter_records(
    connect: Callable[[], AbstractContextManager[Connection]], ids: Sequence[int] | None = None
) -> Iterator[tuple[int, Record]]:
    """Connects anew for each chunk: a reader who pauses must not keep a pull from writing."""
    with connect() as connection:
        ballots, aliases = load(connection), occurrences.load_aliases(connection)
        lexicon = lexicons.load(connection)
    for chunk in chunks(sorted(ballots) if ids is None else ids, 2000):
        with connect() as connection:
            found = occurrences.load(connection, chunk, lexicon)
        for row_id, occurrence in found.items():
            its_ballots = tuple(ballots.get(row_id, {}).values())
            yield row_id, Record(occurrence, its_ballots, aliases.get(row_id, ()))


def _vote(row: VoteRow, annotator: str, round_number: int | None) -> Vote:
    return Vote(
        annotator=annotator,
        answer=Answer(str(row.answer)),
        round=round_number,
        suggestion=Answer(row.suggestion) if row.suggestion else None,
        guidelines=row.guidelines,
        seconds=row.seconds,
        comment=row.comment,
        cast_at=row.cast_at,
    )
