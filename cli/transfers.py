"""The `transfers` command."""

from pathlib import Path
from typing import Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.corpora import Corpora
from .shared.options import Format, Genres, Json, Seed
from .shared.output import note, say, say_json, say_tables

app = group("")


@command(app)
def transfers(
    project: "workflows.Project",
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A table of word, described, source, target and count, or a file of records, "
            "instead of the project."
        ),
    ] = None,
    corpora: Corpora = None,
    genres: Genres = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Leave this word out; may be repeated.")
    ] = None,
    random_only: Annotated[
        bool, typer.Option("--random", help="Count only the items that were drawn at random.")
    ] = False,
    seed: Seed = 0,
    format: Format = "table",
    as_json: Json = False,
) -> None:
    """Count transfers between the senses, and test their direction.

    Example: synesth-corpus transfers --without 美
    """
    from ..corpus.analysis.direction_tables import conclusions
    from ..workflows.reporting.direction import transfers_tables

    found = workflows.transfers(
        project,
        file,
        corpora=corpora or (),
        genres=genres or (),
        without=without or (),
        random_only=random_only,
        seed=seed,
    )
    if as_json or format == "json":
        say_json(found)
        return
    (say if format == "table" else note)(found.scope + "\n")
    say_tables(transfers_tables(found), format)
    if format == "table":
        say("\n" + "\n".join(conclusions(found) or ["There is no transfer to test."]))
