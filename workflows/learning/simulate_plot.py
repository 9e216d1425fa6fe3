"""Drawing a simulation's curves."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Protocol

from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from ...files.display.plots import check_name
from ...files.writing import replacing

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = {
    "random": "#777777",
    "synesthetic": "#d55e00",
    "likeliest": "#d55e00",
    "uncertain": "#0072b2",
}


class Scored(Protocol):
    @property
    def labels(self) -> int: ...
    @property
    def f1(self) -> float | None: ...


def plot(
    found: Mapping[str, Sequence[float]],
    needed: Mapping[str, float],
    curves: Mapping[str, Sequence[Scored]],
    sought: int,
    held_out_sought: int,
    path: Path,
    kind: str = "synesthetic",
) -> None:
    """Each mapping is by strategy. `needed` is the labels that it took to find 80%."""
    check_name(path)
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    finding, learning = figure.subplots(1, 2)
    for name, counts in found.items():
        label = f"{name}: 80% after {needed[name]:,.0f} labels"
        [line] = finding.plot([0, *counts], color=_COLOURS.get(name), label=label)
        if points := [(p.labels, p.f1) for p in curves[name] if p.f1 is not None]:
            learning.plot(*zip(*points, strict=True), color=line.get_color(), marker="o")
    finding.axhline(0.8 * sought, color="#bbbbbb", linestyle=":")
    finding.legend(frameon=False, loc="lower right", fontsize="small")
    finding.set_title(f"{kind.capitalize()} uses found, of {sought:,}")
    learning.set_title(f"Held-out F1 ({held_out_sought:,} {kind} uses)")
    learning.set(ylim=(0, 1), xscale="log")
    learning.xaxis.set_major_formatter(ScalarFormatter())
    for axes in (finding, learning):
        axes.set_xlabel("Labels spent")
        axes.spines[["top", "right"]].set_visible(False)
    with replacing(path) as draft:
        figure.savefig(draft, dpi=150)
