"""95% intervals for a weighted count of rare things, and for differences and ratios of two."""

from dataclasses import dataclass
from math import sqrt
from typing import NamedTuple

_TAIL = 0.025
# Each end allows for this much of a surprise that the sample happened to miss. Where nothing was
# seen, that gives an upper end of 3 uses times their weight: the rule of three.
_ALLOWANCE = 0.7


@dataclass(frozen=True)
class Interval:
    """A figure with its 95% interval."""

    value: float
    low: float
    high: float

    def scaled(self, factor: float) -> "Interval":
        return Interval(factor * self.value, factor * self.low, factor * self.high)


class Cumulants(NamedTuple):
    mean: float
    variance: float
    third: float


def margins(seen: Cumulants, more: float, fewer: float) -> tuple[float, float]:
    """How far below and above its estimate a total may lie.

    `more` is what one more use that the model missed would add to the estimate if it were drawn,
    and `fewer` what one more false alarm would take away.
    """
    below = _quantile(_with(seen, -fewer), _TAIL)
    above = _quantile(_with(seen, more), 1 - _TAIL)
    return max(-below, 0), max(above, 0)


def _with(seen: Cumulants, size: float) -> Cumulants:
    """What a drawn use says of those not drawn has a negative binomial distribution."""
    variance = _ALLOWANCE * abs(size) * (1 + abs(size))
    third = variance * (1 + 2 * abs(size)) * (1 if size > 0 else -1)
    return Cumulants(seen.mean + _ALLOWANCE * size, seen.variance + variance, seen.third + third)


def _quantile(own: Cumulants, level: float) -> float:
    """Of the shifted gamma distribution with these cumulants (Pearson's type III)."""
    from scipy.special import gammaincinv, ndtri

    if abs(own.third) <= 1e-4 * own.variance**1.5 or own.variance < 1e-12:
        return own.mean + sqrt(own.variance) * float(ndtri(level))
    scale = own.third / (2 * own.variance)
    shape = own.variance / scale**2
    return own.mean + scale * (float(gammaincinv(shape, level if scale > 0 else 1 - level)) - shape)


def difference(first: Interval, second: Interval, correlation: float = 0) -> Interval:
    """Zou and Donner's (2008) method, which keeps the skew of the two intervals."""

    def margin(one: float, other: float) -> float:
        return sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    value = first.value - second.value
    return Interval(
        value,
        value - margin(first.value - first.low, second.high - second.value),
        value + margin(first.high - first.value, second.value - second.low),
    )


def part_of(part: Interval, rest: Interval, correlation: float = 0) -> Interval:
    """`part` / (`part` + `rest`): the shares s at which (1 - s) part - s rest may be 0."""
    from scipy.optimize import brentq

    def gap(share: float) -> Interval:
        return difference(part.scaled(1 - share), rest.scaled(share), correlation)

    value = part.value / (part.value + rest.value)
    low = brentq(lambda s: gap(s).low, 0, value) if gap(0).low > 0 > gap(value).low else None
    high = brentq(lambda s: gap(s).high, value, 1) if gap(1).high < 0 < gap(value).high else None
    return Interval(
        value,
        (value if part.low > 0 else 0) if low is None else float(low),
        (value if rest.low > 0 else 1) if high is None else float(high),
    )
