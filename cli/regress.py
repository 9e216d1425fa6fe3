"""The `regress` command."""

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.output import note, say_json, say_tables


@command()
def regress(
    call: Call,
    by: list[str] | None = Option(
        None, help="A factor: corpus, genre, modality, dimension or a question; may be repeated."
    ),
    reference: list[str] | None = Option(
        None,
        metavar="LEVEL",
        help="The level that the others of its factor are compared with; by default the first.",
    ),
    corpora: options.Corpora = None,
    genres: options.Genres = None,
    modalities: options.Modalities = None,
    without: options.Without = None,
    lexicon: options.OtherLexicon = None,
    format: options.Format = "table",
) -> None:
    """Estimate the odds of a synesthetic use from several factors together.

    Example: synesth-corpus regress --by corpus --by modality
    """
    from ..findings.regression.results import regression_table

    result = call.forward(workflows.regress)
    if call.as_json or format == "json":
        say_json(result)
        return
    say_tables([regression_table(result)], format)
    if format == "csv":
        note(" ".join(result.notes))
