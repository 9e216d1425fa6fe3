"""Fetching answers from Label Studio, or from an export of it."""

from collections.abc import Iterable
from pathlib import Path

from ...annotate.sync import collecting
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
    progress: Progress = silent,
) -> Pull:
    """Store the answers given since the last pull, or those in Label Studio JSON `exports`."""
    paths = [Path(path) for path in exports]
    if paths:
        database = open_database(project)
        with database.read() as connection:
            listings = [each for path in paths for each in collecting.read_export(connection, path)]
        return store_listings(project, database, listings, [], False)
    with session(project, allow_copy=True) as current:
        return pull_in_session(project, current, full, confirm_withdrawals, progress)
