"""The `kappa` command."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from .. import workflows
from .shared.command import command, fail, group
from .shared.options import Annotators, Format, Json
from .shared.output import note, say, say_json, say_tables

if TYPE_CHECKING:
    from ..annotate.agreement.report import AgreementReport

app = group("")


def _of_table(help: str, *names: str) -> Any:
    return typer.Option(*names, help=help, rich_help_panel="For a table of ratings")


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
    layout: Annotated[
        Literal["wide", "long", "raters-in-rows", "counts", "cross-table"] | None,
        _of_table("How the table is laid out; by default recognised."),
    ] = None,
    item_column: Annotated[str | None, _of_table("The column that names the item.")] = None,
    annotator_column: Annotated[str | None, _of_table("The column that says who voted.")] = None,
    label_column: Annotated[str | None, _of_table("The column that holds the vote.")] = None,
    missing: Annotated[
        list[str] | None, _of_table("A cell that stands for no vote; may be repeated.")
    ] = None,
    categories: Annotated[
        list[str] | None,
        _of_table("A label that looks like no vote, such as None; may be repeated.", "--category"),
    ] = None,
    format: Format = "table",
    as_json: Json = False,
) -> None:
    """Measure agreement between annotators, and show where the trouble is.

    Example: synesth-corpus kappa --details
    """
    from ..annotate.agreement.tables import agreement_tables, long_rows
    from ..corpus.files.sheets import write_csv

    report = workflows.kappa(
        project,
        file,
        annotators=annotators or (),
        include_assisted=include_assisted,
        layout=layout,
        item_column=item_column,
        annotator_column=annotator_column,
        label_column=label_column,
        missing=missing or (),
        categories=categories or (),
    )
    if report.reading and not (as_json or format == "json"):
        (say if format == "table" else note)(report.reading + "\n")
    if as_json or format == "json":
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


def describe_agreement(report: "AgreementReport", details: bool = False) -> None:
    from ..annotate.agreement.tables import agreement_tables

    say_tables(agreement_tables(report, details))
    if not details and report.confusions:
        say("`synesth-corpus kappa --details` shows where annotators disagree.")
