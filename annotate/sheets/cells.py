"""What a workbook's cells say, and how to read them once a spreadsheet has saved them again."""

import re
import unicodedata
from typing import NamedTuple

from ...corpus.labelled import labelled_tables
from ...corpus.occurrences import mark
from ...corpus.scheme import Answer, find_answer
from ...db.annotation.rounds import Question
from ...files.errors import SynesthError
from ..studio.guard.wording import Wording
from ..studio.screen import SKIP_CAPTION, caption

REF = "ref"

_SKIPS = {"0", "skip", "skipped", "讀不懂", "读不懂", "跳過", "跳过"}
_KEYS = {str(key): answer for key, answer in enumerate(Answer, 1)}
_PARTS = re.compile(r"\d+(?:[.,]\d+)?|[a-z][a-z _-]*[a-z]|[^\s.,:()/]+?(?=[\s.,:()/a-z\d]|$)")


class Line(NamedTuple):
    question: Question
    round: int | None
    brief: str | None
    """What an adjudicator is told of the votes."""


def ref_for(sheet_key: str, question: Question) -> str:
    """Each row names its workbook and item, and so survives sorting, pasting and CSV.

    The letter keeps a spreadsheet from taking it for a number.
    """
    return f"s{sheet_key}-{question.key}"


def parse_ref(cell: str) -> tuple[str, str] | None:
    """The keys of the workbook and of the item."""
    found = labelled_tables.REF.fullmatch(cell.casefold())
    return (found[1], found[2]) if found else None


def marked(question: Question) -> str:
    return mark(question.text, question.start, question.end)


def choices(wording: Wording) -> list[str]:
    return [*(caption(answer, wording) for answer in Answer), wording(SKIP_CAPTION)]


def parse_choice(cell: str) -> Answer | None:
    """An answer by its key or either name, or by several that agree. None for a skip."""
    parts = _PARTS.findall(unicodedata.normalize("NFKC", cell).casefold())
    parts = [re.sub(r"[.,]0+$", "", part) for part in parts]
    if parts and _SKIPS.issuperset(parts):
        return None
    meant = {_KEYS.get(part) or find_answer(part) for part in parts}
    if len(meant) == 1 and (answer := meant.pop()):
        return answer
    raise SynesthError(
        f"{cell[:40]!r} is not an answer. Choose one from the list, or type 1 to 7, or 0 to skip."
    )
