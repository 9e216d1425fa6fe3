"""Whether a model could stand in for an annotator, judged by the team's blind votes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...corpus.decisions import Selection
from ...corpus.occurrences import Occurrence
from ...corpus.records import Record
from ...corpus.scheme import Answer
from . import coefficients
from .alternative_annotator import AlternativeAnnotatorTest, Judged, alternative_annotator_test
from .coefficients import Estimate
from .report import counted_ballot


class BlindItem(NamedTuple):
    use: Occurrence
    votes: dict[str, Answer]
    imported: bool


@dataclass(frozen=True)
class KappaBeside:
    decision: str
    """`answer`, of the seven, or `synesthetic`: that or not."""
    model: Estimate
    """Cohen's kappa between the model and one of each item's annotators, taken at random."""
    team: Estimate
    """Fleiss' kappa among the annotators, on the same items."""


@dataclass(frozen=True)
class AsAnnotator:
    items: int
    """Those with two or more blind votes."""
    imported: bool
    """Whether the votes are imported ones, for want of any on items drawn at random."""
    annotators: int
    unanswered: int
    """Items with no answer from the model. The kappas leave them out, and the test counts them
    against it."""
    kappas: list[KappaBeside]
    test: AlternativeAnnotatorTest


def blind_sample(records: Iterable[Record]) -> list[BlindItem]:
    """With the votes that `kappa` counts. Disputed items are in it, or it would be too easy."""
    drawn, imported = [], []
    for record in records:
        ballot = counted_ballot(record, include_assisted=False)
        votes = {vote.annotator: vote.answer for vote in ballot.votes if vote.blind}
        if len(votes) >= 2 and ballot.selection.by_chance:
            drawn.append(BlindItem(record.occurrence, votes, False))
        elif len(votes) >= 2 and ballot.selection is Selection.IMPORTED:
            imported.append(BlindItem(record.occurrence, votes, True))
    return drawn or imported


def as_annotator(
    sample: Sequence[BlindItem], answers: Sequence[Answer | None], allowance: float
) -> AsAnnotator:
    items = [
        Judged(item.use.original, item.votes, answer)
        for item, answer in zip(sample, answers, strict=True)
    ]
    return AsAnnotator(
        items=len(items),
        imported=sample[0].imported,
        annotators=len({name for item in items for name in item.votes}),
        unanswered=answers.count(None),
        kappas=[
            _kappas("answer", items, lambda _, answer: list(Answer).index(answer)),
            _kappas("synesthetic", items, Judged.is_synesthetic),
        ],
        test=alternative_annotator_test(items, allowance),
    )


def _kappas(
    decision: str, items: Sequence[Judged], category: Callable[[Judged, Answer], int]
) -> KappaBeside:
    answered = [(item, item.model) for item in items if item.model]
    counts, given = np.zeros((2, len(answered), len(Answer)))
    for row, (item, answer) in enumerate(answered):
        given[row, int(category(item, answer))] = 1
        for vote in item.votes.values():
            counts[row, int(category(item, vote))] += 1
    return KappaBeside(
        decision, coefficients.kappa_with_panel(given, counts), coefficients.fleiss_kappa(counts)
    )
