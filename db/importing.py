"""Storing occurrences, votes and answers that were made elsewhere."""

import json
from collections import Counter, defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cache

from sqlalchemy import Connection, insert, select

from ..corpus.decisions import Ballot, Vote
from ..corpus.errors import SynesthError
from ..corpus.occurrences import Occurrence, text_hash
from ..corpus.records import Record, place_of
from . import annotators, rounds, votes
from .annotators import Role
from .ballots import load as load_ballots
from .engine import chunks
from .occurrences import add_aliases
from .rounds import Kind, NewItem, Reason
from .tables import items, occurrences
from .voters import recognise
from .votes import Status, VoteRow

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
    answered: Container[str] = (),
    voters: Mapping[str, str] | None = None,
) -> Stored:
    """`answered` holds the places whose answer the file states."""
    counts: Counter[str] = Counter()
    askings: dict[int, list[int]] = defaultdict(list)
    for row in connection.execute(select(items.c.id, items.c.occurrence_id).order_by(items.c.id)):
        askings[row.occurrence_id].append(row.id)
    ids = _join_or_add(connection, [r.occurrence for r in records], set(askings), source, counts)
    placed = dict(zip(ids, records, strict=True))
    add_aliases(connection, {(row_id, a) for row_id, r in placed.items() for a in r.aliases})
    judged = {row_id: _judged(record, counts) for row_id, record in placed.items()}
    recognised = recognise(connection, judged, voters or {})
    _add_askings(connection, judged, askings, source)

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
        for own in load_ballots(connection).values()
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
        for item_id, ballot in zip(askings[row_id], judged[row_id], strict=False):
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
    """Its askings, up to the last that is worth storing.

    Nobody here can finish a repeated asking that is under way, and as if finished it would
    displace the complete one.
    """
    ballots = list(record.ballots)
    while ballots and not (last := ballots[-1]).ruling:
        if last.votes and not (last.pending and any(ballot.votes for ballot in ballots[:-1])):
            break
        counts["unfinished"] += len(ballots.pop().votes)
    return ballots


def _add_askings(
    connection: Connection,
    judged: dict[int, list[Ballot]],
    askings: dict[int, list[int]],
    source: str,
) -> None:
    """Extend `askings` with an item for each ballot that has none."""
    missing: dict[tuple[int, bool], dict[int, NewItem]] = defaultdict(dict)
    for row_id, ballots in judged.items():
        for turn, ballot in list(enumerate(ballots))[len(askings[row_id]) :]:
            item = NewItem(Reason.IMPORTED, row_id, asked=ballot.asked)
            missing[turn, ballot.pilot][row_id] = item
    for (_, pilot), new in sorted(missing.items()):
        added = rounds.add(connection, Kind.IMPORT, list(new.values()), pilot=pilot, source=source)
        for row_id, item_id in zip(new, added, strict=True):
            askings[row_id].append(item_id)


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


def _join_or_add(
    connection: Connection,
    given: list[Occurrence],
    asked: set[int],
    source: str,
    counts: Counter[str],
) -> list[int]:
    """The row of each occurrence: one with the same sentence and span, or else a new one."""
    columns = occurrences.c
    places = [(text_hash(o.text), o.start, o.end) for o in given]

    def stored() -> dict[tuple[str, int, int], int]:
        query = select(columns.sentence_hash, columns.start, columns.end, columns.id)
        rows = [
            row
            for chunk in chunks(sorted({place[0] for place in places}))
            for row in connection.execute(query.where(columns.sentence_hash.in_(chunk)))
        ]
        # Of a sentence that the corpus repeats, the copy already asked wins, and then the first.
        rows.sort(key=lambda row: (row.id in asked, -row.id))
        return {(row.sentence_hash, row.start, row.end): row.id for row in rows}

    known = stored()
    unplaced = {place_of(o): p for o, p in zip(given, places, strict=True) if p not in known}
    # The same sentence, spaced in another way.
    for chunk in chunks(list(unplaced)):
        query = select(columns.public_id, columns.id).where(columns.public_id.in_(chunk))
        known |= {unplaced[row.public_id]: row.id for row in connection.execute(query)}
    fresh = [o for o, place in zip(given, places, strict=True) if place not in known]
    if fresh:
        connection.execute(insert(occurrences), [_occurrence_row(o, source) for o in fresh])
        known |= stored()
    counts["occurrences"] = len(fresh)
    return [known[place] for place in places]


def _occurrence_row(occurrence: Occurrence, source: str) -> dict[str, object]:
    copied = ("word", "pos", "start", "end", "text", "before", "after")
    return {name: getattr(occurrence, name) for name in copied} | {
        "public_id": place_of(occurrence),
        "sentence_hash": text_hash(occurrence.text),
        "tokens": json.dumps(occurrence.tokens, ensure_ascii=False),
        "source": occurrence.source or source,
    }
