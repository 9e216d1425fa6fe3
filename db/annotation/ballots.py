"""Putting the log of votes together as ballots and records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import partial
from itertools import chain
from sys import intern
from typing import Any, NamedTuple

from sqlalchemy import Connection, select

from ...corpus import precedence
from ...corpus.decisions import FILE, Ballot, Selection, Vote, standing
from ...corpus.occurrences import Occurrence
from ...corpus.questions import FurtherQuestion
from ...corpus.records import Record, Sampling
from ...corpus.scheme import SENSORY, as_answer
from .. import columns, tables
from ..engine import among, chunks, rows_among
from ..tables import assignments, follow_ups, items, votes
from ..texts import lexicons, occurrences, uses
from . import annotators, questions, rounds, settings
from .annotators import Role
from .questions import Beside
from .rounds import Reason, State
from .votes import VoteStatus

_SELECTIONS = {
    Reason.RANDOM: Selection.RANDOM,
    Reason.FILTERED: Selection.TARGETED,
    Reason.SHORTFALL: Selection.TARGETED,
    Reason.ESTIMATE: Selection.ESTIMATE,
    Reason.IMPORTED: Selection.IMPORTED,
    Reason.IMPORTED_UNEVEN: Selection.IMPORTED_UNEVEN,
}

# By use and then by item, oldest first.
Ballots = dict[int, dict[int, Ballot]]
# One use's further questions, each with its ballots and the main item that each is beside.
_Further = list[tuple[FurtherQuestion, list[tuple[Ballot, int | None]]]]


class _LogRow(NamedTuple):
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
    voted_since: str | None


# As `_LogRow._make`, without a Python call for each of the log's rows.
_as_log_row: Callable[[Sequence[Any]], _LogRow] = partial(tuple.__new__, _LogRow)


_LOG = select(*votes.c[_LogRow._fields])
_DEALT = select(*assignments.c["item_id", "annotator_id", "state"])
# Their rows take more memory than the ballots that are made of them.
_USES_AT_ONCE = 5000


def load(
    connection: Connection,
    use_ids: Collection[int] | None = None,
    up_to: int | None = None,
    with_idle: bool = False,
) -> Ballots:
    """Those of every use, or of `use_ids`, as the log is or was at the mark `up_to`.

    Known items have none, nor has an item of which everything was cancelled or withdrawn.
    Follow-ups come only if they are among `use_ids`. An item with nothing but uncounted votes comes
    only `with_idle`, as a ballot that joins the others and so changes nothing.
    """
    query = select(*items.c["id", "use_id", "round_id", "reason", "asked"])
    is_main = items.c.use_id.is_not(None) & items.c.use_id.not_in(select(follow_ups.c.follow_up_id))
    rows = (
        connection.execute(query.where(is_main)).all()
        if use_ids is None
        else rows_among(connection, query, items.c.use_id, use_ids)
    )
    by_use = defaultdict(list)
    for item in sorted(map(tuple, rows)):
        by_use[item[1]].append(item)
    found: Ballots = {}
    for chunk in chunks(list(by_use.values()), _USES_AT_ONCE):
        found |= _Assembly(connection, list(chain.from_iterable(chunk)), up_to).ballots(with_idle)
    return found


def on_question(
    connection: Connection, question: FurtherQuestion | None, use_ids: Iterable[int]
) -> Ballots:
    """These uses' ballots on a further question, or with None on the main one."""
    about = {questions.subject_of(use_id, question): use_id for use_id in use_ids}
    return {about[n]: by_item for n, by_item in load(connection, about).items()}


def counted(connection: Connection) -> Ballots:
    """The ballots that statistics, models and datasets rest on."""
    asked = load(connection)
    counting = uses.counting(connection, asked)
    return {use_id: by_item for use_id, by_item in asked.items() if use_id in counting}


def asked_only_further(connection: Connection, asked: Container[int]) -> Ballots:
    """The uses outside `asked` that have a ballot on a further question, each with no main one."""
    rows = connection.execute(select(*follow_ups.c["follow_up_id", "use_id"]))
    about = {follow_up_id: use_id for follow_up_id, use_id in rows if use_id not in asked}
    return {about[n]: {} for n in load(connection, about)}


