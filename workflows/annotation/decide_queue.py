"""What waits for the lead's review, and all that there is to know of one such occurrence."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection

from ...annotate.sync import kept_aside
from ...annotate.sync.kept_aside import Uncounted
from ...corpus.decisions import standing
from ...corpus.occurrences import Occurrence
from ...db.annotation import ballots, outcomes, rounds, votes
from ...db.texts import lexicons, uses
from ..project import Project, backups_folder, open_database
from .decide import Standing, find_use, load_standings


class Topic(StrEnum):
    DISPUTES = "disputes"
    SKIPS = "skips"
    COMMENTS = "comments"
    DOUBTS = "doubts"
    KEPT_ASIDE = "kept-aside"
    RULINGS = "rulings"


@dataclass(frozen=True)
class Waiting:
    id: str
    sentence: str


@dataclass(frozen=True)
class Remark:
    annotator: str
    skipped: bool
    comment: str | None


@dataclass(frozen=True)
class Case:
    standing: Standing
    occurrence: Occurrence
    earlier: list[Remark]
    """The skips and comments of other askings than the one that stands."""
    doubt: str | None
    """Why it is before an adjudicator, though it is decided."""
    kept_aside: list[Uncounted]


def review_queue(
    project: Project, doubted: Mapping[str, str] | None = None
) -> dict[Topic, list[Waiting]]:
    """The occurrences under each topic: disputes in the order of asking, the rest newest first.

    One that the lead has ruled on is under `rulings` alone. The doubts are those that wait with an
    adjudicator, and those of `doubted`, from an id to its decision, that still have that decision.
    """
    with open_database(project).read() as connection:
        ruled = votes.uses_ruled_by_lead(connection)
        found = {
            Topic.DISPUTES: outcomes.disputed(connection),
            Topic.SKIPS: votes.uses_skipped(connection),
            Topic.COMMENTS: votes.uses_commented_on(connection),
            Topic.DOUBTS: [*_still_decided(connection, doubted or {}), *_sent_doubts(connection)],
            Topic.KEPT_ASIDE: list(kept_aside.by_use(connection, backups_folder(project)))[::-1],
        }
        settled = set(ruled)
        found = {topic: [n for n in ids if n not in settled] for topic, ids in found.items()}
        found[Topic.RULINGS] = ruled
        counting = uses.counting(connection, {n for ids in found.values() for n in ids})
        asked = uses.as_asked(connection, counting)
    return {
        topic: [Waiting(*asked[n]) for n in dict.fromkeys(ids) if n in asked]
        for topic, ids in found.items()
    }


def review_case(project: Project, occurrence_id: str) -> Case:
    """One occurrence in its context, with its votes and whatever else was said of it."""
    with open_database(project).read() as connection:
        use_id = find_use(connection, occurrence_id)
        (found,) = load_standings(connection, [use_id], rounds.asked_afresh(connection))
        item_ids = list(ballots.load(connection, [use_id]).get(use_id, {}))
        earlier = [
            Remark(name, not row.answer, row.comment)
            for said in votes.standing_on(connection, item_ids).values()
            for name, row in said.items()
            if (row.comment and row.comment not in (found.comments.get(name), found.why))
            or not (row.answer or name in found.skipped)
        ]
        return Case(
            standing=found,
            occurrence=uses.load(connection, [use_id], lexicons.load(connection))[use_id],
            earlier=earlier,
            doubt=_sent_doubts(connection).get(use_id),
            kept_aside=kept_aside.by_use(connection, backups_folder(project)).get(use_id, []),
        )


def _sent_doubts(connection: Connection) -> dict[int, str]:
    reasons = rounds.doubts(connection)
    unruled = votes.referrals(connection) if reasons else []
    return {each.use_id: reasons[each.item_id] for each in unruled if each.item_id in reasons}


def _still_decided(connection: Connection, doubted: Mapping[str, str]) -> list[int]:
    named = uses.named(connection, list(doubted))
    answers = {n: answer for name, answer in doubted.items() for n in named.get(name, ())}
    asked = ballots.load(connection, answers)
    return [
        use_id
        for use_id, answer in answers.items()
        if (decision := standing(list(asked.get(use_id, {}).values())).decision)
        if decision.answer == answer
    ]
