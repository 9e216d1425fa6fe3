"""An agreement report as tables, which `kappa`, the report and the dataset card all show."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...corpus.decisions import Selection
from ...corpus.intervals import Interval
from ...corpus.scheme import Answer, Modality, find_answer
from ...files.display.table import Rows, Table
from ...files.display.wording import Number, count, decimal, ends, percent, some, with_interval
from .anchoring import Anchoring
from .coefficients import Estimate
from .figures import Agreement, Confusion
from .report import ROUGH, AgreementReport

Names = Mapping[str, str]
"""What to call a decision or a selection, where its key is too terse for the reader."""

_MOST_WORDS, _MOST_CONFUSIONS = 15, 5


def agreement_tables(
    report: AgreementReport, details: bool, names: Names | None = None
) -> list[Table]:
    """The headline, and then those that have any row."""
    names = names or {}
    found = [_headline(report, names)]
    if len(report.by_selection) > 1:
        groups = _renamed(report.by_selection, names)
        found.append(_groups("selection", "The answer, by how items were selected", groups))
    found.append(_retests(report))
    if report.anchoring:
        found.append(_anchoring(report.anchoring))
    if details:
        by_round = _groups("round", "The answer, by round (all its votes)", report.by_round)
        by_modality = [g for sense in Modality for g in report.by_modality if g.name == sense]
        found += [
            replace(by_round, name="agreement-rounds"),
            _groups("modality", "The answer, by original modality", by_modality),
            _groups("word", "The words with most disputed items", report.by_word[:_MOST_WORDS]),
            _categories(report),
            _pairs(report),
            _annotators(report),
            _confusions(report),
        ]
    return [table for table in found if table.rows]


def interval(estimate: Estimate) -> Number:
    span = ends(estimate.low, estimate.high)
    text = "" if estimate.low is None else span + " (rough)" * estimate.rough
    return Number(text, **span.parts, rough=estimate.rough)


def confused(confusion: Confusion) -> str:
    return " / ".join(sorted(confusion.categories, key=_place))


def _place(label: str) -> int:
    """In the order of the annotators' keys. A table's own labels come after."""
    return list(Answer).index(Answer(label)) if label in set(Answer) else len(Answer)


def _renamed(groups: Sequence[Agreement], names: Names) -> list[Agreement]:
    return [replace(group, name=names.get(group.name, group.name)) for group in groups]


def _number(value: float | None) -> str:
    return Number("undefined", value=None) if value is None else decimal(value)


def _with_interval(estimate: Estimate) -> list[str]:
    se = "" if estimate.low is None else _number(estimate.se)
    return [_number(estimate.value), se, interval(estimate)]


def _reasons(estimates: Sequence[tuple[str, Estimate]]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, estimate in estimates:
        if estimate.reason and name not in names.setdefault(estimate.reason, []):
            names[estimate.reason].append(name)
    notes = [f"{', '.join(affected)}: {reason}." for reason, affected in names.items()]
    return notes + [ROUGH] * any(estimate.rough for _, estimate in estimates)


def _groups(by: str, caption: str, groups: Sequence[Agreement]) -> Table:
    header = [by.capitalize(), "Items", "Observed", "Fleiss' κ", "SE", "95% interval", "α", "AC1"]
    rows: Rows = [
        [
            g.name,
            g.items,
            percent(g.observed),
            *_with_interval(g.fleiss),
            _number(g.alpha.value),
            _number(g.ac1.value),
        ]
        for g in groups
    ]
    undefined = [
        (g.name, e) for g in groups for e in (g.fleiss, g.alpha) if e is g.fleiss or e.value is None
    ]
    return Table(f"agreement-{by}", caption, header, rows, _reasons(undefined))


def _headline(report: AgreementReport, names: Names) -> Table:
    table = _groups("decision", f"Agreement in {report.scope}", _renamed(report.decisions, names))
    counted: dict[str, list[str]] = {}
    for decision in _renamed(report.decisions, names):
        counted.setdefault(decision.counted, []).append(decision.name)
    notes = [f"{', '.join(decisions)}: over {items}." for items, decisions in counted.items()]
    notes.append("α is Krippendorff's and AC1 is Gwet's.")
    answer = report.decisions[0]
    if answer.items:
        notes.append(f"The answer is not unanimous on {count(answer.not_unanimous, 'item')}.")
    for decision in report.decisions:
        if decision.name == "synesthetic" and decision.votes:
            notes.append(
                f"Prevalence of synesthetic votes: {percent(decision.prevalence.get('synesthetic', 0))}."
            )
    selections = {group.name for group in report.by_selection}
    if selections == {Selection.MODEL}:
        notes.append("A model selected every item, so these are not figures for the whole corpus.")
    elif selections and selections.isdisjoint((Selection.RANDOM, Selection.IMPORTED)):
        notes.append(
            "The items did not all have the same chance of being asked. Kappa is not weighted, so "
            "these are not figures for the whole corpus."
        )
    if len(report.decisions) == 1 and not report.question:
        # A table's labels may be anything, so a stray one must be in plain sight.
        notes.append(f"The labels: {some(list(map(repr, answer.prevalence)))}.")
        if any(map(find_answer, answer.prevalence)):
            notes.append(
                "Usage is not measured: every label must be one of the seven answers, and every "
                "item needs a 'word' of the lexicon or an 'original' modality."
            )
    if answer.single_vote_items:
        notes.append(
            f"Left out: {count(answer.single_vote_items, 'item')} with a single vote. Gwet's irrCAC "
            "would count these toward chance agreement."
        )
    notes += [
        f"Left out: {count(votes, 'vote')} {reason}." for reason, votes in report.left_out.items()
    ]
    return replace(table, name="agreement", notes=[*notes, *table.notes])


def _anchoring(anchoring: Anchoring) -> Table:
    def spread(found: Interval | None, scale: int = 1) -> str:
        cell = with_interval(found and found.scaled(scale), lambda number: decimal(number, 1))
        return cell if found else Number("too few timed", **cell.parts)

    everyone = [anchoring.overall, *anchoring.annotators]
    rows: Rows = [
        [
            sway.name,
            sway.shown_items,
            sway.blind_items,
            percent(sway.shown_rate),
            percent(sway.blind_rate),
            spread(sway.excess, 100),
            spread(sway.seconds_saved),
        ]
        for sway in everyone
    ]
    notes = [
        "Brackets hold 95% intervals. Assisted and blind items are compared within each round.",
        "“Points more” is “If shown” minus “If hidden”. Where its interval lies above zero, the "
        "suggestion is changing answers.",
    ]
    if swayed := [sway.name for sway in everyone if sway.excess.low > 0]:
        notes.append(f"Suggestions are swaying the answers of: {', '.join(swayed)}.")
    header = ["Who", "Assisted", "Blind", "If shown", "If hidden", "Points more", "Seconds saved"]
    caption = "Anchoring: how often a vote is the model's answer"
    return Table("anchoring", caption, header, rows, notes)


def _categories(report: AgreementReport) -> Table:
    ordered = sorted(report.categories, key=lambda c: _place(c.category))
    rows = [[c.category, percent(c.prevalence), *_with_interval(c.fleiss)] for c in ordered]
    notes = _reasons([(c.category, c.fleiss) for c in report.categories])
    return Table(
        "agreement-answers",
        "Each answer against the rest",
        ["Answer", "Prevalence", "Fleiss' κ", "SE", "95% interval"],
        rows,
        notes,
    )


def _pairs(report: AgreementReport) -> Table:
    rows: Rows = [
        [" and ".join(p.annotators), p.items, percent(p.observed), *_with_interval(p.cohen)]
        for p in report.pairs
    ]
    notes = _reasons([(" and ".join(p.annotators), p.cohen) for p in report.pairs])
    notes.append("This table and the next assume that a name always means the same person.")
    header = ["Pair", "Items", "Observed", "Cohen's κ", "SE", "95% interval"]
    return Table("agreement-pairs", "Each pair", header, rows, notes)


def _retests(report: AgreementReport) -> Table:
    rows: Rows = [
        [r.annotator, r.items, percent(r.observed), *_with_interval(r.cohen)]
        for r in report.retests
    ]
    notes = _reasons([(r.annotator, r.cohen) for r in report.retests])
    notes.append(
        "This compares each person's first and latest blind answer. It shows how consistent they "
        "are, and not whether someone else would agree."
    )
    header = ["Annotator", "Items", "Observed", "Cohen's κ", "SE", "95% interval"]
    return Table("agreement-retest", "Test-retest: the answer, asked again", header, rows, notes)


def _annotators(report: AgreementReport) -> Table:
    rows: Rows = [
        [
            a.annotator,
            a.items,
            percent(a.observed),
            _number(a.cohen),
            _number(a.fleiss_without.value),
        ]
        for a in report.annotators
    ]
    notes = _reasons(
        [
            (f"without {a.annotator}", a.fleiss_without)
            for a in report.annotators
            if a.fleiss_without.value is None
        ]
    )
    notes.append(
        "Each of a person's answers is paired with each other answer to that item. “Observed” is the "
        "share of those pairs that agree. Where Fleiss' κ is higher without someone, they agree less "
        "than the rest do."
    )
    header = ["Annotator", "Items", "Observed", "Cohen's κ, pooled", "Fleiss' κ without them"]
    return Table("agreement-annotators", "Each annotator against the others", header, rows, notes)


def _confusions(report: AgreementReport) -> Table:
    rows: Rows = []
    for confusion in report.confusions[:_MOST_CONFUSIONS]:
        first, *others = confusion.examples
        rows += [[confused(confusion), confusion.items, first]]
        rows += [["", "", example] for example in others]
    header = ["Answers", "Items", "Examples"]
    return Table("confusion-examples", "The commonest confusions", header, rows, remarks=1)
