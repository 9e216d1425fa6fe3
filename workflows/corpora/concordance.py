"""Occurrences in their context."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal

from ...corpus.errors import SynesthError
from ...corpus.files import correction_sheets
from ...corpus.files.row_occurrences import ANSWER_AS_WRITTEN, as_written
from ...corpus.files.sheets import Cell, write_sheet
from ...corpus.pos import parse_tag
from ...corpus.records import Record
from ...db import ballots, datasets, lexicons, search
from ...db.engine import Database
from ..shared.arguments import lenient
from ..shared.filters import choose_corpora, choose_genres, choose_words
from ..shared.project import Project, open_database
from ..shared.readings import Readings

_NEAR = " For the sensory words around it, run `synesth-corpus concordance --near {word}`."
_COLUMNS = ("left", "spelling", "right", "word", "original", "pos", "source", "id")


class Concordance:
    """The matching records. They are read as they are iterated, since there may be a million."""

    def __init__(self, database: Database, ids: list[int], total: int) -> None:
        self._database = database
        self._ids = ids
        self.total = total
        """How many matched, before any sample or limit."""

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[Record]:
        return (record for _, record in ballots.iter_records(self._database.read, self._ids))

    @lenient
    def save(self, path: str | Path) -> None:
        """Write CSV, TSV or xlsx, as the name ends."""
        header = [*_COLUMNS, "genre", "answer", "usage", "corpus", *correction_sheets.COLUMNS]
        header.append(ANSWER_AS_WRITTEN)
        write_sheet(Path(path), header, map(_sheet_row, self))


@lenient
def concordance(
    project: Project,
    words: Sequence[str] = (),
    *,
    modalities: Sequence[str] = (),
    pos: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
    usages: Sequence[str] = (),
    targets: Sequence[str] = (),
    described: Sequence[str] = (),
    constructions: Sequence[str] = (),
    near: str | None = None,
    dataset: str | None = None,
    sort: Literal["left", "right"] | None = None,
    sample: int | None = None,
    seed: int = 0,
    limit: int | None = None,
) -> Concordance:
    """The occurrences that pass every filter given, in corpus order unless sorted."""
    if sort not in (None, "left", "right"):
        raise SynesthError(f"Cannot sort by {sort!r}. Use left or right.")
    if min(sample or 0, limit or 0) < 0:
        raise SynesthError("A sample or limit cannot be negative.")
    database = open_database(project)
    with database.read() as connection:
        chosen = choose_words(lexicons.load(connection), words, modalities, _NEAR)
        tags = [parse_tag(tag) for tag in pos]
        wanted, among = choose_genres(connection, genres), choose_corpora(connection, corpora)
        ids = search.matching(connection, chosen, tags, wanted, near, sort, among)
        ids = Readings.parse(usages, targets, described, constructions).narrow(connection, ids)
        if dataset:
            members = datasets.members(connection, dataset)
            ids = [row_id for row_id in ids if row_id in members]
    total = len(ids)
    if sample is not None and sample < total:
        drawn = set(random.Random(seed).sample(sorted(ids), sample))
        ids = [row_id for row_id in ids if row_id in drawn]
    return Concordance(database, ids[:limit], total)


def _sheet_row(record: Record) -> list[Cell]:
    occurrence = record.occurrence
    own = [getattr(occurrence, column) for column in _COLUMNS]
    own += [occurrence.metadata.get("genre"), record.answer, record.usage, occurrence.corpus]
    return [*own, *correction_sheets.cells_of(record.description), as_written(record.answer)]
