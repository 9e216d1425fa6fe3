"""The report's figures. They are drawn in the worker, so only it imports matplotlib."""

import io
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...annotate.agreement.coefficients import Estimate
from ...corpus.scheme import Modality
from ...model.store import ModelInfo
from ..transfers.direction import Direction

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Canvas

Cells = Counter[tuple[Modality, Modality]]

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = dict(zip(Modality, ("#D55E00", "#CC79A7", "#009E73", "#0072B2", "#E69F00"), strict=True))

_INK, _ACCENT, _RULE = "#1f2933", "#17506b", "#d9dee3"
_SHADES = "#f3f8fa", "#6aaec4", _ACCENT
# Left without a date, the same figure gives the same bytes.
_FORMATS: dict[str, dict[str, None]] = {
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
    "png": {},
}
# In inches. A figure this narrow can be read on a phone, and fits a journal's column.
_WIDTH = 4.2
_LONGEST_LABEL, _MOST_TICKS = 24, 6
_NODE_RADIUS, _BEND = 0.21, 0.13


@dataclass(frozen=True)
class Figure:
    name: str
    caption: str
    files: dict[str, bytes]
    """By the ending of the file's name."""


@dataclass(frozen=True)
class PlottedPoint:
    label: str
    value: float | None
    low: float | None
    high: float | None
    rough: bool = False
    chance: float | None = None
    colour: str | None = None


def warm_up() -> None:
    """Loads matplotlib, which takes as long as two figures."""
    _saved("", "", _canvas(1, 1)[0])


def heat_map(name: str, caption: str, cells: Cells, unit: str = "") -> Figure:
    from matplotlib.colors import LinearSegmentedColormap

    shades = LinearSegmentedColormap.from_list("shades", _SHADES)
    canvas, axes = _canvas(_WIDTH, 3.7)
    senses, most = list(Modality), max(cells.values())
    grid = [[np.nan if a is b else cells[a, b] for b in senses] for a in senses]
    axes.pcolormesh(grid, cmap=shades, vmin=0, vmax=most, edgecolors="white", linewidth=2)
    for (row, column), size in np.ndenumerate(grid):
        colour = "white" if size > 0.62 * most else _INK if size > 0 else "#8793a0"
        text = "–" if row == column else f"{size:,.0f}{unit}"
        axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", color=colour, size=11)
    ticks = np.arange(len(senses)) + 0.5
    axes.set_xticks(ticks, senses)
    axes.set_yticks(ticks, senses)
    axes.set(xlabel="Target modality", ylabel="Original modality")
    axes.invert_yaxis()
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    return _saved(name, caption, canvas)


def transfer_diagram(caption: str, cells: Cells, unit: str = "") -> Figure:
    from matplotlib.patches import Circle, FancyArrowPatch

    canvas, axes = _canvas(_WIDTH, 3.7)
    angles = np.pi / 2 - np.arange(len(Modality)) * 2 * np.pi / len(Modality)
    centres = dict(zip(Modality, np.column_stack([np.cos(angles), np.sin(angles)]), strict=True))
    for sense, (x, y) in centres.items():
        axes.add_patch(Circle((x, y), _NODE_RADIUS, fc="white", ec=COLOURS[sense], lw=2))
        axes.text(x, y, sense, ha="center", va="center", size=9, color=_INK)
    most = max(cells.values())
    for (original, target), size in cells.most_common():
        start, end, weight = centres[original], centres[target], size / most
        # The control point of matplotlib's arc3, a quadratic Bézier curve.
        control = (start + end) / 2 + _BEND * np.array([end[1] - start[1], start[0] - end[0]])
        arrow = FancyArrowPatch(
            tuple(start),
            tuple(end),
            connectionstyle=f"arc3,rad={_BEND}",
            arrowstyle=f"simple,tail_width={0.7 + 6 * weight},head_width={5 + 9 * weight},"
            f"head_length={6 + 5 * weight}",
            shrinkA=26,
            shrinkB=26,
            color=COLOURS[original],
            linewidth=0,
        )
        axes.add_patch(arrow)
        x, y = 0.54**2 * start + 2 * 0.54 * 0.46 * control + 0.46**2 * end
        box = {"boxstyle": "round,pad=0.2", "fc": "white", "ec": COLOURS[original], "lw": 0.6}
        axes.text(x, y, f"{size:,}{unit}", ha="center", va="center", size=8, color=_INK, bbox=box)
    axes.set(xlim=(-1.25, 1.25), ylim=(-1.06, 1.25), aspect="equal")
    axes.set_axis_off()
    return _saved("transfer-diagram", caption, canvas)


