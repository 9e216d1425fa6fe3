"""Showing, checking, reviewing and replacing the lexicon."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection

from ..corpus.lexicon import Entry, Lexicon, read_lexicon
from ..corpus.sheets import Cell, write_sheet
from ..db import ballots, lexicons, occurrences, search
from .project import Project, has_database, lexicon_of, open_database
from .searching import choose_words

_COLUMNS = ("word", "modality", "reviewed", "retired", "variants", "dimension", "gloss", "basis")
_EXAMPLES = 3


@dataclass(frozen=True)
class LexiconChange:
    words: int
    reviewed: int
    added: list[str]
    retired: list[str]
    remodelled: dict[str, str]
    """The new original modality of each word whose modality changed."""
    needs_extract: bool
    """Whether there are spellings that were not looked for before."""
    usages_changed: int = 0
    """Decided occurrences whose usage is now another."""
    version: int | None = None
    """None if nothing was stored."""


def show_lexicon(
    project: Project, words: Sequence[str] = (), *, modalities: Sequence[str] = ()
) -> list[Entry]:
    """The lexicon's entries: all, or those of these words and modalities."""
    lexicon = lexicon_of(project)
    chosen = choose_words(lexicon, words, modalities)
    return [entry for entry in lexicon if chosen is None or entry.word in chosen]


def export_lexicon(project: Project, path: str | Path) -> int:
    """Write CSV, TSV or xlsx that `load_lexicon` reads back. Returns the number of words."""
    rows = list(map(_row, lexicon_of(project)))
    write_sheet(Path(path), _COLUMNS, rows)
    return len(rows)


def write_review_sheet(project: Project, path: str | Path, *, seed: int = 0) -> int:
    """The lexicon with its most frequent words first, each with random example sentences."""
    rows, rng = [], random.Random(seed)
    with open_database(project).read() as connection:
        lexicon, counts = lexicons.load(connection), search.counts_by_word(connection)
        for entry in sorted(lexicon, key=lambda entry: -counts[entry.word]):
            ids = search.matching(connection, [entry.word])
            drawn = occurrences.load(connection, rng.sample(ids, min(_EXAMPLES, len(ids))), lexicon)
            examples = [occurrence.marked for occurrence in drawn.values()] + [""] * _EXAMPLES
            rows.append([*_row(entry), len(ids), *examples[:_EXAMPLES]])
    write_sheet(
        Path(path),
        [*_COLUMNS, "occurrences", *(f"example {n + 1}" for n in range(_EXAMPLES))],
        rows,
    )
    return len(rows)


def check_lexicon(project: Project, path: str | Path, *, merge: bool = False) -> LexiconChange:
    """What `load_lexicon` would do. Stores nothing."""
    if has_database(project):
        return _load(project, Path(path), merge, keep=False)
    old = lexicon_of(project)
    return _compare(old, _successor(old, read_lexicon(Path(path), old if merge else None), merge))


def load_lexicon(project: Project, path: str | Path, *, merge: bool = False) -> LexiconChange:
    """Make the file the lexicon, retiring the words it lacks unless `merge`. No vote is touched."""
    return _load(project, Path(path), merge, keep=True)


def _load(project: Project, path: Path, merge: bool, keep: bool) -> LexiconChange:
    given = read_lexicon(path, lexicon_of(project) if merge else None)
    with open_database(project, create=True).write() as connection:
        old = lexicons.load(connection)
        new = _successor(old, given, merge)
        if new.content_hash == old.content_hash:
            return _compare(old, new)
        version, usages_changed = _put_in_force(connection, new, str(path))
        if not keep:
            connection.rollback()
    return replace(
        _compare(old, new), usages_changed=usages_changed, version=version if keep else None
    )


def _put_in_force(connection: Connection, lexicon: Lexicon, source: str) -> tuple[int, int]:
    before = ballots.usages(connection)
    version = lexicons.store(connection, lexicon, source)
    lexicons.follow_headwords(connection, lexicon)
    return version, sum(
        usage is not before[row] for row, usage in ballots.usages(connection).items()
    )


def _successor(old: Lexicon, given: Lexicon, merge: bool) -> Lexicon:
    """The given words, and the old ones that it lacks. A spelling has only one active owner."""
    entries = dict(old.entries) if merge else {}
    for entry in old:
        if entry.word not in given.entries:
            retired = entry.retired or not merge or entry.word in given.traditional_forms
            variants = tuple(form for form in entry.variants if form not in given.traditional_forms)
            entries[entry.word] = replace(
                entry, retired=retired, variants=entry.variants if retired else variants
            )
    return Lexicon((entries | given.entries if merge else given.entries | entries).values())


def _compare(old: Lexicon, new: Lexicon) -> LexiconChange:
    earlier = {entry.word: old.find(entry.word) for entry in new.active}
    states = Counter(entry.reviewed for entry in new.active)
    return LexiconChange(
        words=states.total(),
        reviewed=states[True],
        added=[word for word, entry in earlier.items() if entry is None or entry.retired],
        retired=[entry.word for entry in old.active if entry.word not in new.simplified_forms],
        remodelled={
            word: new[word].modality
            for word, entry in earlier.items()
            if entry and entry.modality is not new[word].modality
        },
        needs_extract=any(
            form not in old.simplified_forms for e in new.active for form in e.spellings
        ),
    )


def _row(entry: Entry) -> list[Cell]:
    marks = ["yes" if flag else "" for flag in (entry.reviewed, entry.retired)]
    return [
        entry.word,
        entry.modality,
        *marks,
        "|".join(entry.variants),
        entry.dimension,
        entry.gloss,
        entry.basis,
    ]
