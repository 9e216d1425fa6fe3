"""A person's stored answers, and the check on each one that they send."""

import json
import math
import re
from functools import lru_cache
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, uuid5
from xml.etree import ElementTree

from tasks.models import Annotation, Task

from .conventions import (
    CONTROLS,
    FURTHER,
    JOINER,
    SKIP,
    SKIPPED,
    choice_in,
    comment_in,
    is_edited,
    own_control,
    owner_of,
    result_part,
    values,
    vote_line,
)
from .refusals import Refusal
from .wording import Wording

# Half of an emoji, which a paste can leave, and the NUL that PostgreSQL will not store.
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


class Said(NamedTuple):
    choice: str | None
    comment: str | None
    further: dict[str, str]
    """By control, the choices on the questions that the task asks beside its own."""


def said_in(annotation: Any) -> Said:
    result, data = annotation.result, annotation.task.data
    edited, own = is_edited(annotation.created_at, annotation.updated_at), own_control(data)
    beside = ((name, values(result, name)) for name in _further_controls(data) if name != own)
    further = {name: given[0] for name, given in beside if len(given) == 1}
    return Said(
        choice_in(result, annotation.was_cancelled, edited, own), comment_in(result), further
    )


def _further_controls(data: dict[str, Any]) -> list[str]:
    return [name for name in data.get("asks", ()) if name.startswith(FURTHER)]


def standing(annotations: Any, group: str) -> dict[int, Any]:
    """The one that counts in each `group`: an answer beats a skip, and the later the earlier."""
    ranked = sorted(annotations, key=lambda a: (said_in(a).choice != SKIP, a.updated_at))
    return {getattr(annotation, group): annotation for annotation in ranked}


@lru_cache(maxsize=32)
def captions(label_config: str, control: str) -> dict[str, str]:
    """Of one question's choices, by the value that is stored."""
    return {
        choice.get("alias", ""): choice.get("value", "").replace(JOINER, "")
        for choices in ElementTree.fromstring(label_config).iter("Choices")
        if choices.get("name") == control
        for choice in choices
    }


def admit(request: Any, desk: Any, task: Any) -> Any:
    """Refuse an answer that could not count, or else pass on no more than the answer."""
    own = own_control(task.data)
    try:
        sent = json.loads(request.body)
        choice = choice_in(sent["result"], bool(sent.get("was_cancelled")), False, own)
    except (ValueError, KeyError, TypeError):
        choice = None
    if choice not in captions(desk.label_config, own) or request.content_type != "application/json":
        return Refusal.NO_ANSWER.reply(request)
    # A server that was wiped or restored gives an open tab's task number to another sentence.
    if sent.get("item") not in (None, task.data.get("item")):
        return Refusal.GONE.reply(request)
    if task.data.get("closed"):
        return Refusal.CLOSED.reply(request)
    if "votes" in task.data:
        votes = current_votes(desk, task)
        if sent.get("votes", task.data["votes"]) != votes:
            return Refusal.NEW_VOTES.reply(request)
        # A pull judges the ruling by the votes that the task says were shown.
        Task.objects.filter(pk=task.pk).update(data=task.data | {"votes": votes})
    kept = _answer_alone(sent, _further_controls(task.data))
    if request.method == "POST" and "item" in sent:
        # Label Studio takes each id once, so a task gets one answer however many tabs show it.
        kept["unique_id"] = str(uuid5(NAMESPACE_OID, f"{task.pk} {task.created_at}"))
    request._body = json.dumps(kept).encode()
    return None


def _answer_alone(sent: dict[str, Any], further: list[str]) -> dict[str, Any]:
    """The rest could name another author or task, or be stored and then fail every pull."""
    result = [
        result_part(control, [_UNSTORABLE.sub("", text) for text in given])
        for control in (*CONTROLS, *further)
        if (given := values(sent["result"], control))
    ]
    kept: dict[str, Any] = {"result": result, "was_cancelled": bool(sent.get("was_cancelled"))}
    if isinstance(seconds := sent.get("lead_time"), int | float) and 0 < seconds < math.inf:
        kept["lead_time"] = seconds
    return kept


def current_votes(desk: Any, task: Any) -> str:
    """What an adjudicator's task says of the votes, with those that have not been pulled yet."""
    shown: str = task.data["votes"]
    same_item = Annotation.objects.filter(task__data__item=task.data.get("item"))
    votes = same_item.exclude(task__data__has_key="votes").select_related("project", "task")
    own, wording = [each for each in votes if _voter(each)], Wording.of_screen(desk.label_config)
    said = captions(desk.label_config, own_control(task.data)) | {SKIP: wording(SKIPPED)}
    for annotation in standing(own, "completed_by_id").values():
        name, (choice, comment, _) = _voter(annotation), said_in(annotation)
        caption = said.get(choice or "", "")
        line = vote_line(name, caption, comment, wording)
        if caption and f"\n{line}\n" not in f"\n{shown}\n":
            theirs = vote_line(name, "", None, wording)
            others = [old for old in shown.split("\n") if not old.startswith(theirs)]
            shown = "\n".join([line, *others])
    return shown


def _voter(annotation: Any) -> str:
    """Their name, if it was given at their own desk and nobody else has changed it."""
    owner = owner_of(annotation.project.description or "")
    hands = {annotation.completed_by_id, annotation.updated_by_id} - {None}
    return owner.name if owner and hands == {owner.user_id} else ""
