"""Which votes count toward agreement, and the whole report on them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from ...corpus.decisions import Ballot, Selection, joined
from ...corpus.occurrences import Occurrence
from ...corpus.records import Record
from ...corpus.scheme import Answer, Modality, Usage, usage_of
from . import figures
from .anchoring import Anchoring
from .figures import (
    Agreement,
    AnnotatorAgreement,
    CategoryAgreement,
    Confusion,
    PairAgreement,
    RatedItem,
)

_ALL = "items with two or more votes"


@dataclass(frozen=True)
class AgreementReport:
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


def report_on_items(
    items: Sequence[RatedItem],
    scope: str,
    by_round: Sequence[Agreement] = (),
    left_out: dict[str, int] | None = None,
) -> AgreementReport:
    selections = _grouped(items, lambda item: item.selection)
    words = _grouped(items, lambda item: item.word)
    return AgreementReport(
        scope=scope,
        decisions=_decisions(items),
        categories=figures.by_category(items),
        pairs=figures.by_pair(items),
        annotators=figures.by_annotator(items),
        confusions=figures.confusions(items),
        by_selection=selections,
        by_round=list(by_round),
        by_modality=_grouped(items, lambda item: item.original),
        by_word=sorted(words, key=lambda word: (-word.not_unanimous, -word.items, word.name)),
        left_out=left_out or {},
    )


def report_on_records(
    records: Iterable[Record], include_assisted: bool = False, annotators: Sequence[str] = ()
) -> AgreementReport:
    """Blind votes outside pilot rounds, each occurrence once. Rulings change nothing here."""
    headline, left_out = [], Counter[str]()
    in_round: dict[tuple[int, bool, bool], list[RatedItem]] = defaultdict(list)
    for record in (_votes_of(annotators, record) if annotators else record for record in records):
        counted = _counted_ballot(record, include_assisted)
        headline.append(_rated(record.occurrence, counted, None if include_assisted else True))
        for ballot in record.ballots:
            for vote in ballot.votes:
                if ballot.pilot:
                    left_out["in pilot rounds"] += 1
                elif not (vote.blind or include_assisted):
                    left_out["cast with a suggestion showing"] += 1
                elif ballot is not counted and not any(vote is own for own in counted.votes):
                    left_out["from another asking of the same occurrence"] += 1
            for blind in {vote.blind for vote in ballot.votes} if ballot.round else ():
                key = (ballot.round or 0, ballot.pilot, not blind)
                in_round[key].append(_rated(record.occurrence, ballot, blind))
    by_round = [
        figures.agreement(f"{number}{', pilot' * pilot}{', assisted' * assisted}", _ALL, items)
        for (number, pilot, assisted), items in sorted(in_round.items())
    ]
    votes = "all votes, with a suggestion showing or not," if include_assisted else "blind votes"
    scope = f"{votes} outside pilot rounds" + (f" by {', '.join(annotators)}" if annotators else "")
    return report_on_items(
        [item for item in headline if item.labels], scope, by_round, dict(left_out)
    )


def _votes_of(annotators: Sequence[str], record: Record) -> Record:
    names = {name.casefold() for name in annotators}
    ballots = tuple(
        replace(ballot, votes=tuple(v for v in ballot.votes if v.annotator.casefold() in names))
        for ballot in record.ballots
    )
    return replace(record, ballots=ballots)


def _counted_ballot(record: Record, include_assisted: bool) -> Ballot:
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


def _rated(occurrence: Occurrence, ballot: Ballot, blind: bool | None) -> RatedItem:
    labels = {
        vote.annotator: str(vote.answer) for vote in ballot.votes if blind in (None, vote.blind)
    }
    return RatedItem(
        labels, occurrence.marked, occurrence.word, occurrence.original, ballot.selection
    )


def _decisions(items: Sequence[RatedItem]) -> list[Agreement]:
    found = [figures.agreement("answer", _ALL, items)]
    if not all(item.original for item in items):
        return found
    usages, binary, targets = [], [], []
    for item in items:
        usage = item.relabelled(partial(_usage, item.original))
        usages.append(usage)
        binary.append(usage.relabelled(lambda u: u if u == Usage.SYNESTHETIC else "other"))
        aimed = {n: a for n, a in item.labels.items() if usage.labels[n] == Usage.SYNESTHETIC}
        if len(aimed) >= 2:
            targets.append(RatedItem(aimed, item.example))
    on_targets = "items that two or more annotators called synesthetic, and only those votes"
    return [
        *found,
        figures.agreement("usage", _ALL, usages),
        figures.agreement("synesthetic", _ALL, binary),
        figures.agreement("target", on_targets, targets),
    ]


@cache
def _usage(original: Modality | None, answer: str) -> str:
    assert original
    return usage_of(Answer(answer), original)


def _grouped(
    items: Sequence[RatedItem], group: Callable[[RatedItem], str | Selection | None]
) -> list[Agreement]:
    groups = defaultdict(list)
    for item in items:
        if name := group(item):
            groups[str(name)].append(item)
    return [figures.agreement(name, _ALL, members) for name, members in sorted(groups.items())]
