"""The report: one HTML page that holds all it needs."""

from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path

from ...corpus.decisions import Selection
from ...corpus.display.formats import as_files
from ...corpus.display.table import Table
from ...corpus.errors import SynesthError
from ...corpus.files.writing import write_bytes, write_text
from ...corpus.scheme import CAPTIONS, Usage
from ..shared.arguments import lenient
from ..shared.project import Project
from . import figures, tables, work_tables
from .facts import Facts, gather
from .figures import Figure
from .rendering import render
from .tables import DECISIONS, SELECTIONS
from .transfer_tables import Transfer, counts, find_transfers, frequent_words, transfer_table

_MOST_CONFUSIONS = 6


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
) -> Report:
    """Write a page on progress, transfers, agreement and models, which needs no network.

    By default it is the project's report.html. `note` stands under the title. `figures_folder`
    gets each figure as SVG, PDF and PNG, and each table as CSV and LaTeX.
    """
    path = Path(path) if path else project.folder / "report.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise SynesthError(f"The report is a web page. Give a name that ends in .html, not {path}.")
    facts = gather(project)
    decided = facts.decided
    transfers = find_transfers(decided)
    shown = {table.name: table for table in _tables(facts, transfers) if table.rows}
    drawn = {figure.name: figure for figure in _figures(facts, transfers)}
    files = {name: as_files(table) for name, table in shown.items()}
    files |= {name: figure.files for name, figure in drawn.items()}
    usages = Counter(record.usage for record in decided)
    origins = Counter(record.ballot.selection for own in transfers for record in own.uses)
    page = render(
        "report.html",
        title=title or "Linguistic synesthesia in Mandarin",
        note=note,
        today=date.today(),
        facts=facts,
        decided=len(decided),
        usages={usage: usages[usage] for usage in Usage},
        transfers=transfers,
        origins={caption: origins[key] for key, caption in SELECTIONS.items() if origins[key]},
        all_random=all(record.ballot.selection is Selection.RANDOM for record in decided),
        confusions=facts.agreement.confusions[:_MOST_CONFUSIONS],
        occurrences={record.occurrence.marked: record.occurrence for record in facts.records},
        tables=shown,
        figures=drawn,
        links={
            name: {ending: _data_url(ending, data) for ending, data in own.items()}
            for name, own in files.items()
        },
        captions=CAPTIONS,
        colours=figures.COLOURS,
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    write_text(path, page)
    saved = _save(files, Path(figures_folder)) if figures_folder else []
    return Report(path, facts.occurrences, len(decided), usages[Usage.SYNESTHETIC], saved)


def _tables(facts: Facts, transfers: list[Transfer]) -> Iterator[Table]:
    yield tables.usages_by_selection(facts.records)
    yield work_tables.rounds_table(facts.work)
    yield work_tables.annotators_table(facts.records)
    yield frequent_words(facts.records)
    yield work_tables.models_table(facts.models)
    yield work_tables.yield_table(facts.strategies)
    yield work_tables.versions_table(facts.versions)
    if transfers:
        yield transfer_table("transfers-tokens", "Tokens", transfers, by_words=False)
        yield transfer_table("transfers-words", "Words", transfers, by_words=True)
        at_random = find_transfers(
            r for r in facts.records if r.ballot.selection is Selection.RANDOM
        )
        if at_random and at_random != transfers:
            caption = "Tokens among the items drawn at random"
            table = transfer_table("transfers-random", caption, at_random, by_words=False)
            yield replace(table, notes=["Each draw was from what earlier rounds had left."])
    agreement = facts.agreement
    shown = ("agreement", "agreement-rounds", "agreement-selection", "anchoring")
    found = tables.agreement_by_name(replace(agreement, anchoring=facts.sway))
    yield from (found[name] for name in shown if name in found)
    pairs = [(" / ".join(own.categories), own.items) for own in agreement.confusions]
    yield Table("confusions", "Answers given to the same item", ["Answers", "Items"], pairs)


def _figures(facts: Facts, transfers: list[Transfer]) -> Iterator[Figure]:
    if transfers:
        tokens, words = counts(transfers, by_words=False), counts(transfers, by_words=True)
        yield figures.heat_map("heat-map-tokens", "By tokens: each use counts", tokens)
        yield figures.heat_map("heat-map-words", "By words: each word counts once", words)
        yield figures.transfer_diagram("From original to target, by tokens", tokens)
    estimates = [(DECISIONS[own.name], own.fleiss) for own in facts.agreement.decisions]
    estimates += [(f"The answer, round {own.name}", own.fleiss) for own in facts.agreement.by_round]
    if defined := [(name, estimate) for name, estimate in estimates if estimate.value is not None]:
        yield figures.intervals("Fleiss’ κ with its 95% interval, dotted where rough", defined)
    if len(scored := [model for model in facts.models if model.held_out.items]) > 1:
        yield figures.learning_curve("The learning curve", scored)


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
