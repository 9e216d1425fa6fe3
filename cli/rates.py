"""The `rates` command."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .. import workflows
from .shared.command import command, group
from .shared.corpora import Corpora
from .shared.options import Format, Genres, Json, Modalities, OnlyWords
from .shared.output import note, say, say_json, say_tables

if TYPE_CHECKING:
    from ..workflows import Rates

app = group("")

_MOST_ADVICE = 8


@command(app)
def rates(
    project: "workflows.Project",
    by: Annotated[
        list[str] | None,
        typer.Option(help="corpus, genre, modality, dimension, word or target; may be repeated."),
    ] = None,
    corpora: Corpora = None,
    genres: Genres = None,
    modalities: Modalities = None,
    words: OnlyWords = None,
    difference: Annotated[
        list[str] | None, typer.Option(help="A group to compare with another; give it twice.")
    ] = None,
    differences: Annotated[
        bool, typer.Option("--differences", help="Compare every two groups of the first --by.")
    ] = False,
    margin: Annotated[
        float | None,
        typer.Option(help="Say how many more labels bring a share within so many points."),
    ] = None,
    format: Format = "table",
    as_json: Json = False,
) -> None:
    """Estimate how many uses are synesthetic, with 95% intervals.

    Example: synesth-corpus rates --by corpus --differences
    """
    from ..annotate.estimation import tables

    result = workflows.rates(
        project,
        by or (),
        corpora=corpora or (),
        genres=genres or (),
        modalities=modalities or (),
        words=words or (),
        difference=difference or (),
        differences=differences,
        margin=margin,
    )
    if as_json or format == "json":
        say_json(_as_json(result))
        return
    compared = [tables.differences_table(result)] if result.differences else []
    say_tables([tables.rates_table(result), *compared], format)
    if format == "table":
        say(f"\n{tables.sentence(result.overall)}")
    _advise(result)


def _as_json(result: "Rates") -> dict[str, Any]:
    """Each row has its keys at its top level too, as a data frame wants them."""
    plain = asdict(result)
    return plain | {"rows": [row["keys"] | row for row in plain["rows"]]}


def _advise(result: "Rates") -> None:
    lacking = [row for row in result.rows if not row.share] or [result.overall]
    commands = list(dict.fromkeys(row.advice for row in lacking if row.advice))
    if commands:
        note("\nTo sample what is missing (or `pull` first, if such a round is out):")
        note("\n".join(f"  {own}" for own in commands[:_MOST_ADVICE]))
    if len(commands) > _MOST_ADVICE:
        note(f"  and {len(commands) - _MOST_ADVICE:,} more, which --json lists.")
