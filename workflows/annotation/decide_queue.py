"""What waits for the lead's review, and all that there is to know of one such occurrence."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection

from ...annotate.sync import kept_aside
from ...annotate.sync.kept_aside import Uncounted
from ...corpus.decisions import OccurrenceState, standing
from ...corpus.occurrences import Occurrence
from ...corpus.questions import FurtherQuestion
from ...db.annotation import ballots, outcomes, question_outcomes, questions, rounds, votes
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
    question: str | None = None
    """The further question that it waits on, if not the main one."""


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
    question: FurtherQuestion | None = None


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
            Topic.DISPUTES: _disputed(connection),
            Topic.SKIPS: votes.uses_skipped(connection),
            Topic.COMMENTS: votes.uses_commented_on(connection),
            Topic.DOUBTS: [*_still_decided(connection, doubted or {}), *_sent_doubts(connection)],
            Topic.KEPT_ASIDE: list(kept_aside.by_use(connection, backups_folder(project)))[::-1],
        }
        settled = set(ruled)
        found = {topic: [n for n in ids if n not in settled] for topic, ids in found.items()}
        found[Topic.RULINGS] = ruled
        described = _describe(connection, {n for ids in found.values() for n in ids})
    return {
        topic: [described[n] for n in dict.fromkeys(ids) if n in described]
        for topic, ids in found.items()
    }


def review_case(project: Project, occurrence_id: str, *, question: str | None = None) -> Case:
    """One occurrence in its context, with all that was said on the main or a further `question`."""
    with open_database(project).read() as connection:
        further = questions.named(connection, question) if question else None
        use_id = find_use(connection, occurrence_id)
        subject = questions.subject_of(use_id, further)
        (found,) = load_standings(connection, [use_id], rounds.asked_afresh(connection), further)
        item_ids = list(ballots.load(connection, [subject]).get(subject, {}))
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
            doubt=_sent_doubts(connection).get(subject),
            kept_aside=kept_aside.by_use(connection, backups_folder(project)).get(subject, []),
            question=further,
        )


def kept_aside_elsewhere(project: Project) -> list[Uncounted]:
    """The answers kept aside that belong to no occurrence, such as those of a training round."""
    with open_database(project).read() as connection:
        return kept_aside.of_no_use(connection, backups_folder(project))


def _disputed(connection: Connection) -> list[int]:
    """The uses, and then the follow-ups."""
    stored = outcomes.disputed(connection)
    further = questions.follow_ups_among(connection, stored)
    opened = question_outcomes.open_follow_ups(connection).items()
    return [n for n in stored if n not in further] + [
        n for n, outcome in opened if outcome.state is OccurrenceState.DISPUTED
    ]


def _describe(connection: Connection, subjects: set[int]) -> dict[int, Waiting]:
    """Those of these uses and follow-ups that count."""
    further = questions.follow_ups_among(connection, subjects)
    about = {n: further[n].use_id if n in further else n for n in subjects}
    asked = uses.as_asked(connection, uses.counting(connection, set(about.values())))
    return {
        n: Waiting(*asked[use_id], further[n].question.name if n in further else None)
        for n, use_id in about.items()
        if use_id in asked
    }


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
