"""Reading a labelled set as it usually comes: a table of sentences, words and answers."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from ...files.errors import SynesthError, located
from ...files.limits import MAX_DOCUMENT, check_sentence
from ...files.tables import (
    BLANKS,
    Row,
    find_columns,
    header_row,
    heading,
    read_rows,
    refuse_rows,
    rows_below,
)
from ..decisions import Selection
from ..lexicon import Lexicon
from ..questions import FurtherQuestion
from ..scheme import Answer, Modality, Usage, find_answer, parse_answer, parse_modality, usage_of
from . import row_occurrences
from .file_languages import check_sentences
from .record_files import RecordFile
from .row_occurrences import Lookup, RowOccurrences

HEADINGS = {
    "sentence": ("sentence", "sentences", "text", "句子", "例句", "文本"),
    "word": ("word", "sensory word", "target word", "詞", "词", "詞語", "词语", "感官詞", "感官词"),
    "answer": ("answer", "label", "答案", "標籤", "标签"),
    "target": ("target", "target modality", "target domain", "synesthetic modality",
               "synaesthetic modality", "目標感官", "目标感官", "目標域", "目标域"),
    "original": ("original", "original modality", "source modality", "source domain",
                 "原始感官", "來源域", "来源域", "源域"),
    "usage": ("usage", "用法"),
    "start": ("start", "offset", "start offset", "位置"),
    "end": ("end", "end offset"),
    "split": ("split",),
    "id": ("id", "編號", "编号"),
    "source": ("source", "出處", "出处", "來源", "来源"),
    "selection": ("selection",),
}  # fmt: skip
_USAGES = {usage.value: usage for usage in Usage} | {
    **dict.fromkeys(["literal", "本義", "本义"], Usage.ORIGINAL),
    **dict.fromkeys(["synaesthetic", "通感"], Usage.SYNESTHETIC),
}
REF = re.compile(r"s([0-9a-f]{8})-([0-9a-f]{16})")
"""What marks a row of an annotator's workbook."""
MARKED = re.compile(r"([^【】]*)【([^【】]+)】([^【】]*)")


@dataclass(frozen=True)
class LabelledTable:
    file: RecordFile
    ambiguous: list[str]
    """The rows that were left out because they do not say which occurrence of the word they mean."""
    ignored: list[str]
    """The headings of the columns that were not read."""
    voter_columns: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Voters:
    """Where a table holds people's votes, as against one answer for each sentence."""

    columns: Mapping[str, int] = field(default_factory=dict)
    """Each person's column, by name."""
    named_in: int | None = None
    """The column that says whose vote a row's answer is."""
    is_vote: Callable[[str], bool] = bool
    """False for the marks of a missing vote."""


FindVoters = Callable[[Row, Sequence[Row], Sequence[int]], Voters]
"""From the header, the rows and the columns that are not otherwise read."""


class _AmbiguousError(SynesthError):
    pass


def read_labelled_table(
    path: Path,
    lexicon: Lexicon,
    find_voters: FindVoters = lambda *_: Voters(),
    look_up: Lookup = lambda _: {},
    questions: Sequence[FurtherQuestion] = (),
) -> LabelledTable:
    """Every bad row is named at once."""
    rows = read_rows(path)
    with located(str(path)):
        header = _header(rows)
        body, file = rows_below(header, rows), RecordFile(questions=questions)
        table = _TableReader(header, body, lexicon, find_voters, look_up, file)
        parts = find_columns(header, row_occurrences.HEADINGS | {"sentence": HEADINGS["sentence"]})
        for name in parts.keys() & {"sentence", "left"}:
            check_sentences((row[parts[name]] for row in table.body), lexicon.language)
        ambiguous, problems = [], []
        for row in table.body:
            try:
                table.add(row)
            except _AmbiguousError as error:
                ambiguous.append(f"row {row.number}: {error}")
            except SynesthError as error:
                problems.append(f"row {row.number}: {error}")
        if problems or not table.file.records:
            empty = "no answer is filled in or changed" if table.body else "there is no row"
            refuse_rows(problems + ambiguous or [f"{empty} below the header."])
    for question in questions:
        if question.when and table.voters.named_in is not None:
            file.follow_main_votes(question)
    # A split is read for `compare` alone: nothing stores it.
    unread = {*table.unread, *(n for name, n in table.columns.items() if name == "split")}
    ignored = [header[column] for column in sorted(unread)]
    return LabelledTable(table.file, ambiguous, ignored, list(table.voters.columns))


