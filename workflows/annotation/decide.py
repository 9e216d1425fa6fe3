"""The lead's own rulings: making one, taking it back, and seeing what calls for one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection

from ...annotate.sync import briefs, referrals
from ...corpus.decisions import LEAD, Ballot, OccurrenceState, standing, state_of
from ...corpus.occurrences import text_hash
from ...corpus.questions import FurtherQuestion, choose_question
from ...corpus.scheme import Answer, as_answer, parse_answer
from ...db.annotation import annotators, ballots, question_outcomes, questions, rounds, votes
from ...db.annotation.annotators import Role
from ...db.annotation.questions import subject_of
from ...db.annotation.rounds import Kind, NewItem, Reason
from ...db.annotation.votes import VoteRow, VoteStatus
from ...db.engine import now
from ...db.releases import backups
from ...db.texts import lexicons, uses
from ...files.errors import ChangedError, SynesthError
from ..project import Project, backups_folder, open_database, questions_of
from ..teamwork.referring import update_queues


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
    """The majority's answer, if the ruling is another."""
    skipped: list[str] = field(default_factory=list)
    """Annotators and adjudicators."""
    comments: dict[str, str] = field(default_factory=dict)
    """By whom, with a vote, a skip or a ruling."""
    copies: list[Answer] = field(default_factory=list)
    """Where copies of the sentence were asked apart and decided differently, their decisions."""
    question: str | None = None
    """The further question that all this is on, if not the main one."""

    @property
    def version(self) -> str:
        """It changes with any vote, skip, comment or ruling. `decide` takes it as `seen`."""
        return text_hash(repr(self))


@dataclass(frozen=True)
class Correction:
    before: Standing
    after: Standing


def decide(
    project: Project,
    occurrence_id: str,
    answer: str,
    *,
    why: str,
    question: str | None = None,
    seen: str | None = None,
    back_up: bool = True,
) -> Correction:
    """Rule on one occurrence. That stands above every vote and ruling until `undo_decision`.

    With `seen`, the `version` of a standing, it is refused if that has changed. Someone who rules
    on many can turn `back_up` off, and call the function of that name afterwards. With `question`, the
    ruling is on that further question alone.
    """
    further = _question(project, question)
    chosen, why = as_answer(further.parse(answer)) if further else parse_answer(answer), why.strip()
    if not why or "\0" in why:
        raise SynesthError("Give your reason with --why. It is kept with the decision.")
    return _correct(project, occurrence_id, further, chosen, why, seen, back_up)


def undo_decision(
    project: Project,
    occurrence_id: str,
    *,
    question: str | None = None,
    seen: str | None = None,
    back_up: bool = True,
) -> Correction:
    """Take back what `decide` ruled, so that the votes and other rulings count again."""
    return _correct(project, occurrence_id, _question(project, question), None, None, seen, back_up)


def review_decisions(
    project: Project, occurrence_id: str | None = None, *, question: str | None = None
) -> list[Standing]:
    """One occurrence, or the disputes, the lead's rulings, and the decisions that overrode others.

    The list goes on to the further questions, or with `question` has only that one.
    """
    further = _question(project, question)
    with open_database(project).read() as connection:
        afresh = rounds.asked_afresh(connection)
        if occurrence_id is not None:
            return load_standings(
                connection, [find_use(connection, occurrence_id)], afresh, further
            )
        active = [each for each in questions.load_all(connection) if not each.retired]
        return [
            found
            for each in ([further] if further else [None, *active])
            for found in load_standings(
                connection, _notable(connection, afresh, each), afresh, each
            )
        ]


def _question(project: Project, name: str | None) -> FurtherQuestion | None:
    return None if name is None else choose_question(questions_of(project), name)


def _notable(
    connection: Connection, afresh: Collection[int], question: FurtherQuestion | None
) -> list[int]:
    if question:
        asked = ballots.on_question(
            connection, question, question_outcomes.applying(connection, question)
        )
    else:
        asked = ballots.counted(connection)
    notable = [use_id for use_id, by_item in asked.items() if _is_notable(by_item, afresh)]
    return sorted(notable, key=lambda use_id: min(asked[use_id]))


def _is_notable(by_item: Mapping[int, Ballot], afresh: Collection[int]) -> bool:
    panel = standing(askings := list(by_item.values()))
    return bool(
        state_of(askings) is OccurrenceState.DISPUTED
        or panel.ruled_by == LEAD
        or panel.overruled
        or _copies_at_odds(by_item, afresh)
    )


def _copies_at_odds(by_item: Mapping[int, Ballot], afresh: Collection[int]) -> list[Answer]:
    """Release 0.2 could ask each copy of a sentence as if it were new."""
    answers = [b.decision.answer for n, b in by_item.items() if n in afresh and b.decision]
    return answers if len(set(answers)) > 1 else []


