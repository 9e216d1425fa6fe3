"""A word that is proposed for the lexicon, with examples of its use."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from .documents import Token
from .occurrences import mark
from .scheme import Modality

EXAMPLES = 3

_CONTEXT = 40


class WordShape(StrEnum):
    REDUPLICATION = "reduplication"
    TWO_SENSORY = "two sensory characters"
    PERCEPT = "with a word of perception"
    SENSE = "with a sense or its organ"
    ADJECTIVE = "adjective"
    COORDINATED = "joined to it by a conjunction"


@dataclass(frozen=True)
class SuggestedWord:
    word: str
    modality: Modality
    character: str
    """The sensory character in it, or the listed word beside it, whose modality it is given."""
    shape: WordShape
    occurrences: int
    examples: tuple[str, ...]


def add_example(examples: list[str], example: str, times_met: int, random: Random) -> None:
    """Reservoir sampling: every occurrence is as likely to be an example."""
    slot = random.randrange(times_met)
    if (len(examples) < EXAMPLES or slot < EXAMPLES) and example not in examples:
        slot = len(examples) if len(examples) < EXAMPLES else slot
        examples[slot : slot + 1] = [example]


def example_of(tokens: Sequence[Token], first: int, last: int) -> str:
    left, word, right = (
        "".join(word for word, _ in part)
        for part in (tokens[:first], tokens[first:last], tokens[last:])
    )
    left = left if len(left) <= _CONTEXT else f"…{left[-_CONTEXT:]}"
    right = right if len(right) <= _CONTEXT else f"{right[:_CONTEXT]}…"
    return mark(left + word + right, len(left), len(left) + len(word))
