"""Today: where the work stands, collecting answers, adding texts and starting a round."""

import os.path
from functools import partial
from pathlib import Path

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...corpus.names import corpus_name, without_ending
from ...files.errors import SynesthError
from ...files.progress import Progress
from ...workflows import (
    extract,
    init,
    kappa,
    list_annotators,
    outline,
    pull,
    push,
    status,
    studio_status,
    team_pace,
)
from .. import uploads
from ..answering import ask_first, desk, glance, need, number, project, start, statistic
from ..wording import counted, t

pages = Blueprint("today", __name__)
_RECENT = 10


@pages.get("/")
def show() -> str:
    ours = project()
    found = need(outline, ours)
    accounts = need(list_annotators, ours) if found.exists else []
    active = [account for account in accounts if account.active]
    figures = {"status": status, "pace": team_pace, "kappa": kappa} if found.corpora else {}
    return render_template(
        "today.html",
        outline=found,
        active=active,
        retired=[account.name for account in accounts if not account.active],
        server=None if all(each.offline for each in active) else glance(studio_status, ours),
        recent=[job for job in desk().jobs.all if job.ended.is_set()][::-1][:_RECENT],
        **{name: statistic(workflow, ours) for name, workflow in figures.items()},
    )


@pages.post("/texts")
def add_texts() -> Response:
    ours, files = project(), uploads.sent()
    corpus, genre = (request.form.get(key, "").strip() or None for key in ("corpus", "genre"))
    # Windows puts quotation marks around a path that is copied.
    typed = request.form.get("path", "").strip().strip('"')
    paths = [ours.folder / Path(os.path.expanduser(typed))] if typed else []  # noqa: PTH111
    if files and "replace" in request.form:
        within = uploads.safe_name(corpus_name(corpus)) if corpus else ""
        paths += uploads.replace_texts(files, ours.folder / "texts" / within)
    elif files:
        corpus = corpus_name(corpus or without_ending(uploads.path_of(files[0]).parts[0]))
        paths += uploads.keep_texts(files, ours.folder / "texts" / uploads.safe_name(corpus))
    if not paths:
        raise SynesthError(t("Choose a folder or some files first.", "請先選擇資料夾或檔案。"))
    language, seen = request.form.get("language"), request.form.get("seen_language")

    def work(progress: Progress) -> object:
        if language and language != seen:
            init(ours, language)
        return extract(ours, paths, corpus=corpus, genre=genre, progress=progress)

    return start("extract", work, url_for(".show"), given=tuple(paths))


@pages.post("/pull")
def collect() -> Response:
    ours = project()
    return start("pull", lambda bar: pull(ours, progress=bar), url_for(".show"))


@pages.post("/round")
def start_round() -> Response:
    form, size, as_round = request.form, number("size"), number("round")
    sending = partial(
        push,
        project(),
        size,
        select=form["select"],
        corpora=form.get("corpus", ""),
        assist="assist" in form,
        pilot="pilot" in form,
        checks=number("checks"),
        as_round=as_round,
    )
    ask_first(
        t("Start round {n}?", "要開始第 {n} 輪嗎？", n=as_round),
        t(
            "Each annotator on the panel gets {items}, and can begin at once.",
            "每位正式標注者會收到 {items}，並且可以立刻作答。",
            items=counted(size, "sentence", "個句子"),
        ),
        t("Start the round", "開始這一輪"),
        url_for(".show"),
    )
    return start("push", lambda bar: sending(progress=bar), url_for(".show"))


@pages.post("/resend")
def resend() -> Response:
    ours = project()
    return start("push", lambda bar: push(ours, resend=True, progress=bar), url_for(".show"))
