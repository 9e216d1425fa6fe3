"""What a workbook's cells say, and how to read them once a spreadsheet has saved them again."""

import re
import unicodedata
from typing import NamedTuple

from ...corpus.labelled import labelled_tables
from ...corpus.occurrences import mark
from ...corpus.questions import SKIPS, FurtherQuestion
from ...corpus.scheme import Answer, find_answer
from ...db.annotation.rounds import Question
from ...files.errors import SynesthError
from ..studio.guard.wording import Wording
from ..studio.screen import SKIP_CAPTION, caption

REF = "ref"
ASKS = "asks"
"""Names the columns to fill in, a line for each, where a workbook has further questions."""

_SKIPS = {"0", *SKIPS}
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


def asks(question: Question) -> str:
    lines = [question.further.name if question.further else "answer"]
    for each in question.beside:
        assert each.further and each.follows is not None
        leading = ", ".join(answer for answer in Answer if answer in each.follows)
        lines.append(each.further.name + f", if {leading}" * bool(each.further.when))
    return "\n".join(lines)


def asked_names(cell: str) -> list[str]:
    """The names in what `asks` wrote. The first is the row's own question."""
    return [line.partition(",")[0].strip() for line in cell.splitlines()]


def choices(wording: Wording) -> list[str]:
    return [*(caption(answer, wording) for answer in Answer), wording(SKIP_CAPTION)]


def parse_choice(cell: str) -> Answer | None:
    """An answer by its key or either name, or by several that agree. None for a skip."""
    if _is_skip(cell):
        return None
    meant = {_KEYS.get(part) or find_answer(part) for part in _parts(cell)}
    if len(meant) == 1 and (answer := meant.pop()):
        return answer
    raise SynesthError(
        f"{cell[:40]!r} is not an answer. Choose one from the list, or type 1 to 7, or 0 to skip."
    )


def parse_further(question: FurtherQuestion, cell: str) -> str | None:
    """None for a skip. Its answers have no keys here, since they may be numbers themselves."""
    return None if _is_skip(cell) and not question.find(cell) else question.parse(cell)


def _is_skip(cell: str) -> bool:
    return bool(parts := _parts(cell)) and _SKIPS.issuperset(parts)


def _parts(cell: str) -> list[str]:
    parts = _PARTS.findall(unicodedata.normalize("NFKC", cell).casefold())
    return [re.sub(r"[.,]0+$", "", part) for part in parts]
