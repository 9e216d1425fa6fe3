"""The `frequency` command."""

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.output import count, note, say_json, table


@command()
def frequency(
    call: Call,
    words: options.Words = None,
    by: list[str] | None = Option(
        None,
        help="What a row is: word (the default), modality, genre, corpus, usage, target, "
        "described, construction or a question. Repeat it for a row of each combination.",
    ),
    modalities: options.Modalities = None,
    genres: options.Genres = None,
    corpora: options.Corpora = None,
    usages: options.Usages = None,
    targets: options.Targets = None,
    described: options.Described = None,
    constructions: options.Constructions = None,
    output: options.Output = None,
) -> None:
    """Count occurrences per million tokens.

    Example: synesth-corpus frequency --by genre --modality taste
    """
    from ..files.sheets import write_sheet

    keys = list(dict.fromkeys(by or ["word"]))
    rows = call.forward(workflows.frequencies, by=keys)
    keys = list(rows[0].keys) if rows else keys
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
    if call.as_json:
        say_json({"by": keys if len(keys) > 1 else keys[0], "frequencies": rows})
    elif not output:
        table([name.capitalize() for name in header], cells)
    if is_automatic or described or constructions:
        note(options.AUTOMATIC)
    if any(row.tokens is None for row in rows):
        note("These occurrences were imported, so there are no tokens to count by.")
    elif any(row.per_million is None for row in rows):
        note(
            "Not every occurrence is decided, so these counts are no corpus frequencies. "
            "`synesth-corpus rates` estimates those."
        )
