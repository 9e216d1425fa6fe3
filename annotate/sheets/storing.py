"""From a returned workbook to new rows in the log of votes. The same answers add nothing twice.

A row counts when it differs from what that row of that workbook last said. An empty cell
withdraws nothing, since it may only be that of an earlier copy.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.scheme import as_answer
from ...db.annotation import annotators, rounds, sheets, votes
from ...db.annotation.annotators import Annotator, Role
from ...db.annotation.rounds import State
from ...db.annotation.sheets import Copy, RowAnswer
from ...db.annotation.votes import VoteRow, VoteStatus
from ...db.engine import now
from ...files.errors import SynesthError
from ...files.sheets import is_same_text
from ..sync import briefs
from ..sync.briefs import Refusal
from ..sync.collecting import Collected, KeptAnswer
from . import copies
from .cells import marked
from .copies import Held
from .reading import Returned

# A ruling that was refused once stays so, even if the votes change back.
_FOR_GOOD = (Refusal.STALE, Refusal.ALREADY_RULED)


@dataclass(frozen=True)
class Instructions:
    """What the lead has said of the files."""

    named: frozenset[Path] = frozenset()
    """Given one by one. What waits for the lead's word in these is reported every time."""
    author: Annotator | None = None
    force: bool = False
    seen: int | None = None
    """Where the log of votes ended when the lead looked."""


@dataclass
class Stored:
    events: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    kept: dict[str, list[KeptAnswer]] = field(default_factory=lambda: defaultdict(list))
    """Both by person."""
    doubted: list[tuple[Returned, str]] = field(default_factory=list)
    """The copies that wait for the lead to say whose they are, each with its presumed author."""
    grew: bool = False

    @property
    def collected(self) -> list[Collected]:
        return [
            Collected.of(name, counts, self.kept[name])
            for name, counts in sorted(self.events.items())
        ]


def store(connection: Connection, returned: Sequence[Returned], told: Instructions) -> Stored:
    stored = Stored()
    # Of copies that come together, the latest is the one to count.
    for each in sorted(returned, key=lambda each: each.copy.saved_at, reverse=True):
        _CopyMerger(connection, each, told, stored).store()
    return stored


def is_pulled(connection: Connection, returned: Returned) -> bool:
    said = returned.copy.answers
    return not said or any(said == c.answers for c in sheets.copies_of(connection, returned.sheet))


