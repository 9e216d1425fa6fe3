"""Where a figure lies on a plot. The templates draw them, so that each row can be a link."""

from collections.abc import Iterable
from math import ceil, floor

from ..files.display.wording import Estimated

_STEPS = (0.0001, 0.0002, 0.0005, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)
_MOST_STEPS = 4


class Axis:
    """From 0 or below, in round steps, to the highest interval or to `at_least`."""

    def __init__(self, figures: Iterable[Estimated], at_least: float = 0) -> None:
        ends = [end for f in figures for end in (f.low, f.value, f.high) if end is not None]
        low, high = min([0, *ends]), max([at_least, *ends]) or 1
        step = next((step for step in _STEPS if high - low <= step * _MOST_STEPS), 1)
        self.ticks = [n * step for n in range(floor(low / step), ceil(high / step) + 1)]

    def at(self, value: float) -> str:
        return f"{(value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"
