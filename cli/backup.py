"""The `backup` commands."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json
from .shared.output import count, say, say_json, show

if TYPE_CHECKING:
    from ..workflows import Restoration

app = group("Make, list and restore backups of the votes.")


@command(app)
def create(project: "workflows.Project") -> None:
    """Make a backup now. Pushes, pulls, imports, balancing and migrations make their own.

    Example: synesth-corpus backup create
    """
    say(f"Wrote {workflows.back_up(project)}")


@command(app, "list")
def list_backups(project: "workflows.Project", as_json: Json = False) -> None:
    """List the backups, oldest first. Their names give the time in UTC and the number of votes.

    Example: synesth-corpus backup list
    """
    paths = workflows.list_backups(project)
    if as_json:
        say_json({"backups": paths})
    else:
        say("\n".join(map(str, paths)) or "There are no backups yet.")


@command(app)
def restore(
    project: "workflows.Project",
    file: Annotated[Path | None, typer.Argument(help="By default the latest backup.")] = None,
    as_json: Json = False,
) -> None:
    """Replace the database by a backup, keeping what it held aside.

    Example: synesth-corpus backup restore
    """
    show(workflows.restore_backup(project, file), as_json, _describe)


def _describe(result: "Restoration") -> None:
    say(f"Restored {result.backup}, with {count(result.votes, 'vote')} (history included).")
    if result.replaced:
        say(f"What the database held before is in {result.replaced}")
    if result.undo:
        say(f'To undo this: synesth-corpus backup restore "{result.undo}"')
    if result.fuller:
        say(f"Another backup holds more votes: {result.fuller}")
    say(
        "Now run `extract` on your corpus for the occurrences never asked, and `pull --full` for later answers."
    )