class _CopyMerger:
    """One copy, against the log and against the copies of the same workbook that came before."""

    def __init__(
        self, connection: Connection, returned: Returned, told: Instructions, stored: Stored
    ) -> None:
        self.connection, self.returned, self.told, self.stored = connection, returned, told, stored
        self.copy, self.is_vouched_for = returned.copy, bool(told.author or told.force)
        self.people = {person.id: person for person in annotators.load_all(connection)}
        self.earlier = sheets.copies_of(connection, returned.sheet)
        if told.author:
            self._give_to(told.author)
        presumed = copies.presumed_author(returned, self.earlier)
        self.person = self.people[told.author.id if told.author else presumed]
        self.rules = self.person.role is Role.ADJUDICATOR

        item_ids = list(self.copy.entries)
        keys = [returned.questions[item_id].key for item_id in item_ids]
        asked = rounds.questions(connection, self.person.id, keys).values()
        self.states = {q.item_id: q.state for main in asked for q in (main, *main.beside)}
        self.log = votes.history(connection, self.person.id, list(returned.questions))
        self.standing = {
            n: rows[-1] for n, rows in self.log.items() if rows[-1].status != VoteStatus.WITHDRAWN
        }
        self.answered = {returned.questions[item_id].key for item_id in self.standing}
        """The keys of the rows in which something of theirs stands."""
        self.briefs = briefs.load(connection, item_ids if self.rules else [])
        self.counted = [each for each in self.earlier if each.annotator_id == self.person.id]
        self.last = _last_said(self.counted)
        self.doubt = None if self.is_vouched_for else self._doubt()

    def store(self) -> None:
        events, rows, judged = self.stored.events[self.person.name], [], {}
        for item_id, entry in self.copy.entries.items():
            is_news, refusal = self._judge(item_id, entry)
            judged[item_id] = entry._replace(refusal=refusal)
            if is_news and not refusal:
                rows.append(self._row(self.person.id, item_id, entry, self.log))
                events.update(_event(self.standing.get(item_id), entry))
        events["drafts"] += len(self.returned.drafts - self.copy.entries.keys())
        events["left_blank"] += self._left_blank()
        unasked = (row.item_id for row in rows if row.item_id not in self.states)
        tasks = (item_id for item_id in unasked if not self.returned.questions[item_id].is_beside)
        rounds.assign(self.connection, self.person.id, tasks)
        votes.append(self.connection, rows)
        self._report(judged)
        is_behind = not rows and copies.lacks_answers(self.returned, self.counted)
        author = None if self.doubt or is_behind else self.person.id
        copy = replace(self.copy, entries=judged, annotator_id=author)
        if rows or (judged and copy not in self.earlier):
            sheets.add_copy(self.connection, self.returned.sheet, copy)
            self.stored.grew = True

    def _left_blank(self) -> int:
        entries = self.copy.entries
        return sum(
            each.item_id not in entries and entry.answer in (each.follows or ())
            for item_id, entry in entries.items()
            for each in self.returned.questions[item_id].beside
        )

    def _give_to(self, author: Annotator) -> None:
        """Take back what this file, and its earlier states, were counted as from anyone else."""
        owner, sheet = self.returned.annotator, self.returned.sheet
        if author.role is not owner.role:
            raise SynesthError(
                f"{self.returned.file.path} was written for an {owner.role}, and {author.name} is "
                f"an {author.role}. Name someone else."
            )
        same = [each for each in self.earlier if each.file_hash == self.copy.file_hash]
        if same and not same[0].annotator_id:
            # The lead may be giving the duplicate that was kept of it.
            self.copy = replace(self.copy, path=same[0].path)
        mistaken = [
            each
            for each in self.earlier
            if each.annotator_id not in (None, author.id)
            if each in same
            or (each.path == self.copy.path and each.answers.items() < self.copy.answers.items())
        ]
        sheets.discount(self.connection, sheet, mistaken)
        self.earlier = sheets.copies_of(self.connection, sheet)
        for person in {each.annotator_id for each in mistaken if each.annotator_id}:
            self._take_back(person, {n for each in mistaken for n in each.entries})

    def _take_back(self, person: int, item_ids: set[int]) -> None:
        """Their votes go back to what their other workbooks and copies said."""
        sheet, log = self.returned.sheet, votes.history(self.connection, person, sorted(item_ids))
        left = _last_said([each for each in self.earlier if each.annotator_id == person])
        rows = []
        for item_id, history in log.items():
            if (vote := history[-1]).sheet_id != sheet.id:
                continue
            before = [row for row in history if row.sheet_id != sheet.id]
            if (entry := left.get(item_id)) and not entry.refusal:
                row = self._row(person, item_id, entry, log)
            elif before:
                row = before[-1]
            else:
                row = vote._replace(status=VoteStatus.WITHDRAWN, answer=None, comment=None)
            if (row.status, row.answer, row.comment) != (vote.status, vote.answer, vote.comment):
                rows.append(row._replace(revision=len(history) + 1))
                event = "withdrawn" if row.status == VoteStatus.WITHDRAWN else "changed"
                self.stored.events[self.people[person].name][event] += 1
        votes.append(self.connection, rows)
        self.stored.grew = True

    def _doubt(self) -> Held | None:
        copy, others = self.copy, {n: p for n, p in self.people.items() if p != self.person}
        is_known = any(c.path == copy.path or c.file_hash == copy.file_hash for c in self.counted)
        names = {person.name.casefold() for person in others.values()}
        theirs = (each.answers.items() for each in self.earlier if each.annotator_id in others)
        if not is_known and (
            self.returned.file.path.stem.casefold() in names
            or any(answers <= copy.answers.items() for answers in theirs)
        ):
            return Held.OTHER_COPY
        return copies.doubt(self.returned, self.counted, self.standing)

    def _judge(self, item_id: int, entry: RowAnswer) -> tuple[bool, str | None]:
        """Whether the row says something new, and why that must not count."""
        vote, last = self.standing.get(item_id), self.last.get(item_id)
        if vote and _repeats(entry, RowAnswer(vote.answer, vote.comment)):
            return False, None
        if last and _repeats(entry, last) and (last.refusal or not self.is_vouched_for):
            return False, last.refusal
        refusal: str | None = self.doubt
        if not refusal and item_id in self.briefs and entry.answer:
            shown = self.returned.sheet.briefs.get(item_id, "")
            refusal = self.briefs[item_id].refusal(self.person.name, as_answer(entry.answer), shown)
        refusal = refusal or (None if self.told.force else self._hold(item_id))
        if vote and vote.answer == entry.answer:
            # Only the comment differs, and no vote is at stake.
            is_older = any("" < self.copy.saved_at < each.saved_at for each in self.counted)
            return not (refusal or (is_older and not self.is_vouched_for)), None
        return True, refusal

    def _hold(self, item_id: int) -> str | None:
        question = self.returned.questions[item_id]
        if item_id not in self.standing and self.states.get(item_id, question.state) != State.OPEN:
            return Held.TAKEN_BACK
        return Refusal.RETIRED if question.key in self.answered and not self.person.active else None

    def _report(self, judged: dict[int, RowAnswer]) -> None:
        """Each answer that is kept aside, the first time that it is."""
        known = {(n, e.answer, e.refusal) for c in self.earlier for n, e in c.entries.items()}
        is_named = self.returned.file.path in self.told.named
        kept = [
            KeptAnswer(str(refusal), marked(self.returned.questions[n]), answer)
            for n, (answer, _, refusal) in judged.items()
            if refusal
            if (n, answer, refusal) not in known
            or self.is_vouched_for
            or (is_named and refusal not in _FOR_GOOD)
        ]
        self.stored.kept[self.person.name] += kept
        if any(each.reason == self.doubt for each in kept):
            self.stored.doubted.append((self.returned, self.person.name))

    def _row(
        self, person: int, item_id: int, entry: RowAnswer, log: dict[int, list[VoteRow]]
    ) -> VoteRow:
        sheet, rules = self.returned.sheet, self.people[person].role is Role.ADJUDICATOR
        return VoteRow(
            item_id=item_id,
            annotator_id=person,
            revision=len(log.get(item_id, ())) + 1,
            status=VoteStatus.ANSWERED if entry.answer else VoteStatus.SKIPPED,
            answer=entry.answer,
            suggestion=None if rules else self.returned.questions[item_id].suggestion,
            guidelines=sheet.guidelines,
            comment=entry.comment,
            cast_at=min(max(self.copy.saved_at or now(), sheet.created_at), now()),
            sheet_id=sheet.id,
        )


def _last_said(counted: Sequence[Copy]) -> dict[int, RowAnswer]:
    """By item. What only waits for the lead's word is judged anew each time."""
    entries = (row for copy in counted for row in copy.entries.items())
    return {item_id: entry for item_id, entry in entries if entry.refusal in (None, *_FOR_GOOD)}


def _repeats(entry: RowAnswer, known: RowAnswer) -> bool:
    """A comment that has gone may only have lost its column."""
    same_comment = not entry.comment or is_same_text(entry.comment, known.comment or "")
    return entry.answer == known.answer and same_comment


def _event(standing: VoteRow | None, entry: RowAnswer) -> list[str]:
    """None for a new comment."""
    if standing and standing.answer == entry.answer:
        return []
    if entry.answer is None:
        return ["skipped"]
    return ["changed" if standing and standing.answer else "new"]
