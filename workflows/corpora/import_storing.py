"""Storing occurrences, votes and answers that were made elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from ...annotate.sync import briefs, referrals
from ...corpus import precedence
from ...corpus.datasets.pseudonyms import is_pseudonym
from ...corpus.datasets.recognising import Team, recognise
from ...corpus.decisions import FILE, LEAD, Ballot, Vote, standing, with_votes
from ...corpus.occurrences import Occurrence, use_id
from ...corpus.records import Record
from ...db.annotation import (
    annotators,
    ballots,
    claims,
    importing,
    imports,
    overturned,
    questions,
    rounds,
    votes,
)
from ...db.annotation.annotators import Role
from ...db.annotation.claims import Asking, Claim
from ...db.annotation.overturned import Overturned
from ...db.annotation.questions import FollowUp
from ...db.annotation.rounds import Kind, NewItem, Reason
from ...db.annotation.votes import VoteRow, VoteStatus
from ...db.releases import datasets
from ...db.texts import corrections, uses
from ...files.errors import SynesthError
from .import_replaying import Replay

# A use's ballots in a file, by their number there, from 1.
_Askings = dict[int, Ballot]


@dataclass(frozen=True)
class StoredImport:
    use_ids: list[int]
    """That of each record."""
    claims: dict[int, Claim]
    team: Team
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
    answered: Container[str],
    team: Team,
    voters: Mapping[str, str],
    balanced: bool,
) -> StoredImport:
    """`answered` holds the `use_id` of each use whose answer the file states.

    The records of a `balanced` dataset were chosen by their answers.
    """
    counts: Counter[str] = Counter()
    given = [record.occurrence for record in records]
    ids, counts["occurrences"] = importing.join_or_add(connection, given, source, corpus_of)
    by_use = dict(zip(ids, records, strict=True))
    stated = {use for use, record in by_use.items() if use_id(record.occurrence) in answered}
    uneven = {use for use, r in by_use.items() if balanced or r.ballot.selection.is_uneven}
    follow_ups = _follow_ups(connection, by_use)
    for follow_up_id, (use, question) in follow_ups.items():
        whole = by_use[use]
        sentence = replace(whole.occurrence, correction=None)
        by_use[follow_up_id] = Record(sentence, whole.question_ballots[question.name])
        stated.update([follow_up_id] * (question.name in whole.questions))
    judged = {use: _judged(record, counts) for use, record in by_use.items()}
    for n, (use, _) in follow_ups.items():
        judged[n] = _beside_main(judged[n], judged[use], counts)
    dealt = importing.dealt(connection)
    everything = {use: record.ballots for use, record in by_use.items()}
    names = _names_here(connection, everything, team, voters, dealt)
    recognised = {voter: name for voter, name in names.items() if voter != name}
    for use, askings in judged.items():
        judged[use] = {turn: renamed(ballot, recognised) for turn, ballot in askings.items()}

    before, mark = ballots.load(connection, by_use), votes.mark(connection)
    item_ids = {n: _matching_items(n, judged[n], before.get(n, {}), dealt, {}) for n in ids}
    made = _add_items(connection, {n: judged[n] for n in ids}, item_ids, source, {}, uneven)
    main_items = questions.main_items(connection, follow_ups)
    for n, (use, _) in follow_ups.items():
        beside = {main: item_id for item_id, main in main_items[n].items()}
        known = {turn: beside[main] for turn, main in item_ids[use].items() if main in beside}
        item_ids[n] = _matching_items(n, judged[n], before.get(n, {}), dealt, known)
    made |= _add_items(connection, {n: judged[n] for n in follow_ups}, item_ids, source, follow_ups)
    log = _Log(connection, counts, made, exported=all(map(is_pseudonym, names)))
    earlier = claims.load(connection, by_use)
    claimed = _add_notes(connection, by_use, earlier)
    for use in by_use:
        pairs = {item_ids[use][turn]: ballot for turn, ballot in judged[use].items()}
        said = log.add(pairs, before.get(use, {}), use in stated)
        claimed[use] = claimed[use]._replace(askings=said)
    votes.append(connection, log.rows)
    latest = 1 + max((entry.id for entry in imports.load_all(connection)), default=0)
    said_so_far = {use: earlier[use] | {latest: claimed[use]} for use in by_use}
    replay = Replay(connection, said_so_far, {latest: range(mark + 1, votes.mark(connection) + 1)})
    replay.count_seats()
    counts["rulings"] = sum(bool(after) for _, after in replay.settle_rulings())
    counts["overruled rulings"] += _count_overruled(connection, claimed)
    referrals.retract(connection)
    changed = overturned.since(connection, mark) if before else []
    counts["reversed"] = sum(change.after_by == FILE for change in changed)
    aliased = {voter: name for voter, name in names.items() if is_pseudonym(voter)}
    team = Team(aliased, {v: i for v, i in team.ids.items() if v in aliased}, team.origin)
    return StoredImport(ids, claimed, team, counts, recognised, changed)


def _follow_ups(connection: Connection, by_use: Mapping[int, Record]) -> dict[int, FollowUp]:
    """Those that the records have a ballot on. They are stored as any use is."""
    found = (
        FollowUp(use, question)
        for question in questions.load_all(connection)
        for use, record in by_use.items()
        if question.name in record.question_ballots
    )
    return {follow_up.id: follow_up for follow_up in found}


def _names_here(
    connection: Connection,
    judged: Mapping[int, Sequence[Ballot]],
    team: Team,
    stated: Mapping[str, str],
    dealt: Container[tuple[str, int, int | None]],
) -> dict[str, str]:
    logged, ids = importing.answers_by_voter(connection), importing.voter_ids(connection)
    names = {
        alias: name
        for name, alias in datasets.current_pseudonyms(connection).items()
        if name in logged or not is_pseudonym(name)
    }
    ours = Team(names, {alias: ids[name] for alias, name in names.items()})
    return recognise(judged, team, logged, ours, importing.teams(connection), stated, dealt)


def _add_notes(
    connection: Connection, by_use: Mapping[int, Record], earlier: Mapping[int, Mapping[int, Claim]]
) -> dict[int, Claim]:
    """Store the file's ids and corrections. It does not override what the lead has said here."""
    aliases = {(use, alias) for use, record in by_use.items() for alias in record.aliases}
    new = uses.add_aliases(connection, aliases)
    given = {use: r.occurrence.correction for use, r in by_use.items() if r.occurrence.correction}
    withdrawn = {entry.id for entry in imports.load_all(connection) if entry.withdrawn_at}
    for use, here in corrections.latest(connection, list(given)).items():
        makers = {n for n, claim in earlier[use].items() if claim.made_correction}
        if here or not makers or not makers <= withdrawn:
            del given[use]
    corrections.append(connection, given)
    return {
        use: Claim(
            aliases=record.aliases,
            new_aliases=tuple(alias for alias in record.aliases if (use, alias) in new),
            correction=record.occurrence.correction,
            made_correction=use in given,
        )
        for use, record in by_use.items()
    }


