"""The `probe` command."""

from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, fail
from .shared.output import note, say, table


@command(runs_model=True)
def probe(
    call: Call,
    file: Path | None = Argument(
        None, help="A table with the columns original, manipulated, control and group."
    ),
    encoder: options.Encoder = None,
    per_token: bool = Option(
        False, "--per-token", help="Test each sentence's mean, and not its sum."
    ),
    plot: Path | None = Option(
        None, help="A .png, .svg or .pdf; by default probe.png in the project."
    ),
    output: Path | None = Option(
        None, help="Also write the triples and scores: .xlsx, .csv or .tsv."
    ),
) -> None:
    """Compare how likely a language model finds sentences that differ in one word.

    With no file, the triples are built from the project's synesthetic uses.

    Example: synesth-corpus probe triples.csv --plot triples.pdf
    """
    _check_target(plot, (".png", ".svg", ".pdf"))
    _check_target(output, (".xlsx", ".csv", ".tsv"))
    if file and output and output.exists() and output.samefile(file):
        fail(f"--output would overwrite {file}. Give another name.")
    result = call.forward(workflows.probe, path=file)
    call.show(result, _describe)
    for warning in result.warnings:
        note(warning)
    if output:
        result.save(output)
    if plot is None:
        call.project.folder.mkdir(parents=True, exist_ok=True)
        plot = call.project.folder / "probe.png"
    result.plot(plot)
    note(f"The plot is {plot}.")


def _check_target(path: Path | None, endings: tuple[str, ...]) -> None:
    """Before the scoring, which may take minutes."""
    if path and path.suffix.lower() not in endings:
        fail(f"Cannot write {path}. End its name with one of: {', '.join(endings)}.")
    if path and not path.parent.is_dir():
        fail(f"Cannot write {path}: there is no folder {path.parent}.")


def _describe(result: "workflows.Probe") -> None:
    rows: list[list[object]] = [
        [s.triple, s.group, s.condition, f"{s.pll:8.2f}", s.tokens, s.word, s.text]
        for s in result.sentences
    ]
    _table(["Triple", "Group", "Condition", "     PLL", "Tokens", "Word", "Sentence"], rows)
    say(f"\nWilcoxon signed-rank tests of PLL{' per token' * result.per_token}, two-sided:\n")
    header = ["Group", "Difference", "Pairs", "Median", "Effect", "p", "Corrected p", "Note"]
    _table(header, list(map(_test_row, result.tests)))
    say(
        "\nEffect is the rank-biserial correlation, from -1 to 1. The correction is Bonferroni's: "
        "for the overall tests together, and for all the groups' tests together."
    )


def _test_row(test: "workflows.Comparison") -> list[object]:
    return [
        test.group or "(all)",
        f"{test.first} - {test.second}",
        test.pairs,
        f"{test.median_difference:+6.2f}",
        None if test.effect_size is None else f"{test.effect_size:+6.2f}",
        *(None if p is None else f"{p:.3g}" for p in (test.p, test.p_adjusted)),
        test.note,
    ]


def _table(header: list[str], rows: list[list[object]]) -> None:
    """Without the columns that are empty."""
    kept = [column for column in range(len(header)) if any(row[column] for row in rows)]
    table([header[column] for column in kept], ([row[column] for column in kept] for row in rows))
