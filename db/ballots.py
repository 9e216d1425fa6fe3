"""Putting the log of votes together as ballots and records."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from sys import intern
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, func, select

from ..corpus import precedence
from ..corpus.decisions import FILE, Ballot, Selection, Vote, standing
from ..corpus.records import Record
from ..corpus.scheme import Answer, Usage, usage_of
from . import annotators, corpora, lexicons, occurrences, rounds, settings, tables
from .annotators import Role
from .engine import chunks
from .rounds import Reason, State
from .tables import assignments, items, lexicon_entries, votes
from .votes import Status

_SELECTIONS = {
    Reason.RANDOM: Selection.RANDOM,
    Reason.FILTERED: Selection.TARGETED,
    Reason.SHORTFALL: Selection.TARGETED,
    Reason.IMPORTED: Selection.IMPORTED,
}


_RETIRED = select(lexicon_entries.c.word).where(
    lexicon_entries.c.lexicon_id == select(func.max(tables.lexicons.c.id)).scalar_subquery(),
    lexicon_entries.c.retired,
)
_ANSWERS = {answer.value: answer for answer in Answer}

# By occurrence and then by item, oldest first.
Ballots = dict[int, dict[int, Ballot]]


class _Said(NamedTuple):
    """Someone's standing answer or skip on an item. Each field is named for its column."""

    id: int
    item_id: int
    annotator_id: int
    status: str
    answer: str | None
    suggestion: str | None
    guidelines: str | None
    seconds: float | None
    comment: str | None
    cast_at: str | None
    recorded_at: str


# As `_Said._make`, without a Python call for each of the log's rows.
_as_said: Callable[[Sequence[Any]], _Said] = partial(tuple.__new__, _Said)


class _Queries(NamedTuple):
    log: Executable
    dealt: Executable
    items: Executable


def _queries(which: ColumnElement[bool]) -> _Queries:
    log = select(*(votes.c[name] for name in _Said._fields)).where(votes.c.id <= bindparam("up_to"))
    dealt = select(assignments.c.item_id, assignments.c.annotator_id, assignments.c.state)
    own = select(items.c.id, items.c.occurrence_id, items.c.round_id, items.c.reason, items.c.asked)
    return _Queries(
        log.join(items).where(which),
        dealt.join(items).where(which),
        own.where(which).order_by(items.c.id),
    )


_ASKED = items.c.occurrence_id.is_not(None)
_OF_RANGE = _queries(_ASKED & items.c.id.between(bindparam("low"), bindparam("high")))
_OF_SOME = _queries(items.c.occurrence_id.in_(bindparam("among")))
_ASKED_AGAIN = (
    select(items.c.occurrence_id)
    .where(_ASKED)
    .group_by(items.c.occurrence_id)
    .having(func.count() > 1)
)
_ENDLESS = 2**31 - 1
# Their rows take more memory than the ballots that are made of them.
_ITEMS_AT_ONCE = 2000


def load(
    connection: Connection, among: Collection[int] | None = None, up_to: int | None = None
) -> Ballots:
    """Those of every occurrence, or `among` some, as the log is or was at the mark `up_to`.

    Known items have none, nor have items that are `votes.VOID`.
    """
    last = {"up_to": _ENDLESS if up_to is None else up_to}
    found: Ballots = {}
    if among is None:
        ids = connection.scalars(select(items.c.id).order_by(items.c.id)).all()
        for run in chunks(ids, _ITEMS_AT_ONCE):
            ends = {"low": run[0], "high": run[-1]}
            found |= _Assembly(connection, _OF_RANGE, last | ends).ballots()
        # These may have items in several runs, and are read again whole.
        among = connection.scalars(_ASKED_AGAIN).all()
    for chunk in chunks(sorted(among)):
        found |= _Assembly(connection, _OF_SOME, last | {"among": chunk}).ballots()
    return found


def counted(connection: Connection) -> Ballots:
    """The ballots that statistics, models and datasets rest on."""
    aside = set_aside(connection)
    return {row_id: own for row_id, own in load(connection).items() if row_id not in aside}


def set_aside(connection: Connection) -> set[int]:
    """The occurrences of retired words and removed corpora. Their votes are kept, uncounted."""
    columns = tables.occurrences.c
    query = select(columns.id).where(columns.word.in_(_RETIRED))
    return {*connection.scalars(query), *corpora.set_aside(connection)}


def retired_words(connection: Connection) -> list[str]:
    """Those that were asked about before they were retired."""
    word = tables.occurrences.c.word
    return sorted(connection.scalars(select(word).join(items).where(word.in_(_RETIRED)).distinct()))


def usages(connection: Connection) -> dict[int, Usage]:
    """The usage of each decided occurrence that counts, under the current lexicon."""
    lexicon, asked = lexicons.load(connection), counted(connection)
    words = connection.execute(
        select(items.c.occurrence_id, tables.occurrences.c.word).join(tables.occurrences)
    )
    return {
        row_id: usage_of(decision.answer, lexicon[word].modality)
        for row_id, word in words
        if row_id in asked and (decision := standing(list(asked[row_id].values())).decision)
    }


def records(
    connection: Connection, asked: Ballots | None = None, brief: bool = False
) -> dict[int, Record]:
    """Every occurrence that has been asked and counts, or those of `asked`, under the current lexicon.

    For `brief`, see `occurrences.load`.
    """
    asked = counted(connection) if asked is None else asked
    aliases = occurrences.load_aliases(connection)
    found = occurrences.load(connection, sorted(asked), lexicons.load(connection), brief)
    return {n: Record(o, tuple(asked[n].values()), aliases.get(n, ())) for n, o in found.items()}


