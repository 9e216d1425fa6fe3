"""Writing a dataset's records in every format. The same records give the same bytes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from operator import itemgetter
from pathlib import Path

import orjson

from ....files.sheets import Cell, write_sheet
from ....files.workbooks import as_workbook
from ....files.worker import meanwhile
from ....files.writing import replacing, write_bytes
from ...lexicon import Lexicon
from ...records import Record, Sampling, description_to_json, occurrence_to_json
from .bio import as_bio
from .lines import Line, add_to_specimen, line_of

_LABELS = ("word", "original", "answer", "usage", "decision", "selection", "source")
_ANALYSIS = ("corpus", "genre", "construction", "described_by")
COLUMNS = (
    "id", "split", "text", "start", "end", *_LABELS, *_ANALYSIS, "described", "document",
    *Sampling._fields,
)  # fmt: skip
_STANDOFF_COLUMNS = (
    "id", "split", "document", "position", "start", "end", *_LABELS, *_ANALYSIS, *Sampling._fields
)  # fmt: skip
_VOTE_COLUMNS = (
    "id", "split", "asking", "annotator", "answer", "round", "pilot", "suggestion", "guidelines",
    "seconds",
)  # fmt: skip
# Python's splitlines(), among others, would end a line at U+0085, U+2028 and U+2029. One pattern
# for all three would take ten times as long.
_LINE_ENDS = re.compile(b"\xc2\x85"), re.compile(b"\xe2\x80[\xa8\xa9]")


@contextmanager
def writing_records(
    folder: Path, splits: Mapping[str, Sequence[Record]], standoff: bool, questions: Sequence[str]
) -> Iterator[Line]:
    """Gives a specimen line, with every key that any line has. `questions` name further columns.

    The workbook takes as long as all the rest, so it is made meanwhile, and is there on leaving.
    """
    own = _STANDOFF_COLUMNS if standoff else COLUMNS
    columns, cells_of = (*own, *questions), itemgetter(*own)
    rows = [
        (*cells_of(_cells(record, split, standoff)), *map(record.questions.get, questions))
        for split in splits
        for record in splits[split]
    ]
    with_questions = any(record.questions for records in splits.values() for record in records)
    workbook = meanwhile(as_workbook, [columns, *rows])
    specimen: Line = {}
    for split, records in splits.items():
        with replacing(folder / f"{split}.jsonl") as draft, draft.open("wb") as file:
            for record in records:
                file.write(_json_line(line := line_of(record, standoff, with_questions)))
                add_to_specimen(specimen, line)
        if not standoff:
            with replacing(folder / f"{split}.bio") as draft, draft.open("wb") as file:
                file.writelines(map(str.encode, as_bio(records)))
    write_sheet(folder / "dataset.csv", columns, rows)
    write_sheet(folder / "votes.csv", _VOTE_COLUMNS, _vote_rows(splits))
    if questions:
        header = (*_VOTE_COLUMNS[:4], *questions, "round", "pilot", "guidelines")
        write_sheet(folder / "question_votes.csv", header, _question_vote_rows(splits, questions))
    yield specimen
    write_bytes(folder / "dataset.xlsx", workbook.result())


def write_lexicon(path: Path, lexicon: Lexicon) -> None:
    header = ("word", "modality", "variants", "dimension", "gloss", "basis", "reviewed", "retired")
    rows = [
        [e.word, e.modality, "|".join(e.variants), e.dimension, e.gloss, e.basis]
        + ["yes" if flag else "no" for flag in (e.reviewed, e.retired)]
        for e in lexicon
    ]
    write_sheet(path, header, rows)


def _json_line(line: Line) -> bytes:
    text = orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE)
    for line_end in _LINE_ENDS:
        text = line_end.sub(lambda found: b"\\u%04x" % ord(found[0].decode()), text)
    return text


def _cells(record: Record, split: str, standoff: bool) -> Line:
    use, decision = record.occurrence, record.ballot.decision
    # Readers of tables trim cells, which must not shift the offsets.
    shift = 0 if standoff else len(use.text) - len(use.text.lstrip())
    return {
        **occurrence_to_json(use),
        **description_to_json(record.description),
        **record.sampling._asdict(),
        "split": split,
        "text": use.text.strip(),
        "start": use.start - shift,
        "end": use.end - shift,
        "answer": record.answer,
        "usage": record.usage,
        "decision": decision and decision.basis,
        "selection": record.ballot.selection,
        "genre": use.metadata.get("genre"),
    }


def _vote_rows(splits: Mapping[str, Sequence[Record]]) -> Iterator[list[Cell]]:
    for split, records in splits.items():
        for record in records:
            for asking, ballot in enumerate(record.ballots, 1):
                for vote in ballot.votes:
                    yield [
                        *(record.occurrence.id, split, asking, vote.annotator, vote.answer),
                        *(vote.round, "yes" if ballot.pilot else "no", vote.suggestion),
                        *(vote.guidelines, vote.seconds),
                    ]


def _question_vote_rows(
    splits: Mapping[str, Sequence[Record]], questions: Sequence[str]
) -> Iterator[list[Cell]]:
    """Each vote is in its question's column, so that no reader takes it for a main answer."""
    for split, records in splits.items():
        for record, name in product(records, questions):
            for asking, ballot in enumerate(record.question_ballots.get(name, ()), 1):
                for vote in ballot.votes:
                    yield [
                        *(record.occurrence.id, split, asking, vote.annotator),
                        *(vote.answer if column == name else None for column in questions),
                        *(vote.round, "yes" if ballot.pilot else "no", vote.guidelines),
                    ]
