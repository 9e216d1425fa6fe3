"""Bringing in another model's answers, as predictions and never as decisions."""

from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.errors import SynesthError
from ...corpus.files.suggestion_files import Guess, read_suggestions
from ...corpus.lexicon import Lexicon
from ...corpus.names import corpus_name, printable
from ...corpus.occurrences import Occurrence
from ...db import backups, importing, imports, lexicons, suggestions
from ...db.predictions import Probabilities
from ...db.suggestions import Place
from ..shared.arguments import lenient
from ..shared.destinations import importing_into
from ..shared.project import (
    Project,
    backups_folder,
    has_database,
    lexicon_of,
    locked,
    open_database,
)
from ..shared.suggestions import checked_model_name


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
    source, existed = printable(path.resolve().name), has_database(project)
    with locked(project) if existed else nullcontext():
        name, file = checked_model_name(project, name), read_suggestions(path, lexicon_of(project))
        uses = [guess.about for guess in file.guesses if isinstance(guess.about, Occurrence)]
        with open_database(project, create=bool(uses)).write() as connection:
            before, start = backups.take(connection), imports.start(connection)
            if file.new_words:
                extended = Lexicon([*lexicons.load(connection), *file.new_words.values()])
                lexicons.store(connection, extended, str(path))
            corpus_of = importing_into(connection, path, corpus)
            joined, added = importing.join_or_add(connection, uses, source, corpus_of)
            given = _by_place(connection, file.guesses, joined, file.left_out)
            if not given:
                raise SynesthError(f"Nothing in {path} is in this project. {file.left_out[0]}")
            known = suggestions.load(connection, name)
            fresh = {place: odds for place, odds in given.items() if known.get(place) != odds}
            if fresh or added:
                import_id = imports.add(connection, source, start, joined, name)
                suggestions.store(connection, import_id, fresh)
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


def _by_place(
    connection: Connection, guesses: list[Guess], joined: list[int], left_out: list[str]
) -> dict[Place, Probabilities]:
    """`joined` holds the rows of the guesses that came with a sentence."""
    by_id = suggestions.find_by_id(
        connection, [g.about for g in guesses if isinstance(g.about, str)]
    )
    rows, placed = iter(joined), []
    for guess in guesses:
        found = by_id.get(guess.about, set()) if isinstance(guess.about, str) else {next(rows)}
        if len(found) == 1:
            placed.append((min(found), guess))
        else:
            how_many = "several occurrences have" if found else "no occurrence has"
            left_out.append(f"{guess.origin}: {how_many} the id {guess.about}.")
    places = suggestions.places(connection, [row_id for row_id, _ in placed])
    given: dict[Place, Guess] = {}
    first_for: dict[tuple[int, str], Guess] = {}
    for row_id, guess in placed:
        its_id = guess.about if isinstance(guess.about, str) else guess.about.id
        first = first_for.setdefault((row_id, its_id), guess)
        if first.answer is not guess.answer:
            raise SynesthError(
                f"{first.origin} and {guess.origin} suggest {first.answer} and {guess.answer} for "
                "one occurrence. Keep one."
            )
        # Of a sentence that the corpus repeats, the first copy speaks for all.
        given.setdefault(places[row_id], guess)
    return {place: guess.probabilities for place, guess in given.items()}