def intervals(
    name: str, caption: str, measure: str, points: Sequence[PlottedPoint], shares: bool = False
) -> Figure:
    """A row for each point. A share's axis is in per cent."""
    from matplotlib.ticker import FuncFormatter, MaxNLocator

    from ...files.display.plot_fonts import can_draw, fonts, wrapped

    labels = []
    for number, point in enumerate(points, 1):
        if can_draw(point.label):
            labels.append(wrapped(point.label, _LONGEST_LABEL))
        else:
            labels.append(f"group {number}")
            caption += f". Group {number}: {point.label}"
    heights = np.array([0.1 + 0.17 * (label.count("\n") + 1) for label in labels])
    rows = heights.cumsum() - heights / 2
    canvas, axes = _canvas(_WIDTH, 0.75 + heights.sum())
    for row, height, point in zip(rows, heights, points, strict=True):
        colour = point.colour or _ACCENT
        if point.low is not None and point.high is not None:
            style = ":" if point.rough else "-"
            axes.plot([point.low, point.high], [row, row], style, color=colour, lw=2)
        if point.chance is not None:
            span = [row - height / 2, row + height / 2]
            axes.plot([point.chance] * 2, span, color=COLOURS[Modality.TOUCH])
        if point.value is not None:
            axes.plot(point.value, row, "o", color=colour, clip_on=False)
    axes.set_yticks(rows, labels, family=fonts(), parse_math=False)
    lowest = min([0, *(end for p in points for end in (p.low, p.value) if end is not None)])
    axes.set(xlim=(lowest, min(1, axes.get_xlim()[1])), ylim=(heights.sum(), 0))
    axes.set_xlabel(measure)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 2.5, 5, 10]))
    if shares:
        axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
    axes.grid(axis="x", color=_RULE)
    return _saved(name, caption, canvas, latin="".join(labels).isascii())


def hierarchies(found: Direction) -> Figure | None:
    points = [
        PlottedPoint(
            f"{name.capitalize()}, {unit}",
            result.share,
            result.low,
            result.high,
            chance=result.chance,
        )
        for name, by_unit in found.hierarchies.items()
        for unit, result in by_unit.items()
        if result.low is not None
    ]
    if not points:
        return None
    caption = "Congruency, with 95% intervals by word. The red line is chance"
    return intervals("congruency", caption, "Transfers that follow it", points, shares=True)


def kappas(estimates: Sequence[tuple[str, Estimate]]) -> Figure | None:
    points = [
        PlottedPoint(n, e.value, e.low, e.high, e.rough)
        for n, e in estimates
        if e.value is not None
    ]
    caption = "Fleiss’ κ with its 95% interval, dotted where rough"
    return intervals("kappa", caption, "Fleiss’ κ", points) if points else None


def kappas_by_round(estimates: Sequence[tuple[str, Estimate]]) -> Figure | None:
    """The rounds run across, so that any number of them fits a page."""
    if not (defined := [(name, kappa) for name, kappa in estimates if kappa.value is not None]):
        return None
    canvas, axes = _canvas(_WIDTH, 2.3)
    for x, (_, kappa) in enumerate(defined):
        if kappa.low is not None and kappa.high is not None:
            axes.plot([x] * 2, [kappa.low, kappa.high], ":" if kappa.rough else "-", color=_ACCENT)
    values = [kappa.value or 0.0 for _, kappa in defined]
    axes.plot(values, "o", color=_ACCENT, ms=6 if len(values) < 20 else 3, clip_on=False)
    ticks = range(0, len(defined), -(-len(defined) // _MOST_TICKS))
    axes.set_xticks(ticks, [defined[tick][0].replace(" ", "\n") for tick in ticks], size=8)
    axes.set(xlim=(-0.7, len(defined) - 0.3), ylim=(min(0, axes.get_ylim()[0]), 1))
    axes.set(xlabel="Round", ylabel="Fleiss’ κ")
    axes.grid(axis="y", color=_RULE)
    return _saved("kappa-rounds", "κ of the answer, round by round", canvas)


def learning_curve(caption: str, models: Sequence[ModelInfo]) -> Figure:
    from matplotlib.ticker import MaxNLocator

    canvas, axes = _canvas(_WIDTH, 3.2)
    scores = {"accuracy": "accuracy", "f1": "F1", "average_precision": "average precision"}
    for kind in dict.fromkeys(model.kind for model in models):
        of_kind = sorted((m for m in models if m.kind == kind), key=lambda model: model.trained_on)
        for (key, label), colour in zip(scores.items(), COLOURS.values(), strict=False):
            values = np.array([getattr(model.held_out, key) for model in of_kind], dtype=float)
            style = "o-" if kind == "quick" else "s--"
            sizes = [model.trained_on for model in of_kind]
            axes.plot(sizes, values, style, color=colour, label=f"{kind}: {label}")
    axes.set(ylim=(0, 1.03), xlabel="Decisions trained on", ylabel="Held-out score")
    axes.set_xlim(left=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y", color=_RULE)
    canvas.legend(loc="outside lower center", ncols=2, frameon=False, fontsize=9)
    return _saved("learning-curve", caption, canvas)


def _canvas(width: float, height: float) -> tuple["Canvas", "Axes"]:
    from matplotlib.figure import Figure as Canvas

    canvas = Canvas((width, height), layout="constrained")
    axes = canvas.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return canvas, axes


def _saved(name: str, caption: str, canvas: "Canvas", latin: bool = True) -> Figure:
    from matplotlib import rc_context

    files = {}
    # Publishers refuse the Type 3 fonts that matplotlib would put in a PDF. But it embeds an
    # OpenType font, as Chinese ones often are, wrongly in the other type.
    with rc_context({"pdf.fonttype": 42 if latin else 3, "svg.hashsalt": name}):
        for ending, metadata in _FORMATS.items():
            canvas.savefig(file := io.BytesIO(), format=ending, dpi=300, metadata=metadata)
            files[ending] = file.getvalue()
            # Laying it out again for each format would double the time.
            canvas.set_layout_engine(None)
    return Figure(name, caption, files)
