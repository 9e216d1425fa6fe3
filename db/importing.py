"""Storing occurrences, votes and answers that were made elsewhere."""

import json
from collections import Counter
from functools import cache

from sqlalchemy import Connection, insert, select

from ..corpus.decisions import Vote
from ..corpus.errors import SynesthError
from ..corpus.occurrences import Occurrence, lone_occurrence_id, text_hash
from ..corpus.records import Record
from . import annotators, rounds, votes
from .annotators import Role
from .engine import chunks
from .occurrences import add_aliases
from .rounds import Kind, NewItem, Reason
from .tables import items, occurrences
from .votes import Status, VoteRow

# Stands for whoever settled an answer elsewhere.
IMPORTED_RULING = "(imported ruling)"


def store(connection: Connection, records: list[Record], source: str) -> Counter[str]:
    """Returns counts of new occurrences, and of votes and rulings by what became of them."""
    counts: Counter[str] = Counter()
    latest_item = {
        row.occurrence_id: row.id
        for row in connection.execute(
            select(items.c.id, items.c.occurrence_id).order_by(items.c.id)
        )
    }
    ids = _join_or_add(
        connection, [r.occurrence for r in records], set(latest_item), source, counts
    )
    placed = list(zip(ids, records, strict=True))
    add_aliases(connection, {(row_id, alias) for row_id, r in placed for alias in r.aliases})

    judged = [(row_id, r.ballot) for row_id, r in placed if r.ballot.votes or r.ballot.ruling]
    if unasked := {row_id: ballot.asked for row_id, ballot in judged if row_id not in latest_item}:
        new_items = [NewItem(Reason.IMPORTED, row_id, asked=n) for row_id, n in unasked.items()]
        item_ids = rounds.add(connection, Kind.IMPORT, new_items, source=source)
        latest_item.update(zip(unasked, item_ids, strict=True))

    @cache
    def person(name: str, role: Role) -> int:
        annotator = annotators.find_or_add(connection, name, role)
        if annotator.role is not role:
            raise SynesthError(
                f"{name} is this project's adjudicator. Rename that voter in the file."
            )
        return annotator.id

    standing = votes.latest(connection)
    ruled_here = {
        item_id
        for adjudicator in annotators.load_all(connection)
        if adjudicator.role is Role.ADJUDICATOR and adjudicator.email
        for (item_id, voter), row in standing.items()
        if voter == adjudicator.id and row.answer
    }
    rows = []
    for row_id, ballot in judged:
        item_id = latest_item[row_id]
        cast = [(vote, Role.ANNOTATOR) for vote in ballot.votes]
        if ballot.ruling and item_id not in ruled_here:
            cast.append((Vote(IMPORTED_RULING, ballot.ruling), Role.ADJUDICATOR))
        for vote, role in cast:
            voter = person(vote.annotator, role)
            previous = standing.get((item_id, voter))
            outcome = _outcome(vote, previous)
            counts[outcome if role is Role.ANNOTATOR else f"{outcome} rulings"] += 1
            if outcome in ("new", "changed"):
                rows.append(_row(vote, item_id, voter, previous.revision + 1 if previous else 1))
    votes.append(connection, rows)
    return counts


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
    fresh = [o for o, place in zip(given, places, strict=True) if place not in known]
    if fresh:
        connection.execute(insert(occurrences), [_occurrence_row(o, source) for o in fresh])
        known = stored()
    counts["occurrences"] = len(fresh)
    return [known[place] for place in places]


def _occurrence_row(occurrence: Occurrence, source: str) -> dict[str, object]:
    copied = ("word", "pos", "start", "end", "text", "before", "after")
    return {name: getattr(occurrence, name) for name in copied} | {
        "public_id": lone_occurrence_id(occurrence.text, occurrence.start, occurrence.end),
        "sentence_hash": text_hash(occurrence.text),
        "tokens": json.dumps(occurrence.tokens, ensure_ascii=False),
        "source": occurrence.source or source,
    }
