"""What annotators see: the labelling screen, and the task that fills it."""

import re
from collections.abc import Sequence
from pathlib import Path
from string import Template
from typing import Any
from xml.sax.saxutils import quoteattr

from sqlalchemy import Connection

from ...corpus.languages import Language
from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import CAPTIONS, Answer
from ...db.annotation import guidelines as stored_guidelines, questions as further_questions
from ...db.annotation.annotators import Role
from ...db.annotation.positions import Position
from ...db.annotation.rounds import Question
from ...db.texts import lexicons
from . import further_screen
from .guard.conventions import SKIP, result_part
from .guard.wording import Wording

SKIP_CAPTION = "<zh>讀不懂 </zh>Skip"

_DATA = Path(__file__).with_name("data")
_VOTES = '<View className="votes"><Header size="5" value="$votes"/></View>'
_KEYS = {answer: key for key, answer in enumerate(Answer, 1)}
_RELOAD = "<zh>準則或問題已更新，請重新整理這一頁。 </zh>The guidelines or questions have changed: reload this page."


def wording_in(language: Language) -> Wording:
    return Wording.BILINGUAL if language.code == "zh" else Wording.ENGLISH


def wording_of(connection: Connection) -> Wording:
    return wording_in(lexicons.language(connection))


def default_guidelines(wording: Wording) -> str:
    return (_DATA / wording("guidelines<en>.en</en>.md")).read_text(encoding="utf-8")


def caption(answer: Answer, wording: Wording) -> str:
    return wording(f"<zh>{CAPTIONS[answer]} </zh>{answer.replace('-', ' ').capitalize()}")


def label_config(
    role: Role,
    guidelines: str,
    wording: Wording,
    edition: int = 0,
    questions: Sequence[FurtherQuestion] = (),
    present: str = "",
) -> str:
    """Nothing is ever preselected or required, so that Enter alone does nothing.

    A hidden field adds the guidelines' version to each answer, since an open tab keeps its screen.
    `present` is the screen that this one replaces.
    """
    from .guidelines_page import render

    # Label Studio reads `$name` as a task's field, and drops the config's line breaks.
    page = render(guidelines).replace("$", "&#36;").replace("\n", "&#10;")
    if wording is Wording.ENGLISH:
        # The brackets belong to Chinese fonts, so examples are marked as the sentence is.
        page = re.sub("【([^【】<>]+)】", r"<mark>\1</mark>", page)
    choices = [(caption(answer, wording), answer.value, key) for answer, key in _KEYS.items()]
    choices.append((wording(SKIP_CAPTION), SKIP, 0))
    style = wording((_DATA / "screen.css").read_text(encoding="utf-8"))
    template = Template(wording((_DATA / "screen.xml").read_text(encoding="utf-8")))
    return template.substitute(
        style=" ".join(re.sub(r"/\*.*?\*/", "", style + further_screen.style()).split()),
        further=further_screen.blocks(questions, wording(SKIP_CAPTION), present),
        choices="".join('<Choice value="{}" alias="{}" hotkey="{}"/>'.format(*c) for c in choices),
        guidelines=quoteattr(f"<div>{page}</div>"),
        version=stored_guidelines.version_of(guidelines),
        edition=edition,
        votes=_VOTES if role is Role.ADJUDICATOR else "",
    ).strip()


def edition_of(connection: Connection) -> int:
    """It rises whenever the guidelines change or a question is added."""
    current = stored_guidelines.current(connection)
    return (current.id if current else 0) + len(further_questions.load_all(connection))


def reload_notice(edition: int, wording: Wording) -> dict[str, Any]:
    """A task's field that only the last few screens before `edition` will show."""
    return {"notice": {f"for{older}": wording(_RELOAD) for older in range(edition)[-5:]}}


def result_for(answer: str) -> list[dict[str, Any]]:
    return [result_part("answer", [answer])]


def sentence_fields(question: Question) -> dict[str, Any]:
    """A task that differs in any of these is not the one that was sent."""
    text, start, end = question.text, question.start, question.end
    parts = {"left": text[:start], "word": text[start:end], "right": text[end:]}
    return parts | further_screen.alone_fields(question)


def _display_fields(
    question: Question, position: Position | None, wording: Wording
) -> dict[str, str]:
    """Every task has the same fields, so that none hints at a hidden guess or a known answer."""
    where = guess = ""
    if position:
        round_ = position.round
        name = f"<zh>第 {round_} 輪 </zh>Round {round_}" if round_ else "<zh>裁決 </zh>Adjudication"
        where = f"{name} · {position.number} / {position.total}"
    if question.suggestion:
        answer = Answer(question.suggestion)
        guess = f"<zh>模型猜測 </zh>The model guesses: {_KEYS[answer]} {caption(answer, wording)}"
    sentence = "{left}【{word}】{right}".format(**sentence_fields(question))
    return {"sentence": sentence, "place": wording(where), "suggestion": wording(guess)}


def task_for(
    question: Question,
    owner_key: str,
    votes: str | None,
    wording: Wording,
    position: Position | None = None,
    edition: int = 0,
) -> dict[str, Any]:
    """With `votes`, it is an adjudicator's, who sees no model's guess. `edition` is the screen's."""
    if votes is not None:
        question = question._replace(suggestion=None)
    data: dict[str, Any] = _display_fields(question, position, wording) | sentence_fields(question)
    data |= {"before": question.before, "after": question.after}
    data |= {"item": question.key, "owner": owner_key}
    if asks := further_screen.asks(question):
        data |= {"asks": asks} | reload_notice(edition, wording)
    return {"data": data if votes is None else data | {"votes": votes}}
