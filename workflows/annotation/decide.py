"""The lead's own rulings: making one, taking it back, and seeing what calls for one."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import Connection

from ...annotate.sync import briefs, referrals
from ...corpus.decisions import LEAD, OccurrenceState, standing, state_of
from ...corpus.errors import SynesthError
from ...corpus.scheme import Answer, parse_answer
from ...db import annotators, backups, ballots, lexicons, occurrences, rounds, votes
from ...db.annotators import Role
from ...db.engine import now
from ...db.rounds import Kind, NewItem, Reason
from ...db.votes import Status, VoteRow
from ..shared.project import Project, backups_folder, open_database


@dataclass(frozen=True)
class Standing:
    """Where one occurrence stands, and by whose word."""

    id: str
    sentence: str
    state: OccurrenceState
    answer: Answer | None
    votes: dict[str, Answer]
    ruled_by: str | None
    """An adjudicator's name, "(the lead)" or "(imported ruling)"."""
    why: str | None
    """The lead's reason."""
    overruled: Answer | None
    """The answer that the votes alone would decide on, if the ruling is another."""


@dataclass(frozen=True)
class Correction:
    before: Standing
    after: Standing


def decide(project: Project, occurrence_id: str, answer: str, *, why: str) -> Correction:
    """Rule on one occurrence. That stands above every vote and ruling until `undo_decision`."""
    chosen, why = parse_answer(answer), why.strip()
    if not why or "\0" in why:
        raise SynesthError("Give your reason with --why. It is kept with the decision.")
    return _correct(project, occurrence_id, chosen, why)


def undo_decision(project: Project, occurrence_id: str) -> Correction:
    """Take back what `decide` ruled, so that the votes and other rulings count again."""
    return _correct(project, occurrence_id, None, None)


def review_decisions(project: Project, occurrence_id: str | None = None) -> list[Standing]:
    """One occurrence, or all that are disputed, ruled on by the lead, or ruled against the votes."""
    with open_database(project).read() as connection:
        if occurrence_id is not None:
            return _standings(connection, [_find(connection, occurrence_id)])
        notable = []
        for row_id, by_item in ballots.counted(connection).items():
            panel = standing(own := list(by_item.values()))
            if (
                state_of(own) is OccurrenceState.DISPUTED
                or panel.ruled_by == LEAD
                or panel.overruled
            ):
                notable.append(row_id)
        return _standings(connection, notable)


def _correct(
    project: Project, occurrence_id: str, answer: Answer | None, why: str | None
) -> Correction:
    with open_database(project).write() as connection:
        row_id = _find(connection, occurrence_id)
        (before,) = _standings(connection, [row_id])
        if before.ruled_by != LEAD and answer is None:
            raise SynesthError(f"You have not decided {before.id}, so there is nothing to undo.")
        if answer and row_id in ballots.set_aside(connection):
            raise SynesthError(
                f"{before.id} is set aside, with its word or its corpus, so no decision on it counts."
            )
        if (before.ruled_by, before.answer, before.why) == (LEAD, answer, why):
            return Correction(before, before)
        _log(connection, row_id, answer, why)
        referrals.retract(connection)
        backups.write(connection, backups_folder(project))
        return Correction(before, *_standings(connection, [row_id]))


def _log(connection: Connection, row_id: int, answer: Answer | None, why: str | None) -> None:
    lead = annotators.find_or_add(connection, LEAD, Role.ADJUDICATOR)
    own = ballots.load(connection, [row_id]).get(row_id, {})
    log = votes.history(connection, lead.id, list(own))
    # Always on one item, so that a single row takes it back.
    item_ids = list(log) or briefs.panel_of(own)[1]
    if not item_ids:
        unasked = [NewItem(Reason.IMPORTED, row_id)]
        item_ids = rounds.add(connection, Kind.IMPORT, unasked, source=LEAD)
    item_id, status = item_ids[-1], Status.ANSWERED if answer else Status.WITHDRAWN
    revision = len(log.get(item_id, ())) + 1
    row = VoteRow(item_id, lead.id, revision, status, answer, comment=why, cast_at=now())
    votes.append(connection, [row])


def _find(connection: Connection, occurrence_id: str) -> int:
    found = occurrences.named(connection, occurrence_id.strip())
    if len(found) != 1:
        problem = f"{len(found)} occurrences have" if found else "No occurrence has"
        raise SynesthError(
            f"{problem} the id {occurrence_id!r}. Take it from `synesth-corpus decide`, or from "
            "the id column of `concordance -o FILE`."
        )
    return found[0]


def _standings(connection: Connection, row_ids: Collection[int]) -> list[Standing]:
    asked, lead = ballots.load(connection, row_ids), annotators.find(connection, LEAD)
    item_ids = [item_id for own in asked.values() for item_id in own]
    log = votes.history(connection, lead.id, item_ids) if lead else {}
    found = []
    for row_id, use in occurrences.load(connection, [*row_ids], lexicons.load(connection)).items():
        by_item = asked.get(row_id, {})
        panel = standing(own := list(by_item.values()))
        reasons = (log[item][-1].comment for item in by_item if item in log)
        found.append(
            Standing(
                id=use.id,
                sentence=use.marked,
                state=state_of(own),
                answer=panel.decision.answer if panel.decision else None,
                votes={vote.annotator: vote.answer for vote in panel.votes},
                ruled_by=panel.ruled_by,
                why=next(filter(None, reasons), None),
                overruled=panel.overruled,
            )
        )
    return found
