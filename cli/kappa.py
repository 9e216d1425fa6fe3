"""The `kappa` command."""

import sys
from pathlib import Path
from typing import Literal

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, fail
from .shared.output import note, say, say_json, say_tables


@command()
def kappa(
    call: Call,
    file: Path | None = Argument(
        None,
        help="A table of ratings (CSV, TSV, xlsx), records or an export, instead of the project.",
    ),
    details: bool = Option(
        False, "--details", help="Also by round, modality, word, category, pair and annotator."
    ),
    minimum: float | None = Option(
        None, "--min", min=-1, max=1, help="Fail if the answer's interval reaches below this."
    ),
    annotators: options.Annotators = None,
    include_assisted: bool = Option(
        False, "--include-assisted", help="Count votes cast with a suggestion showing too."
    ),
    question: options.Question = None,
    layout: Literal["wide", "long", "raters-in-rows", "counts", "cross-table"] | None = Option(
        None, help="How the table is laid out; by default recognised."
    ),
    item_column: str | None = Option(None, help="The column that names the item."),
    annotator_column: str | None = Option(None, help="The column that says who voted."),
    label_column: str | None = Option(None, help="The column that holds the vote."),
    missing: list[str] | None = Option(
        None, help="A cell that stands for no vote; may be repeated."
    ),
    categories: list[str] | None = Option(
        None, "--category", help="A label that looks like no vote, such as None; may be repeated."
    ),
    format: options.Format = "table",
) -> None:
    """Measure agreement between annotators, and show where the trouble is.

    Example: synesth-corpus kappa --details
    """
    from ..annotate.agreement.report import long_rows
    from ..annotate.agreement.tables import agreement_tables
    from ..files.sheets import write_csv

    report = call.forward(workflows.kappa, path=file)
    if report.reading and not (call.as_json or format == "json"):
        (say if format == "table" else note)(report.reading + "\n")
    if call.as_json or format == "json":
        say_json(report)
    elif format == "csv":
        write_csv(sys.stdout, long_rows(report), line_end="\n")
    elif format == "table":
        describe_agreement(report, details)
    else:
        say_tables(agreement_tables(report, details), format)
    headline = report.decisions[0].fleiss
    if minimum is not None and headline.low is None:
        fail(
            f"Kappa has no interval ({headline.reason}), so it cannot be shown to reach {minimum}."
        )
    elif minimum is not None and headline.low is not None and not headline.low >= minimum:
        fail(
            f"The interval of kappa reaches down to {headline.low:.4f}, below {minimum}. See --details."
        )


def describe_agreement(report: "workflows.AgreementReport", details: bool = False) -> None:
    from ..annotate.agreement.tables import agreement_tables

    say_tables(agreement_tables(report, details))
    if not details and report.confusions:
        about = f" --question {report.question}" if report.question else ""
        say(f"`synesth-corpus kappa{about} --details` shows where annotators disagree.")
