"""Storing the described words that the lead has corrected in a concordance sheet."""

from dataclasses import dataclass
from pathlib import Path

from ...corpus.descriptions import Description
from ...corpus.errors import located
from ...corpus.files.correction_sheets import Edit, read_edits
from ...corpus.files.tables import refuse_rows
from ...corpus.occurrences import Occurrence
from ...db import backups, corrections, lexicons, occurrences
from ..shared.arguments import lenient
from ..shared.project import Project, backups_folder, open_database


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
        row_ids = {edit.id: occurrences.named(connection, edit.id) for edit in edits}
        with located(str(path)):
            by_row = _one_each(edits, row_ids)
        found = occurrences.load(connection, list(by_row), lexicons.load(connection))
        new = {n: edit for n, edit in by_row.items() if edit.correction != found[n].correction}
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


def _one_each(edits: list[Edit], row_ids: dict[str, list[int]]) -> dict[int, Edit]:
    by_row: dict[int, Edit] = {}
    problems = []
    for edit in edits:
        if len(own := row_ids[edit.id]) != 1:
            problems.append(f"row {edit.row}: this project has no one occurrence {edit.id!r}.")
        elif (first := by_row.setdefault(own[0], edit)).correction != edit.correction:
            problems.append(f"rows {first.row} and {edit.row} differ on one occurrence. Keep one.")
    refuse_rows(problems)
    return by_row


def _is_absent(own: Description | None, use: Occurrence) -> bool:
    return bool(own and own.word and own.word not in use.before + use.text + use.after)


def _shown(own: Description | None) -> str:
    if own is None:
        return "automatic"
    return f"{own.word} ({own.construction})" if own.construction else own.word or "nothing"
