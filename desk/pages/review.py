"""Review: going through what wants the lead's eye, and ruling on it."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from flask import Blueprint, abort, render_template, request, url_for
from werkzeug import Response

from ... import workflows
from ...files.progress import Progress
from ...workflows import (
    Project,
    Topic,
    Waiting,
    adjudicate,
    decide,
    kept_aside_elsewhere,
    outline,
    review_case,
    review_queue,
    undo_decision,
)
from ..answering import ask_first, desk, need, project, start
from ..wording import t

pages = Blueprint("review", __name__)
_LISTED = 8


@pages.get("/review")
def show() -> str:
    ours, doubts = project(), desk().doubts
    doubted = tuple((doubt.id, doubt.decided) for doubt in doubts.values())
    exists = need(outline, ours).exists
    queue = need(_queue, ours, doubted) if exists else {n: [] for n in Topic}
    topic = request.args.get("topic") or next(filter(queue.get, Topic), Topic.DISPUTES)
    waiting = queue[Topic(topic)] if topic in queue else abort(404)
    chosen = _chosen(request.args) or (_address(waiting[0]) if waiting else {})
    case = need(review_case, ours, chosen["id"], question=chosen["question"]) if chosen else None
    addresses = list(map(_address, waiting))
    place = addresses.index(chosen) if chosen in addresses else None
    first = (place or 0) // _LISTED * _LISTED
    return render_template(
        "review.html",
        queue=queue,
        elsewhere=need(kept_aside_elsewhere, ours) if exists else [],
        topic=topic,
        chosen=chosen,
        case=case,
        place=place,
        previous=addresses[place - 1] if place else None,
        following=next(iter(addresses[0 if place is None else place + 1 :]), None),
        listed=waiting[first : first + _LISTED],
        doubt=doubts.get(case.standing.id) if case and not case.question else None,
    )


def _address(waiting: Waiting) -> dict[str, Any]:
    return {"id": waiting.id, "question": waiting.question}


def _chosen(fields: Mapping[str, str], prefix: str = "") -> dict[str, Any]:
    address = {key: fields.get(prefix + key) or None for key in ("id", "question")}
    return address if address["id"] else {}


def _queue(ours: Project, doubted: tuple[tuple[str, str], ...]) -> dict[Topic, list[Waiting]]:
    return review_queue(ours, dict(doubted))


@pages.post("/review/rule")
def rule() -> Response:
    form, ours = request.form, desk()
    ruling = partial(decide, ours.project, form["id"], form["answer"], why=form["why"])
    ruling = partial(ruling, question=form["question"] or None, seen=form["seen"], back_up=False)
    # If it is refused, the reason need not be typed again.
    back = url_for(".show", topic=form["topic"], why=form["why"], **_chosen(form))
    then = url_for(".show", topic=form["topic"], **_chosen(form, "next_"))
    return start("ruling", lambda _: ours.backing_up_later(ruling), back, then)


@pages.post("/review/undo")
def undo() -> Response:
    """With an answer, it puts back the ruling that the last change replaced or took back."""
    form, ours = request.form, desk()
    kind, undoing = "undo", partial(undo_decision, ours.project, form["id"])
    if answer := form.get("answer"):
        kind, undoing = "ruling", partial(decide, ours.project, form["id"], answer, why=form["why"])
    undoing = partial(undoing, question=form["question"] or None, seen=form["seen"], back_up=False)
    back = url_for(".show", topic=form.get("topic") or None, **_chosen(form))
    return start(kind, lambda _: ours.backing_up_later(undoing), back)


@pages.post("/review/adjudicate")
def refer() -> Response:
    ours = project()
    ask_first(
        t("Send the disputes to an adjudicator?", "要把爭議交給裁決者嗎？"),
        t(
            "If the team has no adjudicator, one is added. Their link or workbook is on the Team page.",
            "若團隊還沒有裁決者，會新增一位。裁決者的連結或活頁簿在「團隊」頁。",
        ),
        t("Send them", "送出"),
        url_for(".show"),
    )
    return start("adjudicate", lambda _: adjudicate(ours), url_for(".show"), url_for("team.show"))


@pages.post("/review/doubts")
def find_doubts() -> Response:
    ours = desk()

    def work(progress: Progress) -> object:
        # By this name, torch is imported only now.
        found = workflows.doubts(ours.project, progress=progress)
        ours.doubts = {doubt.id: doubt for doubt in found.doubts}
        return found

    return start("doubts", work, url_for(".show", topic=Topic.DOUBTS))
