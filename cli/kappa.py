"""The `kappa` command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from . import kappa_tables
from .shared.command import command, fail, group
from .shared.options import Annotators, Json
from .shared.output import say, say_json, table

if TYPE_CHECKING:
    from ..annotate.agreement.report import AgreementReport

app = group("")


@command(app)
def kappa(
    project: "workflows.Project",
    file: Annotated[
        Path | None,
        typer.Argument(
            help="A table of ratings (CSV, TSV, xlsx) or of records, instead of the project."
        ),
    ] = None,
    details: Annotated[
        bool,
        typer.Option(
            "--details", help="Also by round, modality, word, category, pair and annotator."
        ),
    ] = False,
    minimum: Annotated[
        float | None,
        typer.Option(
            "--min", min=-1, max=1, help="Fail if the answer's interval reaches below this."
        ),
    ] = None,
    annotators: Annotators = None,
    include_assisted: Annotated[
        bool,
        typer.Option("--include-assisted", help="Count votes cast with a suggestion showing too."),
    ] = False,
    format: Annotated[
        Literal["table", "json", "csv", "markdown", "latex"], typer.Option(help="How to print it.")
    ] = "table",
    as_json: Json = False,
) -> None:
    """Measure agreement between annotators, and show where the trouble is.

    Example: synesth-corpus kappa --details
    """
    report = workflows.kappa(
        project, file, annotators=annotators or (), include_assisted=include_assisted
    )
    if as_json or format == "json":
        say_json(report)
    elif format == "csv":
        from ..corpus.files.sheets import write_csv

        write_csv(sys.stdout, kappa_tables.long_rows(report), line_end="\n")
    elif format == "table":
        describe_agreement(report, details)
    else:
        render = kappa_tables.as_markdown if format == "markdown" else kappa_tables.as_latex
        say("\n\n".join(map(render, kappa_tables.sections(report, details))))
    headline = report.decisions[0].fleiss
    if minimum is not None and headline.low is None:
        fail(
            f"Kappa has no interval ({headline.reason}), so it cannot be shown to reach {minimum}."
        )
    elif minimum is not None and headline.low is not None and not headline.low >= minimum:
        fail(
            f"The interval of kappa reaches down to {headline.low:.4f}, below {minimum}. See --details."
        )


def describe_agreement(report: "AgreementReport", details: bool = False) -> None:
    for number, section in enumerate(kappa_tables.sections(report, details)):
        say(("\n" if number else "") + section.title + "\n")
        table(section.header, section.rows)
        if section.notes:
            say("\n" + "\n".join(section.notes))
    if not details and report.confusions:
        say("`synesth-corpus kappa --details` shows where annotators disagree.")
