"""The files of a comparison, and the record of the latest, which the report shows."""

import io
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...corpus.display.formats import as_files
from ...corpus.display.table import Table
from ...corpus.errors import SynesthError
from ...corpus.files.writing import write_bytes, write_text
from ...model.comparison.results import CurvePoint
from ...model.comparison.scores import Mean
from ...model.comparison.settings import EXTRACTION, ORIGINAL, TARGET, TITLES
from .project import Project

CURVE, SETTING = "comparison-plot", "comparison-setting"
_LATEST = "latest.json"
_PANELS = {EXTRACTION: "Extraction", ORIGINAL: "Original modality", TARGET: "Target modality"}
_TABLES = ("extraction", "pairs", "curve", "original-*", "target-*")


@dataclass(frozen=True)
class Published:
    setting: str
    tables: Sequence[Table]
    curve: Sequence[CurvePoint]


def folder(project: Project) -> Path:
    return project.folder / "comparisons"


def publish(project: Project, result: Published, destination: Path) -> list[Path]:
    files = {table.name: as_files(table) for table in result.tables}
    files[SETTING] = {"txt": f"{result.setting}\n".encode("utf-8-sig")}
    if result.curve:
        files[CURVE] = draw_curve(result.curve)
    paths = {
        destination / f"{name}.{ending}": content
        for name, own in files.items()
        for ending, content in own.items()
    }
    for path, content in paths.items():
        write_bytes(path, content)
    # What an earlier comparison left must not be taken for part of this one.
    patterns = [f"comparison-{name}.{ending}" for name in _TABLES for ending in ("csv", "tex")]
    patterns += [f"{CURVE}.{ending}" for ending in ("svg", "pdf", "png")]
    for stale in {path for pattern in patterns for path in destination.glob(pattern)} - set(paths):
        stale.unlink()
    write_text(folder(project) / _LATEST, json.dumps(_to_json(result), ensure_ascii=False))
    return list(paths)


def latest(project: Project) -> Published | None:
    path = folder(project) / _LATEST
    if not path.is_file():
        return None
    try:
        return _from_json(json.loads(path.read_bytes()))
    except (ValueError, KeyError, TypeError):
        raise SynesthError(f"{path} is damaged. Delete it, or run `compare` again.") from None


def draw_curve(curve: Sequence[CurvePoint]) -> dict[str, bytes]:
    """The paper's Figure 8, by the ending of the file's name."""
    from matplotlib import colormaps
    from matplotlib.figure import Figure

    tasks = [task for task in _PANELS if any(getattr(point, task) for point in curve)]
    figure = Figure(figsize=(2.8 * len(tasks) + 1.8, 3.4), layout="constrained")
    panels, lines = figure.subplots(1, len(tasks), sharey=True, squeeze=False)[0], {}
    for task, axes in zip(tasks, panels, strict=True):
        for number, system in enumerate(dict.fromkeys(point.system for point in curve)):
            own = [(p.share, s) for p in curve if p.system == system and (s := getattr(p, task))]
            if own:
                lines[TITLES[system]] = axes.errorbar(
                    [100 * share for share, _ in own],
                    [100 * score.value for _, score in own],
                    [100 * (score.sd or 0) for _, score in own],
                    color=colormaps["tab10"](number % 10),
                    marker="os^Dv<>"[number % 7],
                    markersize=4,
                )
        axes.set(title=_PANELS[task], xlabel="Training sentences (%)", ylim=(-2, 102))
        axes.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("F1")
    figure.legend(lines.values(), lines, loc="outside right center", frameon=False, fontsize=8)
    files = {}
    for ending in ("svg", "pdf", "png"):
        figure.savefig(drawn := io.BytesIO(), format=ending, dpi=200)
        files[ending] = drawn.getvalue()
    return files


def _to_json(result: Published) -> dict[str, Any]:
    """The keys never change."""
    return {
        "setting": result.setting,
        "tables": [[t.name, t.caption, t.header, t.rows, t.notes] for t in result.tables],
        "curve": [
            [
                p.system,
                p.share,
                *(s and [s.value, s.sd] for s in (p.extraction, p.original, p.target)),
            ]
            for p in result.curve
        ],
    }


def _from_json(stored: dict[str, Any]) -> Published:
    return Published(
        stored["setting"],
        [Table(*table) for table in stored["tables"]],
        [
            CurvePoint(system, share, *(score and Mean(*score) for score in scores))
            for system, share, *scores in stored["curve"]
        ],
    )
