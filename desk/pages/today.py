"""Today: where the work stands, collecting answers, adding texts and starting a round."""

import os.path
from functools import partial
from pathlib import Path
from typing import Any

from flask import Blueprint, render_template, request, url_for
from werkzeug import Response

from ...corpus.languages import language_named
from ...corpus.names import corpus_name, without_ending
from ...corpus.readers import readers_for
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
_TYPED = ("corpus", "genre", "path", "text_column", "encoding", "format")
_TICKED = ("replace", "force", "reread")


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
        formats=sorted(readers_for(language_named(found.language))),
        retired=[account.name for account in accounts if not account.active],
        server=None if all(each.offline for each in active) else glance(studio_status, ours),
        recent=[job for job in desk().jobs.all if job.ended.is_set()][::-1][:_RECENT],
        **{name: statistic(workflow, ours) for name, workflow in figures.items()},
    )


@pages.post("/texts")
def add_texts() -> Response:
    ours, files, form = project(), uploads.sent(), request.form
    typed: dict[str, Any] = {key: form.get(key, "").strip() or None for key in _TYPED}
    ticked: dict[str, Any] = {key: key in form for key in _TICKED}
    # If it is refused, only the files need be chosen again.
    back = url_for(".show", **{key: given for key, given in (typed | ticked).items() if given})
    corpus, places, paths = typed.pop("corpus"), uploads.Places(), list[Path]()
    if ticked.pop("replace") and files:
        within = uploads.safe_name(corpus_name(corpus)) if corpus else ""
        places, paths = uploads.for_new_versions(files, ours.folder / "texts" / within)
    elif files:
        corpus = corpus_name(corpus or without_ending(uploads.path_of(files[0]).parts[0]))
        places, paths = uploads.for_texts(files, ours.folder / "texts" / uploads.safe_name(corpus))
    if path := typed.pop("path"):
        # Windows puts quotation marks around a path that is copied.
        paths.append(ours.folder / os.path.expanduser(path.strip('"')))  # noqa: PTH111
    if not paths:
        raise SynesthError(t("Choose a folder or some files first.", "請先選擇資料夾或檔案。"))
    upload = uploads.Upload(places, desk().new_folder())
    language, seen = form.get("language"), form.get("seen_language")

    def work(progress: Progress) -> object:
        if language and language != seen:
            init(ours, language)
        with upload.on_trial() as read:
            found = extract(ours, paths, corpus=corpus, progress=progress, **typed, **ticked)
            # An archive is read if any of its members is.
            read.update(*([Path(each.file), *Path(each.file).parents] for each in found.files))
        return found

    return start("extract", work, back, url_for(".show"), tuple(upload.digests.items()))


@pages.post("/pull")
def collect() -> Response:
    pulling = partial(pull, project(), confirm_withdrawals="withdraw" in request.form)
    if "withdraw" in request.form:
        ask_first(
            t("Withdraw the deleted answers?", "要撤回被刪除的答案嗎？"),
            t(
                "Every answer that has been deleted in Label Studio, whoever gave it, stops counting.",
                "在 Label Studio 上被刪除的每一個答案，不論是誰的，都將不再計入。",
            ),
            t("Withdraw them", "撤回"),
            url_for(".show"),
        )
    return start("pull", lambda bar: pulling(progress=bar), url_for(".show"))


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
