"""Storing the described words that the lead has corrected, in a concordance sheet or one by one."""

from dataclasses import dataclass, replace
from pathlib import Path

from ...corpus.descriptions import Description, parse_construction
from ...corpus.labelled.correction_sheets import Edit, corrected_to, read_edits
from ...corpus.languages import language_named
from ...corpus.occurrences import Occurrence
from ...corpus.records import Record
from ...db.releases import backups
from ...db.texts import corrections, lexicons, uses
from ...files.errors import ChangedError, SynesthError, located
from ...files.tables import refuse_rows
from ..arguments import lenient
from ..project import Project, backups_folder, open_database


@dataclass(frozen=True)
class Corrections:
    stored: int
    replaced: list[str]
    """Each earlier correction that gave way to another, or to the automatic reading."""
    not_in_text: list[str]
    """The rows whose word is neither in the sentence nor beside it. They were stored too."""


@lenient
def correct_descriptions(project: Project, path: str | Path) -> Corrections:
    """Store the changes to `described` and `construction` in a sheet that `concordance` wrote."""
    edits, database = read_edits(Path(path)), open_database(project)
    with database.write() as connection:
        named = uses.named(connection, [edit.id for edit in edits])
        found = uses.load(connection, set[int]().union(*named.values()), lexicons.load(connection))
        with located(str(path)):
            by_use = _one_each(edits, {name: ids & found.keys() for name, ids in named.items()})
        new = {n: edit for n, edit in by_use.items() if edit.correction != found[n].correction}
        corrections.append(connection, {n: edit.correction for n, edit in new.items()})
    if new:
        with database.read() as connection:
            backups.write(connection, backups_folder(project))
    return Corrections(
        stored=len(new),
        replaced=[
            f"row {edit.row}: {_shown(old)} is now {_shown(edit.correction)}"
            for n, edit in new.items()
            if (old := found[n].correction)
        ],
        not_in_text=[
            f"row {edit.row}: {_shown(edit.correction)} for {found[n].marked}"
            for n, edit in new.items()
            if _is_absent(edit.correction, found[n])
        ],
    )


def correct_description(
    project: Project,
    occurrence_id: str,
    word: str | None,
    construction: str | None = None,
    *,
    seen: Description | None = None,
    back_up: bool = True,
) -> Description:
    """Say what one occurrence describes: a word, "" for nothing, or None for the automatic reading.

    It is refused if the description is no longer the one `seen`. `back_up` is as for `decide`.
    """
    parsed = parse_construction(construction) if construction else None
    correction = None if word is None else corrected_to(word.strip(), parsed)
    with open_database(project).write() as connection:
        named = uses.named(connection, [occurrence_id]).get(occurrence_id, set())
        found = uses.load(connection, named, lexicons.load(connection))
        if len(found) != 1:
            raise SynesthError(f"This project has no one occurrence {occurrence_id!r}.")
        ((use_id, use),) = found.items()
        if seen not in (None, Record(use).description):
            raise ChangedError(f"What {use.marked} describes has been changed. Look again.")
        if correction != use.correction:
            corrections.append(connection, {use_id: correction})
            if back_up:
                backups.write(connection, backups_folder(project))
    return Record(replace(use, correction=correction)).description


def _one_each(edits: list[Edit], use_ids: dict[str, set[int]]) -> dict[int, Edit]:
    by_use: dict[int, Edit] = {}
    problems = []
    for edit in edits:
        if len(named := use_ids.get(edit.id, set())) != 1:
            problems.append(f"row {edit.row}: this project has no one occurrence {edit.id!r}.")
        elif (first := by_use.setdefault(min(named), edit)).correction != edit.correction:
            problems.append(f"rows {first.row} and {edit.row} differ on one sentence. Keep one.")
    refuse_rows(problems)
    return by_use


def _is_absent(correction: Description | None, use: Occurrence) -> bool:
    word = correction and correction.word
    text, language = use.before + use.text + use.after, language_named(use.language)
    if not word or word in text:
        return False
    # An inflected form of it will do.
    return not (
        language.spaced and any(language.is_form_of(word, *t) for t in language.tokens(text))
    )


def _shown(correction: Description | None) -> str:
    if correction is None:
        return "automatic"
    word, construction = correction.word, correction.construction
    return f"{word} ({construction})" if construction else word or "nothing"
