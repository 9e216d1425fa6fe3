"""Storing occurrences, votes and answers that were made elsewhere."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection

from ...corpus.datasets.recognising import recognise
from ...corpus.decisions import Ballot, Vote
from ...corpus.errors import SynesthError
from ...corpus.occurrences import Occurrence
from ...corpus.records import Record, place_of
from ...db import annotators, ballots, datasets, importing, occurrences, rounds, votes
from ...db.annotators import Role
from ...db.rounds import Kind, NewItem, Reason
from ...db.votes import Status, VoteRow

# Stands for whoever settled an answer elsewhere.
IMPORTED_RULING = "(imported ruling)"


@dataclass(frozen=True)
class Stored:
    row_ids: list[int]
    """The occurrence that each record joined or became."""
    counts: Counter[str]
    """Of new occurrences, and of votes and rulings by what became of them."""
    recognised: dict[str, str]
    """The name here of each voter who has another in the file."""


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
    before = ballots.load(connection)
    item_ids = defaultdict(list, {row_id: list(own) for row_id, own in before.items()})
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
    recognised = recognise(judged, logged, pseudonyms, voters or {})
    _add_items(connection, judged, item_ids, source)

    @cache
    def person(name: str, role: Role) -> int:
        annotator = annotators.find_or_add(connection, name, role)
        if annotator.role is not role:
            raise SynesthError(
                f"{name} is this project's adjudicator. Rename that voter in the file."
            )
        return annotator.id

    standing = votes.latest(connection)
    decisions = {
        item_id: ballot.decision.answer
        for own in before.values()
        for item_id, ballot in own.items()
        if ballot.decision
    }
    ruler = annotators.find(connection, IMPORTED_RULING)
    ruled_before = {item_id for item_id, voter in standing if ruler and voter == ruler.id}
    judges = {
        each.id
        for each in annotators.load_all(connection)
        if each.role is Role.ADJUDICATOR and each != ruler
    }
    ruled_here = {item for (item, voter), row in standing.items() if voter in judges and row.answer}
    rows = []
    for row_id, record in placed.items():
        # First with first: an old file must not answer a later asking on the annotators' behalf.
        for item_id, ballot in zip(item_ids[row_id], judged[row_id], strict=False):
            ruling = ballot.ruling
            stated = place_of(record.occurrence) in answered and ballot is record.ballot
            # A corrected answer replaces the one imported before, even if the votes now explain it.
            if stated and item_id in ruled_before:
                ruling = record.answer
            cast = [(vote, Role.ANNOTATOR) for vote in ballot.votes]
            decided = decisions.get(item_id)
            if ruling and item_id in ruled_here:
                counts["overruled rulings"] += ruling is not decided
            # A bare answer that repeats the team's decision must not turn it into a ruling.
            elif ruling and (ballot.votes or ruling is not decided):
                cast.append((Vote(IMPORTED_RULING, ruling), Role.ADJUDICATOR))
                counts["reversed"] += decided not in (None, ruling)
            for vote, role in cast:
                voter = person(recognised.get(vote.annotator, vote.annotator), role)
                previous = standing.get((item_id, voter))
                outcome = _outcome(vote, previous)
                counts[outcome if role is Role.ANNOTATOR else f"{outcome} rulings"] += 1
                if outcome in ("new", "changed"):
                    revision = previous.revision + 1 if previous else 1
                    rows.append(_row(vote, item_id, voter, revision))
    votes.append(connection, rows)
    return Stored(ids, counts, recognised)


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
    return own


def _add_items(
    connection: Connection,
    judged: dict[int, list[Ballot]],
    item_ids: dict[int, list[int]],
    source: str,
) -> None:
    """Extend `item_ids` with an item for each ballot that has none."""
    missing: dict[tuple[int, bool], dict[int, NewItem]] = defaultdict(dict)
    for row_id, own in judged.items():
        for turn, ballot in list(enumerate(own))[len(item_ids[row_id]) :]:
            item = NewItem(Reason.IMPORTED, row_id, asked=ballot.asked)
            missing[turn, ballot.pilot][row_id] = item
    for (_, pilot), new in sorted(missing.items()):
        added = rounds.add(connection, Kind.IMPORT, list(new.values()), pilot=pilot, source=source)
        for row_id, item_id in zip(new, added, strict=True):
            item_ids[row_id].append(item_id)


def _outcome(vote: Vote, previous: VoteRow | None) -> str:
    if previous is None:
        return "new"
    if previous.answer == vote.answer:
        return "unchanged"
    # A file may be an old export: it never overrides what the annotator did on the server.
    return "changed" if previous.studio_project_id is None else "overruled"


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
