"""The further questions that come ready-made. Each text is in Chinese and in English."""

from typing import NamedTuple

from .questions import FurtherQuestion, define
from .scheme import Usage


class _Ready(NamedTuple):
    when: Usage
    text: tuple[str, str]
    answers: dict[str, tuple[str, str]]


READY_MADE = {
    "kind": _Ready(
        Usage.NOT_SENSORY,
        ("這個非感官的用法表示什麼？", "What does the word express, if no sensation?"),
        {
            "feeling": ("情感或性格", "Feeling or character"),
            "evaluation": ("好壞評價", "Good or bad"),
            "amount": ("數量或程度", "Amount or degree"),
            "thought": ("思想或理解", "Thought or understanding"),
            "time": ("時間", "Time"),
            "situation": ("處境或人際關係", "Situation or relationship"),
            "other": ("其他", "Something else"),
        },
    ),
    "likeness": _Ready(
        Usage.ORIGINAL,
        (
            "句子有沒有把這種感覺比作另一種感官的感覺？比作哪一種？",
            "Does the sentence liken this sensation to one of another sense? Which?",
        ),
        {
            "none": ("沒有", "No"),
            "touch": ("比作觸覺", "To touch"),
            "taste": ("比作味覺", "To a taste"),
            "smell": ("比作嗅覺", "To a smell"),
            "vision": ("比作視覺", "To a sight"),
            "hearing": ("比作聽覺", "To a sound"),
        },
    ),
}


def ready_made(name: str, with_chinese: bool) -> FurtherQuestion:
    def worded(both: tuple[str, str]) -> str:
        return " ".join(both) if with_chinese else both[1]

    when, text, answers = READY_MADE[name]
    captions = {answer: worded(both) for answer, both in answers.items()}
    return define(name, list(answers), worded(text), [when], captions)