def _count_overruled(connection: Connection, claimed: Mapping[int, Claim]) -> int:
    """The file's rulings that the project's answer is not."""
    ruled = [(use, said) for use, claim in claimed.items() for said in claim.askings if said.ruling]
    now, overruled = ballots.load(connection, {use for use, _ in ruled}), 0
    for use, said in ruled:
        panel, members = briefs.panel_of(by_item := now.get(use, {}))
        decision = (panel if said.item_id in members else by_item.get(said.item_id, panel)).decision
        overruled += not decision or decision.answer != said.ruling
    return overruled


class _Log:
    """The votes that a file adds to the log."""

    def __init__(
        self, connection: Connection, counts: Counter[str], made: Container[int], exported: bool
    ) -> None:
        """`made` holds the items that were added for the file."""
        self.connection, self.counts, self.made, self.exported = connection, counts, made, exported
        self.rows: list[VoteRow] = []
        self.standing = votes.latest(connection)
        self.people = {person.name: person for person in annotators.load_all(connection)}

    def add(
        self, given: Mapping[int, Ballot], here: Mapping[int, Ballot], answered: bool
    ) -> tuple[Asking, ...]:
        """One use's ballots by item, the file's and the project's.

        `answered` is whether the file states its answer.
        """
        repeated = {
            item_id: [row for vote in ballot.every_vote if (row := self._cast(vote, item_id))]
            for item_id, ballot in given.items()
        }
        panel, members = briefs.panel_of(here)
        # Not the record's own answer, which may rest on an unfinished asking that was left out.
        theirs, its_panel = briefs.panel_of(given)
        stated = theirs.decision.answer if answered and theirs.decision else None
        askings = []
        for item_id, ballot in given.items():
            ruling, answer = ballot.ruling, stated if item_id in its_panel else None
            ours = panel if item_id in members else here.get(item_id, Ballot())
            if ours.ruled_by not in (None, FILE):
                self.counts["overruled rulings"] += ruling not in (None, ours.ruling)
                ruling = answer = None
            is_bare = len(given) == 1 and not ballot.every_vote
            askings.append(
                Asking(
                    item_id,
                    made_item=item_id in self.made,
                    seats=ballot.seats,
                    voters=[self.people[vote.annotator].name for vote in ballot.every_vote],
                    exported=self.exported and bool(ballot.every_vote),
                    ruling=ruling,
                    answer=answer,
                    is_bare=is_bare,
                    repeated=repeated[item_id],
                    repeats_votes=ruling == precedence.by_votes(here.values()) if is_bare else None,
                )
            )
        return tuple(askings)

    def _cast(self, vote: Vote, item_id: int) -> VoteRow | None:
        """Returns its row if an earlier file has logged the same."""
        name = vote.annotator
        if name not in self.people:
            self.people[name] = annotators.find_or_add(self.connection, name, Role.ANNOTATOR)
        person = self.people[name]
        if person.role is not Role.ANNOTATOR or name.casefold() in (FILE, LEAD):
            raise SynesthError(
                f"{name} is this project's adjudicator. Rename that voter in the file."
            )
        previous = self.standing.get((item_id, person.id))
        row = _row(vote, item_id, person.id, previous.revision + 1 if previous else 1)
        is_same = previous and previous.answer == vote.answer
        # A file may be an old export: it never overrides what the annotator did here.
        if previous and (previous.studio_project_id or previous.sheet_id):
            self.counts["overruled"] += not is_same
        elif is_same:
            return row
        else:
            self.counts["changed" if previous and previous.answer else "new"] += 1
            self.rows.append(row)
        return None


