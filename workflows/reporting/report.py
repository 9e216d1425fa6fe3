"""The report: one HTML page that holds all it needs."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from ...corpus.display.formats import as_files, digits_needed
from ...corpus.display.table import Table
from ...corpus.errors import SynesthError
from ...corpus.files.writing import write_bytes, write_text
from ...corpus.scheme import CAPTIONS
from ..shared.arguments import lenient
from ..shared.project import Project
from .blocks import Passage, leaves
from .facts import gather
from .figures import COLOURS, Figure
from .rendering import render
from .report_sections import SECTIONS


@dataclass(frozen=True)
class Report:
    path: Path
    occurrences: int
    decided: int
    synesthetic: int
    files: list[Path]
    """The tables and figures, if a folder was named for them."""


@lenient
def report(
    project: Project,
    path: str | Path | None = None,
    *,
    title: str | None = None,
    note: str = "",
    figures_folder: str | Path | None = None,
    corpora: Sequence[str] = (),
) -> Report:
    """Write a page on the findings and the annotation behind them, which needs no network.

    By default it is the project's report.html. `note` stands under the title. `figures_folder`
    gets each figure as SVG, PDF and PNG, and each table as CSV and LaTeX.
    """
    path = Path(path) if path else project.folder / "report.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise SynesthError(f"The report is a web page. Give a name that ends in .html, not {path}.")
    facts = gather(project, corpora)
    built = {section: list(section.build(facts)) for section in SECTIONS}
    sections = {section: blocks for section, blocks in built.items() if any(leaves(blocks))}
    shown = [block for blocks in sections.values() for block in leaves(blocks)]
    files = {own.name: _files(own) for own in shown if isinstance(own, Table | Figure | Passage)}
    page = render(
        "report.html",
        title=title or "Linguistic synesthesia in Mandarin",
        note=note,
        today=date.today(),
        facts=facts,
        sections=sections,
        leaves=leaves,
        widths=sorted({digits_needed(own) for own in shown if isinstance(own, Table)}),
        links={
            name: {ending: _data_url(ending, data) for ending, data in own.items()}
            for name, own in files.items()
        },
        captions=CAPTIONS,
        colours=COLOURS,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, page)
    saved = _save(files, Path(figures_folder)) if figures_folder else []
    return Report(path, facts.occurrences, len(facts.decided), len(facts.synesthetic), saved)


def _files(block: Table | Figure | Passage) -> dict[str, bytes]:
    if isinstance(block, Passage):
        return {"txt": f"{block.text}\n".encode("utf-8-sig")}
    return as_files(block) if isinstance(block, Table) else block.files


def _data_url(ending: str, data: bytes) -> str:
    kind = "image/svg+xml" if ending == "svg" else "application/octet-stream"
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _save(files: dict[str, dict[str, bytes]], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = {
        folder / f"{name}.{ending}": data
        for name, own in files.items()
        for ending, data in own.items()
    }
    for path, data in paths.items():
        write_bytes(path, data)
    return list(paths)
