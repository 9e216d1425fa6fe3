"""Findings: rates and transfers as plots that lead to their sentences, and files to keep."""

import shutil
from collections import Counter
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

from flask import Blueprint, abort, render_template, request, send_file, url_for
from werkzeug import Response

from ...files.display.formats import as_files
from ...files.errors import SynesthError
from ...files.progress import Progress
from ...files.worker import meanwhile
from ...findings.rates.results import rates_table
from ...findings.report import figures
from ...findings.report.blocks import drawn
from ...findings.report.rates_section import rates_plot
from ...findings.sampling.groups import KEYS, OF_TEXTS
from ...workflows import Rate, Rates, Transfers, outline, rates, report, transfers
from ..answering import desk, need, project, start, statistic
from ..results import Result
from ..wording import t
from .work import numbered

pages = Blueprint("findings", __name__)
_MOST_PLOTTED = 60


@pages.get("/findings")
def show() -> str:
    if not (found := need(outline, project())).corpora:
        return render_template("findings.html", outline=found)
    sizes = {"corpus": len(found.corpora), "genre": len(found.genres)}
    sizes |= {question.name: len(question.answers) for question in found.questions}
    compared = next((key for key in _keys() if sizes.get(key, 0) > 1), None)
    return render_template(
        "findings.html",
        outline=found,
        keys=_keys(),
        all_keys=[*KEYS, *(question.name for question in found.questions)],
        scope=_scope(),
        rates=_rates(),
        transfers=_transfers(),
        compared=_transfers(compared) if compared and compared not in _scope() else None,
        plotted=_plotted,
        heat=_cells,
        filters_of=_filters_of,
        notes=lambda result: rates_table(result).notes,
    )


@pages.get(
    "/findings/<any(rates, answers, transfers, hierarchies):name>.<any(svg, pdf, png):ending>"
)
def save_figure(name: str, ending: str) -> Response:
    if name == "rates":
        found = _rates().wait()
        figure = drawn(rates_plot(name, found.by, found.rows))
    elif name == "answers":
        points = [
            figures.PlottedPoint(", ".join(row.keys.values()), share.value, share.low, share.high)
            for row in _plotted(_rates().wait().rows)
            if (share := row.answer_share)
        ]
        drawing = partial(figures.intervals, name, "", "Share of answers", points, shares=True)
        figure = meanwhile(drawing).result() if points else None
    elif name == "transfers":
        figure = meanwhile(figures.heat_map, name, "", *_cells(_transfers().wait())).result()
    else:
        figure = meanwhile(figures.hierarchies, _transfers().wait()).result()
    if not isinstance(figure, figures.Figure):
        raise SynesthError(t("There is nothing to plot yet.", "目前還沒有可以繪製的數字。"))
    return _download(figure.files[ending], f"{name}.{ending}")


@pages.get("/findings/rates.<any(csv, tex):ending>")
def save_table(ending: str) -> Response:
    return _download(as_files(rates_table(_rates().wait()))[ending], f"rates.{ending}")


@pages.post("/findings/report")
def make_report() -> Response:
    ours, folder, corpus = project(), desk().new_folder(), request.form["corpus"]

    def work(progress: Progress) -> Path:
        (parts := folder / "figures").mkdir()
        report(ours, folder / "report.html", figures_folder=parts, corpora=corpus)
        shutil.make_archive(str(parts), "zip", parts)
        return folder

    return start("report", work, url_for(".show"))


@pages.get("/findings/report/<int:number>/<any('report.html', 'figures.zip'):name>")
def save_report(number: int, name: str) -> Response:
    job = numbered(number)
    if job.kind != "report" or not job.result:
        abort(404)
    return send_file(job.result / name, as_attachment=True)


def _keys() -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, request.args.getlist("by")))) or ("modality",)


def _scope() -> dict[str, Any]:
    return {key: request.args[key] for key in OF_TEXTS if request.args.get(key)}


def _narrowing() -> dict[str, Any]:
    return {"corpora": _scope().get("corpus", ""), "genres": _scope().get("genre", "")}


def _rates() -> Result[Rates]:
    return statistic(rates, project(), _keys(), **_narrowing())


def _transfers(by: str | None = None) -> Result[Transfers]:
    return statistic(transfers, project(), by=by, **_narrowing())


def _plotted(rows: list[Rate]) -> list[Rate]:
    """Of many groups, those with an estimate and then the largest, in their own order."""
    ranked = sorted(
        range(len(rows)),
        key=lambda n: (not (rows[n].share or rows[n].answer_share), -rows[n].occurrences),
    )
    return [rows[n] for n in sorted(ranked[:_MOST_PLOTTED])]


def _filters_of(rate: Rate, question: str | None) -> dict[str, str]:
    """Those of the concordance."""
    filters = {key: value for key, value in rate.keys.items() if key != question}
    return filters | ({"answered": f"{question}={rate.keys[question]}"} if question else {})


def _cells(found: Transfers) -> tuple[figures.Cells, str]:
    """As the report draws them: per cents if there is a weighted sample, or else counts."""
    table, scale = (found.weighted, 100) if found.weighted else (found.counts["tokens"], 1)
    cells = {(a, b): round(scale * n) for a in table for b, n in table[a].items() if a is not b}
    return Counter(cells), "%" * bool(found.weighted)


def _download(content: bytes, name: str) -> Response:
    return send_file(BytesIO(content), as_attachment=True, download_name=name)
