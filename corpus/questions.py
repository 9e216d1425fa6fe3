"""Further questions: single-choice ones that the lead asks beside the main question."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Any

from ..files.errors import SynesthError
from ..files.tables import folded, heading
from .scheme import Answer, Modality, Usage, usage_of

SKIPS = frozenset({"skip", "skipped", "讀不懂", "读不懂", "跳過", "跳过"})
"""What an annotator may write in place of an answer."""

MOST_ANSWERS = 20
_LONGEST_ANSWER, _LONGEST_TEXT = 80, 250
_NAME = re.compile(r"[^\W\d_][\w-]{0,29}")
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,9})?(e[+-]\d\d)?")
# By this word a workbook's header is found.
_NO_ANSWERS = {*SKIPS, "ref"}


@dataclass(frozen=True)
class FurtherQuestion:
    name: str
    text: str
    answers: tuple[str, ...]
    captions: tuple[str, ...]
    """What annotators are shown for each answer."""
    when: tuple[Usage, ...] = ()
    """The usages that it is asked of. Empty for all."""
    retired: bool = False
    id: int = field(default=0, compare=False)

    def applies(self, usage: Usage | None) -> bool:
        return not self.when or usage in self.when

    @property
    def settles_usage(self) -> bool:
        """Whether the uses that it is asked of are all synesthetic, or none of them."""
        return len(self.when) == 1 or not self.applies(Usage.SYNESTHETIC)

    def follows(self, original: Modality | None) -> frozenset[Answer]:
        """The main answers that lead to it, for a word of that modality or of an unknown one."""
        senses = [original] if original else list(Modality)
        return frozenset(a for a in Answer for m in senses if self.applies(usage_of(a, m)))

    def asks_the_same(self, other: "FurtherQuestion") -> bool:
        """Whether a vote on one means the same on the other, however they are worded."""
        return (set(self.answers), self.when) == (set(other.answers), other.when)

    def caption(self, answer: str) -> str:
        return self.captions[self.answers.index(answer)]

    def find(self, given: object) -> str | None:
        """The answer that `given` spells, even after a spreadsheet has taken it for a number."""
        return self._spellings.get(_plain(str(given)))

    def parse(self, given: object) -> str:
        if answer := self.find(given):
            return answer
        raise SynesthError(
            f"{str(given)[:40]!r} is not an answer to {self.name}. Use one of: "
            f"{', '.join(self.answers)}."
        )

    def to_json(self) -> dict[str, Any]:
        """Exports hold these keys, so they never change."""
        return {
            "name": self.name,
            "text": self.text,
            "answers": list(self.answers),
            "captions": list(self.captions),
            "when": list(self.when),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "FurtherQuestion":
        answers, captions = tuple(stored["answers"]), tuple(stored["captions"])
        return cls(
            stored["name"], stored["text"], answers, captions, (*map(Usage, stored["when"]),)
        )

    @cached_property
    def _spellings(self) -> dict[str, str]:
        spelled = zip(self.captions + self.answers, 2 * self.answers, strict=True)
        return {_plain(spelling): answer for spelling, answer in spelled}


def define(
    name: str,
    answers: Sequence[str],
    text: str | None = None,
    when: Iterable[str] = (),
    captions: Mapping[str, str] | None = None,
) -> FurtherQuestion:
    """A question from the lead's words, or an error that says what is wrong with them."""
    if not _NAME.fullmatch(name := name.strip()):
        raise SynesthError(
            f"{name!r} cannot be a question's name. Use one word of at most 30 characters that "
            "begins with a letter, such as valence."
        )
    if not 2 <= len(answers) <= MOST_ANSWERS:
        raise SynesthError(
            f"A question has from 2 to {MOST_ANSWERS} answers. Give each with --answer."
        )
    tidied = tuple(_line(answer, "an answer", _LONGEST_ANSWER) for answer in answers)
    spellings = list(map(_plain, tidied))
    for answer, spelling in zip(tidied, spellings, strict=True):
        if spellings.count(spelling) > 1:
            raise SynesthError(f"The answer {answer!r} is given twice, perhaps spelled otherwise.")
        if not spelling or heading(answer) in _NO_ANSWERS:
            raise SynesthError(f"{answer!r} means something else in a workbook. Use another word.")
    usages = set(map(_usage, when))
    return FurtherQuestion(
        name,
        _line(text or name, "the question's text", _LONGEST_TEXT),
        tidied,
        tuple(_line((captions or {}).get(a, a), "a caption", _LONGEST_TEXT) for a in tidied),
        tuple(usage for usage in Usage if usage in usages and len(usages) < len(Usage)),
    )


def redefine(
    old: FurtherQuestion, text: str | None = None, when: Sequence[str] = ()
) -> FurtherQuestion:
    """Checked as a new question is, with any other text or usages."""
    captions = dict(zip(old.answers, old.captions, strict=True))
    return define(old.name, old.answers, text or old.text, when or old.when, captions)


def find_question(questions: Iterable[FurtherQuestion], name: str) -> FurtherQuestion | None:
    """By its name, as a table's heading may have it."""
    return next((each for each in questions if heading(each.name) == heading(name)), None)


def choose_question(questions: Sequence[FurtherQuestion], name: str) -> FurtherQuestion:
    if found := find_question(questions, name):
        return found
    names = ", ".join(each.name for each in questions)
    mend = f"Use one of: {names}." if names else "`synesth-corpus question add` makes one."
    raise SynesthError(f"There is no question {name!r}. {mend}")


def _plain(text: str) -> str:
    # An apostrophe is put before what a spreadsheet would take for a formula.
    plain = folded(text).lstrip("'").replace("−", "-")
    return (
        f"{Decimal(plain.replace(',', '.')).normalize():f}" if _NUMBER.fullmatch(plain) else plain
    )


def _line(given: str, what: str, longest: int) -> str:
    line = " ".join(str(given).split())
    if not line or len(line) > longest or not line.isprintable():
        raise SynesthError(
            f"{line[:40]!r} cannot be {what}. Use 1 to {longest} printable characters."
        )
    return line


def _usage(given: str) -> Usage:
    try:
        return Usage(heading(given).replace(" ", "-").replace("synaesthetic", "synesthetic"))
    except ValueError:
        raise SynesthError(f"{given!r} is not a usage. Use any of: {', '.join(Usage)}.") from None
