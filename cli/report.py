"""The `report` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.corpora import Corpora
from .shared.options import Json
from .shared.output import count, say, show

if TYPE_CHECKING:
    from ..workflows import Report

app = group("")


@command(app)
def report(
    project: "workflows.Project",
    file: Annotated[
        Path | None, typer.Argument(help="The page to write; by default the project's report.html.")
    ] = None,
    title: Annotated[str | None, typer.Option(help="The page's heading.")] = None,
    note: Annotated[str, typer.Option(help="A line under it, such as who annotated.")] = "",
    figures: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Also save each figure and table here, for a paper."),
    ] = None,
    corpora: Corpora = None,
    as_json: Json = False,
) -> None:
    """Write one self-contained HTML page on the findings, and on the annotation behind them.

    Example: synesth-corpus report --figures paper/figures
    """
    result = workflows.report(
        project, file, title=title, note=note, figures_folder=figures, corpora=corpora or ()
    )
    show(result, as_json, _describe)


def _describe(result: "Report") -> None:
    say(
        f"Wrote {result.path}, on {count(result.decided, 'decided occurrence')} "
        f"({result.synesthetic:,} synesthetic). Open it in a browser."
    )
    if not result.occurrences:
        say("The project is empty. Begin with `synesth-corpus extract`, or check --project.")
    if result.files:
        say(f"Saved {count(len(result.files), 'file')} in {result.files[0].parent}.")
