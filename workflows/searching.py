"""The concordance, and frequencies."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection

from ..corpus.errors import SynesthError
from ..corpus.lexicon import Lexicon
from ..corpus.pos import parse_tag
from ..corpus.records import Record
from ..corpus.scheme import Usage, parse_modality
from ..corpus.sheets import Cell, write_sheet
from ..db import ballots, datasets, lexicons, search
from ..db.engine import Database
from .project import Project, open_database

_UNDECIDED = "undecided"
_NO_GENRE = "(none)"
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

    def save(self, path: str | Path) -> None:
        """Write CSV, TSV or xlsx, as the name ends."""
        write_sheet(Path(path), [*_COLUMNS, "genre", "answer", "usage"], map(_sheet_row, self))


@dataclass(frozen=True)
class Frequency:
    name: str
    occurrences: int
    tokens: int
    per_million: float


def concordance(
    project: Project,
    words: Sequence[str] = (),
    *,
    modalities: Sequence[str] = (),
    pos: Sequence[str] = (),
    genres: Sequence[str] = (),
    usages: Sequence[str] = (),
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
        chosen = choose_words(lexicons.load(connection), words, modalities)
        tags = [parse_tag(tag) for tag in pos]
        ids = search.matching(
            connection, chosen, tags, choose_genres(connection, genres), near, sort
        )
        if usages:
            ids = _with_usage(connection, ids, usages)
        if dataset:
            members = datasets.members(connection, dataset)
            ids = [row_id for row_id in ids if row_id in members]
    total = len(ids)
    if sample is not None and sample < total:
        drawn = set(random.Random(seed).sample(sorted(ids), sample))
        ids = [row_id for row_id in ids if row_id in drawn]
    return Concordance(database, ids[:limit], total)


def frequencies(
    project: Project,
    words: Sequence[str] = (),
    *,
    by: Literal["word", "modality", "genre"] = "word",
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
) -> list[Frequency]:
    """Occurrences per million tokens of the extracted documents, punctuation included."""
    if by not in ("word", "modality", "genre"):
        raise SynesthError(f"Cannot count by {by!r}. Use word, modality or genre.")
    with open_database(project).read() as connection:
        lexicon = lexicons.load(connection)
        chosen = choose_words(lexicon, words, modalities)
        counted = {entry.word for entry in lexicon.active} & set(
            lexicon.entries if chosen is None else chosen
        )
        check_searched(connection, lexicon, counted)
        wanted = choose_genres(connection, genres)
        sizes = {
            g: n
            for g, n in search.tokens_by_genre(connection).items()
            if n and g in (wanted or [g])
        }
        found = search.counts_by_word_and_genre(connection)
    if not sizes:
        raise SynesthError("Frequencies need a corpus. Run `synesth-corpus extract` first.")

    def group(word: str, genre: str) -> str:
        return {"word": word, "modality": lexicon[word].modality, "genre": genre}[by]

    counts: Counter[str] = Counter()
    for word in counted:
        for genre in sizes:
            counts[group(word, genre)] += found[word, genre]
    rows = []
    for name, count in counts.items():
        tokens = sizes[name] if by == "genre" else sum(sizes.values())
        rows.append(Frequency(name or _NO_GENRE, count, tokens, 1e6 * count / tokens))
    return sorted(rows, key=lambda row: (-row.per_million, row.name))


def choose_words(
    lexicon: Lexicon, words: Sequence[str], modalities: Sequence[str] = ()
) -> list[str] | None:
    """The headwords meant, or None for all."""
    entries = []
    for word in [words] if isinstance(words, str) and words else words:
        if (entry := lexicon.find(word.strip())) is None:
            raise SynesthError(
                f"{word} is not in the lexicon. `synesth-corpus lexicon show` lists it."
            )
        entries.append(entry)
    senses = [parse_modality(modality) for modality in modalities]
    if not entries and not senses:
        return None
    return [entry.word for entry in entries or lexicon if not senses or entry.modality in senses]


def check_searched(connection: Connection, lexicon: Lexicon, words: set[str]) -> None:
    """A word that was never looked for must not pass for one that never occurs."""
    spellings = {form for word in words for form in lexicon[word].spellings}
    for version in search.searched_with(connection):
        looked_for = lexicons.load(connection, version).simplified_forms if version else {}
        if unsearched := sorted(spellings - looked_for.keys()):
            raise SynesthError(
                f"Some documents have not been searched for {'、'.join(unsearched[:5])}"
                f"{' and others' if len(unsearched) > 5 else ''}, so the counts would be too low. "
                "Run `synesth-corpus extract` again on every corpus of this project."
            )


def choose_genres(connection: Connection, given: Sequence[str]) -> list[str]:
    if not given:
        return []
    present = {genre or _NO_GENRE: genre for genre in search.tokens_by_genre(connection)}
    if unknown := [genre for genre in given if genre not in present]:
        raise SynesthError(f"No document has the genre {unknown[0]!r}. Use: {', '.join(present)}.")
    return [present[genre] for genre in given]


def _with_usage(connection: Connection, ids: list[int], usages: Sequence[str]) -> list[int]:
    wanted = {usage.strip().casefold().replace(" ", "-") for usage in usages}
    if unknown := wanted - {*Usage, _UNDECIDED}:
        raise SynesthError(
            f"{unknown.pop()!r} is not a usage. Use: {', '.join(Usage)}, {_UNDECIDED}."
        )
    found = ballots.usages(connection)
    return [row_id for row_id in ids if found.get(row_id, _UNDECIDED) in wanted]


def _sheet_row(record: Record) -> list[Cell]:
    occurrence = record.occurrence
    own = [getattr(occurrence, column) for column in _COLUMNS]
    return [*own, occurrence.metadata.get("genre"), record.answer, record.usage]
