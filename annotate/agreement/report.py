"""Which votes count toward agreement, and the whole report on them."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, field, replace
from typing import Any

import numpy as np

from ...corpus.decisions import Ballot, joined
from ...corpus.questions import FurtherQuestion
from ...corpus.records import Record
from ...corpus.scheme import Answer, Modality, Usage, usage_of
from ...db.columns import integers
from ...files.display.results import Tabular, table_of
from ...files.display.table import Table, frame
from ...files.display.wording import with_interval
from ...files.sheets import Cell
from . import figures
from .anchoring import Anchoring
from .figures import (
    Agreement,
    AnnotatorAgreement,
    CategoryAgreement,
    Confusion,
    PairAgreement,
    Retest,
)
from .rated import Labels, Pairs, RatedItem, Votes

ROUGH = "A rough interval may be too narrow, because all but a few items fall in one category."
_ALL = "items with two or more votes"


@dataclass(frozen=True)
class AgreementReport(Tabular):
    """`decisions` is the headline. Every other part is on the raw answer."""

    scope: str
    decisions: list[Agreement]
    categories: list[CategoryAgreement]
    pairs: list[PairAgreement]
    annotators: list[AnnotatorAgreement]
    confusions: list[Confusion]
    by_selection: list[Agreement]
    by_round: list[Agreement]
    by_modality: list[Agreement]
    by_word: list[Agreement]
    left_out: dict[str, int] = field(default_factory=dict)
    """Votes that the headline does not count, by reason."""
    anchoring: Anchoring | None = None
    """Only for a project in which an assisted round has blind items too."""
    reading: str | None = None
    """Only for a table of ratings: how it was understood."""
    retests: list[Retest] = field(default_factory=list)
    """How well each person who was asked again agrees with themselves."""
    question: str | None = None
    """The further question that it is on, if not the main one."""

    def to_frame(self) -> Any:
        """Every coefficient as a row of a pandas DataFrame."""
        return frame(long_rows(self))

    def _table(self) -> Table:
        rows = (
            {"Decision": each.name, "Items": each.items}
            | {"Fleiss' κ (95% interval)": with_interval(each.fleiss)}
            | {"Remark": each.fleiss.reason or "rough" * each.fleiss.rough}
            for each in self.decisions
        )
        rough = any(each.fleiss.rough for each in self.decisions)
        return table_of(f"Agreement in {self.scope}", rows, [ROUGH * rough])


def report_on_items(
    items: Sequence[RatedItem],
    scope: str,
    by_round: Sequence[Agreement] = (),
    left_out: dict[str, int] | None = None,
    question: str | None = None,
) -> AgreementReport:
    votes = Votes.of([item.labels for item in items])
    pairs = votes.only(~np.array([item.anonymous for item in items], bool)[votes.items]).pairs()
    words = _grouped(votes, [item.word for item in items])
    return AgreementReport(
        scope=scope,
        decisions=_decisions(votes, [None] if question else [item.original for item in items]),
        categories=figures.by_category(votes),
        pairs=figures.by_pair(pairs),
        annotators=figures.by_annotator(votes, pairs),
        confusions=figures.confusions(items),
        by_selection=_grouped(votes, [item.selection for item in items]),
        by_round=list(by_round),
        by_modality=_grouped(votes, [item.original for item in items]),
        by_word=sorted(words, key=lambda word: (-word.not_unanimous, -word.items, word.name)),
        left_out=left_out or {},
        question=question,
    )


def report_on_records(
    records: Iterable[Record],
    include_assisted: bool = False,
    annotators: Sequence[str] = (),
    by_word: bool = True,
    question: FurtherQuestion | None = None,
) -> AgreementReport:
    """Blind votes outside pilot rounds, each occurrence once. Rulings change nothing here."""
    if question:
        records = (Record(r.occurrence, r.question_ballots.get(question.name, ())) for r in records)
    headline, left_out = [], Counter[str]()
    in_round: dict[tuple[int, bool, bool], list[Labels]] = defaultdict(list)
    repeated: dict[str, Pairs] = defaultdict(Counter)
    for record in (_votes_of(annotators, record) if annotators else record for record in records):
        counted, use = counted_ballot(record, include_assisted), record.occurrence
        if labels := {v.annotator: v.answer for v in counted.votes if include_assisted or v.blind}:
            word = use.word if by_word else None
            headline.append(RatedItem(labels, use.marked, word, use.original, counted.selection))
        if len(record.ballots) > 1:
            for name, answers in _repeated(record.ballots).items():
                repeated[name][answers] += 1
        for ballot in record.ballots:
            blind, assisted = dict[str, str](), dict[str, str]()
            for vote in ballot.votes:
                (blind if vote.blind else assisted)[vote.annotator] = vote.answer
                if ballot.pilot:
                    left_out["in pilot rounds"] += 1
                elif not (vote.blind or include_assisted):
                    left_out["cast with a suggestion showing"] += 1
                elif ballot is not counted and not any(vote is same for same in counted.votes):
                    left_out["from another asking of the same occurrence"] += 1
            for arm in (blind, assisted):
                if arm and ballot.round:
                    arms_so_far = in_round[ballot.round, ballot.pilot, arm is assisted]
                    arms_so_far.append(labels if arm == labels else arm)  # to hold it only once
    by_round = [
        figures.agreement(
            f"{number}{', pilot' * pilot}{', assisted' * shown}", _ALL, Votes.of(arms)
        )
        for (number, pilot, shown), arms in sorted(in_round.items())
    ]
    votes = "all votes, with a suggestion showing or not," if include_assisted else "blind votes"
    scope = f"{votes} outside pilot rounds" + (f" by {', '.join(annotators)}" if annotators else "")
    if question:
        scope += f", on {question.name}"
        scope += f", by those who took the use for {' or '.join(question.when)}" * bool(
            question.when
        )
    about = question.name if question else None
    report = report_on_items(headline, scope, by_round, dict(left_out), about)
    return replace(report, retests=figures.retests(repeated))


def _repeated(ballots: Sequence[Ballot]) -> dict[str, tuple[str, str]]:
    """The first and latest blind answer of each who gave one in several rounds, pilots aside."""
    by_round: dict[str, dict[int | None, str]] = defaultdict(dict)
    for ballot in ballots:
        for vote in ballot.votes:
            if vote.blind and not ballot.pilot:
                by_round[vote.annotator][ballot.round] = vote.answer
    given = {name: list(answers.values()) for name, answers in by_round.items()}
    return {name: (said[0], said[-1]) for name, said in given.items() if len(said) > 1}


def _votes_of(annotators: Sequence[str], record: Record) -> Record:
    names = {name.casefold() for name in annotators}
    ballots = tuple(
        replace(ballot, votes=tuple(v for v in ballot.votes if v.annotator.casefold() in names))
        for ballot in record.ballots
    )
    return replace(record, ballots=ballots)


def counted_ballot(record: Record, include_assisted: bool) -> Ballot:
    """The latest panel that has finished, with those who joined it, or else the first one begun.

    Not the one that holds the decision: an asking is decided sooner where annotators agree, so
    choosing by that would raise kappa. A lone vote never displaces votes that can be compared.
    """
    if len(record.ballots) == 1 and not record.ballots[0].pilot:
        [only] = record.ballots
        return only if any(v.blind or include_assisted for v in only.votes) else Ballot()
    panels: list[Ballot] = []
    for ballot in (ballot for ballot in record.ballots if not ballot.pilot):
        if not (ballot.joins and panels):
            panels.append(ballot)
        elif not ballot.pending:
            blind = tuple(vote for vote in ballot.votes if vote.blind or include_assisted)
            panels[-1] = joined(panels[-1], replace(ballot, votes=blind))
    sizes = [(panel, sum(v.blind or include_assisted for v in panel.votes)) for panel in panels]
    usable = [b for b, votes in sizes if votes >= 2] or [b for b, votes in sizes if votes]
    finished = [ballot for ballot in usable if not ballot.pending]
    return finished[-1] if finished else next(iter(usable), Ballot())


def _decisions(votes: Votes, originals: Sequence[Modality | None]) -> list[Agreement]:
    found = [figures.agreement("answer", _ALL, votes)]
    if not all(originals):
        return found
    names = [usage_of(Answer(given), sense) for sense in Modality for given in votes.categories]
    original = integers(originals, {sense: n for n, sense in enumerate(Modality)})[votes.items]
    usage = original * len(votes.categories) + votes.labels
    binary = [name if name is Usage.SYNESTHETIC else "other" for name in names]
    synesthetic = votes.only(np.array([name is Usage.SYNESTHETIC for name in names], bool)[usage])
    targets = synesthetic.only(np.bincount(synesthetic.items)[synesthetic.items] >= 2)
    on_targets = "items that two or more annotators called synesthetic, and only those votes"
    return [
        *found,
        figures.agreement("usage", _ALL, votes.relabelled(names, usage)),
        figures.agreement("synesthetic", _ALL, votes.relabelled(binary, usage)),
        figures.agreement("target", on_targets, targets),
    ]


def _grouped(votes: Votes, groups: Sequence[str | None]) -> list[Agreement]:
    parts = votes.grouped([group or "" for group in groups])
    return [figures.agreement(name, _ALL, group_votes) for name, group_votes in parts if name]


def long_rows(report: AgreementReport) -> Iterator[list[Cell]]:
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
    for retest in report.retests:
        yield ["retest", retest.annotator, retest.items, "cohen", *astuple(retest.cohen)]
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
