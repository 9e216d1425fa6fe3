"""What each way of selecting has yielded, and how many synesthetic uses remain unfound."""

from collections import Counter
from dataclasses import astuple, dataclass

from ...corpus.scheme import Usage
from ...db.rounds import Reason
from ..estimation.rates import Scope, estimate
from ..estimation.survey import Survey


@dataclass(frozen=True)
class Yield:
    strategy: Reason
    asked: int
    decided: int
    synesthetic: int


@dataclass(frozen=True)
class Unfound:
    """Synesthetic uses among the occurrences not yet decided, with a 95% interval."""

    value: int
    low: int
    high: int
    sampled: int
    """The decided random items that it rests on."""
    prevalence: float
    """The share of all occurrences that are synesthetic, found or not."""
    prevalence_low: float
    prevalence_high: float
    found: int = 0
    occurrences: int = 0
    """Those that the estimate is of."""
    left_out: int = 0
    """Those that it is not of, since no sample has reached them."""


def by_strategy(usages: Counter[tuple[Reason, Usage | None]]) -> list[Yield]:
    decided = {reason: sum(usages[reason, usage] for usage in Usage) for reason in Reason}
    return [
        Yield(reason, asked, decided[reason], usages[reason, Usage.SYNESTHETIC])
        for reason in Reason
        if (asked := decided[reason] + usages[reason, None])
    ]


def unfound(survey: Survey, scope: Scope | None = None) -> Unfound | None:
    """As `rates` estimates it. None until a random item is decided, and once everything is."""
    rates = estimate(survey, scope=scope)
    own = rates.sampled_part or rates.overall
    if not (survey.is_whole and own.sampled and own.synesthetic and own.share) or own.exact:
        return None
    value, low, high = (round(count) - own.found for count in astuple(own.synesthetic))
    left_out = rates.overall.occurrences - own.occurrences
    share = own.share.value, own.share.low, own.share.high
    return Unfound(value, low, high, own.sampled, *share, own.found, own.occurrences, left_out)
