"""Drawing a simulation's curves."""

from pathlib import Path
from typing import TYPE_CHECKING

from matplotlib.figure import Figure
from matplotlib.ticker import ScalarFormatter

from ..corpus.errors import SynesthError

if TYPE_CHECKING:
    from .simulating import Simulation

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = {"random": "#777777", "synesthetic": "#d55e00", "uncertain": "#0072b2"}


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".png", ".svg", ".pdf"):
        raise SynesthError(f"Cannot draw {path}. End its name with .png, .svg or .pdf.")


def plot(simulation: "Simulation", path: Path) -> None:
    check_name(path)
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    finding, learning = figure.subplots(1, 2)
    for name, found in simulation.found.items():
        label = f"{name}: 80% after {simulation.labels_to_find_80_percent[name]:,.0f} labels"
        finding.plot([0, *found], color=_COLOURS[name], label=label)
        if points := [(p.labels, p.f1) for p in simulation.curves[name] if p.f1 is not None]:
            learning.plot(*zip(*points, strict=True), color=_COLOURS[name], marker="o")
    finding.axhline(0.8 * simulation.synesthetic, color="#bbbbbb", linestyle=":")
    finding.legend(frameon=False, loc="lower right", fontsize="small")
    finding.set_title(f"Synesthetic uses found, of {simulation.synesthetic:,}")
    learning.set_title(f"Held-out F1 ({simulation.held_out_synesthetic:,} synesthetic uses)")
    learning.set(ylim=(0, 1), xscale="log")
    learning.xaxis.set_major_formatter(ScalarFormatter())
    for axes in (finding, learning):
        axes.set_xlabel("Labels spent")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=150)
