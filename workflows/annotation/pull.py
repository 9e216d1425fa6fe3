"""Fetching answers from Label Studio, from an export of it, or from workbooks."""

from collections.abc import Iterable
from pathlib import Path

from ...annotate.sheets import reading
from ...annotate.sync import collecting
from ...corpus.errors import SynesthError
from ...corpus.files.decoding import first_bytes
from ...corpus.files.record_files import is_record_file
from ...corpus.progress import Progress, silent
from ..shared.arguments import lenient
from ..shared.collecting import Pull, pull_in_session, store_listings
from ..shared.project import Project, open_database
from ..shared.session import session


@lenient
def pull(
    project: Project,
    exports: Iterable[str | Path] = (),
    *,
    full: bool = False,
    confirm_withdrawals: bool = False,
    force: bool = False,
    progress: Progress = silent,
) -> Pull:
    """Store the answers given since the last pull, on the server and in the folder of workbooks.

    `exports` are read instead: workbooks, as xlsx or CSV, or Label Studio's JSON exports.
    `force` counts a workbook's answers even if it looks older than one pulled before, or its tasks
    were taken back.
    """
    given = list(map(Path, exports))
    paths = [file for path in given for file in _files(path)]
    if force and not given:
        raise SynesthError("--force is for the workbooks that you name. Give them after `pull`.")
    if given:
        database, json = open_database(project), list(filter(_is_json, paths))
        with database.read() as connection:
            listings = [each for path in json for each in collecting.read_export(connection, path)]
            books = (path for path in paths if path not in json)
            returned = [each for path in books for each in reading.read(connection, path)]
        return store_listings(project, database, listings, [], False, returned, force)
    with session(project, allow_copy=True) as current:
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