def renamed(ballot: Ballot, names: Mapping[str, str]) -> Ballot:
    renamed = (replace(v, annotator=names.get(v.annotator, v.annotator)) for v in ballot.every_vote)
    return with_votes(ballot, list(renamed)) if names else ballot


def _matching_items(
    use: int,
    given: _Askings,
    here: Mapping[int, Ballot],
    dealt: Container[tuple[str, int, int | None]],
    beside: Mapping[int, int],
) -> dict[int, int]:
    """The project's item for each of the file's ballots that has one, by the ballot's number.

    `beside` gives a further question's items here, by the number of the file's main asking.
    """
    if len(given) == 1 and not any(ballot.every_vote for ballot in given.values()):
        # A bare answer speaks of the occurrence as it now stands.
        return dict(zip(given, briefs.panel_of(here)[1][-1:], strict=False))

    def is_same_round(theirs: Ballot, ours: Ballot) -> bool:
        asked = (
            (v.annotator, use, v.round) in dealt and v.round == ours.round for v in theirs.votes
        )
        return any(asked)

    def has_same_votes(theirs: Ballot, ours: Ballot) -> bool:
        first, second = (
            {(v.annotator, v.answer, v.cast_at) for v in b.votes} for b in (theirs, ours)
        )
        return bool(first) and first <= second

    def is_same_kind(theirs: Ballot, ours: Ballot) -> bool:
        """Or one team's real votes would become part of another's pilot."""
        people = {vote.annotator for vote in ours.votes}
        return (
            theirs.pilot == ours.pilot
            or not theirs.votes
            or any(v.annotator in people for v in theirs.votes)
        )

    found = {turn: beside[b.beside] for turn, b in given.items() if b.beside and b.beside in beside}
    # Failing those, first with first: an old file must not answer a later asking for anyone.
    for fits in (is_same_round, has_same_votes, is_same_kind):
        for turn, ballot in given.items():
            free = (
                item for item in here if item not in found.values() and fits(ballot, here[item])
            )
            # On any other item, its uncounted votes would count.
            if turn not in found and not ballot.uncounted and (item_id := next(free, None)):
                found[turn] = item_id
    return found