def _correct(
    project: Project,
    occurrence_id: str,
    question: FurtherQuestion | None,
    answer: Answer | None,
    why: str | None,
    seen: str | None,
    back_up: bool,
) -> Correction:
    with open_database(project).write() as connection:
        use_id, afresh = find_use(connection, occurrence_id), rounds.asked_afresh(connection)
        (before,) = load_standings(connection, [use_id], afresh, question)
        if seen not in (None, before.version):
            raise ChangedError(f"The votes or the ruling on {before.id} have changed. Look again.")
        if before.ruled_by != LEAD and answer is None:
            raise SynesthError(f"You have not decided {before.id}, so there is nothing to undo.")
        if answer and not uses.counting(connection, [use_id]):
            raise SynesthError(
                f"{before.id} is set aside, with its word or its text, so no decision on it counts."
            )
        if answer and question and question.when:
            _check_applies(connection, question, use_id)
        if (before.ruled_by, before.answer, before.why) == (LEAD, answer, why):
            return Correction(before, before)
        _log(connection, use_id, question, answer, why)
        referrals.retract(connection)
        if back_up:
            backups.write(connection, backups_folder(project))
        correction = Correction(before, *load_standings(connection, [use_id], afresh, question))
        referred = annotators.online_adjudicators_of(connection, subject_of(use_id, question))
    update_queues(project, referred)
    return correction


def _check_applies(connection: Connection, question: FurtherQuestion, use_id: int) -> None:
    record = ballots.records(connection, ballots.load(connection, [use_id]), brief=True).get(use_id)
    if not (record and question.applies(record.usage)):
        raise SynesthError(
            f"{question.name} is asked only of {' and '.join(question.when)} uses, and this is not "
            "decided as one. Decide the main question first."
        )


def _log(
    connection: Connection,
    use_id: int,
    question: FurtherQuestion | None,
    answer: Answer | None,
    why: str | None,
) -> None:
    lead = annotators.find_or_add(connection, LEAD, Role.ADJUDICATOR)
    by_item = ballots.on_question(connection, question, [use_id]).get(use_id, {})
    log = votes.history(connection, lead.id, list(by_item))
    # Copies of one sentence were once ruled on apart, so there may be several rulings to replace.
    item_ids = list(log) or briefs.panel_of(by_item)[1][-1:]
    if not item_ids:
        row_id = uses.representatives(connection, [use_id])[use_id]
        unasked = [NewItem(Reason.IMPORTED, row_id, question=question)]
        item_ids = rounds.add(connection, Kind.IMPORT, unasked, source=LEAD)
    status = VoteStatus.ANSWERED if answer else VoteStatus.WITHDRAWN
    rows = (
        VoteRow(n, lead.id, len(log.get(n, ())) + 1, status, answer, comment=why, cast_at=now())
        for n in item_ids
    )
    votes.append(connection, rows)


def find_use(connection: Connection, occurrence_id: str) -> int:
    found = uses.named(connection, [occurrence_id.strip()]).get(occurrence_id.strip(), set())
    found = set(uses.load(connection, found, lexicons.load(connection), brief=True))
    if len(found) != 1:
        problem = f"{len(found)} occurrences have" if found else "No occurrence has"
        raise SynesthError(
            f"{problem} the id {occurrence_id!r}. Take it from `synesth-corpus decide`, or from "
            "the id column of `concordance -o FILE`."
        )
    return found.pop()


def load_standings(
    connection: Connection,
    use_ids: Collection[int],
    afresh: Collection[int],
    question: FurtherQuestion | None = None,
) -> list[Standing]:
    asked = ballots.on_question(connection, question, use_ids)
    item_ids = [item_id for askings in asked.values() for item_id in askings]
    said = votes.standing_on(connection, item_ids)
    found, loaded = [], uses.load(connection, use_ids, lexicons.load(connection), brief=True)
    for use_id in use_ids:
        use, by_item = loaded[use_id], asked.get(use_id, {})
        panel, members = briefs.panel_of(by_item)
        cast = {vote.annotator: vote.answer for vote in panel.votes}
        # A skip in a later asking leaves that person's vote standing.
        others = {n: row for i in members for n, row in said[i].items() if n not in (*cast, LEAD)}
        comments = {vote.annotator: vote.comment for vote in panel.votes}
        comments |= {name: row.comment for name, row in others.items()}
        reasons = (said[item][LEAD].comment for item in by_item if LEAD in said[item])
        found.append(
            Standing(
                id=use.id,
                sentence=use.marked,
                state=state_of(list(by_item.values())),
                answer=panel.decision.answer if panel.decision else None,
                votes=cast,
                ruled_by=panel.ruled_by,
                why=next(filter(None, reasons), None),
                overruled=panel.overruled,
                skipped=[name for name, row in others.items() if not row.answer],
                comments={name: comment for name, comment in comments.items() if comment},
                copies=_copies_at_odds(by_item, afresh),
                question=question.name if question else None,
            )
        )
    return found
