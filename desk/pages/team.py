"""Team: the people, their links and workbooks, their training, and the server that they use."""

import re
from functools import partial
from hashlib import sha256
from pathlib import Path

from flask import Blueprint, render_template, request, send_file, url_for
from werkzeug import Response

from ...files.errors import ChangedError, SynesthError
from ...files.progress import Progress
from ...workflows import (
    Account,
    Outline,
    Project,
    Topic,
    add_annotators,
    admit_annotators,
    list_annotators,
    outline,
    pull,
    qualification_scores,
    qualify,
    reset_password,
    restore_studio,
    retire_annotator,
    studio_status,
    studio_up,
    workbook_of,
)
from .. import uploads
from ..answering import ask_first, desk, glance, need, number, project, start, statistic
from ..jobs import Work
from ..wording import counted, t

pages = Blueprint("team", __name__)


@pages.get("/team")
def show() -> str:
    ours = project()
    found = need(outline, ours)
    accounts = need(list_annotators, ours) if found.exists else []
    is_online = any(each.active and not each.offline for each in accounts)
    return render_template(
        "team.html",
        outline=found,
        accounts=accounts,
        team=_version(accounts, found),
        server=glance(studio_status, ours) if is_online else None,
        scores=statistic(qualification_scores, ours) if accounts else None,
    )


@pages.post("/team/add")
def add() -> Response:
    ours, way = project(), request.form["way"]
    typed = re.split(r"[\r\n、，；]", request.form["names"])
    names = [" ".join(name.split()) for name in typed if name.strip()]
    if not names:
        raise SynesthError(t("Type at least one name.", "請至少輸入一個名字。"))
    # Only the button of someone who is retired goes by what the page showed.
    is_returning = "team" in request.form
    if not is_returning and outline(ours).exists:
        _ask_if_known(names, list_annotators(ours))

    def work(progress: Progress) -> object:
        if way != "workbook" and not studio_status(ours).running:
            _start_server(ours, None, progress)
        return add_annotators(ours, names, offline=way == "workbook")

    back = url_for(".show", names=None if is_returning else "\n".join(names))
    return start("add", _if_same_team(work) if is_returning else work, back, _back())


def _ask_if_known(names: list[str], accounts: list[Account]) -> None:
    """Two students with one name would share their votes."""
    typed = {name.casefold() for name in names}
    if known := ", ".join(each.name for each in accounts if each.name.casefold() in typed):
        ask_first(
            t(
                "The team already has {names}. The same person?",
                "團隊裡已經有 {names}。是同一個人嗎？",
                names=known,
            ),
            t(
                "They keep their votes, and from now on answer in the way that you chose. Someone "
                "else needs a name of their own.",
                "此人已投的票不變，之後改用您剛才選的方式作答。如果是另一個人，請用不同的名字。",
            ),
            t("Yes, the same", "是同一個人"),
            url_for(".show", names="\n".join(names)),
        )


@pages.post("/team/admit")
def admit() -> Response:
    ours, name = project(), request.form["name"]
    ask_first(
        t("Admit {name} to the panel?", "要讓 {name} 成為正式標注者嗎？", name=name),
        t("They get every round from the next one on.", "從下一輪起，每一輪都會派給這位標注者。"),
        t("Admit", "轉為正式"),
        _back(),
    )
    return start("admit", _if_same_team(lambda _: admit_annotators(ours, [name])), _back())


@pages.post("/team/retire")
def retire() -> Response:
    name, heir = request.form["name"], request.form["replacement"].strip()
    ask_first(
        t("Retire {name}?", "要讓 {name} 退出嗎？", name=name),
        t(
            "Their votes stay, and they are shut out at once. Their open tasks go to {heir}.",
            "已投的票仍然有效，但此人會立刻無法再作答。未完成的題目會轉給 {heir}。",
            heir=heir,
        )
        if heir
        else t(
            "Their votes stay, and they are shut out at once. Their open tasks are cancelled.",
            "已投的票仍然有效，但此人會立刻無法再作答。未完成的題目會被取消。",
        ),
        t("Retire", "確定退出"),
        _back(),
    )
    retiring = partial(retire_annotator, project(), name, new="new" in request.form)
    return start("retire", _if_same_team(lambda _: retiring(replacement=heir or None)), _back())