def _judged(record: Record, counts: Counter[str]) -> _Askings:
    """Its ballots, up to the last that is worth storing.

    Nobody here can finish a repeated asking that is under way, and as if finished it would
    displace the complete one.
    """
    askings = dict(enumerate(record.ballots, 1))
    for turn, last in reversed(list(askings.items())):
        is_under_way = last.pending and any(ballot.votes for ballot in record.ballots[: turn - 1])
        if last.ruling or (last.votes and not is_under_way):
            break
        if is_under_way:
            counts["unfinished"] += len(askings.pop(turn).every_vote)
    # An asking that everyone skipped is not stored, so the one that joins it takes on its seats.
    if first := next((n for n, ballot in askings.items() if ballot.votes or ballot.ruling), None):
        seats = standing(record.ballots[:first]).seats
        askings[first] = replace(askings[first], asked=max(askings[first].asked, seats))
    return {turn: ballot for turn, ballot in askings.items() if ballot.every_vote or ballot.ruling}


def _beside_main(further: _Askings, main: _Askings, counts: Counter[str]) -> _Askings:
    """An uncounted vote is stored only with the main answer that keeps it from counting."""
    found = {}
    for turn, ballot in further.items():
        its_main = main.get(ballot.beside or 0, Ballot())
        voters = {vote.annotator for vote in its_main.votes}
        kept = tuple(vote for vote in ballot.uncounted if vote.annotator in voters)
        counts["unfinished"] += len(ballot.uncounted) - len(kept)
        # While nobody is led to it, it has no panel of its own to say how many were asked.
        asked = ballot.asked or (its_main.seats if kept else 0)
        if kept or ballot.votes or ballot.ruling:
            found[turn] = replace(ballot, uncounted=kept, asked=asked)
    return found


def _add_items(
    connection: Connection,
    judged: Mapping[int, _Askings],
    item_ids: dict[int, dict[int, int]],
    source: str,
    follow_ups: Mapping[int, FollowUp],
    uneven: Container[int] = (),
) -> set[int]:
    """Extend `item_ids` with an item for each ballot that has none, and return those."""
    missing: dict[tuple[int, bool], dict[int, NewItem]] = defaultdict(dict)
    occurrence_of = uses.representatives(connection, item_ids)
    for use, askings in judged.items():
        for turn, ballot in askings.items():
            if turn not in item_ids[use]:
                about, question = follow_ups.get(use) or (use, None)
                missing[turn, ballot.pilot][use] = NewItem(
                    Reason.IMPORTED_UNEVEN if use in uneven else Reason.IMPORTED,
                    occurrence_of[about],
                    asked=ballot.seats,
                    question=question,
                    beside=item_ids[about].get(ballot.beside or 0),
                )
    for (turn, pilot), new in sorted(missing.items()):
        added = rounds.add(connection, Kind.IMPORT, list(new.values()), pilot=pilot, source=source)
        for use, item_id in zip(new, added, strict=True):
            item_ids[use][turn] = item_id
    return {item_ids[use][turn] for (turn, _), new in missing.items() for use in new}


def _row(vote: Vote, item_id: int, annotator_id: int, revision: int) -> VoteRow:
    return VoteRow(
        item_id,
        annotator_id,
        revision,
        VoteStatus.ANSWERED,
        answer=vote.answer,
        suggestion=vote.suggestion,
        guidelines=vote.guidelines,
        seconds=vote.seconds,
        comment=vote.comment,
        cast_at=vote.cast_at,
    )
