"""Storing occurrences, votes and answers that were made elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ...annotate.sync import briefs, referrals
from ...corpus.datasets.recognising import recognise
from ...corpus.decisions import FILE, LEAD, Ballot, Vote
from ...corpus.errors import SynesthError
from ...corpus.occurrences import Occurrence
from ...corpus.records import Record, place_of
from ...corpus.scheme import Answer
from ...db import annotators, ballots, datasets, importing, occurrences, overturned, rounds, votes
from ...db.annotators import Role
from ...db.overturned import Overturned
from ...db.rounds import Kind, NewItem, Reason
from ...db.votes import Status, VoteRow


@dataclass(frozen=True)
class Stored:
    row_ids: list[int]
    """The occurrence that each record joined or became."""
    counts: Counter[str]
    """Of new occurrences, and of votes and rulings by what became of them."""
    recognised: dict[str, str]
    """The name here of each voter who has another in the file."""
    overturned: list[Overturned]


def store(
    connection: Connection,
    records: list[Record],
    source: str,
    corpus_of: Callable[[Occurrence], int],
    answered: Container[str] = (),
    voters: Mapping[str, str] | None = None,
) -> Stored:
    """`answered` holds the places whose answer the file states."""
    counts: Counter[str] = Counter()
    uses = [record.occurrence for record in records]
    ids, counts["occurrences"] = importing.join_or_add(connection, uses, source, corpus_of)
    placed = dict(zip(ids, records, strict=True))
    aliases = {(row_id, alias) for row_id, record in placed.items() for alias in record.aliases}
    occurrences.add_aliases(connection, aliases)
    judged = {row_id: _judged(record, counts) for row_id, record in placed.items()}
    logged, pseudonyms = (
        importing.answers_by_voter(connection),
        datasets.current_pseudonyms(connection),
    )
    dealt = importing.dealt(connection)
    recognised = recognise(judged, logged, pseudonyms, voters or {}, dealt)
    for row_id, own in judged.items():
        judged[row_id] = [_renamed(ballot, recognised) for ballot in own]

    before, mark = ballots.load(connection, ids), votes.mark(connection)
    item_ids = {n: _matching_items(n, own, before.get(n, {}), dealt) for n, own in judged.items()}
    _add_items(connection, judged, item_ids, source)
    log = _Log(connection, counts)
    for row_id, record in placed.items():
        pairs = {item_ids[row_id][turn]: ballot for turn, ballot in enumerate(judged[row_id])}
        log.add(pairs, before.get(row_id, {}), place_of(record.occurrence) in answered)
    votes.append(connection, log.rows)
    referrals.retract(connection)
    changed = overturned.since(connection, mark) if before else []
    counts["reversed"] = sum(change.after_by == FILE for change in changed)
    return Stored(ids, counts, recognised, changed)


class _Log:
    """The rows that a file adds to the log of votes."""

    def __init__(self, connection: Connection, counts: Counter[str]) -> None:
        self.connection, self.counts = connection, counts
        self.rows: list[VoteRow] = []
        self.standing = votes.latest(connection)
        self.people = {person.name: person for person in annotators.load_all(connection)}

    def add(self, given: Mapping[int, Ballot], here: Mapping[int, Ballot], answered: bool) -> None:
        """One occurrence's ballots by item, the file's and the project's.

        `answered` is whether the file states its answer.
        """
        start = len(self.rows)
        for item_id, ballot in given.items():
            for vote in ballot.votes:
                self.counts[self._cast(vote, item_id, Role.ANNOTATOR)] += 1
        # Rulings come last, since votes that follow a file's ruling can outvote it.
        has_new_votes = len(self.rows) > start
        panel, members = briefs.panel_of(here)
        decided = panel.decision.answer if panel.decision else None
        labels = {item_id: label for item_id in here if (label := self._label_on(item_id))}
        # Not the record's own answer, which may rest on an unfinished asking that was left out.
        theirs, its_panel = briefs.panel_of(given)
        stated = theirs.decision.answer if answered and theirs.decision else None
        for item_id, ballot in given.items():
            ruling = ballot.ruling
            # A corrected answer replaces the one imported before, even if the votes now explain it.
            if stated and item_id in its_panel and here.get(item_id, Ballot()).ruled_by == FILE:
                ruling = stated
            if ruling is None:
                continue
            ours = panel if item_id in members else here.get(item_id, Ballot())
            is_repeat = not ballot.votes and ruling is [None, *labels.values()][-1]
            if ours.ruled_by not in (None, FILE):
                self.counts["overruled rulings"] += ruling is not ours.ruling
            elif is_repeat:
                self.counts["overruled rulings"] += ruling is not decided
            # A bare answer that repeats the team's decision must not turn it into a ruling.
            elif ballot.votes or ruling is not decided:
                renew = has_new_votes or not ballot.votes
                outcome = self._cast(Vote(FILE, ruling), item_id, Role.ADJUDICATOR, renew)
                self.counts[f"{outcome} rulings"] += 1

    def _label_on(self, item_id: int) -> Answer | None:
        row = self.standing.get((item_id, self.people[FILE].id)) if FILE in self.people else None
        return Answer(row.answer) if row and row.answer else None

    def _cast(self, vote: Vote, item_id: int, role: Role, renew: bool = False) -> str:
        name = vote.annotator
        if name not in self.people:
            self.people[name] = annotators.find_or_add(self.connection, name, role)
        person = self.people[name]
        if person.role is not role or (role is Role.ANNOTATOR and name.casefold() in (FILE, LEAD)):
            raise SynesthError(
                f"{name} is this project's adjudicator. Rename that voter in the file."
            )
        previous = self.standing.get((item_id, person.id))
        outcome = _outcome(vote, previous)
        if renew or outcome in ("new", "changed"):
            revision = previous.revision + 1 if previous else 1
            self.rows.append(_row(vote, item_id, person.id, revision))
        return outcome


def _renamed(ballot: Ballot, names: Mapping[str, str]) -> Ballot:
    own = (
        replace(vote, annotator=names.get(vote.annotator, vote.annotator)) for vote in ballot.votes
    )
    return replace(ballot, votes=tuple(own)) if names else ballot


def _matching_items(
    row_id: int,
    given: Sequence[Ballot],
    here: Mapping[int, Ballot],
    dealt: Container[tuple[str, int, int | None]],
) -> dict[int, int]:
    """The project's item for each of the file's ballots that has one, by the ballot's index."""
    if len(given) == 1 and not given[0].votes:
        # A bare answer speaks of the occurrence as it now stands.
        return dict(enumerate(briefs.panel_of(here)[1][-1:]))

    def is_same_round(theirs: Ballot, ours: Ballot) -> bool:
        asked = (
            (v.annotator, row_id, v.round) in dealt and v.round == ours.round for v in theirs.votes
        )
        return any(asked)

    def has_same_votes(theirs: Ballot, ours: Ballot) -> bool:
        first, second = (
            {(v.annotator, v.answer, v.cast_at) for v in b.votes} for b in (theirs, ours)
        )
        return bool(first) and first <= second

    found: dict[int, int] = {}
    # Failing those, first with first: an old file must not answer a later asking for anyone.
    for fits in (is_same_round, has_same_votes, lambda _theirs, _ours: True):
        for turn, ballot in enumerate(given):
            free = (
                item for item in here if item not in found.values() and fits(ballot, here[item])
            )
            if turn not in found and (item_id := next(free, None)):
                found[turn] = item_id
    return found


