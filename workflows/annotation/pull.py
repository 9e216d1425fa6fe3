"""Fetching answers from Label Studio, from an export of it, or from workbooks."""

from collections.abc import Iterable
from pathlib import Path

from ...annotate.sheets import reading
from ...annotate.sheets.storing import Instructions
from ...annotate.sync import collecting
from ...corpus.labelled.record_files import is_record_file
from ...files.decoding import first_bytes
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ..arguments import lenient
from ..project import Project, open_database
from ..teamwork.collecting import Pull, pull_in_session, store_listings
from ..teamwork.session import session
from ..teamwork.team import named


@lenient
def pull(
    project: Project,
    exports: Iterable[str | Path] = (),
    *,
    full: bool = False,
    confirm_withdrawals: bool = False,
    force: bool = False,
    annotator: str | None = None,
    seen: int | None = None,
    progress: Progress = silent,
) -> Pull:
    """Store the answers given since the last pull, on the server and in the folder of workbooks.

    `exports` are read instead: workbooks, as xlsx or CSV, or Label Studio's JSON exports.
    `annotator` says whose answers one workbook holds, and counts them as that person's latest.
    `force` counts a workbook's answers even if it is in doubt, or its tasks were taken back.
    `seen` is the `as_of` of a workbook that was kept aside. It is refused if it would change a later vote.
    """
    given = list(map(Path, exports))
    paths = [file for path in given for file in _files(path)]
    if force and not given:
        raise SynesthError("--force is for the workbooks that you name. Give them after `pull`.")
    if annotator is not None and (len(paths) != 1 or _is_json(paths[0])):
        raise SynesthError("--annotator says whose one workbook is. Give that file after `pull`.")
    if given:
        database, json = open_database(project), list(filter(_is_json, paths))
        with database.read() as connection:
            listings = [each for path in json for each in collecting.read_export(connection, path)]
            author = None if annotator is None else named(connection, [annotator])[0]
        books = [reading.load(path) for path in paths if path not in json]
        told = Instructions(frozenset(given), author, force, seen)
        return store_listings(project, database, listings, [], False, books, told)
    with session(project, allow_copy=True, allow_unguarded=True) as current:
        return pull_in_session(project, current, full, confirm_withdrawals, progress)


def _files(path: Path) -> list[Path]:
    """A folder stands for the tables in it, without the lock files of those that are open."""
    if not path.is_dir():
        return [] if path.name.startswith("~$") else [path]
    tables = [each for each in path.iterdir() if each.suffix.lower() in (".xlsx", ".csv", ".tsv")]
    if found := sorted(each for each in tables if not each.name.startswith(("~$", "."))):
        return found
    raise SynesthError(f"There is no workbook in {path}. Name the files to read.")


def _is_json(path: Path) -> bool:
    return is_record_file(path) or first_bytes(path).lstrip(b"\xef\xbb\xbf \r\n").startswith(b"[")
