"""Tables of ratings: wide (a column for each annotator) or long (a row for each vote)."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path

from ...corpus.errors import SynesthError, located
from ...corpus.files.tables import Row, find_columns, heading, read_rows
from ...corpus.lexicon import Lexicon
from ...corpus.scheme import Answer, Modality, find_answer, parse_modality
from .figures import RatedItem

_HEADINGS = {
    "item": ("item", "items", "id", "item id", "no", "number", "index", "subject", "unit", "case",
             "task", "task id", "編號", "编号", "序號", "序号", "題號", "题号", "項目", "项目"),
    "text": ("text", "sentence", "句子", "例句"),
    "word": ("word", "詞", "词", "感官詞", "感官词"),
    "original": ("original", "original modality", "原始感官"),
    "annotator": ("annotator", "rater", "coder", "worker", "judge", "標注者", "標註者", "标注者"),
    "label": ("label", "answer", "rating", "category", "vote", "code", "答案", "標籤", "标签"),
}  # fmt: skip
_ID = re.compile(r"^$|\b(id|idx|no|nr|index|row|line|number|unnamed \d+)$|[編编序題题][號号]")
_NOT_VOTES = re.compile(
    r"\b(notes?|comments?|remarks?|memo|source|file|genre|context|round|batch|date|time|seconds"
    r"|confidence)\b|備註|備注|备注|說明|说明|來源|来源|日期"
)
# What an adjudicator, a model or a formula wrote would inflate agreement if taken for a person.
_OUTCOMES = re.compile(
    r"\b(gold(en)?|final|majority|consensus|decision|ruling|usage|truth|true|correct|expected|key"
    r"|reference|resolved|mode|mean|total|(dis)?agree\w*|adjudicat\w*|predict\w*|suggest\w*)\b"
    r"|最終|最终|標準|标准|正解|正確|正确|多數|多数|共識|共识|裁決|裁决|一致|預測|预测"
)
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "skip", "skipped", ".", "-", "–", "—", "?", "*"}
_FAILED_FORMULA = re.compile(r"#(ref!|value!|div/0!|name\?|num!|null!|spill!)")
_TOTALS = {"total", "totals", "grand total", "sum", "mean", "average",
           "合計", "合计", "總計", "总计"}  # fmt: skip


@dataclass(frozen=True)
class RatingTable:
    items: list[RatedItem]
    annotators: list[str]
    ignored: list[str]
    """Columns that were not taken for votes."""


@dataclass(frozen=True)
class _Cast:
    row: Row
    item: tuple[str, ...]
    annotator: str
    label: str


def read_ratings(path: Path, lexicon: Lexicon, annotators: Sequence[str] = ()) -> RatingTable:
    rows = read_rows(path)
    with located(str(path)):
        header, body = _split_header(rows)
        columns = find_columns(header, _HEADINGS)
        if "annotator" in columns and "label" in columns:
            votes, ignored = list(_long_votes(body, columns)), list[str]()
        else:
            raters, ignored = _wide_columns(header, body, columns, annotators)
            votes = [
                _Cast(row, _item(row, columns), header[column], row[column])
                for row in body
                for column in raters
            ]
        items, names = _collect(_chosen(votes, annotators), columns, lexicon)
        if len(names) < 2:
            raise SynesthError(
                "agreement needs votes by two or more annotators. Give each a column, or use the "
                "columns item, annotator and label."
            )
    return RatingTable(items, names, ignored)


def _split_header(rows: list[Row]) -> tuple[Row, list[Row]]:
    """The header is the first row as wide as the table; what stands above it is a title."""
    widest = max((row.filled for row in rows[:50]), default=0)

    def is_header(row: Row) -> bool:
        # A corner cell may be left empty.
        return row.filled + (not row[0]) >= widest >= 2 or len(find_columns(row, _HEADINGS)) >= 2

    def names_items(row: Row) -> bool:
        return row.filled >= 3 and any(heading(cell) in _HEADINGS["item"] for cell in row.cells)

    found = next((i for i, row in enumerate(rows) if is_header(row) or names_items(row)), None)
    if found is None or found == len(rows) - 1:
        raise SynesthError("it is not a table with a header row and votes below it.")
    header = rows[found]
    body = [row for row in rows[found + 1 :] if row.cells != header.cells]
    body = [row for row in body if heading(row[0]) not in _TOTALS]
    for row in body:
        if any(cell and not header[index] for index, cell in enumerate(row.cells) if index):
            raise SynesthError(
                f"row {row.number} has a value under no heading of row {header.number}. "
                "Name the column, or delete the value."
            )
    return header, body


def _item(row: Row, columns: dict[str, int]) -> tuple[str, ...]:
    # A sentence may hold one word twice, so only an id shows that two rows are one item.
    name = _plain(row[columns.get("item")])
    return ("row", str(row.number)) if name in _MISSING else (name,)


def _long_votes(body: list[Row], columns: dict[str, int]) -> Iterator[_Cast]:
    naming = [columns[field] for field in ("item", "text", "word") if field in columns]
    if "item" not in columns and "text" not in columns:
        raise SynesthError("no column says which item a vote is on. Head one 'item'.")
    for row in body:
        annotator, label = row[columns["annotator"]], row[columns["label"]]
        item = tuple(_plain(row[column]) for column in naming[: 1 if "item" in columns else 2])
        if _label(label) and (not annotator or item[0] in _MISSING):
            raise SynesthError(
                f"row {row.number} has a vote with no item or no annotator. Fill it in."
            )
        yield _Cast(row, item, annotator, label)


def _wide_columns(
    header: Row, body: list[Row], columns: dict[str, int], wanted: Sequence[str]
) -> tuple[list[int], list[str]]:
    """The annotators' columns, and the headings ignored. Adds the item column if it finds one."""
    cells = [[_label(row[index]) for row in body] for index in range(len(header.cells))]
    named = {name.casefold() for name in wanted}
    if "item" not in columns and 0 not in columns.values() and header[0].casefold() not in named:
        firsts = [row[0] for row in {row.cells: row for row in body}.values() if row[0]]
        distinct = len(set(firsts)) == len(firsts) > 1
        if _ID.search(_words(header[0])) or (distinct and _is_apart(cells[0], cells[1:])):
            columns["item"] = 0
    headed = [index for index, cell in enumerate(header.cells) if cell]
    if named:
        raters = [index for index in headed if header[index].casefold() in named]
    else:
        others = [index for index in headed if index not in columns.values()]
        raters = [index for index in others if not _NOT_VOTES.search(_words(header[index]))]
    _check_header(header, raters, [set(column) - {""} for column in cells])
    if not named and len(raters) >= 2:
        _check_votes({header[index]: cells[index] for index in raters})
    # A column whose heading is one of ours is named too, if it is guessed or is of no use.
    used = [columns.get(field) for field in ("text", "word", "original")]
    plain_id = heading(header[columns.get("item")]) in _HEADINGS["item"]
    used += [columns["item"]] if plain_id else []
    return raters, [header[index] for index in headed if index not in raters + used]


