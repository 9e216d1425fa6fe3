"""The label scheme: annotators give an answer, and the usage follows from it and the lexicon."""

import re
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from sys import intern
from typing import cast
from unicodedata import normalize

from ..files.errors import SynesthError


class Modality(StrEnum):
    TOUCH = "touch"
    TASTE = "taste"
    SMELL = "smell"
    VISION = "vision"
    HEARING = "hearing"


class Answer(StrEnum):
    """What the marked word describes, in the order of the keys 1 to 7."""

    TOUCH = "touch"
    TASTE = "taste"
    SMELL = "smell"
    VISION = "vision"
    HEARING = "hearing"
    NOT_SENSORY = "not-sensory"
    ANOTHER_WORD = "another-word"


class Usage(StrEnum):
    ORIGINAL = "original"
    SYNESTHETIC = "synesthetic"
    NOT_SENSORY = "not-sensory"
    ANOTHER_WORD = "another-word"


SENSORY = frozenset(map(Answer, Modality))
"""The answers that make a use original or synesthetic."""

CAPTIONS = {
    Answer.TOUCH: "觸覺",
    Answer.TASTE: "味覺",
    Answer.SMELL: "嗅覺",
    Answer.VISION: "視覺",
    Answer.HEARING: "聽覺",
    Answer.NOT_SENSORY: "非感官",
    Answer.ANOTHER_WORD: "別的詞",
}

_SPELLINGS = {
    **{answer.value: answer for answer in Answer},
    **{caption: answer for answer, caption in CAPTIONS.items()},
    **dict.fromkeys(["触觉", "tactile", "haptic"], Answer.TOUCH),
    **dict.fromkeys(["味觉", "gustatory"], Answer.TASTE),
    **dict.fromkeys(["嗅觉", "olfactory"], Answer.SMELL),
    **dict.fromkeys(["视觉", "visual", "sight"], Answer.VISION),
    **dict.fromkeys(["听觉", "auditory", "sound"], Answer.HEARING),
    "别的词": Answer.ANOTHER_WORD,
}


@cache
def as_answer(text: str) -> Answer:
    """As a ballot holds it. The rule is the same for a further question, whose answer stays text."""
    return Answer(text) if text in set(Answer) else cast(Answer, intern(text))


@cache
def usage_of(answer: Answer, original: Modality) -> Usage:
    if answer in (Answer.NOT_SENSORY, Answer.ANOTHER_WORD):
        return Usage(answer.value)
    return Usage.ORIGINAL if answer.value == original.value else Usage.SYNESTHETIC


Probabilities = dict[Answer, float]


def p_synesthetic(probabilities: Mapping[Answer, float], original: Modality) -> float:
    return sum(
        p for answer, p in probabilities.items() if usage_of(answer, original) is Usage.SYNESTHETIC
    )


def find_answer(text: str) -> Answer | None:
    """The answer that `text` spells, in English or Chinese and in any letter case."""
    return _SPELLINGS.get(re.sub(r"[\s_]+", "-", normalize("NFKC", text).strip().casefold()))


def parse_answer(text: object) -> Answer:
    if answer := find_answer(str(text)):
        return answer
    raise SynesthError(f"{text!r} is not an answer. Use one of: {', '.join(Answer)}.")


def parse_modality(text: object) -> Modality:
    answer = find_answer(str(text))
    if answer and answer.name in Modality.__members__:
        return Modality[answer.name]
    raise SynesthError(
        f"{text!r} is not a modality. Use one of: {', '.join(Modality)}, or its Chinese name."
    )
