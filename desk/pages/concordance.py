"""Concordance: lines aligned on the word, and corrections made where they are seen."""

import re
from functools import partial
from typing import Any

from flask import Blueprint, render_template, request, send_file, url_for
from werkzeug import Response

from ...corpus.descriptions import parse_construction
from ...files.errors import SynesthError
from ...workflows import Description, concordance, correct_description, correct_modality, outline
from ..answering import ask_first, desk, need, number, project, start
from ..wording import t, term

pages = Blueprint("concordance", __name__)
_LINES = 50
# Each field of the form, with its parameter. Those that are typed may hold several words.
_TYPED = {"word": "words", "described": "described", "pos": "pos"}
_CHOSEN = {
    "modality": "modalities",
    "usage": "usages",
    "target": "targets",
    "corpus": "corpora",
    "genre": "genres",
    "dimension": "dimensions",
    "construction": "constructions",
    "answered": "answered",
    "near": "near",
    "sort": "sort",
}


@pages.get("/concordance")
def show() -> str:
    found, page = need(outline, project()), max(1, number("page", 1))
    total, last, lines, error = 0, 1, [], None
    try:
        if found.corpora:
            matches = need(concordance, project(), **_filters())
            total, last = len(matches), max(1, -(-len(matches) // _LINES))
            page = min(page, last)
            lines = need(matches.page, (page - 1) * _LINES, _LINES)
    except SynesthError as refusal:
        error = refusal
    shown = {"total": total, "page": page, "last": last, "lines": lines, "error": error}
    return render_template("concordance.html", outline=found, query=_query(), **shown)


@pages.get("/concordance.<any(csv, xlsx):ending>")
def download(ending: str) -> Response:
    path = desk().new_folder() / f"concordance.{ending}"
    concordance(project(), **_filters()).save(path)
    return send_file(path, as_attachment=True)


@pages.post("/concordance/described")
def correct_described() -> Response:
    form, ours = request.form, desk()
    was = form["seen_construction"] and parse_construction(form["seen_construction"])
    seen = Description(form["seen_word"] or None, was or None, form["seen_by"] == "corrected")
    word = None if "automatic" in form else form["word"]
    correcting = partial(correct_description, ours.project, form["id"], word, form["construction"])
    correcting = partial(correcting, seen=seen, back_up=False)
    return start("description", lambda _: ours.backing_up_later(correcting), _same_lines())


@pages.post("/concordance/modality")
def correct_word() -> Response:
    ours, (word, modality, seen) = project(), (request.form[k] for k in ("word", "to", "seen"))
    ask_first(
        t(
            "Make “{word}” a word of {sense}?",
            "要把「{word}」改為{sense}詞嗎？",
            word=word,
            sense=term(modality),
        ),
        t(
            "This holds for every sentence with the word, and changes which of them are synesthetic. "
            "No vote changes. The word's dimension is cleared.",
            "這會套用到含有這個詞的每個句子，並改變其中哪些算是通感。所有的票都不變。這個詞的向度會被清除。",
        ),
        t("Change the lexicon", "修改詞表"),
        _same_lines(),
    )
    correcting = partial(correct_modality, ours, word, modality, seen=seen)
    return start("modality", lambda _: correcting(), _same_lines())


def _query() -> dict[str, Any]:
    given = {field: request.args.get(field, "").strip() for field in _TYPED | _CHOSEN}
    return {field: value for field, value in given.items() if value}


def _filters() -> dict[str, Any]:
    query = _query()
    typed = {
        name: tuple(re.findall(r"[^\s,，、]+", query.get(f, ""))) for f, name in _TYPED.items()
    }
    return typed | {name: query[field] for field, name in _CHOSEN.items() if field in query}


def _same_lines() -> str:
    opened = request.args.get("open")
    return url_for(".show", **_query(), page=number("page", 1), open=opened, _anchor="open")
