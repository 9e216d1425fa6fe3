"""Occurrences per million tokens."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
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


@lenient
def frequencies(
    project: Project,
    words: Sequence[str] = (),
    *,
    by: Key = "word",
    modalities: Sequence[str] = (),
    genres: Sequence[str] = (),
    corpora: Sequence[str] = (),
    usages: Sequence[str] = (),
    targets: Sequence[str] = (),
    described: Sequence[str] = (),
    constructions: Sequence[str] = (),
) -> list[Frequency]:
    """Occurrences per million tokens of the extracted documents, punctuation included."""
    if by not in get_args(Key):
        raise SynesthError(f"Cannot count by {by!r}. Use one of: {', '.join(get_args(Key))}.")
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

        def place(part: search.Part) -> str:
            return names[part.corpus_id] if by == "corpus" else part.genre or NO_GENRE

        if readings or by in (*_OF_DECISIONS, *_OF_DESCRIPTIONS):
            ids = search.matching(
                connection, sorted(counted), genres=wanted, corpora=among, extracted=bool(sizes)
            )
            counts, automatic, complete = _one_by_one(connection, ids, by, readings)
        elif sizes:
            found = search.counts_by_word_and_part(connection)
            counts, automatic, complete = Counter(), Counter(), True
            for word, part in product(counted, sizes):
                name = {"word": word, "modality": lexicon[word].modality}.get(by) or place(part)
                counts[name] += found[word, part]
        elif corpora:
            raise SynesthError(
                f"No extracted document{' of that genre' * bool(genres)} is in "
                f"{', '.join(corpora)}, so there are no tokens to count by."
            )
        else:
            raise SynesthError("Frequencies need a corpus. Run `synesth-corpus extract` first.")
    by_place: dict[str, int] = defaultdict(int)
    for part, tokens in sizes.items():
        by_place[place(part)] += tokens
    rows = []
    for name, count in counts.items():
        size = by_place[name] if by in ("genre", "corpus") else sum(sizes.values())
        rate = 1e6 * count / size if size and complete else None
        rows.append(Frequency(name, count, size or None, rate, automatic[name]))
    return sorted(rows, key=lambda row: (-(row.per_million or row.occurrences), row.name))


def _one_by_one(
    connection: Connection, ids: list[int], by: Key, readings: Readings
) -> tuple[Counter[str], Counter[str], bool]:
    """The counts, the automatic ones among them, and whether no decision could change them."""
    decided = {n: record for n, record in ballots.records(connection).items() if record.answer}
    complete = not (readings.need_decisions or by in _OF_DECISIONS) or decided.keys() >= set(ids)
    named = [
        _name(decided.get(row_id) or Record(occurrence), by)
        for row_id, occurrence in stream(connection, readings.narrow(connection, ids))
    ]
    names = [name for name, _ in named]
    names = in_one_script(names) if by == "described" else names
    automatic = (name for name, (_, own) in zip(names, named, strict=True) if own)
    return Counter(names), Counter(automatic), complete


def _name(record: Record, by: Key) -> tuple[str, bool]:
    """Its row, and whether that is automatic."""
    use = record.occurrence
    if by in _OF_DESCRIPTIONS:
        found = use.description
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
