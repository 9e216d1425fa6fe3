"""The `frequency` command."""

from typing import TYPE_CHECKING, Annotated, cast

import typer

from .. import workflows
from .shared.command import command, group
from .shared.corpora import Corpora
from .shared.options import Genres, Json, Modalities, Output, Words
from .shared.output import count, note, say_json, table
from .shared.readings import AUTOMATIC, Constructions, Described, Targets, Usages

if TYPE_CHECKING:
    from ..workflows.corpora.frequency import Key

app = group("")


@command(app)
def frequency(
    project: "workflows.Project",
    words: Words = None,
    by: Annotated[
        list[str] | None,
        typer.Option(
            help="What a row is: word (the default), modality, genre, corpus, usage, target, "
            "described or construction. Repeat it for a row of each combination."
        ),
    ] = None,
    modalities: Modalities = None,
    genres: Genres = None,
    corpora: Corpora = None,
    usages: Usages = None,
    targets: Targets = None,
    described: Described = None,
    constructions: Constructions = None,
    output: Output = None,
    as_json: Json = False,
) -> None:
    """Count occurrences per million tokens.

    Example: synesth-corpus frequency --by genre --modality taste
    """
    from ..corpus.files.sheets import write_sheet

    keys = list(dict.fromkeys(by or ["word"]))
    rows = workflows.frequencies(
        project,
        words or (),
        by=cast("list[Key]", keys),
        modalities=modalities or (),
        genres=genres or (),
        corpora=corpora or (),
        usages=usages or (),
        targets=targets or (),
        described=described or (),
        constructions=constructions or (),
    )
    is_automatic = "described" in keys or "construction" in keys
    header = [*keys, "occurrences", "tokens", "per million", *["automatic"] * is_automatic]
    cells = [
        (*row.keys.values(), row.occurrences, row.tokens, row.per_million, row.automatic)[
            : len(header)
        ]
        for row in rows
    ]
    if output:
        write_sheet(output, header, cells)
        note(f"Wrote {count(len(rows), 'row')} to {output}.")
    if as_json:
        say_json({"by": keys if len(keys) > 1 else keys[0], "frequencies": rows})
    elif not output:
        table([name.capitalize() for name in header], cells)
    if is_automatic or described or constructions:
        note(AUTOMATIC)
    if any(row.tokens is None for row in rows):
        note("These occurrences were imported, so there are no tokens to count by.")
    elif any(row.per_million is None for row in rows):
        note(
            "Not every occurrence is decided, so these counts are no corpus frequencies. "
            "`synesth-corpus rates` estimates those."
        )