def retired_words(connection: Connection) -> list[str]:
    """Those that were asked about before they were retired."""
    occurrence = tables.occurrences.c
    query = select(occurrence.word).where(occurrence.use_id.in_(select(items.c.use_id)))
    return sorted(connection.scalars(query.where(occurrence.word.in_(lexicons.RETIRED)).distinct()))


def records(
    connection: Connection,
    asked: Ballots | None = None,
    brief: bool = False,
    weights: Mapping[int, float] | None = None,
) -> dict[int, Record]:
    """By use, each that has been asked and counts, or those of `asked`, under the current lexicon.

    For `brief`, see `occurrences.load`. `weights` are by use.
    """
    asked = counted(connection) if asked is None else asked
    aliases = uses.load_aliases(connection)
    found = uses.load(connection, asked, lexicons.load(connection), brief)
    chosen = {} if brief else rounds.how_chosen(connection, map(min, filter(None, asked.values())))
    further = _further(connection, found)
    return {
        n: _record(
            occurrence,
            asked[n],
            aliases.get(n, ()),
            chosen.get(n),
            (weights or {}).get(n),
            further.get(n),
        )
        for n, occurrence in found.items()
    }


def _further(connection: Connection, use_ids: Iterable[int]) -> dict[int, _Further]:
    about, found = questions.follow_ups_on(connection, use_ids), defaultdict[int, _Further](list)
    asked = load(connection, about, with_idle=True)
    beside = questions.main_items(connection, [n for n in asked if about[n].question.when])
    for follow_up_id, (use_id, question) in about.items():
        if by_item := asked.get(follow_up_id):
            askings = [(ballot, beside[follow_up_id].get(n)) for n, ballot in by_item.items()]
            found[use_id].append((question, askings))
    return found


def _record(
    occurrence: Occurrence,
    by_item: Mapping[int, Ballot],
    aliases: tuple[str, ...],
    chosen: tuple[int | None, str, float | None] | None,
    weight: float | None,
    further: _Further | None,
) -> Record:
    sampling = Sampling(*chosen, weight) if chosen else Sampling()
    record = Record(occurrence, tuple(by_item.values()), aliases, None, sampling)
    if not further:
        return record
    # It was chosen as its use was.
    selection = record.ballot.selection
    numbers: dict[int | None, int] = {item_id: n for n, item_id in enumerate(by_item, 1)}
    asked = {
        q.name: tuple([replace(b, selection=selection, beside=numbers.get(n)) for b, n in askings])
        for q, askings in further
    }
    applying = (q.name for q, _ in further if q.applies(record.usage))
    decisions = ((name, standing(asked[name]).decision) for name in applying)
    return replace(
        record,
        questions={name: str(decision.answer) for name, decision in decisions if decision},
        question_ballots=asked,
    )


def described_records(connection: Connection, asked: Ballots) -> dict[int, Record]:
    """Without tokens, for a fraction of the memory. Only sensory uses know what they describe."""
    decisions = {n: standing(list(by_item.values())).decision for n, by_item in asked.items()}
    sensory = {n for n, made in decisions.items() if made and made.answer in SENSORY}
    found = records(connection, {n: asked[n] for n in asked.keys() - sensory}, brief=True)
    for chunk in chunks(sorted(sensory), _USES_AT_ONCE):
        for use_id, whole in records(connection, {n: asked[n] for n in chunk}).items():
            described, whole.occurrence.tokens = whole.description, ()
            found[use_id] = replace(whole, described=described)
    return found


def records_with_retired_words(
    connection: Connection, weights: Mapping[int, float]
) -> list[Record]:
    """The whole record of people's work, short only of the texts that were removed."""
    gone, asked = uses.without_occurrence(connection), load(connection)
    asked |= asked_only_further(connection, asked)
    asked = {use_id: by_item for use_id, by_item in asked.items() if use_id not in gone}
    return list(records(connection, asked, weights=weights).values())


