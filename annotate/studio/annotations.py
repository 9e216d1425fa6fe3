"""Reading tasks and annotations as the server, or an export of it, gives them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Answer, as_answer
from ...db.engine import timestamp
from .client import Json
from .further_screen import control_of
from .guard.conventions import SKIP, alias_of, choice_in, comment_in, is_edited, own_control, values

_ANSWERS = {answer.value: answer for answer in Answer}


class Fault(StrEnum):
    """Why an annotation cannot be a vote."""

    WRONG_PERSON = "given by someone else"
    OVERWRITTEN = "changed by someone else"
    UNKNOWN_VALUE = "not one of the seven answers"
    FOREIGN_TASK = "on a task that is not as we sent it"


@dataclass(frozen=True, slots=True)
class Annotation:
    id: int
    task_id: int
    author: int | None
    editor: int | None
    cast_at: str
    skipped: bool
    answer: Answer | None
    comment: str | None
    seconds: float | None
    raw: Json
    guidelines: str | None = None
    """The version that the screen was showing, where it said so."""

    def fault(self, owner: int) -> Fault | None:
        if self.author != owner:
            return Fault.WRONG_PERSON
        if self.editor not in (None, owner):
            return Fault.OVERWRITTEN
        return None if self.skipped or self.answer else Fault.UNKNOWN_VALUE

    def on(self, question: FurtherQuestion) -> "Annotation":
        """What it says to a question that was asked beside its own. A blank is a skip."""
        chosen = values(self.raw["result"], control_of(question))
        answer = _by_alias(question.answers).get(chosen[0]) if len(chosen) == 1 else None
        return replace(self, answer=answer, skipped=not answer, comment=None, seconds=None)

    def leaves_blank(self, question: FurtherQuestion) -> bool:
        return not values(self.raw["result"], control_of(question))


@dataclass(frozen=True, slots=True)
class Task:
    id: int
    data: Json
    updated_at: str
    annotations: tuple[Annotation, ...]
    has_draft: bool

    @property
    def key(self) -> str:
        return str(self.data.get("item"))


def read_task(raw: Json) -> Task:
    return Task(
        id=int(raw["id"]),
        data=dict(raw["data"]),
        updated_at=timestamp(datetime.fromisoformat(raw["updated_at"])),
        annotations=tuple(
            _read_annotation(each, raw["id"], raw["data"]) for each in raw["annotations"]
        ),
        # A listing gives the flag, and an export the drafts themselves.
        has_draft=bool(raw.get("draft_exists") or raw.get("drafts")),
    )


def _read_annotation(raw: Json, task_id: int, data: Json) -> Annotation:
    updated = datetime.fromisoformat(raw["updated_at"])
    edited = is_edited(datetime.fromisoformat(raw["created_at"]), updated)
    control = own_control(data)
    choice = choice_in(raw["result"], bool(raw.get("was_cancelled")), edited, control)
    offered = _ANSWERS if control == "answer" else _by_alias(data.get("answers", ()))
    versions = values(raw["result"], "guidelines")
    return Annotation(
        id=int(raw["id"]),
        task_id=task_id,
        author=_user_id(raw["completed_by"]),
        editor=_user_id(raw.get("updated_by")) if edited else None,
        cast_at=timestamp(updated),
        skipped=choice == SKIP,
        answer=offered.get(choice or ""),
        comment=comment_in(raw["result"]),
        seconds=raw.get("lead_time"),
        raw=raw,
        # Each update adds one.
        guidelines=versions[-1] if versions else None,
    )


def _by_alias(answers: Iterable[str]) -> dict[str, Answer]:
    return {alias_of(answer): as_answer(answer) for answer in answers}


def _user_id(user: Any) -> int | None:
    """A number in listings, an object in some exports."""
    found: int | None = user.get("id") if isinstance(user, dict) else user
    return found
