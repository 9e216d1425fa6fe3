"""Occurrences per million tokens."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ...corpus.errors import SynesthError
from ...db import lexicons, search
from ..shared.arguments import lenient
from ..shared.filters import NO_GENRE, check_searched, choose_genres, choose_words
from ..shared.project import Project, open_database


@dataclass(frozen=True)
class Frequency:
    name: str
    occurrences: int
    tokens: int
    per_million: float


@lenient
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
        rows.append(Frequency(name or NO_GENRE, count, tokens, 1e6 * count / tokens))
    return sorted(rows, key=lambda row: (-row.per_million, row.name))
