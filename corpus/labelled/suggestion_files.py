"""Reading another model's answers: a table or JSON lines, by sentence or by occurrence id."""

import re
import unicodedata
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...files.errors import SynesthError, located
from ...files.tables import Row, find_columns, find_header, noting, read_rows, refuse_rows
from ..lexicon import Entry, Lexicon
from ..occurrences import Occurrence
from ..records import Sampling
from ..scheme import Answer, parse_answer
from .labelled_tables import HEADINGS, read_labelled_table
from .record_files import RecordFile, is_record_file, read_objects_in

_CONFIDENCE = ("confidence", "probability", "信心", "機率", "概率")
_HEADINGS = {key: HEADINGS[key] for key in ("id", "sentence", "answer")}
_OF_THE_OCCURRENCE = ("text", "start", "end", "word", "original", "tokens", "before", "after",
                      "source", "corpus", "id")  # fmt: skip


@dataclass(frozen=True)
class Guess:
    origin: str
    about: Occurrence | str
    """The occurrence, or only its id."""
    probabilities: dict[Answer, float]

    @property
    def answer(self) -> Answer:
        return max(self.probabilities, key=self.probabilities.__getitem__)


@dataclass
class SuggestionFile:
    guesses: list[Guess] = field(default_factory=list)
    new_words: dict[str, Entry] = field(default_factory=dict)
    unanswered: int = 0
    left_out: list[str] = field(default_factory=list)


_Line = tuple[str, Occurrence | str, Mapping[str, Any]]


def read_suggestions(path: Path, lexicon: Lexicon) -> SuggestionFile:
    """Every bad answer is named at once."""
    found, problems = SuggestionFile(), list[str]()
    read = _json_lines if is_record_file(path) else _rows
    for origin, about, fields in read(path, lexicon, found):
        with noting(problems, origin):
            if (by_answer := _probabilities(fields)) is None:
                found.unanswered += 1
            elif about:
                found.guesses.append(Guess(origin, about, by_answer))
            else:
                raise SynesthError("give the occurrence's 'id', or its sentence.")
    with located(str(path)):
        refuse_rows(problems)
        if not found.guesses:
            raise SynesthError("it holds no suggestion. Give each occurrence an 'answer'.")
    return found


def _json_lines(path: Path, lexicon: Lexicon, found: SuggestionFile) -> Iterator[_Line]:
    file = RecordFile(new_words=found.new_words)
    for number, fields in read_objects_in(lexicon.language, path).items():
        origin = f"line {number}"
        if "text" not in fields:
            yield origin, "" if fields.get("id") is None else str(fields["id"]), fields
            continue
        with located(f"{path}, {origin}"):
            file.add({k: fields[k] for k in _OF_THE_OCCURRENCE if k in fields}, lexicon, origin)
        yield origin, file.records[-1].occurrence, fields


def _rows(path: Path, lexicon: Lexicon, found: SuggestionFile) -> Iterator[_Line]:
    rows = read_rows(path)
    titles = {cell.strip().casefold() for row in rows[:30] for cell in row.cells}
    headings = {**_HEADINGS, "confidence": _confidence_among(titles)}
    with located(str(path)):
        by_sentence = any("sentence" in find_columns(row, headings) for row in rows[:30])
        required = ["sentence"] if by_sentence else ["id", "answer"]
        columns, below = find_header(rows, headings, required)
    body: dict[str, Row] = {f"row {row.number}": row for row in below}
    if not by_sentence:
        for origin, row in body.items():
            yield origin, row[columns["id"]], {key: row[n] for key, n in columns.items()}
        return
    table = read_labelled_table(path, lexicon)
    found.new_words |= table.file.new_words
    found.left_out += table.ambiguous
    for origin, record in zip(table.file.origins, table.file.records, strict=True):
        fields = {"answer": record.answer, "confidence": body[origin][columns.get("confidence")]}
        yield origin, record.occurrence, fields


def _confidence_among(keys: Container[str]) -> tuple[str, ...]:
    """In a concordance or an export, `probability` is that of being drawn."""
    is_ours = all(key in keys for key in Sampling._fields)
    return tuple(name for name in _CONFIDENCE if not (is_ours and name in Sampling._fields))


def _probabilities(fields: Mapping[str, Any]) -> dict[Answer, float] | None:
    given = next((fields[key] for key in ("answer", "label") if fields.get(key)), None)
    answer = parse_answer(given) if given else None
    if (each := fields.get("probabilities")) is not None:
        if not isinstance(each, dict):
            raise SynesthError('\'probabilities\' must be like {"hearing": 0.9, "taste": 0.1}.')
        by_answer = {parse_answer(name): _share(value) for name, value in each.items()}
        if not (total := sum(by_answer.values())):
            raise SynesthError("the probabilities are all 0.")
        if answer and by_answer.get(answer, 0) < max(by_answer.values()):
            raise SynesthError(f"the answer is {answer}, but another is more probable. Keep one.")
        # In a tie the stated answer must come out first.
        by_answer |= {answer: by_answer[answer] + 1e-9} if answer else {}
        return {a: min(by_answer.get(a, 0) / total, 1) for a in Answer}
    if answer is None:
        return None
    stated = next(
        (fields[key] for key in _confidence_among(fields) if fields.get(key) not in (None, "")), 1
    )
    # However unsure the model is, its answer stays the likeliest.
    confidence = max(_share(stated), 1 / len(Answer) + 1e-6)
    rest = (1 - confidence) / (len(Answer) - 1)
    return {a: confidence if a is answer else rest for a in Answer}


def _share(value: object) -> float:
    text = unicodedata.normalize("NFKC", str(value)).strip().replace(",", ".")
    if found := re.fullmatch(r"(\d*\.?\d+(?:e-\d+)?)\s*(%?)", text, re.IGNORECASE):
        share = float(found[1]) / (100 if found[2] else 1)
        if share <= 1:
            return share
    raise SynesthError(f"{value!r} is not a probability. Write it as 0.85 or 85%.")
