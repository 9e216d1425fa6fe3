"""Tables for a reader, and the wording of the figures in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ...annotate.agreement.coefficients import Estimate
from ...annotate.agreement.figures import Agreement
from ...annotate.agreement.report import AgreementReport
from ...corpus.decisions import Selection
from ...corpus.records import Record
from ...corpus.scheme import Usage

SELECTIONS = {
    Selection.RANDOM: "drawn at random",
    Selection.MODEL: "model-selected",
    Selection.TARGETED: "drawn among chosen words or genres",
    Selection.IMPORTED: "imported, selection unknown",
}
UNDEFINED = "–"

DECISIONS = {
    "answer": "The answer (7 choices)",
    "usage": "Usage (4 kinds)",
    "synesthetic": "Synesthetic or not",
    "target": "Target modality",
}


@dataclass(frozen=True)
class Table:
    name: str
    """Of its files."""
    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    notes: Sequence[str] = field(default_factory=list)
    labels: int = 1
    """How many columns hold words, before those that hold figures."""


def decimal(value: float | None) -> str:
    return UNDEFINED if value is None else f"{value:z.3f}"


def percent(share: float | None) -> str:
    return UNDEFINED if share is None else f"{share:.1%}"


def share(part: int, whole: int) -> str:
    return percent(part / whole if whole else None)


def interval(estimate: Estimate) -> str:
    if estimate.low is None:
        return UNDEFINED
    return f"{decimal(estimate.low)} to {decimal(estimate.high)}" + " (rough)" * estimate.rough


def agreement_table(name: str, caption: str, heading: str, groups: Sequence[Agreement]) -> Table:
    rows: list[list[str | int]] = [
        [
            *(DECISIONS.get(group.name, group.name), group.items, percent(group.observed)),
            *(decimal(group.fleiss.value), interval(group.fleiss)),
            *(decimal(group.alpha.value), decimal(group.ac1.value)),
        ]
        for group in groups
    ]
    notes = [
        f"{heading} “{row[0]}”: {reason}."
        for row, group in zip(rows, groups, strict=True)
        if (reason := group.fleiss.reason)
    ]
    if any(group.fleiss.rough for group in groups):
        notes.append("A rough interval may be too narrow: few items are outside one category.")
    header = [heading, "Items", "Observed", "Fleiss’ κ", "95% interval", "α", "AC1"]
    return Table(name, caption, header, rows, notes)


def headline_agreement(report: AgreementReport) -> Table:
    table = agreement_table("agreement", f"Agreement in {report.scope}", "On", report.decisions)
    notes = [
        f"Counted are {report.decisions[0].counted}; for the target, {report.decisions[-1].counted}.",
        "α is Krippendorff’s and AC1 is Gwet’s.",
        *(f"Votes left out, {reason}: {votes:,}." for reason, votes in report.left_out.items()),
        *table.notes,
    ]
    return Table(table.name, table.caption, table.header, table.rows, notes)


def usages_by_selection(records: Iterable[Record]) -> Table:
    counts = Counter((record.ballot.selection, record.usage) for record in records)
    rows: list[list[str | int]] = []
    for selection, caption in SELECTIONS.items():
        own = [counts[selection, usage] for usage in Usage]
        if sum(own):
            rows.append([caption.capitalize(), sum(own), *own])
    header = ["Items", "Decided", *(usage.replace("-", " ").capitalize() for usage in Usage)]
    return Table("usages", "Decisions, by how the items were selected", header, rows)
