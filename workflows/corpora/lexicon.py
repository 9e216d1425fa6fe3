"""Showing, checking, reviewing and replacing the lexicon."""

import random
from collections.abc import Sequence
from pathlib import Path

from ...corpus.lexicon import Entry
from ...corpus.lexicon_choice import named_lexicon, ratings_of
from ...corpus.scheme import Modality, parse_modality
from ...db.texts import lexicons, occurrences, search
from ...db.texts.filters import choose_words
from ...files.display.results import Listing
from ...files.sheets import Cell, write_sheet
from ..arguments import lenient
from ..project import Project, has_database, lexicon_of, open_database
from .changing_lexicon import LexiconChange, change_between, remodel, replace_lexicon, successor

_COLUMNS = (
    "word",
    "modality",
    "reviewed",
    "retired",
    "variants",
    "exclude",
    "dimension",
    "gloss",
    "basis",
)
_EXAMPLES = 3


@lenient
def show_lexicon(
    project: Project, words: Sequence[str] = (), *, modalities: Sequence[str] = ()
) -> Listing[Entry]:
    """The lexicon's entries: all, or those of these words and modalities."""
    lexicon = lexicon_of(project)
    chosen = choose_words(lexicon, words, modalities)
    return Listing(entry for entry in lexicon if chosen is None or entry.word in chosen)


@lenient
def export_lexicon(project: Project, path: str | Path) -> int:
    """Write CSV, TSV or xlsx that `load_lexicon` reads back. Returns the number of words."""
    rows = list(map(_row, lexicon_of(project)))
    write_sheet(Path(path), _COLUMNS, rows)
    return len(rows)


@lenient
def write_review_sheet(project: Project, path: str | Path, *, seed: int = 0) -> int:
    """The lexicon with people's ratings and random example sentences.

    The words that people rate higher for another sense come first, and then the most frequent.
    """
    rows, rng = [], random.Random(seed)
    with open_database(project).read() as connection:
        lexicon, counts = lexicons.load(connection), search.counts_by_word(connection)
        ratings = {entry.word: ratings_of(entry, lexicon.language) for entry in lexicon}
        preferred = {entry.word: _preferred(entry, ratings[entry.word]) for entry in lexicon}
        for entry in sorted(lexicon, key=lambda e: (not preferred[e.word], -counts[e.word])):
            ids = search.matching(connection, [entry.word])
            drawn = occurrences.load(connection, rng.sample(ids, min(_EXAMPLES, len(ids))), lexicon)
            examples = [occurrence.marked for occurrence in drawn.values()] + [""] * _EXAMPLES
            rated = preferred[entry.word], *map(ratings[entry.word].get, Modality)
            rows.append([*_row(entry), len(ids), *rated, *examples[:_EXAMPLES]])
    header = [*_COLUMNS, "occurrences", "people prefer", *(f"{sense} rating" for sense in Modality)]
    write_sheet(Path(path), header + [f"example {n + 1}" for n in range(_EXAMPLES)], rows)
    return len(rows)


@lenient
def check_lexicon(project: Project, path: str | Path, *, merge: bool = False) -> LexiconChange:
    """What `load_lexicon` would do. Stores nothing."""
    if has_database(project):
        return replace_lexicon(project, Path(path), merge, keep=False)
    old = lexicon_of(project)
    given = named_lexicon(path, old if merge else None, old.language)
    return change_between(old, successor(old, given, merge))


@lenient
def load_lexicon(project: Project, path: str | Path, *, merge: bool = False) -> LexiconChange:
    """Put a file or a bundled lexicon in force, retiring the words it lacks unless `merge`."""
    return replace_lexicon(project, Path(path), merge, keep=True)


def correct_modality(
    project: Project, word: str, modality: str, *, seen: str | None = None
) -> LexiconChange:
    """Give one word another original modality, unless it no longer has the one `seen`."""
    return remodel(project, word, parse_modality(modality), seen)


def _preferred(entry: Entry, ratings: dict[Modality, float]) -> str:
    """The senses that people rate highest, unless the word's own is among them or it is retired."""
    highest = [sense for sense in ratings if ratings[sense] == max(ratings.values())]
    return "" if entry.retired or entry.modality in highest else " or ".join(highest)


def _row(entry: Entry) -> list[Cell]:
    marks = ["yes" if flag else "" for flag in (entry.reviewed, entry.retired)]
    return [
        entry.word,
        entry.modality,
        *marks,
        "|".join(entry.variants),
        "|".join(entry.exclude),
        entry.dimension,
        entry.gloss,
        entry.basis,
    ]
