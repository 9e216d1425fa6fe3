"""Agreement figures from rated items: overall, by category, by pair and by annotator."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ...corpus.decisions import Selection
from ...corpus.scheme import Modality
from . import coefficients
from .coefficients import Array, Estimate

Labels = Mapping[str, str]
"""One item's labels by annotator: nobody can vote on it twice."""


@dataclass(frozen=True, slots=True)
class RatedItem:
    labels: Labels
    example: str
    """How to show the item to a reader."""
    word: str | None = None
    original: Modality | None = None
    selection: Selection | None = None
    anonymous: bool = False
    """From a table of counts, so that the keys of `labels` are not people."""

    def relabelled(self, label: Callable[[str], str]) -> "RatedItem":
        labels = {name: label(given) for name, given in self.labels.items()}
        return RatedItem(
            labels, self.example, self.word, self.original, self.selection, self.anonymous
        )


@dataclass(frozen=True)
class Agreement:
    name: str
    counted: str
    """Which items the figures count."""
    items: int
    """Those with two or more votes."""
    single_vote_items: int
    """These add only to how common each category is, in Fleiss' kappa and AC1."""
    votes: int
    not_unanimous: int
    observed: float | None
    prevalence: dict[str, float]
    fleiss: Estimate
    alpha: Estimate
    ac1: Estimate


@dataclass(frozen=True)
class CategoryAgreement:
    category: str
    prevalence: float
    fleiss: Estimate


@dataclass(frozen=True)
class PairAgreement:
    annotators: tuple[str, str]
    items: int
    observed: float
    cohen: Estimate


@dataclass(frozen=True)
class AnnotatorAgreement:
    annotator: str
    items: int
    observed: float
    """The share of colleagues' votes on the same items that match theirs."""
    cohen: float | None
    """Over all those pairs of votes. They are not independent, so there is no interval."""
    fleiss_without: Estimate


@dataclass(frozen=True)
class Confusion:
    categories: tuple[str, str]
    items: int
    examples: list[str]


def agreement(name: str, counted: str, items: Sequence[RatedItem]) -> Agreement:
    counts, categories = _count([item.labels for item in items])
    votes = counts.sum(axis=1)
    return Agreement(
        name=name,
        counted=counted,
        items=int((votes >= 2).sum()),
        single_vote_items=int((votes == 1).sum()),
        votes=int(votes.sum()),
        not_unanimous=int((counts.max(axis=1, initial=0) < votes).sum()),
        observed=coefficients.observed_agreement(counts),
        prevalence=_prevalence(counts, categories),
        fleiss=coefficients.fleiss_kappa(counts),
        alpha=coefficients.krippendorff_alpha(counts),
        ac1=coefficients.gwet_ac1(counts),
    )


def by_category(items: Sequence[RatedItem]) -> list[CategoryAgreement]:
    """Each category against all the rest (Fleiss 1971), the commonest first."""
    counts, categories = _count([item.labels for item in items])
    prevalence = _prevalence(counts, categories)
    found = [
        CategoryAgreement(
            category,
            prevalence[category],
            coefficients.fleiss_kappa(np.column_stack([own, counts.sum(axis=1) - own])),
        )
        for category, own in zip(categories, counts.T, strict=True)
    ]
    return sorted(found, key=lambda row: -row.prevalence)


def by_pair(items: Sequence[RatedItem]) -> list[PairAgreement]:
    return [
        PairAgreement(pair, votes.total(), _matching(votes), _cohen(votes))
        for pair, votes in sorted(_paired_votes(items).items())
    ]


def by_annotator(items: Sequence[RatedItem]) -> list[AnnotatorAgreement]:
    against_others: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for (first, second), votes in _paired_votes(items).items():
        against_others[first] += votes
        against_others[second] += Counter({(b, a): count for (a, b), count in votes.items()})
    found = []
    voted = [item.labels for item in items if item.labels]
    counts, categories = _count(voted)
    column = {category: index for index, category in enumerate(categories)}
    for name, votes in sorted(against_others.items()):
        rows = [row for row, labels in enumerate(voted) if name in labels]
        others = counts.copy()
        others[rows, [column[voted[row][name]] for row in rows]] -= 1
        shared = int(others[rows].any(axis=1).sum())
        without = coefficients.fleiss_kappa(others[np.ix_(others.any(axis=1), others.any(axis=0))])
        found.append(
            AnnotatorAgreement(name, shared, _matching(votes), _cohen(votes).value, without)
        )
    return found


def confusions(items: Sequence[RatedItem], examples: int = 3) -> list[Confusion]:
    """The pairs of categories that were given to one item, the commonest first."""
    found = defaultdict(list)
    for item in items:
        for pair in combinations(sorted(set(item.labels.values())), 2):
            found[pair].append(item.example)
    ranked = sorted(found.items(), key=lambda entry: (-len(entry[1]), entry[0]))
    return [Confusion(pair, len(shown), shown[:examples]) for pair, shown in ranked]


def _count(items: Sequence[Labels]) -> tuple[Array, list[str]]:
    voted = [labels for labels in items if labels]
    given = [label for labels in voted for label in labels.values()]
    categories = sorted(map(str, set(given)))
    column = {category: index for index, category in enumerate(categories)}
    rows = np.repeat(np.arange(len(voted)), np.fromiter(map(len, voted), int))
    counts = np.zeros((len(voted), len(categories)))
    np.add.at(counts, (rows, np.fromiter(map(column.__getitem__, given), int)), 1)
    return counts, categories


def _prevalence(counts: Array, categories: list[str]) -> dict[str, float]:
    shares = counts / counts.sum(axis=1, keepdims=True)
    return {category: float(own.mean()) for category, own in zip(categories, shares.T, strict=True)}


def _paired_votes(items: Sequence[RatedItem]) -> dict[tuple[str, str], Counter[tuple[str, str]]]:
    pairs: dict[tuple[str, str], Counter[tuple[str, str]]] = defaultdict(Counter)
    for item in (item for item in items if not item.anonymous):
        for (first, a), (second, b) in combinations(sorted(item.labels.items()), 2):
            pairs[first, second][a, b] += 1
    return pairs


def _matching(votes: Counter[tuple[str, str]]) -> float:
    return sum(count for (a, b), count in votes.items() if a == b) / votes.total()


def _cohen(votes: Counter[tuple[str, str]]) -> Estimate:
    categories = sorted({label for pair in votes for label in pair})
    table = np.array([[votes[a, b] for b in categories] for a in categories], dtype=float)
    return coefficients.cohen_kappa(table)
