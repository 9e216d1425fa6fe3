"""From a returned workbook to new rows in the log of votes. The same answers add nothing twice.

A row counts when it differs from what that row of that workbook last said. An empty cell
withdraws nothing, since it may only be that of an earlier copy.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from enum import StrEnum

from sqlalchemy import Connection

from ...corpus.files.sheets import is_same_text
from ...corpus.scheme import Answer
from ...db import annotators, rounds, sheets, votes
from ...db.annotators import Role
from ...db.engine import now
from ...db.rounds import Question, State
from ...db.sheets import Copy, Entry
from ...db.votes import Status, VoteRow
from ..sync import briefs
from ..sync.briefs import Brief, Refusal
from ..sync.collecting import Collected
from .reading import Returned


class Held(StrEnum):
    """Why an answer is kept aside until the lead says that it counts."""

    OLDER = "from an older copy of the workbook"
    TAKEN_BACK = "on a task that had been cancelled or passed on"


# A ruling that was refused once stays so, even if the votes change back.
_JUDGED = (None, Refusal.STALE, Refusal.ALREADY_RULED)


def store(
    connection: Connection, returned: Sequence[Returned], force: bool
) -> tuple[list[Collected], bool]:
    """Returns what was found of each person, and whether anything was stored."""
    events: dict[str, Counter[str]] = defaultdict(Counter)
    refusals: dict[str, Counter[str]] = defaultdict(Counter)
    grew = False
    for each in sorted(returned, key=lambda each: each.copy.saved_at):
        name = each.annotator.name
        grew |= _Comparison(connection, each, force).store(events[name], refusals[name])
    found = [
        Collected(
            name,
            new=own["new"],
            changed=own["changed"],
            skipped=own["skipped"],
            drafts=own["drafts"],
            set_aside=dict(refusals[name]),
        )
        for name, own in sorted(events.items())
    ]
    return found, grew


def is_pulled(connection: Connection, returned: Returned) -> bool:
    said = _answers(returned.copy)
    return not said or said in map(_answers, sheets.copies_of(connection, returned.sheet))


def is_older(returned: Returned, earlier: Sequence[Copy]) -> bool:
    """Whether it is behind the copies pulled before.

    What it holds goes before when it was saved: clocks differ, and opening an old copy to look at
    it may save it again.
    """
    current = [copy for copy in earlier if not copy.was_older]
    if not current:
        return False
    copy, newest = returned.copy, current[-1]
    answered = {item_id for each in earlier for item_id in each.entries}
    is_ahead, is_behind = copy.entries.keys() - answered, returned.blank & answered
    if is_ahead and not is_behind:
        return False
    if copy.saved_at < newest.saved_at or any(c.file_hash == copy.file_hash for c in earlier):
        return True
    is_edited_in_place = returned.is_workbook and copy.path == newest.path
    is_repeat = _answers(copy) != _answers(newest) and _answers(copy) in map(_answers, earlier)
    return bool(is_repeat or (is_behind and not is_ahead)) and not is_edited_in_place


def _answers(copy: Copy) -> dict[int, str | None]:
    return {item_id: entry.answer for item_id, entry in copy.entries.items()}


class _Comparison:
    """One copy, against the log and against the copies of the same workbook that came before."""

    def __init__(self, connection: Connection, returned: Returned, force: bool) -> None:
        self.connection, self.returned, self.force = connection, returned, force
        # Read again, since someone may have been retired while the file was being read.
        person = annotators.find(connection, returned.annotator.name)
        assert person
        self.person, self.rules = person, person.role is Role.ADJUDICATOR
        item_ids = list(returned.copy.entries)
        keys = [returned.questions[item_id].key for item_id in item_ids]
        self.questions = {
            q.item_id: q for q in rounds.questions(connection, person.id, keys).values()
        }
        self.log = votes.history(connection, person.id, item_ids)
        self.briefs: Mapping[int, Brief] = briefs.load(connection, item_ids if self.rules else [])
        self.earlier = sheets.copies_of(connection, returned.sheet)
        self.is_older = is_older(returned, self.earlier)
        self.last = {
            item_id: entry
            for copy in self.earlier
            for item_id, entry in copy.entries.items()
            if entry.refusal in _JUDGED
        }
        self.cast_at = min(max(returned.copy.saved_at, returned.sheet.created_at), now())

    def store(self, events: Counter[str], refusals: Counter[str]) -> bool:
        copy, rows, judged = self.returned.copy, [], {}
        for item_id, entry in copy.entries.items():
            standing = self._standing(item_id)
            is_news, refusal = self._judge(item_id, entry, standing)
            judged[item_id] = entry._replace(refusal=refusal)
            if refusal:
                refusals[str(refusal)] += 1
            elif is_news:
                rows.append(self._row(self.questions[item_id], entry))
                events[_event(standing, entry)] += 1
        events["drafts"] += len(self.returned.drafts - copy.entries.keys())
        votes.append(self.connection, rows)
        is_new = bool(rows or (judged and judged not in (c.entries for c in self.earlier)))
        if is_new:
            kept = replace(copy, entries=judged, was_older=self.is_older and not self.force)
            sheets.add_copy(self.connection, self.returned.sheet, kept)
        return is_new

    def _standing(self, item_id: int) -> VoteRow | None:
        rows = self.log.get(item_id)
        return rows[-1] if rows and rows[-1].status != Status.WITHDRAWN else None

    def _judge(self, item_id: int, entry: Entry, vote: VoteRow | None) -> tuple[bool, str | None]:
        """Whether the row says something new, and why that must not count."""
        if vote and _repeats(entry, Entry(vote.answer, vote.comment)):
            return False, None
        last = self.last.get(item_id)
        if last and _repeats(entry, last) and (last.refusal or not self.force):
            return False, last.refusal
        refusal = None
        if item_id in self.briefs and entry.answer:
            shown = self.returned.sheet.briefs.get(item_id, "")
            refusal = self.briefs[item_id].refusal(self.person.name, Answer(entry.answer), shown)
        refusal_or_hold = refusal or (None if self.force else self._hold(item_id, vote))
        if refusal_or_hold and vote and vote.answer == entry.answer:
            # Only the comment differs, and no vote is at stake.
            return False, None
        return True, refusal_or_hold

    def _hold(self, item_id: int, vote: VoteRow | None) -> str | None:
        if vote is None:
            return None if self.questions[item_id].state == State.OPEN else Held.TAKEN_BACK
        if not self.person.active:
            return Refusal.RETIRED
        if vote.sheet_id == self.returned.sheet.id:
            return Held.OLDER if self.is_older else None
        return Held.OLDER if self.is_older or self.cast_at < (vote.cast_at or "") else None

    def _row(self, question: Question, entry: Entry) -> VoteRow:
        return VoteRow(
            item_id=question.item_id,
            annotator_id=self.person.id,
            revision=len(self.log.get(question.item_id, ())) + 1,
            status=Status.ANSWERED if entry.answer else Status.SKIPPED,
            answer=entry.answer,
            suggestion=None if self.rules else question.suggestion,
            guidelines=self.returned.sheet.guidelines,
            comment=entry.comment,
            cast_at=self.cast_at,
            sheet_id=self.returned.sheet.id,
        )


def _repeats(entry: Entry, known: Entry) -> bool:
    """A comment that has gone may only have lost its column."""
    same_comment = not entry.comment or is_same_text(entry.comment, known.comment or "")
    return entry.answer == known.answer and same_comment


def _event(standing: VoteRow | None, entry: Entry) -> str:
    if standing and standing.answer == entry.answer:
        return "commented"
    if entry.answer is None:
        return "skipped"
    return "changed" if standing and standing.answer else "new"
