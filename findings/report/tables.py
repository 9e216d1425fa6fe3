"""What the report and the dataset card both show of agreement and selection."""

from collections import Counter
from collections.abc import Iterable

from ...annotate.agreement.report import AgreementReport
from ...annotate.agreement.tables import agreement_tables
from ...corpus.decisions import Basis, Selection
from ...corpus.records import Record
from ...corpus.scheme import Usage
from ...files.display.table import Rows, Table
from ...files.display.wording import listed

SELECTIONS = {
    Selection.RANDOM: "drawn at random",
    Selection.ESTIMATE: "drawn at random with unequal probabilities",
    Selection.MODEL: "model-selected",
    Selection.TARGETED: "drawn at random among chosen words or texts",
    Selection.IMPORTED: "imported, selection unknown",
    Selection.IMPORTED_UNEVEN: "imported, and known to be no simple random sample",
}
DECISIONS = {
    "answer": "The answer (7 choices)",
    "usage": "Usage (4 kinds)",
    "synesthetic": "Synesthetic or not",
    "target": "Target modality",
}
_WAYS = {
    Basis.UNANIMOUS: "unanimously",
    Basis.MAJORITY: "by majority",
    None: "by a single vote",
    Basis.ADJUDICATED: "by a ruling or an imported answer",
}


def agreement_by_name(report: AgreementReport) -> dict[str, Table]:
    """The tables of `kappa --details`, for a reader who has not run it."""
    names = DECISIONS | {str(key): caption.capitalize() for key, caption in SELECTIONS.items()}
    found = {t.name: t.without("SE") for t in agreement_tables(report, details=True, names=names)}
    if not report.decisions[0].items:
        del found["agreement"]
        found.pop("agreement-selection", None)
    if not any(each.items for each in report.by_round):
        found.pop("agreement-rounds", None)
    return found


def usages_by_selection(records: Iterable[Record]) -> Table:
    counts = Counter((record.ballot.selection, record.usage) for record in records)
    rows: Rows = []
    for selection, caption in SELECTIONS.items():
        by_usage = [counts[selection, usage] for usage in Usage]
        if sum(by_usage):
            rows.append([caption.capitalize(), sum(by_usage), *by_usage])
    header = ["Items", "Decided", *(usage.replace("-", " ").capitalize() for usage in Usage)]
    return Table("usages", "Decisions, by how the items were selected", header, rows)


def ways_decided(records: Iterable[Record]) -> str:
    """As in: unanimously (90) and by majority (8). One vote is no unanimity."""
    ways = Counter(
        None if decision.basis is Basis.UNANIMOUS and len(r.ballot.votes) < 2 else decision.basis
        for r in records
        if (decision := r.ballot.decision)
    )
    return listed([f"{words} ({ways[way]:,})" for way, words in _WAYS.items() if ways[way]])
