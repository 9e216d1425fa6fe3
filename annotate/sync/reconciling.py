"""From what the server holds to new rows in the log of votes. The same input adds nothing twice."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from ...db.annotation.annotators import StudioProject
from ...db.annotation.rounds import Question
from ...db.annotation.votes import StrayAnswer, VoteRow, VoteStatus
from ..studio.annotations import Annotation, Fault, Task
from .delivery import group_by_item


class Change(StrEnum):
    NEW = "new"
    CHANGED = "changed"
    SKIPPED = "skipped"
    WITHDRAWN = "withdrawn"
    DOUBLED = "doubled"
    DRAFT = "drafts"
    OLD_GUIDELINES = "old_guidelines"
    LEFT_BLANK = "left_blank"


@dataclass
class Changes:
    rows: list[VoteRow] = field(default_factory=list)
    strays: list[StrayAnswer] = field(default_factory=list)
    events: Counter[Change] = field(default_factory=Counter)


@dataclass(frozen=True)
class Reconciler:
    project: StudioProject
    screens: Sequence[tuple[str, str]]
    """Since when the project has shown which guidelines."""
    live: bool
    """False for an export, which may be old: it can add and update votes, but withdraw none."""
    refused: Mapping[tuple[int, str], str] = field(default_factory=dict)
    """Why an annotation that is in order must not count, by its id and time."""

    def reconcile(
        self,
        tasks: Sequence[Task],
        questions: Mapping[str, Question],
        log: Mapping[int, Sequence[VoteRow]],
    ) -> Changes:
        changes = Changes()
        # An export that was pasted together may hold a task twice: its later state counts.
        tasks = list({t.id: t for t in sorted(tasks, key=lambda task: task.updated_at)}.values())
        by_item = group_by_item(tasks, questions)
        recognised = {task.id for copies in by_item.values() for task in copies}
        for task in tasks:
            changes.events[Change.DRAFT] += task.has_draft and not task.annotations
            for annotation in task.annotations:
                fault = self._fault(annotation)
                if fault := fault if task.id in recognised else Fault.FOREIGN_TASK:
                    identity = (self.project.id, annotation.id, annotation.cast_at)
                    content = {"task": task.id, "data": task.data, "annotation": annotation.raw}
                    changes.strays.append(StrayAnswer(*identity, fault, content))
        for key, copies in by_item.items():
            own = questions[key]
            new = self._reconcile_item(own, copies, log.get(own.item_id, []), changes)
            for beside in own.beside:
                self._reconcile_beside(beside, copies, log.get(beside.item_id, []), changes)
                if new and new.answer in (beside.follows or ()):
                    changes.events[Change.LEFT_BLANK] += _is_blank(beside, new, copies)
        return changes

    def _reconcile_beside(
        self, question: Question, copies: list[Task], log: Sequence[VoteRow], changes: Changes
    ) -> None:
        """A further question in the same tasks. Only its new and changed answers are counted."""
        assert question.further
        its_copies, its_changes = [], Changes()
        for task in copies:
            said = (a if self._fault(a) else a.on(question.further) for a in task.annotations)
            its_copies.append(replace(task, annotations=tuple(said)))
        self._reconcile_item(question, its_copies, log, its_changes)
        if log or any(row.answer for row in its_changes.rows):
            changes.rows += its_changes.rows
        before = log[-1].answer if log else None
        if its_changes.rows and its_changes.rows[-1].answer not in (None, before):
            changes.events[Change.CHANGED if before else Change.NEW] += 1

    def _reconcile_item(
        self, question: Question, copies: list[Task], log: Sequence[VoteRow], changes: Changes
    ) -> VoteRow | None:
        """Returns the vote that now stands, if it is a new one."""
        sound = {a.id: a for task in copies for a in task.annotations if not self._fault(a)}
        offered = sorted((self._row(question, each) for each in sound.values()), key=_precedence)
        changes.events[Change.DOUBLED] += sum(bool(row.answer) for row in offered) > 1
        unseen = [row for row in offered if not any(_outdates(old, row) for old in log)]
        previous = log[-1] if log and log[-1].status != VoteStatus.WITHDRAWN else None

        contenders = list(offered if self.live else unseen)
        if previous and not self._is_gone(previous, copies):
            contenders = [row for row in contenders if not _outdates(previous, row)]
            if not any(_outdates(row, previous) for row in contenders):
                contenders.append(previous)
        winner = max(contenders, key=_precedence, default=None)

        # A losing answer goes into the log before the winner, since the last row stands.
        added = [row for row in unseen if row is not winner]
        if winner and (added or winner is not previous):
            added.append(winner)
        elif previous and not winner:
            added.append(
                previous._replace(
                    status=VoteStatus.WITHDRAWN, answer=None, comment=None, seconds=None
                )
            )
        changes.rows += [row._replace(revision=n) for n, row in enumerate(added, len(log) + 1)]
        if winner is not previous:
            changes.events[_event(previous, winner)] += 1
            if winner and winner.cast_at and winner.studio_project_id == self.project.id:
                in_force = self._in_force(winner.cast_at)
                changes.events[Change.OLD_GUIDELINES] += winner.guidelines != in_force
        return None if winner is previous else winner

    def _fault(self, annotation: Annotation) -> str | None:
        refusal = self.refused.get((annotation.id, annotation.cast_at))
        return annotation.fault(self.project.remote_user_id) or refusal

    def _is_gone(self, vote: VoteRow, copies: list[Task]) -> bool:
        """Whether its task is here without it. A task older than the vote is from an old backup."""
        return self.live and any(
            (self.project.id, task.id) == (vote.studio_project_id, vote.task_id)
            and task.updated_at >= (vote.cast_at or "")
            and all(annotation.id != vote.annotation_id for annotation in task.annotations)
            for task in copies
        )

    def _in_force(self, moment: str) -> str | None:
        return next((version for since, version in self.screens[::-1] if since <= moment), None)

    def _row(self, question: Question, annotation: Annotation) -> VoteRow:
        stamped = any(annotation.guidelines == version for _, version in self.screens)
        return VoteRow(
            item_id=question.item_id,
            annotator_id=self.project.annotator_id,
            revision=0,
            status=VoteStatus.SKIPPED if annotation.skipped else VoteStatus.ANSWERED,
            answer=annotation.answer,
            suggestion=question.suggestion,
            guidelines=annotation.guidelines if stamped else self._in_force(annotation.cast_at),
            seconds=annotation.seconds,
            comment=annotation.comment,
            studio_project_id=self.project.id,
            task_id=annotation.task_id,
            annotation_id=annotation.id,
            cast_at=annotation.cast_at,
        )


def _is_blank(question: Question, main: VoteRow, copies: list[Task]) -> bool:
    """Whether the annotation that gave this main vote has neither an answer to it nor a skip."""
    assert question.further
    given = (a for task in copies for a in task.annotations if a.id == main.annotation_id)
    return any(annotation.leaves_blank(question.further) for annotation in given)


def _precedence(row: VoteRow) -> tuple[bool, bool, str, int]:
    """An answer beats a skip, the server beats an import, and the later beats the earlier."""
    return bool(row.answer), bool(row.studio_project_id), row.cast_at or "", row.annotation_id or 0


def _outdates(row: VoteRow, other: VoteRow) -> bool:
    """Whether `row` is the same annotation as `other`, in the same or a later state."""
    same_project = row.studio_project_id == other.studio_project_id
    same = same_project and row.annotation_id == other.annotation_id
    return same and (row.cast_at or "") >= (other.cast_at or "")


def _event(previous: VoteRow | None, winner: VoteRow | None) -> Change:
    if winner is None:
        return Change.WITHDRAWN
    if winner.answer is None:
        return Change.SKIPPED
    return Change.CHANGED if previous and previous.answer else Change.NEW