def _header(rows: list[Row]) -> Row:
    if rows and rows[0].cells[:4] == ("id", "split", "document", "position"):
        raise SynesthError("this stand-off table holds no text. Import its whole folder.")
    # Its askings would be taken for one, and a later vote would count in the first as well.
    is_vote_table = bool(rows) and rows[0].cells[:4] == ("id", "split", "asking", "annotator")
    if is_vote_table and any(row[2] not in ("", "1") for row in rows[1:]):
        raise SynesthError(
            "this export's table of votes has sentences that were asked more than once, and does "
            "not say which asking stands. Import its whole folder."
        )
    # Its answers would be taken for rulings.
    if any(REF.fullmatch(cell) for row in rows[:50] for cell in row.cells):
        raise SynesthError("this is an annotator's workbook. Read it with `synesth-corpus pull`.")
    try:
        return header_row(rows, HEADINGS, required=("sentence",))
    except SynesthError:
        for row in rows[:30]:
            named = find_columns(row, row_occurrences.HEADINGS).keys()
            has_sentence = any(heading(cell) in HEADINGS["sentence"] for cell in row.cells)
            if not has_sentence and ("id" in named or named >= set(row_occurrences.PARTS)):
                return row
        raise


class _TableReader:
    def __init__(
        self,
        header: Row,
        body: list[Row],
        lexicon: Lexicon,
        find: FindVoters,
        look_up: Lookup,
        file: RecordFile,
    ) -> None:
        self.header, self.body, self.lexicon, self.file = header, body, lexicon, file
        self.further = find_columns(header, {q.name: [heading(q.name)] for q in file.questions})
        self.columns = columns = find_columns(header, HEADINGS)
        if _source_is_a_modality(columns, body):
            columns["original"] = columns.pop("source")
        # Someone else's table may mean anything by that heading.
        if {row[columns.get("selection")] for row in body}.isdisjoint(Selection):
            columns.pop("selection", None)
        self.finder = None if "sentence" in columns else RowOccurrences(header, body, look_up)
        read = {*columns.values(), *self.further.values()}
        if self.finder:
            if not (self.finder.known or self.finder.is_concordance):
                raise SynesthError(
                    "no header row names the columns 'sentence', and its ids are not this "
                    "project's. Add the sentences."
                )
            read |= set(self.finder.columns.values())
            columns.pop("id", None)
            if self.finder.is_concordance:
                # It follows from the answer that was written, which may since have been corrected.
                columns.pop("usage", None)
        free = [n for n, cell in enumerate(header.cells) if cell and n not in read]
        self.voters = voters = find(header, body, free)
        self.unread = [n for n in free if n not in (*voters.columns.values(), voters.named_in)]

    def add(self, row: Row) -> None:
        cells = {name: row[self.columns.get(name)] for name in HEADINGS}
        cells = {name: "" if c.casefold() in BLANKS else c for name, c in cells.items()}
        votes = {name: row[column] for name, column in self.voters.columns.items()}
        votes = {name: cell for name, cell in votes.items() if self.voters.is_vote(cell)}
        voter = row[self.voters.named_in]
        further = self._further_answers(row)
        if self.finder:
            if self.finder.is_untouched(row, cells["answer"]):
                cells["answer"] = ""
            if not (votes or further or cells["answer"] or cells["target"] or cells["usage"]):
                return
            span = self.finder.span(row, self.lexicon.language)
        else:
            span = _span(cells, self.lexicon, partial(row.offset, self.columns["sentence"]))
        if voter and not self.voters.is_vote(cells["answer"]):
            cells["answer"] = ""
        fields = _fields(cells, span, self.lexicon, self.file)
        cast = {voter: fields.pop("answer")} if voter else {}
        for name, cell in votes.items():
            as_answer = cells | {"answer": cell, "target": "", "usage": ""}
            with located(f"column {name!r}"):
                cast[name] = _fields(as_answer, span, self.lexicon, self.file)["answer"]
        if voter:
            voted = {
                name: {"askings": [{"votes": {voter: said}}]} for name, said in further.items()
            }
            fields["question_votes"] = voted
        else:
            fields["questions"] = further
        self.file.add(fields | {"votes": cast}, self.lexicon, f"row {row.number}")

    def _further_answers(self, row: Row) -> dict[str, str]:
        found = {}
        for question in self.file.questions:
            cell = row[self.further.get(question.name)]
            if question.find(cell) or cell.casefold() not in BLANKS:
                answer = question.parse(cell)
                if not (
                    self.finder and self.finder.is_question_untouched(row, question.name, answer)
                ):
                    found[question.name] = answer
        return found


def says_answer(cell: str) -> bool:
    return bool(find_answer(cell)) or heading(cell) in _USAGES