@pages.post("/team/password")
def new_password() -> Response:
    ours, name = project(), request.form["name"]
    ask_first(
        t("Give {name} a new password?", "要為 {name} 重設密碼嗎？", name=name),
        t("The old one stops working, and they are logged out.", "舊密碼會失效，此人也會被登出。"),
        t("Make a new password", "重設密碼"),
        _back(),
    )
    return start("password", lambda _: reset_password(ours, name), _back())


@pages.get("/team/workbook")
def workbook() -> Response:
    path = workbook_of(project(), request.args["name"])
    return send_file(path.resolve(), as_attachment=True)


@pages.post("/team/workbooks")
def take_back() -> Response:
    ours = project()
    if not (files := uploads.sent()):
        raise SynesthError(t("Choose the filled workbooks first.", "請先選擇填好的活頁簿。"))
    (folder := ours.folder / "returned").mkdir(0o700, exist_ok=True)
    upload = uploads.Upload(uploads.for_workbooks(files, folder), desk().new_folder())

    def work(progress: Progress) -> object:
        with upload.on_trial() as read:
            pulled = pull(ours, list(upload.digests), progress=progress)
            read.update(upload.digests)
        return pulled

    return start("pull", work, _back(), given=tuple(upload.digests))


@pages.post("/team/vouch")
def vouch() -> Response:
    """For a workbook whose answers were kept aside."""
    path, name, force = Path(request.form["file"]), request.form["name"], "force" in request.form
    kept_aside = url_for("review.show", topic=Topic.KEPT_ASIDE)
    ask_first(
        t(
            "Count this workbook as {name}’s latest?",
            "要把這份活頁簿當作 {name} 最新的答案嗎？",
            name=name,
        ),
        t(
            "Its answers take the place of any that they gave to the same sentences: {file}",
            "其中的答案會取代此人先前對相同句子的答案：{file}",
            file=path.name,
        ),
        t("Count it", "計入"),
        kept_aside,
    )
    pulling = partial(
        pull, project(), [path], annotator=name.strip(), force=force, seen=number("seen")
    )
    return start("pull", lambda bar: pulling(progress=bar), kept_aside, _back())


@pages.post("/team/train")
def train() -> Response:
    size, name = number("size"), request.form["name"]
    sending = partial(qualify, project(), size, annotators=name, as_round=number("round"))
    ask_first(
        t("Send a training round?", "要送出練習輪嗎？"),
        t(
            "It goes to {who}, and has {items} with known answers. A newcomer then gets no other "
            "round until you admit them.",
            "這一輪會送給{who}，共有 {items}，答案都是已知的。新加入的人要等您轉為正式之後，才會收到其他回合。",
            who=name or t("everyone", "所有人"),
            items=counted(size, "sentence", "個句子"),
        ),
        t("Send it", "送出"),
        _back(),
    )
    return start("push", lambda bar: sending(progress=bar), _back())


@pages.post("/team/server")
def start_server() -> Response:
    ours, lan = project(), True if "lan" in request.form else None
    if lan:
        ask_first(
            t("Open Label Studio to your network?", "要讓同一個網路的電腦連上 Label Studio 嗎？"),
            t(
                "Everyone’s link changes. The connection is not encrypted, so do this only on a "
                "network that you trust. The desk itself stays on this computer.",
                "每個人的連結都會改變。連線沒有加密，請只在可信任的網路上使用。工作台仍然只能在這台電腦上開啟。",
            ),
            t("Open it", "開放"),
            _back(),
        )
    return start("server", lambda bar: _start_server(ours, lan, bar), _back())


@pages.post("/team/restore")
def restore() -> Response:
    ours = project()
    return start("push", lambda bar: restore_studio(ours, progress=bar), _back())


def _start_server(ours: Project, lan: bool | None, progress: Progress) -> object:
    """Starting the project's own would make it leave a team's server."""
    if not (found := studio_status(ours)).private:
        raise SynesthError(found.problem or f"This project uses the server at {found.url}.")
    return studio_up(ours, lan=lan, progress=progress)


def _if_same_team(work: Work) -> Work:
    """Not the whole project, which `loop --watch` changes all the time."""
    ours, seen = project(), request.form["team"]

    def checked(progress: Progress) -> object:
        if _version(list_annotators(ours), outline(ours)) != seen:
            raise ChangedError("The team has changed since the page was drawn.")
        return work(progress)

    return checked


def _version(accounts: list[Account], found: Outline) -> str:
    people = [(each.name, each.active, each.trainee, each.offline) for each in accounts]
    return sha256(repr([people, found.next_round]).encode()).hexdigest()[:16]


def _back() -> str:
    return url_for("team.show")
