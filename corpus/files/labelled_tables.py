"""Reading a labelled set as it usually comes: a table of sentences, words and answers."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ..errors import SynesthError, located
from ..lexicon import Lexicon
from ..scheme import Answer, Modality, Usage, find_answer, parse_answer, parse_modality, usage_of
from .limits import MAX_DOCUMENT, check_sentence
from .record_files import RecordFile
from .tables import Row, find_columns, header_row, heading, read_rows, refuse_rows, rows_below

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
    "id": ("id", "編號", "编号"),
    "source": ("source", "出處", "出处", "來源", "来源"),
}  # fmt: skip
_USAGES = {usage.value: usage for usage in Usage} | {
    **dict.fromkeys(["literal", "本義", "本义"], Usage.ORIGINAL),
    **dict.fromkeys(["synaesthetic", "通感"], Usage.SYNESTHETIC),
}
_BLANK = {"", "-", "–", "—", "na", "n/a", "nan", "null"}
MARKED = re.compile(r"([^【】]*)【([^【】]+)】([^【】]*)")


@dataclass(frozen=True)
class LabelledTable:
    file: RecordFile
    ambiguous: list[str]
    """The rows that were left out because they do not say which of two places they mean."""
    ignored: list[str]
    """The headings of the columns that were not read."""


class _AmbiguousError(SynesthError):
    pass


def read_labelled_table(path: Path, lexicon: Lexicon) -> LabelledTable:
    """Every bad row is named at once."""
    rows = read_rows(path)
    with located(str(path)):
        if rows and rows[0].cells[:4] == ("id", "split", "document", "position"):
            raise SynesthError("this stand-off table holds no text. Import its whole folder.")
        header = header_row(rows, HEADINGS, required=("sentence",))
        columns, body = find_columns(header, HEADINGS), rows_below(header, rows)
        if _source_is_a_modality(columns, body):
            columns["original"] = columns.pop("source")
        file, ambiguous, problems = RecordFile(), [], []
        for row in body:
            cells = {field: row[columns.get(field)] for field in HEADINGS}
            cells = {field: "" if c.casefold() in _BLANK else c for field, c in cells.items()}
            try:
                span = _span(cells, lexicon, partial(row.offset, columns["sentence"]))
                file.add(_fields(cells, span, lexicon, file), lexicon, f"row {row.number}")
            except _AmbiguousError as error:
                ambiguous.append(f"row {row.number}: {error}")
            except SynesthError as error:
                problems.append(f"row {row.number}: {error}")
        if problems or not file.records:
            refuse_rows(problems + ambiguous or ["there is no row below the header."])
    ignored = [c for n, c in enumerate(header.cells) if c and n not in columns.values()]
    return LabelledTable(file, ambiguous, ignored)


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
    cells: dict[str, str], lexicon: Lexicon, placed: Callable[[int], int]
) -> tuple[str, int, int]:
    text, word = cells["sentence"], cells["word"]
    if not text:
        raise SynesthError("there is no sentence. Fill it in, or delete the row.")
    check_sentence(text)
    if cells["start"] and (word or cells["end"]):
        start = placed(_offset(cells["start"]))
        return text, start, placed(_offset(cells["end"])) if cells["end"] else start + len(word)
    if (parts := MARKED.fullmatch(text)) and _spells(parts[2], word or parts[2], lexicon):
        return "".join(parts.groups()), len(parts[1]), len(parts[1] + parts[2])
    if not word:
        raise SynesthError("give the word in a 'word' column, or mark it, as in 聲音很【甜】。")
    starts = [n for n in range(len(text)) if _spells(text[n : n + len(word)], word, lexicon)]
    if not starts:
        raise SynesthError(f"{word!r} is not in the sentence. Correct one of them.")
    if len(starts) > 1:
        typed = [bisect_right(range(1, MAX_DOCUMENT), start, key=placed) for start in starts[:9]]
        raise _AmbiguousError(
            f"{word} occurs {len(starts)} times in {text} Mark the one meant as 【{word}】, or give "
            f"its 'start' ({' or '.join(map(str, typed))})."
        )
    return text, starts[0], starts[0] + len(word)


def _spells(spelling: str, word: str, lexicon: Lexicon) -> bool:
    entry = lexicon.find(spelling)
    return spelling == word or (entry is not None and entry is lexicon.find(word))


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
