"""Bringing in another model's answers, as predictions and never as decisions."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.labelled.suggestion_files import Guess, read_suggestions
from ...corpus.names import corpus_name, file_name
from ...corpus.occurrences import Occurrence, UseKey, text_hash
from ...corpus.scheme import Probabilities
from ...db.annotation import importing, imports
from ...db.annotation.claims import Claim
from ...db.releases import backups
from ...db.scores import suggestions
from ...db.texts import lexicons, uses
from ...files.errors import SynesthError
from ..arguments import lenient
from ..learning.suggestions import checked_model_name
from ..project import Project, backups_folder, has_database, lexicon_of, locked, open_database
from .destinations import importing_into


@dataclass(frozen=True)
class SuggestionImport:
    model: str
    suggestions: int
    """Occurrences for which the file has one, new or not."""
    new: int
    changed: int
    unanswered: int
    """Rows with no answer, which were passed over."""
    new_occurrences: int
    new_words: list[str]
    left_out: list[str]
    """The rows that could not be placed, and why."""


@lenient
def import_suggestions(
    project: Project, path: str | Path, name: str, *, corpus: str | None = None
) -> SuggestionImport:
    """Store the answers of the model `name`, for `push` to rank and assist by, and `evaluate`.

    They never count as votes or decisions. A sentence that the project lacks joins `corpus`.
    """
    path, corpus = Path(path), None if corpus is None else corpus_name(corpus)
    source, existed = file_name(path), has_database(project)
    with locked(project) if existed else nullcontext():
        name, file = checked_model_name(project, name), read_suggestions(path, lexicon_of(project))
        marked = [guess.about for guess in file.guesses if isinstance(guess.about, Occurrence)]
        with open_database(project, create=bool(marked)).write() as connection:
            before, start = backups.take(connection), imports.start(connection)
            if file.new_words:
                old = lexicons.load(connection)
                extended = old.with_entries([*old, *file.new_words.values()])
                lexicons.store(connection, extended, str(path))
            corpus_of = importing_into(connection, path, corpus)
            joined, added = importing.join_or_add(
                connection, marked, source, corpus_of, in_each_corpus=False
            )
            given = _by_use(connection, file.guesses, joined, file.left_out)
            if not given:
                raise SynesthError(f"Nothing in {path} is in this project. {file.left_out[0]}")
            known = suggestions.load(connection, name)
            fresh = {key: scores for key, scores in given.items() if known.get(key) != scores}
            digest = text_hash(repr((name, sorted(given.items()))))
            if fresh or added or not imports.is_repeat(connection, path, digest):
                claimed = dict.fromkeys(joined, Claim())
                import_id = imports.add(connection, path, digest, start, claimed, model=name)
                # All of them, since the import that has the others may be withdrawn.
                suggestions.store(connection, import_id, given)
                if existed:
                    backups.save(before, backups_folder(project))
                backups.write(connection, backups_folder(project))
    changed = len(fresh.keys() & known.keys())
    return SuggestionImport(
        model=name,
        suggestions=len(given),
        new=len(fresh) - changed,
        changed=changed,
        unanswered=file.unanswered,
        new_occurrences=added,
        new_words=list(file.new_words),
        left_out=file.left_out,
    )


def _by_use(
    connection: Connection, guesses: list[Guess], joined: list[int], left_out: list[str]
) -> dict[UseKey, Probabilities]:
    """`joined` holds the uses of the guesses that came with a sentence."""
    by_id = uses.named(connection, [g.about for g in guesses if isinstance(g.about, str)])
    keys = suggestions.keys_of_uses(connection, [*joined, *set[int]().union(*by_id.values())])
    rows, matched = iter(joined), []
    for guess in guesses:
        found = by_id.get(guess.about, set()) if isinstance(guess.about, str) else {next(rows)}
        found &= keys.keys()
        if len(found) == 1:
            matched.append((min(found), guess))
        else:
            how_many = "several occurrences have" if found else "no occurrence has"
            left_out.append(f"{guess.origin}: {how_many} the id {guess.about}.")
    given: dict[UseKey, Guess] = {}
    first_for: dict[tuple[int, str], Guess] = {}
    for use_id, guess in matched:
        its_id = guess.about if isinstance(guess.about, str) else guess.about.id
        first = first_for.setdefault((use_id, its_id), guess)
        if first.answer is not guess.answer:
            raise SynesthError(
                f"{first.origin} and {guess.origin} suggest {first.answer} and {guess.answer} for "
                "one occurrence. Keep one."
            )
        # Of a sentence that the corpus repeats, the first copy speaks for all.
        for key in keys[use_id]:
            given.setdefault(key, guess)
    return {key: guess.probabilities for key, guess in given.items()}
