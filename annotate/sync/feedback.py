"""Showing a trainee their score and mistakes, once they have finished a qualification round."""

from collections.abc import Sequence
from html import escape

from ...db.annotation import known
from ...db.engine import Database
from ..studio.annotations import Task, read_task
from ..studio.client import Studio
from ..studio.guard.wording import Wording
from ..studio.screen import caption
from . import delivery, workloads
from .desks import Desk
from .workloads import Mistake, Score

_BY_MODEL = (
    "<p><zh>參考答案由模型標注，也可能有錯。 </zh>"
    "The expected answers are model-labelled, and may be wrong.</p>"
)


def show_scores(database: Database, studio: Studio, desk: Desk, pulled: Sequence[Task]) -> None:
    """The round's tasks are closed first, or correcting them would raise the score."""
    person, shown = desk.annotator, desk.remote["expert_instruction"] or ""
    wording = desk.wording
    with database.read() as connection:
        round_of = known.answered_in_training(connection, person.id)
        unshown = any(wording(_heading(number)) not in shown for number in round_of.values())
        if not (unshown or any(task.key in round_of for task in pulled)):
            return
        finished = {
            score.round: score
            for score in workloads.scores(connection)
            if (score.annotator, score.kind, score.left) == (person.name, "qualification", 0)
        }
    page = "".join(_section(finished[number], wording) for number in sorted(finished, reverse=True))
    if page != shown:
        for task in map(read_task, studio.tasks(desk.project.remote_id)):
            delivery.set_closed(studio, task, round_of.get(task.key) in finished)
        studio.change_project(desk.project.remote_id, {"expert_instruction": page})


def _heading(number: int) -> str:
    return f"<h3><zh>第 {number} 輪 </zh>Round {number}: "


def _section(score: Score, wording: Wording) -> str:
    total = score.answered + score.skipped
    skips = f"<p><zh>跳過的題目不算答對。 </zh>Skipped, and so not correct: {score.skipped}</p>"
    return wording(
        f"{_heading(score.round)}<zh>答對 </zh>Correct {score.correct} / {total}</h3>"
        + skips * bool(score.skipped)
        + f"<ol>{''.join(_item(mistake, wording) for mistake in score.mistakes)}</ol>"
        + _BY_MODEL * (score.model_labelled and bool(score.mistakes))
    )


def _item(mistake: Mistake, wording: Wording) -> str:
    lines = [
        mistake.sentence,
        wording(f"<zh>你的答案 </zh>You gave: {caption(mistake.given, wording)}"),
        wording(f"<zh>參考答案 </zh>Expected: {caption(mistake.expected, wording)}"),
        mistake.note,
    ]
    return f"<li>{'<br>'.join(map(escape, filter(None, lines)))}</li>"
