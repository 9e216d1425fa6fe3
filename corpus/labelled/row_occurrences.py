"""Tables with no column of sentences: a concordance sheet, or votes on the project's ids."""

import re
from collections.abc import Callable, Mapping, Sequence

from ...files.errors import SynesthError
from ...files.sheets import is_same_text
from ...files.tables import Row, find_columns
from ..languages import Language
from ..occurrences import Occurrence
from ..scheme import Answer, find_answer

ANSWER_AS_WRITTEN = "answer_as_written"
"""It repeats a concordance's answer, so that an untouched row of an old sheet undoes nothing."""
QUESTIONS_AS_WRITTEN = "questions_as_written"
"""Likewise, for the further questions."""

PARTS = ("left", "spelling", "right")
_OURS = (*PARTS, ANSWER_AS_WRITTEN, QUESTIONS_AS_WRITTEN)
HEADINGS = {name: (name.replace("_", " "),) for name in _OURS} | {
    "id": ("id", "item", "item id", "occurrence", "編號", "编号")
}

_OPENING = re.compile(r"(?:[-(\[“‘«¿¡—_]|(?<!\S)[\"']|\b\w{1,4}(?<!s)['’])$")
_CLOSING = re.compile(r"[-.,;:?!…)\]”’»—_]|[\"'](?!\w)")

Lookup = Callable[[Sequence[str]], Mapping[str, Occurrence]]
"""The project's occurrences that have these ids."""


def as_written(answer: Answer | None) -> str:
    return f"({answer or ''})"


def questions_as_written(answers: Mapping[str, str]) -> str:
    return "".join(f"({name}={answer})" for name, answer in answers.items())


class RowOccurrences:
    def __init__(self, header: Row, body: Sequence[Row], look_up: Lookup) -> None:
        self.columns = find_columns(header, HEADINGS)
        self.is_concordance = self.columns.keys() >= set(PARTS)
        self.known = look_up([row[self.columns.get("id")] for row in body])

    def is_untouched(self, row: Row, answer: str) -> bool:
        written = row[self.columns.get(ANSWER_AS_WRITTEN)].casefold()
        return bool(meant := find_answer(answer)) and written == as_written(meant)

    def is_question_untouched(self, row: Row, name: str, answer: str) -> bool:
        return questions_as_written({name: answer}) in row[self.columns.get(QUESTIONS_AS_WRITTEN)]

    def span(self, row: Row, language: Language) -> tuple[str, int, int]:
        given = row[self.columns.get("id")]
        left, word, right = (row[self.columns.get(name)] for name in PARTS)
        if language.spaced:
            # Cells are read without the spaces at their ends.
            left += " " * bool(left and not _OPENING.search(left))
            right = " " * bool(right and not _CLOSING.match(right)) + right
        if use := self.known.get(given):
            if self.is_concordance and not is_same_text(f"{left}【{word}】{right}", use.marked):
                raise SynesthError(
                    f"its id belongs to {use.marked} Either the sentence was edited, or only some "
                    "columns were sorted. Undo that."
                )
            return use.text, use.start, use.end
        if not (self.is_concordance and word):
            raise SynesthError(f"no occurrence has the id {given!r}, and there is no sentence.")
        return left + word + right, len(left), len(left + word)
