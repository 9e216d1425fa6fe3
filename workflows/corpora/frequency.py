"""Occurrences per million tokens."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import compress, product
from typing import Literal, get_args

from sqlalchemy import Connection

from ...corpus.analysis.sensory_uses import in_one_script
from ...corpus.errors import SynesthError
from ...corpus.records import Record
from ...db import ballots, lexicons, search
from ...db.corpora import in_use
from ..shared.arguments import lenient
from ..shared.filters import NO_GENRE, check_searched, choose_corpora, choose_genres, choose_words
from ..shared.project import Project, open_database
from ..shared.readings import NOTHING, UNDECIDED, Readings, stream

Key = Literal["word", "modality", "genre", "corpus", "usage", "target", "described", "construction"]
_OF_DECISIONS, _OF_DESCRIPTIONS = ("usage", "target"), ("described", "construction")
_OF_DOCUMENTS = ("genre", "corpus")
_Names = tuple[str, ...]
"""A row's name under each key."""


@dataclass(frozen=True)
class Frequency:
    name: str
    occurrences: int
    tokens: int | None
    """None for imported occurrences, which come with no corpus around them."""
    per_million: float | None
    """None also where the count depends on decisions, and some have yet to be made."""
    automatic: int = 0
    """By described word or construction: the occurrences that no person has corrected."""
    keys: dict[str, str] = field(default_factory=dict, compare=False)
    """The row's name under each key that it is counted by. `name` joins them."""


@lenient
def frequencies(
    project: Project,
    words: Sequence[str] = (),
    *,
    by: Key | Sequence[Key] = "word",
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
    usages: Sequence[str] = (),
    targets: Sequence[str] = (),
    described: Sequence[str] = (),
    constructions: Sequence[str] = (),
) -> list[Frequency]:
    """Occurrences per million tokens of the extracted documents, punctuation included.

    With several keys in `by`, there is a row for each combination.
    """
    keys: list[str] = list(dict.fromkeys([by] if isinstance(by, str) else by)) or ["word"]
    if unknown := [key for key in keys if key not in get_args(Key)]:
        raise SynesthError(
            f"Cannot count by {unknown[0]!r}. Use one of: {', '.join(get_args(Key))}."
        )
    readings = Readings.parse(usages, targets, described, constructions)
    with open_database(project).read() as connection:
        lexicon = lexicons.load(connection)
        chosen = choose_words(lexicon, words, modalities)
        counted = {entry.word for entry in lexicon.active} & set(
            lexicon.entries if chosen is None else chosen
        )
        among, wanted = choose_corpora(connection, corpora), choose_genres(connection, genres)
        check_searched(connection, lexicon, counted, among)
        names = {corpus.id: corpus.name for corpus in in_use(connection)}
        sizes = {
            part: tokens
            for part, tokens in search.tokens_by_part(connection).items()
            if tokens and part.corpus_id in (among or names)
            if not wanted or part.genre in wanted
        }
        places = {p: {"corpus": names[p.corpus_id], "genre": p.genre or NO_GENRE} for p in sizes}
        if readings or any(key in (*_OF_DECISIONS, *_OF_DESCRIPTIONS) for key in keys):
            ids = search.matching(
                connection, sorted(counted), genres=wanted, corpora=among, extracted=bool(sizes)
            )
            counts, automatic, complete = _one_by_one(connection, ids, keys, readings)
        elif sizes:
            found = search.counts_by_word_and_part(connection)
            counts, automatic, complete = Counter(), Counter(), True
            for word, part in product(counted, sizes):
                named = {"word": word, "modality": lexicon[word].modality, **places[part]}
                counts[tuple(named[key] for key in keys)] += found[word, part]
        elif corpora:
            raise SynesthError(
                f"No extracted document{' of that genre' * bool(genres)} is in "
                f"{', '.join(corpora)}, so there are no tokens to count by."
            )
        else:
            raise SynesthError("Frequencies need a corpus. Run `synesth-corpus extract` first.")
    # A row's tokens are those of the documents that it is about.
    of_documents = [key for key in keys if key in _OF_DOCUMENTS]
    by_place: Counter[_Names] = Counter()
    for part, tokens in sizes.items():
        by_place[tuple(places[part][key] for key in of_documents)] += tokens
    rows = []
    for row, count in counts.items():
        named = dict(zip(keys, row, strict=True))
        size = by_place[tuple(named[key] for key in of_documents)]
        rate = 1e6 * count / size if size and complete else None
        name = row[0] if len(row) == 1 else " / ".join(row)
        rows.append(Frequency(name, count, size or None, rate, automatic[row], named))
    return sorted(rows, key=lambda row: (-(row.per_million or row.occurrences), row.name))


def _one_by_one(
    connection: Connection, ids: list[int], keys: Sequence[str], readings: Readings
) -> tuple[Counter[_Names], Counter[_Names], bool]:
    """The counts, the automatic ones among them, and whether no decision could change them."""
    decided = {n: record for n, record in ballots.records(connection).items() if record.answer}
    of_decisions = readings.need_decisions or any(key in _OF_DECISIONS for key in keys)
    complete = not of_decisions or decided.keys() >= set(ids)
    columns: dict[str, list[str]] = {key: [] for key in keys}
    automatic = []
    for row_id, occurrence in stream(connection, readings.narrow(connection, ids)):
        named = {key: _name(decided.get(row_id) or Record(occurrence), key) for key in keys}
        automatic.append(any(own for _, own in named.values()))
        for key, (name, _) in named.items():
            columns[key].append(name)
    if "described" in columns:
        columns["described"] = in_one_script(columns["described"])
    rows = list(zip(*columns.values(), strict=True))
    return Counter(rows), Counter(compress(rows, automatic)), complete


def _name(record: Record, by: str) -> tuple[str, bool]:
    """Its row, and whether that is automatic."""
    use = record.occurrence
    if by in _OF_DESCRIPTIONS:
        found = record.description
        return (
            found.word if by == "described" else found.construction
        ) or NOTHING, not found.corrected
    names = {
        "word": use.word,
        "modality": use.original,
        "genre": use.metadata.get("genre") or NO_GENRE,
        "corpus": use.corpus,
        "usage": record.usage,
        "target": record.answer,
    }
    return str(names[by] or UNDECIDED), False