def _words(cell: str) -> str:
    """A heading with `GoldLabel` and `gold2` taken apart."""
    return heading(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", cell))


def _is_apart(own: list[str], others: Sequence[list[str]]) -> bool:
    """Whether most of a column's values are ones that no other column holds."""
    theirs = {label for other in others for label in other}
    foreign = [label not in theirs and not find_answer(label) for label in own if label]
    return sum(foreign) > len(foreign) / 2


def _check_votes(columns: dict[str, list[str]]) -> None:
    for name, own in columns.items():
        others = [column for other, column in columns.items() if other != name]
        numbering = len(own) > 2 and any(
            own == [str(number) for number in range(first, first + len(own))] for first in (0, 1)
        )
        outcome = _OUTCOMES.search(_words(name)) or _ID.search(_words(name))
        if outcome or numbering or (any(map(any, others)) and _is_apart(own, others)):
            raise SynesthError(
                f"the column {name!r} does not look like one annotator's votes. "
                "Name each annotator's column with --annotator."
            )
    rows = set(zip(*columns.values(), strict=True))
    if all(cell.isdecimal() or not cell for row in rows for cell in row):
        sums = {sum(int(cell or 0) for cell in row) for row in rows}
        if len(sums) == 1 and len(rows) > 2:
            raise SynesthError(
                "every row adds up to the same number, as counts of votes do. Give a column for "
                "each annotator instead, or, if that is what these are, name them with --annotator."
            )


def _check_header(header: Row, raters: list[int], labels: list[set[str]]) -> None:
    given = set().union(*(labels[index] for index in raters))
    titled = any(heading(cell) in _HEADINGS["item"] for cell in header.cells) or not header[0]
    if raters and not titled and all(_label(header[index]) in given for index in raters):
        raise SynesthError(
            f"row {header.number} holds votes, not headings. Add a row such as item,A,B,C above it."
        )
    for name, count in Counter(header[index].casefold() for index in raters).items():
        if count > 1:
            raise SynesthError(f"row {header.number}: two columns are headed {name!r}. Rename one.")


def _chosen(votes: list[_Cast], wanted: Sequence[str]) -> list[_Cast]:
    present = {_plain(vote.annotator) for vote in votes}
    if absent := [name for name in wanted if _plain(name) not in present]:
        raise SynesthError(
            f"there is no annotator {absent[0]!r}. Check the name after --annotator."
        )
    named = set(map(_plain, wanted)) or present
    return [vote for vote in votes if _plain(vote.annotator) in named]


def _plain(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", cell).casefold().split())


def _label(cell: str) -> str:
    """One spelling for labels that differ in case, width, spacing, language or `1.0` for `1`."""
    text = _plain(cell)
    if text in _MISSING:
        return ""
    if number := re.fullmatch(r"0*(\d+)(?:[.,]0+)?", text):
        return number[1]
    return find_answer(text) or text


def _check_spelling(votes: list[_Cast]) -> None:
    """A slip would count as a category of its own, and a minus sign as no vote."""
    firsts = {vote.label: vote for vote in reversed(votes)}
    if "+" in firsts and "-" in firsts:
        raise SynesthError(
            f"row {firsts['-'].row.number}: '-' could be a label or a missing vote. "
            "Write the labels as words, such as yes and no."
        )
    if any(map(find_answer, firsts)):
        for cell, vote in firsts.items():
            label = _label(cell)
            if not find_answer(label) and (meant := get_close_matches(label, Answer, 1, 0.8)):
                raise SynesthError(
                    f"row {vote.row.number}: {cell!r} is not an answer. Write {meant[0]}, "
                    "if that is meant."
                )


def _check_names(votes: list[_Cast]) -> None:
    """Either slip would split one person's or one item's votes, or join those of two."""
    firsts: dict[str, _Cast] = {}
    for vote in votes:
        name = _plain(vote.annotator)
        for cell in (vote.item[0], name, _plain(vote.label)):
            if _FAILED_FORMULA.fullmatch(cell):
                raise SynesthError(
                    f"row {vote.row.number} holds {cell.upper()}, a formula's error. Mend the cell."
                )
        first = firsts.setdefault(heading(name) or name, vote)
        if _plain(first.annotator) != name:
            raise SynesthError(
                f"row {vote.row.number}: is {vote.annotator!r} the {first.annotator!r} of row "
                f"{first.row.number}? Spell one person's name one way, and two people's apart."
            )


def _check_ids(votes: list[_Cast], columns: dict[str, int]) -> None:
    """Numbering that starts again, or that numbers sentences, would join different items."""
    for field in ("word", "text"):
        firsts: dict[tuple[str, ...], tuple[str, Row]] = {}
        for vote in votes:
            if shown := "".join(_plain(vote.row[columns.get(field)]).split()):
                first, row = firsts.setdefault(vote.item, (shown, vote.row))
                if first != shown:
                    raise SynesthError(
                        f"row {vote.row.number}: item {vote.item[0]} has another {field} than in "
                        f"row {row.number}. Give each item an id of its own."
                    )


def _collect(
    votes: list[_Cast], columns: dict[str, int], lexicon: Lexicon
) -> tuple[list[RatedItem], list[str]]:
    _check_names(votes)
    _check_spelling(votes)
    _check_ids(votes, columns)
    names: dict[str, str] = {}
    spellings: dict[str, str] = {}
    cast: dict[tuple[str, ...], dict[str, _Cast]] = {}
    for vote in votes:
        if label := _label(vote.label):
            shown = spellings.setdefault(label, str(find_answer(label) or vote.label))
            name = names.setdefault(_plain(vote.annotator), vote.annotator)
            first = cast.setdefault(vote.item, {}).setdefault(name, replace(vote, label=shown))
            if first.label != shown:
                raise SynesthError(
                    f"row {vote.row.number}: {name} gives item {vote.item[0]} {vote.label!r}, but "
                    f"gave it {first.label!r} in row {first.row.number}. Keep one."
                )
    are_answers = all(map(find_answer, spellings))
    items = []
    for item, by_name in cast.items():
        row = next(iter(by_name.values())).row
        example = row[columns.get("text")] or (
            " ".join(item) if item[0] == "row" else f"item {item[0]}"
        )
        original = _original(row, columns, lexicon) if are_answers else None
        labels = {name: vote.label for name, vote in by_name.items()}
        items.append(RatedItem(labels, example, row[columns.get("word")] or None, original))
    return items, list(names.values())


def _original(row: Row, columns: dict[str, int], lexicon: Lexicon) -> Modality | None:
    if entry := lexicon.find(row[columns.get("word")]):
        return entry.modality
    with located(f"row {row.number}"):
        if given := row[columns.get("original")]:
            return parse_modality(given)
    return None