def iter_records(
    connect: Callable[[], AbstractContextManager[Connection]],
    ids: Sequence[int],
    cited_from: Sequence[int] = (),
    weights: Callable[[], Mapping[int, float]] = dict,
) -> Iterator[Record]:
    """Of these occurrences. It connects anew for each chunk: a reader must not keep a pull waiting.

    `weights` gives them by occurrence, and is called only for one that was asked.
    """
    with connect() as connection:
        lexicon, aliases = lexicons.load(connection), uses.load_aliases(connection)
    for chunk in chunks(ids, 2000):
        with connect() as connection:
            use_of = uses.of_occurrences(connection, chunk)
            asked = load(connection, set(use_of.values()))
            chosen = rounds.how_chosen(connection, map(min, asked.values()))
            found = occurrences.load(connection, chunk, lexicon, cited_from=cited_from)
            further = _further(connection, set(use_of.values()))
        for row_id, occurrence in found.items():
            n = use_of[row_id]
            weight = weights().get(row_id) if n in asked else None
            its = asked.get(n, {}), aliases.get(n, ()), chosen.get(n), weight, further.get(n)
            yield _record(occurrence, *its)


class _Assembly:
    """The rows that bear on some items, read once and put together as ballots."""

    def __init__(self, connection: Connection, askings: Sequence[Sequence[Any]], up_to: int | None):
        item_ids = [item[0] for item in askings]
        beside = questions.beside_among(connection, item_ids)
        item_ids += {each.main_item_id for each in beside.values()}
        log = _LOG if up_to is None else _LOG.where(votes.c.id <= up_to)
        everyone = annotators.load_all(connection)
        self.names = {person.id: person.name for person in everyone}
        adjudicators = {person.id for person in everyone if person.role is Role.ADJUDICATOR}
        self.rounds = {round_.id: round_ for round_ in rounds.load_all(connection)}
        self.majority_stands = settings.majority_stands(connection)

        withdrawn = VoteStatus.WITHDRAWN
        self.cast: dict[int, dict[int, _LogRow]] = defaultdict(dict)
        self.ruled: dict[int, dict[int, _LogRow]] = defaultdict(dict)
        for row in sorted(map(_as_log_row, rows_among(connection, log, votes.c.item_id, item_ids))):
            by_person = (self.ruled if row.annotator_id in adjudicators else self.cast)[row.item_id]
            by_person[row.annotator_id] = row
            if row.status == withdrawn:
                del by_person[row.annotator_id]

        # How many annotators have neither answered nor skipped each item.
        self.pending, self.cancelled = Counter[int](), Counter[int]()
        dealt = _DEALT.where(among(connection, assignments.c.item_id, item_ids))
        self.uncounted = {item_id: self._set_aside(item_id, beside[item_id]) for item_id in beside}
        with_them = defaultdict(list)
        for item_id, _, _, reason, _ in askings:
            if item_id in beside and reason != Reason.IMPORTED:
                with_them[beside[item_id].main_item_id].append(item_id)
        for dealt_id, person, state in zip(*columns.read(connection, dealt), strict=True):
            for item_id in with_them.get(dealt_id, ()):
                self._follow(item_id, beside[item_id], person)
            if state == State.PASSED_ON:
                continue
            for item_id in (dealt_id, *with_them.get(dealt_id, ())):
                if person not in self.cast[item_id] and person not in adjudicators:
                    (self.pending if state == State.OPEN else self.cancelled)[item_id] += 1
        for item_id in beside:
            if (
                not any(row.answer for row in self.cast[item_id].values())
                and not self.pending[item_id]
            ):
                # Nobody was led to it, so there is nothing to dispute.
                self.cast[item_id].clear()

        self.items: dict[int, list[Sequence[Any]]] = defaultdict(list)
        self.idle: list[Sequence[Any]] = []
        for item in askings:
            item_id, use_id = item[:2]
            if self.cast[item_id] or self.pending[item_id] or self._rulings_on(item_id):
                self.items[use_id].append(item)
            elif self.uncounted.get(item_id):
                self.idle.append(item)

    def _set_aside(self, item_id: int, beside: Beside) -> dict[int, _LogRow]:
        """Take out the votes of those whose main answer leads elsewhere. They keep their seats."""
        cast, main = self.cast[item_id], self.cast[beside.main_item_id]
        not_led = (n for n, row in main.items() if row.answer and row.answer not in beside.follows)
        found = {
            person: cast[person] for person in not_led if person in cast and cast[person].answer
        }
        cast.update((person, row._replace(answer=None)) for person, row in found.items())
        return found

    def _follow(self, item_id: int, beside: Beside, person: int) -> None:
        """Whoever answered the main task has had their say, and it counts if that answer led here."""
        cast, main = self.cast[item_id], self.cast[beside.main_item_id].get(person)
        if beside.question.when and not (main and main.answer in beside.follows):
            cast.pop(person, None)
        if main and person not in cast:
            cast[person] = main._replace(answer=None)

    def ballots(self, with_idle: bool) -> Ballots:
        found = {}
        for use_id, askings in self.items.items():
            # A use that is asked again was still chosen as it first was.
            selection = _SELECTIONS.get(askings[0][3], Selection.MODEL)
            by_item = {item[0]: self._ballot(item, selection) for item in askings}
            if len(askings) > 1 or askings[0][0] in self.ruled:
                settled = precedence.settle(list(by_item.values()), self._rulings(askings))
                by_item = dict(zip(by_item, settled, strict=True))
            found[use_id] = by_item
        for item in self.idle if with_idle else ():
            idle = replace(self._ballot(item, Selection.IMPORTED), joins=True)
            found[item[1]] = dict(sorted({**found.get(item[1], {}), item[0]: idle}.items()))
        return found

    def _ballot(self, item: Sequence[Any], selection: Selection) -> Ballot:
        item_id, _, round_id, _, asked_elsewhere = item
        round_, cast = self.rounds[round_id], self.cast[item_id]
        pending, cancelled = self.pending.get(item_id, 0), self.cancelled.get(item_id, 0)
        uncounted = self.uncounted.get(item_id)
        seats = max(asked_elsewhere or 0, precedence.seats(len(cast) + pending, cancelled))
        return Ballot(
            votes=self._votes(cast, round_.number),
            # One that is beside a main item has no panel until somebody is led to it.
            asked=seats if uncounted is None or cast or pending else 0,
            pending=pending,
            round=round_.number,
            pilot=round_.pilot,
            selection=selection,
            majority_stands=self.majority_stands,
            uncounted=self._votes(uncounted, round_.number) if uncounted else (),
        )

    def _votes(self, rows: Mapping[int, _LogRow], round_number: int | None) -> tuple[Vote, ...]:
        answered = [
            Vote(
                self.names[person],
                as_answer(row.answer),
                round_number,
                as_answer(row.suggestion) if row.suggestion else None,
                row.guidelines and intern(row.guidelines),
                row.seconds,
                row.comment,
                row.cast_at,
            )
            for person, row in sorted(rows.items())
            if row.answer
        ]
        return tuple(answered)

    def _rulings_on(self, item_id: int) -> list[_LogRow]:
        return [row for row in self.ruled.get(item_id, {}).values() if row.answer]

    def _rulings(self, askings: Sequence[Sequence[Any]]) -> list[precedence.Ruling]:
        given = [(row, n) for n, item in enumerate(askings) for row in self._rulings_on(item[0])]
        opened = [self.rounds[item[2]].created_at for item in askings]
        return [
            precedence.Ruling(
                as_answer(str(row.answer)),
                by := self.names[row.annotator_id],
                ballot=index,
                opened=sum(moment <= row.recorded_at for moment in opened),
                voted_since=self._voted_since(row, askings) if by == FILE else (),
            )
            for row, index in sorted(given)
        ]

    def _voted_since(self, ruling: _LogRow, askings: Sequence[Sequence[Any]]) -> set[str]:
        cast = (row for item in askings for row in self.cast[item[0]].values())
        later = (vote.annotator_id for vote in cast if vote.answer and vote.id > ruling.id)
        return {self.names[n] for n in (*later, *map(int, (ruling.voted_since or "").split()))}
