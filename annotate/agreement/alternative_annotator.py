"""The alternative annotator test (Calderon, Reichart and Dror 2025), weighted for a rare label.

Each person is left out in turn, and set against the model: on each item, whose answer do more of the
others share? The weights are those of the paper's appendix C.1, for two classes: the items that most
of the others call synesthetic, and the rest.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...corpus.intervals import ALPHA
from ...corpus.scheme import Answer, Modality, Usage, usage_of
from ...db.columns import Flags, Floats

DEFAULT_ALLOWANCE, MOST_ALLOWANCE = 0.15, 0.2
"""The paper's ε for skilled annotators, and for experts."""
MIN_ANNOTATORS, MIN_ITEMS, MIN_SYNESTHETIC = 3, 50, 10


class Judged(NamedTuple):
    original: Modality
    votes: Mapping[str, Answer]
    """Two or more, by annotator."""
    model: Answer | None
    """None if it was asked and gave no answer, which agrees with nobody."""

    def is_synesthetic(self, answer: Answer) -> bool:
        return usage_of(answer, self.original) is Usage.SYNESTHETIC


@dataclass(frozen=True)
class Contest:
    """The model against one annotator."""

    annotator: str
    items: int
    synesthetic: int
    """Items that most of the others called so."""
    shortfall: float
    """The weighted share of items on which the annotator was nearer to the others, less that on
    which the model was."""
    advantage: float
    """The weighted share on which the model was at least as near."""
    p: float
    """Against a shortfall as large as the allowance, adjusted by Benjamini and Yekutieli."""
    won: bool


@dataclass(frozen=True)
class AlternativeAnnotatorTest:
    allowance: float
    passes: bool | None = None
    """None if there can be no verdict, and then `reason` says why."""
    reason: str | None = None
    winning_rate: float | None = None
    advantage: float | None = None
    """The paper's average advantage probability, by which to compare models."""
    contests: tuple[Contest, ...] = ()


class _Leads(NamedTuple):
    """For each of an annotator's items: 1 if they were nearer to the others, -1 if further."""

    over_model: Floats
    over_denier: Floats
    """Over the best answer that is not synesthetic."""
    synesthetic: Flags

    @property
    def weights(self) -> Floats:
        """They add up to 1, and each class has half."""
        weights: Floats = 0.5 / np.bincount(self.synesthetic)[self.synesthetic.astype(int)]
        return weights


def alternative_annotator_test(
    items: Sequence[Judged], allowance: float = DEFAULT_ALLOWANCE
) -> AlternativeAnnotatorTest:
    from scipy.stats import false_discovery_control

    everyone = {name: _leads(items, name) for name in sorted({n for i in items for n in i.votes})}
    tested = {name: leads for name, leads in everyone.items() if _is_enough(leads.synesthetic)}
    if len(tested) < MIN_ANNOTATORS:
        return AlternativeAnnotatorTest(allowance, reason=_too_few(everyone))
    raw = [_p_value(leads, allowance) for leads in tested.values()]
    contests = tuple(
        Contest(
            name,
            len(leads.synesthetic),
            int(leads.synesthetic.sum()),
            shortfall=float(leads.weights @ leads.over_model),
            advantage=float(np.average(leads.over_model <= 0, weights=leads.weights)),
            p=float(p),
            won=bool(p <= ALPHA),
        )
        for (name, leads), p in zip(
            tested.items(), false_discovery_control(raw, method="by"), strict=True
        )
    )
    rate = float(np.mean([contest.won for contest in contests]))
    advantage = float(np.mean([contest.advantage for contest in contests]))
    beatable = [leads.weights @ leads.over_denier < allowance for leads in tested.values()]
    if rate >= 0.5 and np.mean(beatable) >= 0.5:
        reason = (
            "the annotators agree so little on synesthetic uses that a model which never finds one "
            "could pass"
        )
        return AlternativeAnnotatorTest(allowance, reason=reason)
    return AlternativeAnnotatorTest(allowance, rate >= 0.5, None, rate, advantage, contests)


def _leads(items: Sequence[Judged], name: str) -> _Leads:
    rows = []
    for item in (item for item in items if name in item.votes):
        others = [answer for voter, answer in item.votes.items() if voter != name]
        own, rare = others.count(item.votes[name]), list(map(item.is_synesthetic, others))
        model = others.count(item.model) if item.model else -1
        denier = max(others.count(a) for a in Answer if not item.is_synesthetic(a))
        # The paper settles a tie by chance, which would fill the rare class with one person's slips.
        rows.append((own - model, own - denier, 2 * sum(rare) > len(others)))
    over_model, over_denier, synesthetic = np.sign(np.array(rows, float)).T
    return _Leads(over_model, over_denier, synesthetic > 0)


def _is_enough(synesthetic: Flags) -> bool:
    fewest = min(synesthetic.sum(), (~synesthetic).sum())
    return bool(len(synesthetic) >= MIN_ITEMS and fewest >= MIN_SYNESTHETIC)


def _p_value(leads: _Leads, allowance: float) -> float:
    """The paper's one-sided t-test, on the effective number of items."""
    from scipy.special import stdtr

    weights, differences = leads.weights, leads.over_model
    mean, size = float(weights @ differences), 1 / float(weights @ weights)
    variance = float(weights @ (differences - mean) ** 2) / size
    # That understates the error where the model is wrong mainly in the rare class. So each class is
    # also taken by itself, with a win and a loss added, lest a lucky few items look like certainty.
    classes = (differences[leads.synesthetic], differences[~leads.synesthetic])
    by_class = sum(float(np.var([*each, 1, -1])) / len(each) / 4 for each in classes)
    variance = max(variance, by_class)
    return float(stdtr(size - 1, (mean - allowance) / variance**0.5))


def _too_few(everyone: Mapping[str, _Leads]) -> str:
    if len(everyone) < MIN_ANNOTATORS:
        return f"it needs {MIN_ANNOTATORS} annotators, and these items have {len(everyone)}"
    has = (
        f"{name} has {len(leads.synesthetic):,} and {leads.synesthetic.sum():,}"
        for name, leads in everyone.items()
        if not _is_enough(leads.synesthetic)
    )
    return (
        f"it needs {MIN_ANNOTATORS} annotators with {MIN_ITEMS} items each, of which the others "
        f"call at least {MIN_SYNESTHETIC} synesthetic and as many not ({', '.join(has)})"
    )
