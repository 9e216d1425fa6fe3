"""The `frequency` command."""

from dataclasses import astuple
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from .shared.command import command, group
from .shared.corpora import Corpora
from .shared.options import Genres, Json, Modalities, Output, Words
from .shared.output import count, note, say_json, table

if TYPE_CHECKING:
    pass


app = group("")


@command(app)
def frequency(
    project: "workflows.Project",
    words: Words = None,
    by: Annotated[
        Literal["word", "modality", "genre", "corpus"], typer.Option(help="What a row is.")
    ] = "word",
    modalities: Modalities = None,
    genres: Genres = None,
    corpora: Corpora = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Count occurrences per million tokens.

    Example: synesth-corpus frequency --by genre --modality taste
    """
    from ..corpus.files.sheets import write_sheet

    rows = workflows.frequencies(
        project,
        words or (),
        by=by,
        modalities=modalities or (),
        genres=genres or (),
        corpora=corpora or (),
    )
    header = [by, "occurrences", "tokens", "per million"]
    if output:
        write_sheet(output, header, map(astuple, rows))
        note(f"Wrote {count(len(rows), 'row')} to {output}.")
    if as_json:
        say_json({"by": by, "frequencies": rows})
    elif not output:
        table([name.capitalize() for name in header], map(astuple, rows))
