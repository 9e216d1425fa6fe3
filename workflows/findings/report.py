"""The report: one HTML page that holds all it needs."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ...corpus.lexicon import default_lexicon
from ...corpus.scheme import CAPTIONS
from ...files.display.formats import as_files, digits_needed
from ...files.display.table import Table
from ...files.errors import SynesthError
from ...files.worker import meanwhile
from ...files.writing import write_files, write_text
from ...findings.report.blocks import QuotableText, drawn, leaves
from ...findings.report.facts import Facts, gather
from ...findings.report.figures import COLOURS, Figure, warm_up
from ...findings.report.lexicon_credit import credit
from ...findings.report.rendering import render
from ...findings.report.sections import SECTIONS
from ...model.experiments.comparison import publishing
from ...model.store import describe_models
from ..arguments import lenient
from ..project import (
    Project,
    backups_folder,
    comparisons_folder,
    has_database,
    models_folder,
    open_database,
)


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
    meanwhile(warm_up)
    facts = _facts(project, corpora)
    built = {section: list(section.build(facts)) for section in SECTIONS}
    built = {section: list(map(drawn, blocks)) for section, blocks in built.items()}
    sections = {section: blocks for section, blocks in built.items() if any(leaves(blocks))}
    shown = [block for blocks in sections.values() for block in leaves(blocks)]
    files = {
        shown_block.name: _files(shown_block)
        for shown_block in shown
        if isinstance(shown_block, Table | Figure | QuotableText)
    }
    page = render(
        "report.html",
        title=title or f"Linguistic synesthesia in {facts.lexicon.language.name}",
        note=note,
        today=date.today(),
        facts=facts,
        sections=sections,
        leaves=leaves,
        widths=sorted({digits_needed(table) for table in shown if isinstance(table, Table)}),
        links={
            name: {ending: _data_url(ending, data) for ending, data in formats.items()}
            for name, formats in files.items()
        },
        language=facts.lexicon.language,
        credit=credit(facts.lexicon),
        captions=CAPTIONS,
        colours=COLOURS,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, page)
    saved = write_files(Path(figures_folder), files) if figures_folder else []
    return Report(path, facts.occurrences, len(facts.decided), len(facts.synesthetic), saved)


def _facts(project: Project, corpora: Sequence[str]) -> Facts:
    comparison = publishing.latest(comparisons_folder(project))
    # A folder with backups has lost its database, which opening it explains.
    unused = project.folder.is_dir() and not backups_folder(project).exists()
    if unused and not corpora and not has_database(project):
        return Facts(default_lexicon(), comparison=comparison)
    with open_database(project).read() as connection:
        facts = gather(connection, corpora)
    return replace(facts, models=describe_models(models_folder(project)), comparison=comparison)


def _files(block: Table | Figure | QuotableText) -> dict[str, bytes]:
    if isinstance(block, QuotableText):
        return {"txt": f"{block.text}\n".encode("utf-8-sig")}
    return as_files(block) if isinstance(block, Table) else block.files


def _data_url(ending: str, data: bytes) -> str:
    kind = "image/svg+xml" if ending == "svg" else "application/octet-stream"
    return f"data:{kind};base64,{b64encode(data).decode()}"
