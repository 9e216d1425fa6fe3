"""Putting another lexicon in force, and saying what that changes."""

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.lexicon import SUGGESTED, Lexicon
from ...corpus.lexicon_choice import named_lexicon
from ...corpus.scheme import Modality, Usage
from ...db.annotation import outcomes
from ...db.scores import predictions
from ...db.texts import lexicons, rereading
from ...files.errors import ChangedError, SynesthError
from ..project import Project, lexicon_of, open_database


@dataclass(frozen=True)
class LexiconChange:
    words: int
    reviewed: int
    added: list[str]
    retired: list[str]
    remodelled: dict[str, str]
    """The new original modality of each word whose modality changed."""
    needs_extract: bool
    """Whether there are spellings that were not looked for before, or phrases no longer excluded."""
    usages_changed: int = 0
    """Decided occurrences whose usage is now another."""
    version: int | None = None
    """None if nothing was stored."""
    excluded: int = 0
    """Stored occurrences in a phrase that is now excluded, which are removed."""
    excluded_but_kept: int = 0
    """Those of them that stay, since they were asked or imported."""


def replace_lexicon(project: Project, path: Path, merge: bool, keep: bool) -> LexiconChange:
    present = lexicon_of(project)
    given = named_lexicon(path, present if merge else None, present.language)
    if not merge and all(entry.basis.startswith(SUGGESTED) for entry in given):
        raise SynesthError(
            f"{path} holds only suggested words, and would retire all the others. Add --merge."
        )
    with open_database(project, create=True).write() as connection:
        old = lexicons.load(connection)
        new = successor(old, given, merge)
        if new.content_hash == old.content_hash:
            return change_between(old, new)
        version, usages_changed = _put_in_force(connection, old, new, str(path))
        excluded, kept = rereading.remove_excluded(connection, new.exclusions)
        if not keep:
            connection.rollback()
    return replace(
        change_between(old, new),
        usages_changed=usages_changed,
        version=version if keep else None,
        excluded=excluded,
        excluded_but_kept=kept,
    )


def remodel(project: Project, word: str, modality: Modality, seen: str | None) -> LexiconChange:
    with open_database(project).write() as connection:
        old = lexicons.load(connection)
        if (entry := old.find(word.strip())) is None:
            raise SynesthError(
                f"{word} is not in the lexicon. `synesth-corpus lexicon load` adds words."
            )
        if entry.modality is modality:
            return change_between(old, old)
        if seen not in (None, entry.modality):
            raise ChangedError(
                f"{entry.word} has been made a word of {entry.modality}. Look again."
            )
        # Its dimension and basis speak of the old modality.
        corrected = replace(entry, modality=modality, dimension="", basis="", reviewed=True)
        new = old.with_entries((old.entries | {entry.word: corrected}).values())
        version, usages_changed = _put_in_force(connection, old, new, f"correction of {entry.word}")
    return replace(change_between(old, new), usages_changed=usages_changed, version=version)


def _put_in_force(
    connection: Connection, old: Lexicon, new: Lexicon, source: str
) -> tuple[int, int]:
    before = _usages(connection)
    version = lexicons.store(connection, new, source)
    lexicons.follow_headwords(connection, new)
    # A score depends on the word's original modality.
    predictions.forget_words(connection, change_between(old, new).remodelled)
    return version, sum(
        usage is not before.get(row, usage) for row, usage in _usages(connection).items()
    )


def _usages(connection: Connection) -> dict[int, Usage]:
    return {each.use_id: each.usage for each in outcomes.decided(connection).values()}


def successor(old: Lexicon, given: Lexicon, merge: bool) -> Lexicon:
    """The given words, and the old ones that it lacks. A spelling has only one active owner."""
    entries = dict(old.entries) if merge else {}
    taken = given.spellings.headwords.keys() - given.spellings.doubtful
    for entry in old:
        if entry.word not in given.entries:
            retired = entry.retired or not merge or entry.word in taken
            variants = tuple(form for form in entry.variants if form not in taken)
            entries[entry.word] = replace(
                entry, retired=retired, variants=entry.variants if retired else variants
            )
    return old.with_entries(
        (entries | given.entries if merge else given.entries | entries).values()
    )


def change_between(old: Lexicon, new: Lexicon) -> LexiconChange:
    earlier = {entry.word: old.listing(entry.word) for entry in new.active}
    states = Counter(entry.reviewed for entry in new.active)
    return LexiconChange(
        words=states.total(),
        reviewed=states[True],
        added=[word for word, entry in earlier.items() if entry is None or entry.retired],
        retired=[entry.word for entry in old.active if entry.word not in new.spellings.headwords],
        remodelled={
            word: new[word].modality
            for word, entry in earlier.items()
            if entry and entry.modality is not new[word].modality
        },
        needs_extract=any(
            form not in old.spellings.headwords for e in new.active for form in e.spellings
        )
        or any(set(e.exclude) - set(new[word].exclude) for word, e in earlier.items() if e),
    )
