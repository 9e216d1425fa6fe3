"""The `rates` command."""

from dataclasses import asdict
from typing import Any

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.output import note, say, say_json, say_tables

_MOST_ADVICE = 8


@command()
def rates(
    call: Call,
    by: list[str] | None = Option(
        None,
        help="corpus, genre, modality, dimension, word, target or a question; may be repeated.",
    ),
    corpora: options.Corpora = None,
    genres: options.Genres = None,
    modalities: options.Modalities = None,
    words: options.OnlyWords = None,
    difference: list[str] | None = Option(
        None, help="A group to compare with another; give it twice."
    ),
    differences: bool = Option(
        False, "--differences", help="Compare every two groups of the first --by."
    ),
    margin: float | None = Option(
        None,
        help="Say how many more labels would narrow a share's interval to ± this many percentage points.",
    ),
    without: options.Without = None,
    lexicon: options.OtherLexicon = None,
    format: options.Format = "table",
) -> None:
    """Estimate how many uses are synesthetic, with 95% intervals.

    Example: synesth-corpus rates --by corpus --differences
    """
    from ..findings.rates.results import differences_table, rates_table, sentence

    result = call.forward(workflows.rates)
    if call.as_json or format == "json":
        say_json(_as_json(result))
        return
    compared = [differences_table(result)] if result.differences else []
    say_tables([rates_table(result), *compared], format)
    if format == "table":
        say(f"\n{sentence(result.overall)}")
    _advise(result)


def _as_json(result: "workflows.Rates") -> dict[str, Any]:
    """Each row has its keys at its top level too, as a data frame wants them."""
    plain = asdict(result)
    return plain | {"rows": [row["keys"] | row for row in plain["rows"]]}


def _advise(result: "workflows.Rates") -> None:
    lacking = [row for row in result.rows if not row.share] or [result.overall]
    commands = list(dict.fromkeys(row.advice for row in lacking if row.advice))
    if commands:
        note("\nTo sample what is missing (or `pull` first, if such a round is out):")
        note("\n".join(f"  {line}" for line in commands[:_MOST_ADVICE]))
    if len(commands) > _MOST_ADVICE:
        note(f"  and {len(commands) - _MOST_ADVICE:,} more, which --json lists.")
