"""An agreement report laid out as tables: for the screen, a spreadsheet or a paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, field
from typing import TYPE_CHECKING

from ..corpus.decisions import Selection
from ..corpus.scheme import find_answer
from .shared.output import count, some

if TYPE_CHECKING:
    from ..annotate.agreement.anchoring import Anchoring, Difference
    from ..annotate.agreement.coefficients import Estimate
    from ..annotate.agreement.figures import Agreement
    from ..annotate.agreement.report import AgreementReport
    from ..corpus.files.sheets import Cell

_MOST_WORDS, _MOST_CONFUSIONS = 15, 5
_ROUGH = "A rough interval may be too narrow: few items lie outside the commonest category."
_LATEX = {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}",
          "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "*": "{*}",
          "κ": r"$\kappa$", "α": r"$\alpha$"} | {mark: "\\" + mark for mark in "&%$#_{}"}  # fmt: skip


@dataclass(frozen=True)
class Section:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str | int]]
    notes: list[str] = field(default_factory=list)


def sections(report: "AgreementReport", details: bool) -> list[Section]:
    found = [_headline(report)]
    if len(report.by_selection) > 1:
        found.append(
            _groups("The answer, by how items were selected", "Selection", report.by_selection)
        )
    if report.anchoring:
        found.append(_anchoring(report.anchoring))
    if details:
        found += [
            _groups("The answer, by round (all its votes)", "Round", report.by_round),
            _groups("The answer, by original modality", "Modality", report.by_modality),
            _groups("The words with most disputed items", "Word", report.by_word[:_MOST_WORDS]),
            _categories(report),
            _pairs(report),
            _annotators(report),
            _confusions(report),
        ]
    return [section for section in found if section.rows]


def _number(value: float | None) -> str:
    return "undefined" if value is None else f"{value:z.3f}"


def _percent(share: float | None) -> str:
    return "" if share is None else f"{share:.1%}"


def _with_interval(estimate: "Estimate") -> list[str]:
    if estimate.low is None:
        return [_number(estimate.value), "", ""]
    interval = f"{_number(estimate.low)} to {_number(estimate.high)}"
    return [_number(estimate.value), _number(estimate.se), interval + " (rough)" * estimate.rough]


def _reasons(estimates: Sequence[tuple[str, "Estimate"]]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, estimate in estimates:
        if estimate.reason and name not in names.setdefault(estimate.reason, []):
            names[estimate.reason].append(name)
    notes = [f"{', '.join(affected)}: {reason}." for reason, affected in names.items()]
    return notes + [_ROUGH] * any(estimate.rough for _, estimate in estimates)


def _groups(title: str, heading: str, groups: Sequence["Agreement"]) -> Section:
    header = [heading, "Items", "Observed", "Fleiss' κ", "SE", "95% interval", "α", "AC1"]
    rows: list[list[str | int]] = [
        [
            g.name,
            g.items,
            _percent(g.observed),
            *_with_interval(g.fleiss),
            _number(g.alpha.value),
            _number(g.ac1.value),
        ]
        for g in groups
    ]
    undefined = [
        (g.name, e) for g in groups for e in (g.fleiss, g.alpha) if e is g.fleiss or e.value is None
    ]
    return Section(title, header, rows, _reasons(undefined))


def _headline(report: "AgreementReport") -> Section:
    section = _groups(f"Agreement in {report.scope}", "Decision", report.decisions)
    counted: dict[str, list[str]] = {}
    for decision in report.decisions:
        counted.setdefault(decision.counted, []).append(decision.name)
    notes = [f"{', '.join(names)}: over {items}." for items, names in counted.items()]
    notes.append("α is Krippendorff's and AC1 is Gwet's.")
    answer = report.decisions[0]
    if answer.items:
        notes.append(f"The answer is not unanimous on {count(answer.not_unanimous, 'item')}.")
    for decision in report.decisions:
        if decision.name == "synesthetic" and decision.votes:
            notes.append(
                f"Prevalence of synesthetic votes: {_percent(decision.prevalence.get('synesthetic', 0))}."
            )
    selections = {group.name for group in report.by_selection}
    if selections and selections <= {Selection.MODEL, Selection.TARGETED}:
        chooser = "A model" if selections == {Selection.MODEL} else "A filter or a model"
        notes.append(
            f"{chooser} selected every item, so these are not figures for the whole corpus."
        )
    if len(report.decisions) == 1:
        # A table's labels may be anything, so a stray one must be in plain sight.
        notes.append(f"The labels: {some(list(map(repr, answer.prevalence)))}.")
        if any(map(find_answer, answer.prevalence)):
            notes.append(
                "Usage is not measured: every label must be one of the seven answers, and every "
                "item needs a 'word' of the lexicon or an 'original' modality."
            )
    if answer.single_vote_items:
        notes.append(
            f"Items with a single vote ({answer.single_vote_items:,}) count only toward chance agreement. "
            "They enlarge Gwet's SE, but not the interval."
        )
    notes += [
        f"Left out: {count(votes, 'vote')} {reason}." for reason, votes in report.left_out.items()
    ]
    return Section(section.title, section.header, section.rows, notes + section.notes)


def _anchoring(anchoring: "Anchoring") -> Section:
    def spread(found: "Difference | None", scale: int = 1) -> str:
        if found is None:
            return "too few timed"
        value, low, high = (f"{scale * number:+z.1f}" for number in astuple(found))
        return f"{value} ({low} to {high})"

    everyone = [anchoring.overall, *anchoring.annotators]
    rows: list[list[str | int]] = [
        [
            sway.name,
            sway.shown_items,
            sway.blind_items,
            _percent(sway.shown_rate),
            _percent(sway.blind_rate),
            spread(sway.excess, 100),
            spread(sway.seconds_saved),
        ]
        for sway in everyone
    ]
    notes = [
        "Brackets hold 95% intervals. Assisted and blind items are compared within each round."
    ]
    if swayed := [sway.name for sway in everyone if sway.excess.low > 0]:
        notes.append(f"Suggestions are swaying the answers of: {', '.join(swayed)}.")
    header = ["Who", "Assisted", "Blind", "If shown", "If hidden", "Points more", "Seconds saved"]
    return Section("Anchoring: how often a vote is the model's answer", header, rows, notes)


def _categories(report: "AgreementReport") -> Section:
    rows = [
        [c.category, _percent(c.prevalence), *_with_interval(c.fleiss)] for c in report.categories
    ]
    notes = _reasons([(c.category, c.fleiss) for c in report.categories])
    return Section(
        "Each answer against the rest",
        ["Answer", "Prevalence", "Fleiss' κ", "SE", "95% interval"],
        rows,
        notes,
    )


def _pairs(report: "AgreementReport") -> Section:
    rows: list[list[str | int]] = [
        [" and ".join(p.annotators), p.items, _percent(p.observed), *_with_interval(p.cohen)]
        for p in report.pairs
    ]
    notes = _reasons([(" and ".join(p.annotators), p.cohen) for p in report.pairs])
    notes.append("This table and the next take each name for one person.")
    return Section(
        "Each pair", ["Pair", "Items", "Observed", "Cohen's κ", "SE", "95% interval"], rows, notes
    )


def _annotators(report: "AgreementReport") -> Section:
    rows: list[list[str | int]] = [
        [
            a.annotator,
            a.items,
            _percent(a.observed),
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
    header = ["Annotator", "Items", "Observed", "Cohen's κ, pooled", "Fleiss' κ without them"]
    return Section("Each annotator against the others", header, rows, notes)


def _confusions(report: "AgreementReport") -> Section:
    rows: list[list[str | int]] = []
    for confusion in report.confusions[:_MOST_CONFUSIONS]:
        first, *others = confusion.examples
        rows += [[" / ".join(confusion.categories), confusion.items, first]]
        rows += [["", "", example] for example in others]
    return Section("The commonest confusions", ["Answers", "Items", "Examples"], rows)


def long_rows(report: "AgreementReport") -> Iterator[list["Cell"]]:
    """Every coefficient, unrounded, one a row."""
    yield ["part", "name", "items", "coefficient", "value", "se", "low", "high", "reason", "rough"]
    parts = {
        "decision": report.decisions,
        "selection": report.by_selection,
        "round": report.by_round,
        "modality": report.by_modality,
        "word": report.by_word,
    }
    for part, groups in parts.items():
        for group in groups:
            for name in ("fleiss", "alpha", "ac1"):
                yield [part, group.name, group.items, name, *astuple(getattr(group, name))]
    for category in report.categories:
        yield [
            "category",
            category.category,
            report.decisions[0].items,
            "fleiss",
            *astuple(category.fleiss),
        ]
    for pair in report.pairs:
        yield ["pair", " and ".join(pair.annotators), pair.items, "cohen", *astuple(pair.cohen)]
    for person in report.annotators:
        who: list[Cell] = ["annotator", person.annotator, person.items]
        yield [*who, "cohen", person.cohen, *[None] * 5]
        yield [*who[:2], None, "fleiss_without", *astuple(person.fleiss_without)]
    for sway in (
        [report.anchoring.overall, *report.anchoring.annotators] if report.anchoring else ()
    ):
        for name, found in (("excess", sway.excess), ("seconds_saved", sway.seconds_saved)):
            if found:
                figures: list[Cell] = [found.value, None, found.low, found.high, None, None]
                yield ["anchoring", sway.name, sway.shown_items + sway.blind_items, name, *figures]


def as_markdown(section: Section) -> str:
    def escape(text: object) -> str:
        return re.sub(r"([\\`*_\[\]<>|&#$~])", r"\\\1", " ".join(str(text).split()))

    rows = [section.header, ["---"] * len(section.header), *section.rows]
    lines = "\n".join(f"| {' | '.join(map(escape, row))} |" for row in rows)
    return (
        f"**{escape(section.title)}**\n\n{lines}\n\n{' '.join(map(escape, section.notes))}".rstrip()
    )


def as_latex(section: Section) -> str:
    def escape(text: object) -> str:
        return "".join(
            _LATEX.get(character, character) for character in " ".join(str(text).split())
        )

    header, *rows = (
        " & ".join(map(escape, row)) + r" \\" for row in [section.header, *section.rows]
    )
    caption = escape(" ".join([f"{section.title}.", *section.notes]))
    columns = "l" + "".join("l" if name == "Examples" else "r" for name in section.header[1:])
    lines = [
        r"\begin{table}",
        r"\centering",
        rf"\begin{{tabular}}{{{columns}}}",
        r"\hline",
        header,
        r"\hline",
    ]
    return "\n".join(
        [*lines, *rows, r"\hline", r"\end{tabular}", rf"\caption{{{caption}}}", r"\end{table}"]
    )
