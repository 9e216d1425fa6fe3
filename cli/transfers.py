"""The `transfers` command."""

from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, fail
from .shared.output import note, say, say_json, say_tables


@command()
def transfers(
    call: Call,
    file: list[Path] | None = Argument(
        None,
        help="A project's folder, an export, a file of records, or a table of word, described, "
        "source, target and count, instead of this project. Several are set side by side.",
    ),
    corpora: options.Corpora = None,
    genres: options.Genres = None,
    by: str | None = Option(
        None, help="Compare the direction in each corpus, genre, or answer to a question."
    ),
    without: options.Without = None,
    lexicon: options.OtherLexicon = None,
    random_only: bool = Option(
        False, "--random", help="Count only the items that were drawn at random."
    ),
    seed: options.Seed = 0,
    format: options.Format = "table",
) -> None:
    """Count transfers between the senses, and test their direction.

    Example: synesth-corpus transfers --by corpus --without 美
    """
    from ..findings.transfers.summary import conclusions, transfers_tables

    if file and len(file) > 1:
        if corpora or genres or by:
            fail("--corpus, --genre and --by apply to one project. Leave them out, or name one.")
        _compare(call.forward(workflows.compare_transfers, paths=file), call, format)
        return
    found = call.forward(workflows.transfers, path=file[0] if file else None)
    if call.as_json or format == "json":
        say_json(found)
        return
    (say if format == "table" else note)(found.scope + "\n")
    say_tables(transfers_tables(found), format)
    if format == "table":
        say("\n" + "\n".join(conclusions(found) or ["There is no transfer to test."]))


def _compare(found: "workflows.TransfersCompared", call: Call, format: options.Format) -> None:
    from ..findings.transfers.side_by_side import compared_tables

    if call.as_json or format == "json":
        say_json(found)
        return
    for study in found.studies:
        language = f" ({study.language})" * bool(study.language)
        (say if format == "table" else note)(f"{study.name}{language}: {study.transfers.scope}\n")
    say_tables(compared_tables(found), format)
