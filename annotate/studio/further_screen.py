"""The further questions on the labelling screen.

The screen has a block for each question, which stays hidden unless a task's `asks` shows it. So a
task asks what it asked when it was sent, and the screen needs no script.
"""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any

from ...corpus.occurrences import text_hash
from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Answer
from ...db.annotation.rounds import Question
from .guard.conventions import FURTHER, JOINER, SKIP, alias_of

# Each question begins on a row of the keyboard. C opens the comment.
_KEY_ROWS = ("qwertyuiop", "asdfghjkl", "zxvbnm")
_MOMENTS = ("always", *(f"after{key}" for key in range(1, len(Answer) + 1)))
_BLOCK = re.compile(
    r'<View className="further">.*?<Choices name="(\w+)".*?</Choices></View></View>'
)


def control_of(question: FurtherQuestion) -> str:
    """Not by its id, which a restored backup may give to another question."""
    return FURTHER + text_hash(repr((question.name, sorted(question.answers))))[:8]


def blocks(questions: Sequence[FurtherQuestion], skip: str, present: str) -> str:
    """`present` is the screen that the server has, and `skip` the caption of a skip.

    Label Studio refuses a screen that lacks a question with answers. So none is ever taken out,
    not even one that a restored backup does not know.
    """
    ours = {
        control_of(question): _block(question, number, keys, skip)
        for number, (question, keys) in enumerate(zip(questions, _keys(questions), strict=True), 1)
    }
    unknown = (found[0] for found in _BLOCK.finditer(present) if found[1] not in ours)
    return "".join([*ours.values(), *(re.sub(r' hotkey="\w"', "", block) for block in unknown)])


def style() -> str:
    """Shows a block where the task has filled its marker for the main answer that is chosen."""
    chosen = (
        f".screen:has(.main .lsf-choice:nth-child({key}) :checked) .further:has(.after{key} :not(:empty))"
        for key in range(1, len(Answer) + 1)
    )
    return f".further:has(.always :not(:empty)), {', '.join(chosen)} {{ display: block; }}"


def alone_fields(question: Question) -> dict[str, Any]:
    """Those of a task that asks a further question instead of the main one."""
    further = question.further
    return {"alone": control_of(further), "answers": list(further.answers)} if further else {}


def asks(question: Question) -> dict[str, dict[str, str]]:
    """By control, the markers that show it."""
    found = {}
    for each in (question, *question.beside):
        if each.further and each.follows is not None and each.further.when:
            moments = [_MOMENTS[key] for key, a in enumerate(Answer, 1) if a in each.follows]
            found[control_of(each.further)] = dict.fromkeys(moments, "yes")
        elif each.further:
            found[control_of(each.further)] = {"always": "yes"}
    return found


def _keys(questions: Sequence[FurtherQuestion]) -> Iterator[list[str]]:
    """For each one's answers and its skip, as far as the keys go."""
    taken: set[str] = set()
    for number, question in enumerate(questions):
        row = number % len(_KEY_ROWS)
        free = [key for key in "".join(_KEY_ROWS[row:] + _KEY_ROWS[:row]) if key not in taken]
        keys = [] if question.retired else free[: len(question.answers) + 1]
        taken.update(keys)
        yield keys


def _block(question: FurtherQuestion, number: int, keys: Sequence[str], skip: str) -> str:
    control = control_of(question)
    markers = "".join(
        f'<View className="marker {moment}"><Header size="5" value="$asks.{control}.{moment}"/></View>'
        for moment in _MOMENTS
    )
    shown = zip((*question.captions, skip), (*map(alias_of, question.answers), SKIP), strict=True)
    hotkeys = (f' hotkey="{key}"' for key in keys)
    choices = "".join(
        # Buttons that have one caption would be one group, even in two questions.
        f'<Choice value="{_literal(caption)}{JOINER * number}" alias="{alias}"{next(hotkeys, "")}/>'
        for caption, alias in shown
    )
    return (
        f'<View className="further">{markers}'
        f'<View className="question"><Header size="5" value="{_literal(question.text)}"/></View>'
        f'<View className="answers"><Choices name="{control}" toName="word" choice="single-radio" '
        f'showInline="true">{choices}</Choices></View></View>'
    )


def _literal(text: str) -> str:
    """Label Studio reads `$name` as a task's field."""
    return escape(text).replace("$", f"{JOINER}${JOINER}")
