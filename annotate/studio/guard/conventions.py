"""What the guard and the lead's commands must both read and write in the same way."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple
from urllib.parse import quote, unquote

from .wording import Wording

# Raise it when a guard that was installed on a team's server would no longer do.
PROTOCOL = 2
# On each refusal, with its cause.
REFUSAL_HEADER = "X-Synesth-Refusal"
# A choice like the answers: Label Studio's own Skip drops the comment, and cannot be revised.
SKIP = "skip"
SKIPPED = "<zh>跳過 </zh>Skipped"
# The screen's inputs, each with its type and the field of a result that holds its values.
CONTROLS = {
    "answer": ("choices", "choices"),
    "comment": ("textarea", "text"),
    "guidelines": ("textarea", "text"),
}
# A further question's control has a name that begins so.
FURTHER = "question_"
# Shows as nothing, and keeps Label Studio from reading anything into a caption.
JOINER = "\u2060"

_OWNER = re.compile(r" \[desk of (\d+) (\S+)\]")


class Owner(NamedTuple):
    """The one account that may work in a project, as the project's description says."""

    user_id: int
    name: str


def owner_of(description: str) -> Owner | None:
    found = _OWNER.search(description)
    return Owner(int(found[1]), unquote(found[2])) if found else None


def with_owner(description: str, owner: Owner | None) -> str:
    """With None, nobody may work there."""
    if owner_of(description) == owner:
        return description
    mark = f"{owner_prefix(owner.user_id)}{quote(owner.name)}]" if owner else ""
    return _OWNER.sub("", description) + mark


def owner_prefix(user_id: int) -> str:
    return f" [desk of {user_id} "


def vote_line(name: str, said: str, comment: str | None, wording: Wording) -> str:
    """One person's vote, as an adjudicator is shown it."""
    quoted = wording("<zh>　「{}」</zh><en> “{}”</en>").format(comment) if comment else ""
    return name + wording("<zh>：</zh><en>: </en>") + said + quoted


def values(result: object, control: str) -> list[str]:
    """The server stores any JSON as a result, so nothing of its shape is assumed."""
    found: list[str] = []
    for part in result if isinstance(result, list) else []:
        match part:
            case {"from_name": name, "value": dict(value)} if name == control:
                given = value.get(_kind_of(control)[1], [])
                found += map(str, given if isinstance(given, list) else [given])
    return found


def result_part(control: str, given: list[str]) -> dict[str, object]:
    """As Label Studio writes one."""
    kind, field = _kind_of(control)
    return {"from_name": control, "to_name": "word", "type": kind, "value": {field: given}}


def _kind_of(control: str) -> tuple[str, str]:
    return CONTROLS["answer" if control.startswith(FURTHER) else control]


def own_control(data: Mapping[str, object]) -> str:
    """The one that answers a task, which is the main question's unless it asks another alone."""
    alone = str(data.get("alone"))
    return alone if alone.startswith(FURTHER) else "answer"


def alias_of(answer: str) -> str:
    """How the screen stores the answer to a further question, whatever characters that has."""
    return "is-" + re.sub(r"\W", lambda found: quote(found[0], safe=""), answer)


def comment_in(result: object) -> str | None:
    return " ".join(values(result, "comment")).replace("\0", "").strip() or None


def is_edited(created_at: datetime, updated_at: datetime) -> bool:
    """The two times of a new annotation are taken microseconds apart."""
    return (updated_at - created_at).total_seconds() > 0.01


def choice_in(
    result: object, was_cancelled: bool, edited: bool, control: str = "answer"
) -> str | None:
    """The one answer given, or `SKIP`."""
    choices = values(result, control)
    # Label Studio keeps its own mark of a skip on an annotation that is answered afterwards, and
    # a skip may still hold the choice that was selected at the time.
    if was_cancelled and not (edited and choices):
        return SKIP
    return choices[0] if len(choices) == 1 else None
