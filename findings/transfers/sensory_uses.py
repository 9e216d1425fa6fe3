"""Sensory uses as counts of word, described word, source and target, from records or a table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from ...corpus.languages import language_named
from ...corpus.records import Record
from ...corpus.scheme import Modality, Usage, parse_modality
from ...files.errors import SynesthError, located
from ...files.tables import (
    BLANKS,
    Row,
    find_columns,
    folded,
    header_row,
    heading,
    noting,
    read_rows,
    refuse_rows,
    rows_below,
)

_HEADINGS = {
    "word": ("word", "sensory word", "adjective", "詞", "词", "感官詞", "感官词"),
    "described": ("described", "described word", "noun", "head", "描述對象", "描述对象"),
    "source": ("source", "source modality", "source domain", "original", "original modality",
               "原始感官", "來源域", "来源域", "源域"),
    "target": ("target", "target modality", "target domain", "目標感官", "目标感官", "目標域", "目标域"),
    "count": ("count", "counts", "n", "freq", "frequency", "tokens", "次數", "次数", "頻率", "频率"),
}  # fmt: skip
_NUMBERING = {"", "id", "no", "row", "line", "編號", "编号"}
# A count has no fraction, so 1.200 and 1,200 can only be thousands.
_COUNT = re.compile(r"(\d{1,9}|[1-9]\d{0,2}(?:[,. ']\d{3}){1,2})(?:[.,]0{1,2})?")


class Use(NamedTuple):
    word: str
    described: str
    """Empty where it is not known."""
    source: Modality
    target: Modality


def uses_of(records: Iterable[Record]) -> Counter[Use]:
    sensory = [r for r in records if r.usage in (Usage.ORIGINAL, Usage.SYNESTHETIC)]
    described = described_words(sensory)
    return Counter(
        Use(record.occurrence.word, word, record.occurrence.original, Modality(str(record.answer)))
        for record, word in zip(sensory, described, strict=True)
    )


def described_words(records: Sequence[Record]) -> list[str]:
    """Each in one spelling, so that two corpora do not make one word two. Empty where unknown."""
    words = [record.description.word or "" for record in records]
    return language_named(records[0].occurrence.language).in_one_spelling(words) if records else []


def read_uses(path: Path) -> tuple[Counter[Use], list[str]]:
    """With the headings that were not read. With no `count` column, each row is one use."""
    rows = read_rows(path)
    with located(str(path)):
        if rows and {"answer", "usage", "original", "source"} <= set(rows[0].cells):
            raise SynesthError(
                "this table of records leaves out how they were sampled and decided. Name a "
                ".jsonl file instead, such as the one beside it in an export."
            )
        header = header_row(rows, _HEADINGS, required=("word", "source", "target"))
        columns, problems = find_columns(header, _HEADINGS), list[str]()
        uses: Counter[Use] = Counter()
        body = rows_below(header, rows)
        if "count" not in columns:
            _check_no_counts(header, body, columns)
        for row in body:
            with noting(problems, f"row {row.number}"):
                if any(row.cells[len(header.cells) :]):
                    raise SynesthError(
                        "it has more cells than the header. Put a cell that holds the separator "
                        "in quotation marks."
                    )
                uses[_use(row, columns)] += (
                    _count(row[columns["count"]]) if "count" in columns else 1
                )
        refuse_rows(problems)
        if not +uses:
            raise SynesthError("there is no use below the header.")
    return +uses, [
        cell for n, cell in enumerate(header.cells) if cell and n not in columns.values()
    ]


def _use(row: Row, columns: dict[str, int]) -> Use:
    word, described = (folded(row[columns.get(key)]) for key in ("word", "described"))
    if not word:
        raise SynesthError("it has no word. Fill it in, or delete the row.")
    source, target = (parse_modality(row[columns[key]]) for key in ("source", "target"))
    return Use(word, "" if described in BLANKS else described, source, target)


def _check_no_counts(header: Row, body: list[Row], columns: dict[str, int]) -> None:
    """Counts under another heading must not be taken for ones."""
    for column, name in enumerate(header.cells):
        unread = column not in columns.values() and heading(name) not in _NUMBERING
        if unread and body and all(_COUNT.fullmatch(row[column]) for row in body):
            raise SynesthError(
                f"the column {name!r} holds numbers. If they are counts, call it 'count'; if each "
                "row is one use, delete it."
            )


def _count(cell: str) -> int:
    # R writes a round count as 1e+05.
    if re.fullmatch(r"\d(\.\d+)?[eE]\+0?\d", cell) and Decimal(cell) % 1 == 0:
        return int(Decimal(cell))
    if not (number := _COUNT.fullmatch(normalize("NFKC", cell))):
        raise SynesthError(f"{cell!r} is not a count. Give a whole number, such as 3.")
    return int(re.sub(r"\D", "", number[1]))