def described_records(connection: Connection, asked: Ballots) -> list[Record]:
    """Brief ones, for a fraction of the memory. Only the sensory uses know what they describe."""
    found, lexicon = records(connection, asked, brief=True), lexicons.load(connection)
    sensory = [n for n, own in found.items() if own.usage in (Usage.ORIGINAL, Usage.SYNESTHETIC)]
    for chunk in chunks(sensory, 2000):
        for row_id, whole in occurrences.load(connection, chunk, lexicon).items():
            found[row_id] = replace(found[row_id], described=Record(whole).description)
    return list(found.values())


def records_with_retired_words(connection: Connection) -> list[Record]:
    """The whole record of people's work, short only of the corpora that were removed."""
    aside = corpora.set_aside(connection)
    asked = {row_id: own for row_id, own in load(connection).items() if row_id not in aside}
    return list(records(connection, asked).values())


def iter_records(
    connect: Callable[[], AbstractContextManager[Connection]], ids: Sequence[int]
) -> Iterator[tuple[int, Record]]:
    """Connects anew for each chunk: a reader who pauses must not keep a pull from writing."""
    with connect() as connection:
        ballots = load(connection)
        lexicon, aliases = lexicons.load(connection), occurrences.load_aliases(connection)
    for chunk in chunks(ids, 2000):
        with connect() as connection:
            found = occurrences.load(connection, chunk, lexicon)
        for row_id, occurrence in found.items():
            its_ballots = tuple(ballots.get(row_id, {}).values())
            yield row_id, Record(occurrence, its_ballots, aliases.get(row_id, ()))


class _Assembly:
    """The rows that bear on some items, read once and put together as ballots."""

    def __init__(self, connection: Connection, queries: _Queries, given: Mapping[str, object]):
        everyone = annotators.load_all(connection)
        self.names = {person.id: person.name for person in everyone}
        rulers = {person.id for person in everyone if person.role is Role.ADJUDICATOR}
        self.rounds = {round_.id: round_ for round_ in rounds.load_all(connection)}
        self.majority_stands = settings.majority_stands(connection)

        withdrawn, passed_on, open_ = Status.WITHDRAWN, State.PASSED_ON, State.OPEN
        self.cast: dict[int, dict[int, _Said]] = defaultdict(dict)
        self.ruled: dict[int, dict[int, _Said]] = defaultdict(dict)
        for said in sorted(map(_as_said, connection.execute(queries.log, given).all())):
            own = (self.ruled if said.annotator_id in rulers else self.cast)[said.item_id]
            own[said.annotator_id] = said
            if said.status == withdrawn:
                del own[said.annotator_id]

        self.asked: dict[int, set[int]] = defaultdict(set)
        self.cancelled: dict[int, set[int]] = defaultdict(set)
        for item_id, person, state in connection.execute(queries.dealt, given).all():
            if person not in rulers and state != passed_on:
                (self.asked if state == open_ else self.cancelled)[item_id].add(person)

        self.items: dict[int, list[Sequence[Any]]] = defaultdict(list)
        for item in connection.execute(queries.items, given).all():
            item_id, occurrence_id = item[:2]
            if item_id in self.asked or self.cast.get(item_id) or self._rulings_on(item_id):
                self.items[occurrence_id].append(item)

    def ballots(self) -> Ballots:
        found = {}
        for row_id, own in self.items.items():
            # An occurrence that is asked again was still chosen as it first was.
            selection = _SELECTIONS.get(own[0][3], Selection.MODEL)
            ballots = [self._ballot(item, selection) for item in own]
            if len(own) > 1 or own[0][0] in self.ruled:
                ballots = precedence.settle(ballots, self._rulings(own))
            found[row_id] = {item[0]: ballot for item, ballot in zip(own, ballots, strict=True)}
        return found

    def _ballot(self, item: Sequence[Any], selection: Selection) -> Ballot:
        item_id, _, round_id, _, asked_elsewhere = item
        round_, cast, asked = self.rounds[round_id], self.cast[item_id], self.asked[item_id]
        seated = len(asked.union(cast))
        if item_id in self.cancelled:
            seated = precedence.seats(seated, len(self.cancelled[item_id].difference(cast)))
        return Ballot(
            votes=tuple(
                Vote(
                    annotator=self.names[person],
                    answer=_ANSWERS[said.answer],
                    round=round_.number,
                    suggestion=_ANSWERS[said.suggestion] if said.suggestion else None,
                    guidelines=said.guidelines and intern(said.guidelines),
                    seconds=said.seconds,
                    comment=said.comment,
                    cast_at=said.cast_at,
                )
                for person, said in sorted(cast.items())
                if said.answer
            ),
            asked=max(asked_elsewhere or 0, seated),
            pending=len(asked.difference(cast)),
            round=round_.number,
            pilot=round_.pilot,
            selection=selection,
            majority_stands=self.majority_stands,
        )

    def _rulings_on(self, item_id: int) -> list[_Said]:
        return [said for said in self.ruled.get(item_id, {}).values() if said.answer]

    def _rulings(self, own: Sequence[Sequence[Any]]) -> list[precedence.Ruling]:
        given = [(said, n) for n, item in enumerate(own) for said in self._rulings_on(item[0])]
        opened = [self.rounds[item[2]].created_at for item in own]
        return [
            precedence.Ruling(
                _ANSWERS[str(said.answer)],
                by := self.names[said.annotator_id],
                ballot=index,
                opened=sum(moment <= said.recorded_at for moment in opened),
                voted_since=self._voted_since(said, own) if by == FILE else (),
            )
            for said, index in sorted(given)
        ]

    def _voted_since(self, ruling: _Said, own: Sequence[Sequence[Any]]) -> set[str]:
        cast = (said for item in own for said in self.cast[item[0]].values())
        return {self.names[v.annotator_id] for v in cast if v.answer and v.id > ruling.id}
