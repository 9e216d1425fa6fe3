"""Duplicates of the workbooks that are replaced or not counted, in the folder of backups."""

from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from sqlalchemy import Connection

from ...db.annotation import annotators, sheets
from ...files.writing import write_bytes
from .reading import ReturnedFile

UNKNOWN = "unknown"
"""The subfolder for those with answers to questions that the database has no record of."""

_DIGITS = 12


def folder_in(backups: Path) -> Path:
    return backups / "sheets"


def find(file: ReturnedFile, folder: Path) -> Path | None:
    return next(folder.glob(f"*-{file.hash[:_DIGITS]}.*"), None)


def locate(copy: sheets.Copy, backups: Path) -> Path | None:
    """The very file that was pulled: its duplicate, or else the original if that has not changed."""
    places = [*folder_in(backups).glob(f"*-{copy.file_hash[:_DIGITS]}.*"), Path(copy.path)]
    present = filter(Path.is_file, places)
    return next((p for p in present if sha256(p.read_bytes()).hexdigest() == copy.file_hash), None)


def keep(file: ReturnedFile, folder: Path) -> Path:
    if kept := find(file, folder):
        return kept
    folder.mkdir(0o700, parents=True, exist_ok=True)
    name = f"{file.path.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}-{file.hash[:_DIGITS]}"
    write_bytes(kept := folder / f"{name}{file.path.suffix or '.csv'}", file.content, private=True)
    return kept


def original_name(kept: Path) -> str:
    return kept.stem.rsplit("-", 3)[0]


def not_pulled(connection: Connection, backups: Path) -> list[Path]:
    """The unknown workbooks whose answers are still not stored."""
    kept = sorted((folder_in(backups) / UNKNOWN).glob("[!.~]*"))
    pulled = {each[:_DIGITS] for each in sheets.pulled_hashes(connection)} if kept else set()
    return [path for path in kept if path.stem[-_DIGITS:] not in pulled]


def note_restore(backups: Path) -> None:
    """Outside the database, which a restore sets back."""
    for folder in (backups, folder_in(backups), folder_in(backups) / UNKNOWN):
        folder.mkdir(0o700, parents=True, exist_ok=True)


def was_restored(backups: Path) -> bool:
    """If not, an unknown workbook is another project's, and must be left alone."""
    return (folder_in(backups) / UNKNOWN).is_dir() or any(backups.glob("replaced-*"))


def named_for(connection: Connection, kept: Path) -> str | None:
    person = annotators.find(connection, original_name(kept))
    return person.name if person else None
