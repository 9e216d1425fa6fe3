"""Occurrences in their context."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Literal

from ...corpus.labelled import correction_sheets
from ...corpus.labelled.row_occurrences import (
    ANSWER_AS_WRITTEN,
    QUESTIONS_AS_WRITTEN,
    as_written,
    questions_as_written,
)
from ...corpus.pos import parse_tag
from ...corpus.records import Record, Sampling
from ...db.annotation import ballots, questions
from ...db.engine import Database
from ...db.releases import datasets
from ...db.texts import lexicons, search
from ...db.texts.filters import choose_corpora, choose_genres, choose_words
from ...files.display.results import SHOWN_ROWS, Tabular, table_of
from ...files.display.table import Table, frame
from ...files.display.wording import count
from ...files.errors import SynesthError
from ...files.sheets import Cell, write_sheet
from ...findings.sampling import record_weights
from ...findings.sampling.survey import Survey
from ..arguments import lenient
from ..project import Project, open_database
from .use_filters import NOTHING, UseFilters, with_answer

_NEAR = " For the sensory words around it, run `synesth-corpus concordance --near {word}`."
_COLUMNS = ("left", "spelling", "right", "word", "original", "pos", "source", "id")
_HEADER = (
    *(*_COLUMNS, "genre", "answer", "usage", "corpus"),
    *(*correction_sheets.COLUMNS, ANSWER_AS_WRITTEN, "document", *Sampling._fields),
)


class Concordance(Tabular):
    """The matching records. They are read as they are iterated, since there may be a million."""

    def __init__(self, database: Database, ids: list[int], total: int, corpora: list[int]) -> None:
        self._database = database
        self._ids, self._corpora = ids, corpora
        self.total = total
        """How many matched, before any sample or limit."""

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Record]:
        @cache
        def weights() -> dict[int, float]:
            with self._database.read() as connection:
                return record_weights.by_occurrence(Survey.load(connection))

        return ballots.iter_records(self._database.read, self._ids, self._corpora, weights)

    def page(self, start: int, size: int) -> list[Record]:
        """Some of them, counted from 0. They come at once, since their weights are left out."""
        ids = self._ids[start : start + size]
        return list(ballots.iter_records(self._database.read, ids, self._corpora))

    @lenient
    def save(self, path: str | Path) -> None:
        """Write CSV, TSV or xlsx, as the name ends."""
        rows = self._sheet()
        write_sheet(Path(path), list(map(str, next(rows))), rows)

    def to_frame(self) -> Any:
        """A pandas DataFrame, with the rows and columns that `save` writes."""
        return frame(self._sheet())

    def _sheet(self) -> Iterator[Sequence[Cell]]:
        """The header, and then the rows."""
        with self._database.read() as connection:
            names = [question.name for question in questions.load_all(connection)]
        yield (*_HEADER, *names, *[QUESTIONS_AS_WRITTEN] * bool(names))
        for record in self:
            further = [*map(record.questions.get, names), questions_as_written(record.questions)]
            yield _sheet_row(record) + further * bool(names)

    def _table(self) -> Table:
        rows = [
            {
                key: getattr(record.occurrence, key)
                for key in ("left", "spelling", "right", "original")
            }
            | {"answer": record.answer or ""}
            for record in self.page(0, SHOWN_ROWS)
        ]
        return table_of(f"{len(rows):,} of {count(len(self), 'occurrence')}", rows)


@lenient
def concordance(
    project: Project,
    words: Sequence[str] = (),
    *,
    modalities: Sequence[str] = (),
    dimensions: Sequence[str] = (),
    pos: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
    usages: Sequence[str] = (),
    targets: Sequence[str] = (),
    described: Sequence[str] = (),
    constructions: Sequence[str] = (),
    answered: str | None = None,
    near: str | None = None,
    dataset: str | None = None,
    sort: Literal["left", "right"] | None = None,
    sample: int | None = None,
    seed: int = 0,
    limit: int | None = None,
) -> Concordance:
    """The occurrences that pass every filter given, in corpus order unless sorted.

    `answered` is a further question's decided answer, as in "valence=positive".
    """
    if sort not in (None, "left", "right"):
        raise SynesthError(f"Cannot sort by {sort!r}. Use left or right.")
    if min(sample or 0, limit or 0) < 0:
        raise SynesthError("A sample or limit cannot be negative.")
    database = open_database(project)
    with database.read() as connection:
        lexicon = lexicons.load(connection)
        chosen = choose_words(lexicon, words, modalities, _NEAR)
        if dimensions:
            fitting = (e.word for e in lexicon if (e.dimension or NOTHING) in dimensions)
            chosen = [word for word in fitting if chosen is None or word in chosen]
        tags = [parse_tag(tag) for tag in pos]
        wanted, among = choose_genres(connection, genres), choose_corpora(connection, corpora)
        # A dataset version keeps the words that were retired after it was made.
        ids = search.matching(
            connection, chosen, tags, wanted, near, sort, among, with_retired=bool(dataset)
        )
        ids = UseFilters.parse(usages, targets, described, constructions).narrow(connection, ids)
        if answered:
            ids = with_answer(connection, ids, answered)
        if dataset:
            members = datasets.members(connection, dataset)
            ids = [row_id for row_id in ids if row_id in members]
    total = len(ids)
    if sample is not None and sample < total:
        drawn = set(random.Random(seed).sample(sorted(ids), sample))
        ids = [row_id for row_id in ids if row_id in drawn]
    return Concordance(database, ids[:limit], total, among)


def _sheet_row(record: Record) -> list[Cell]:
    occurrence = record.occurrence
    cells = [getattr(occurrence, column) for column in _COLUMNS]
    cells += [occurrence.metadata.get("genre"), record.answer, record.usage, occurrence.corpus]
    cells += [*correction_sheets.cells_of(record.description), as_written(record.answer)]
    return [*cells, occurrence.document, *record.sampling]