def _judged(record: Record, counts: Counter[str]) -> list[Ballot]:
    """Its ballots, up to the last that is worth storing.

    Nobody here can finish a repeated asking that is under way, and as if finished it would
    displace the complete one.
    """
    own = list(record.ballots)
    while own and not (last := own[-1]).ruling:
        if last.votes and not (last.pending and any(ballot.votes for ballot in own[:-1])):
            break
        counts["unfinished"] += len(own.pop().votes)
    return [ballot for ballot in own if ballot.votes or ballot.ruling]


def _add_items(
    connection: Connection,
    judged: dict[int, list[Ballot]],
    item_ids: dict[int, dict[int, int]],
    source: str,
) -> None:
    """Extend `item_ids` with an item for each ballot that has none."""
    missing: dict[tuple[int, bool], dict[int, NewItem]] = defaultdict(dict)
    for row_id, own in judged.items():
        for turn, ballot in enumerate(own):
            if turn not in item_ids[row_id]:
                item = NewItem(Reason.IMPORTED, row_id, asked=ballot.asked)
                missing[turn, ballot.pilot][row_id] = item
    for (turn, pilot), new in sorted(missing.items()):
        added = rounds.add(connection, Kind.IMPORT, list(new.values()), pilot=pilot, source=source)
        for row_id, item_id in zip(new, added, strict=True):
            item_ids[row_id][turn] = item_id


def _outcome(vote: Vote, previous: VoteRow | None) -> str:
    if previous is None:
        return "new"
    if previous.answer == vote.answer:
        return "unchanged"
    # A file may be an old export: it never overrides what the annotator did here.
    return "overruled" if previous.studio_project_id or previous.sheet_id else "changed"


def _row(vote: Vote, item_id: int, annotator_id: int, revision: int) -> VoteRow:
    return VoteRow(
        item_id,
        annotator_id,
        revision,
        Status.ANSWERED,
        answer=vote.answer,
        suggestion=vote.suggestion,
        guidelines=vote.guidelines,
        seconds=vote.seconds,
        comment=vote.comment,
        cast_at=vote.cast_at,
    )