def says_original(cell: str) -> bool:
    return _USAGES.get(heading(cell)) is Usage.ORIGINAL


def _source_is_a_modality(columns: dict[str, int], body: list[Row]) -> bool:
    """Beside `target`, `source` more often means the source domain than where a sentence is from."""
    cells = {row[columns.get("source")] for row in body} - {""}
    return "original" not in columns and bool(cells) and all(map(find_answer, cells))


def _fields(
    cells: dict[str, str], span: tuple[str, int, int], lexicon: Lexicon, file: RecordFile
) -> dict[str, Any]:
    text, start, end = span
    word = cells["word"] or text[start:end]
    entry = lexicon.find(word) or file.new_words.get(word)
    # "Original" is relative to the file's own idea of the word, where it has one.
    original = parse_modality(cells["original"]) if cells["original"] else entry and entry.modality
    answer = _answer(cells, original) if original else None
    return cells | {"text": text, "start": start, "end": end, "word": word, "answer": answer}


def _span(
    cells: dict[str, str], lexicon: Lexicon, trimmed: Callable[[int], int]
) -> tuple[str, int, int]:
    text, word = cells["sentence"], cells["word"]
    if not text:
        raise SynesthError("there is no sentence. Fill it in, or delete the row.")
    check_sentence(text)
    if cells["start"] and (word or cells["end"]):
        start = trimmed(_offset(cells["start"]))
        ends = (end for first, end in spans_of(text, word, lexicon) if first == start)
        return (
            text,
            start,
            trimmed(_offset(cells["end"])) if cells["end"] else next(ends, start + len(word)),
        )
    if (parts := MARKED.fullmatch(text)) and _spells(parts[2], word or parts[2], lexicon):
        return "".join(parts.groups()), len(parts[1]), len(parts[1] + parts[2])
    if not word:
        raise SynesthError(
            "give the word in a 'word' column, or mark it, as in a 【sweet】 voice or 聲音很【甜】。"
        )
    ends_by_start = dict(spans_of(text, word, lexicon))
    starts = list(ends_by_start)
    if not starts:
        raise SynesthError(f"{word!r} is not in the sentence. Correct one of them.")
    if len(starts) > 1:
        typed = [bisect_right(range(1, MAX_DOCUMENT), start, key=trimmed) for start in starts[:9]]
        raise _AmbiguousError(
            f"{word} occurs {len(starts)} times in {text} Mark the one meant as 【{word}】, or give "
            f"its 'start' ({' or '.join(map(str, typed))})."
        )
    return text, starts[0], ends_by_start[starts[0]]


def spans_of(text: str, word: str, lexicon: Lexicon) -> list[tuple[int, int]]:
    """Where the word stands. With spaces it is a whole word, and inflected only if not found as it is."""
    if not lexicon.language.spaced:
        spans = ((n, n + len(word)) for n in range(len(text)))
        return [(a, b) for a, b in spans if _spells(text[a:b], word, lexicon)]
    if exact := list(re.finditer(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", text, re.I)):
        return [found.span() for found in exact]
    words = re.finditer(r"[^\W_]+", text)
    return [found.span() for found in words if _spells(found[0], word, lexicon)]


def _spells(spelling: str, word: str, lexicon: Lexicon) -> bool:
    entry = lexicon.find(spelling)
    return lexicon.language.is_form_of(word, spelling) or (
        entry is not None and entry is lexicon.find(word)
    )


def _offset(cell: str) -> int:
    if not (number := re.fullmatch(r"(\d{1,9})(?:[.,]0{1,2})?", cell)):
        raise SynesthError(f"{cell!r} is not an offset. Count characters from 0.")
    return int(number[1])


def _answer(cells: dict[str, str], original: Modality) -> Answer | None:
    """What the answer, target and usage cells say together. Each may hold a sense or a usage."""
    answers, usages = set(), set()
    for cell in filter(None, (cells["answer"], cells["target"], cells["usage"])):
        usage = _USAGES.get(heading(cell))
        if usage is Usage.SYNESTHETIC:
            usages.add(usage)
        else:
            answers.add(Answer(original) if usage is Usage.ORIGINAL else parse_answer(cell))
    if usages and not answers:
        raise SynesthError("the use is synesthetic, but of which sense? Give its 'target'.")
    if len(answers) > 1 or (usages and usages != {usage_of(a, original) for a in answers}):
        said = " and ".join(sorted(answers | usages))
        raise SynesthError(f"for a word of {original}, {said} contradict each other. Keep one.")
    return next(iter(answers), None)
