"""What the real server lets an annotator's login do."""

import json
import sqlite3
import subprocess
from collections import defaultdict
from contextlib import closing

import httpx
import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.studio import settings
from synesth_corpus.annotate.studio.accounts import logged_in, sign_up
from synesth_corpus.annotate.studio.client import new_session
from synesth_corpus.annotate.studio.guard.conventions import REFUSAL_HEADER, result_part
from synesth_corpus.annotate.studio.installation import installed_server
from synesth_corpus.annotate.studio.screen import result_for
from synesth_corpus.files.progress import silent
from synesth_corpus.workflows import SynesthError
from tests.support import ROOT, run
from tests.support.lab import marked

FOR_ANYONE = {
    *(f"{method} {path}" for method in ("GET", "POST") for path in (
        "/user/login/", "/user/signup/", "/logout", "/health/", "/version/", "/api/version/",
        "/sw.js", "/sw-fallback.js", "/static/fonts/roboto/roboto.css", "/static/{path}",
        "/react-app/{path}", "/dm/{path}", "/label-studio-frontend/{path}", "/guard/{name}",
    )),
    "POST /api/token/refresh/",
}  # fmt: skip
FOR_AN_ANNOTATOR = {"GET /", "GET /projects/", "GET /api/current-user/whoami"}
AT_THEIR_OWN_DESK = {
    "GET /projects/{pk}/",
    "GET /projects/{pk}/data/",
    "GET /api/projects/{pk}/",
    "GET /api/dm/project/",
    "GET /api/dm/columns/",
    "GET /api/guard/desks/{pk}/item/",
    "POST /api/tasks/{pk}/annotations/",
    "PATCH /api/annotations/{pk}/",
}


def every_route(server):
    data = server.folder / "studio" / "data"
    script = (ROOT / "tests" / "support" / "routes.py").read_text(encoding="utf-8")
    command = [installed_server(silent).python, "-c", script]
    listed = subprocess.check_output(command, cwd=data, env=settings.environment(data))
    routes = json.loads(listed.splitlines()[-1])
    return list(dict.fromkeys(f"{method} {path}" for path, methods in routes for method in methods))


def open_routes(lab, session, routes, owner):
    """Those that the guard lets through, with the numbers of `owner`'s project, task and answer."""
    project, task, found = lab.remote_id(owner), lab.tasks(owner)[0], set()
    numbers = {"/api/tasks/": task["id"], "/api/annotations/": task["annotations"][0]["id"]}
    cookies = dict(session.cookies)
    for route in routes:
        method, path = route.split()
        number = next((n for start, n in numbers.items() if path.startswith(start)), project)
        filled = path.format_map(defaultdict(lambda: number, name="pages.css"))  # noqa: B023
        headers = {"Cookie": "; ".join(map("=".join, cookies.items()))}
        # Django's check on forms would otherwise refuse some before the guard is asked.
        headers |= {"X-CSRFToken": cookies["csrftoken"]}
        body = {"result": result_for("touch")} if method != "GET" else None
        reply = session.request(
            method, filled, params={"project": project}, json=body, headers=headers
        )
        if REFUSAL_HEADER not in reply.headers:
            found.add(route)
    return found


def test_every_route_is_closed_but_those_that_annotating_needs(lab, server):
    workflows.push(lab.staffed("ab").project, 1)
    for name in "ab":
        lab.answer_all(name, "taste")
    routes, before = every_route(server), lab.tasks("b")
    assert len(routes) > 300
    account, allowed = lab.account("a"), FOR_ANYONE | FOR_AN_ANNOTATOR | AT_THEIR_OWN_DESK
    assert open_routes(lab, lab.session("a"), routes, "a") == allowed
    with logged_in(lab.studio, account.login, account.password) as session:
        assert open_routes(lab, session, AT_THEIR_OWN_DESK, "b") == set()
    assert lab.tasks("b") == before


def test_an_answer_is_ones_own_and_one_of_the_choices(lab):
    workflows.push(lab.staffed("ab").project, 2)
    (first, second), session = lab.tasks("a"), lab.session("a")
    given = lab.answer("a", first, "vision", comment="留著")
    comment_alone = lab.tasks("a")[0]["annotations"][0]["result"][1:]
    two = result_for("touch") + result_for("taste")
    for body in ([], {}, *({"result": r} for r in ([], comment_alone, two, result_for("sixth")))):
        assert session.patch(f"/api/annotations/{given}/", json=body).status_code == 400
        assert session.post(f"/api/tasks/{second['id']}/annotations/", json=body).status_code == 400

    # From a tab that was open before the server was wiped.
    body = {"result": result_for("touch"), "item": "another"}
    assert session.post(f"/api/tasks/{second['id']}/annotations/", json=body).status_code == 404
    colleague = lab.studio.user_ids()[lab.account("b").login]
    elsewhere = {"task": lab.tasks("b")[0]["id"], "project": lab.remote_id("b")}
    body = {"result": result_for("smell"), "completed_by": colleague, **elsewhere}
    session.post(f"/api/tasks/{second['id']}/annotations/", json=body).raise_for_status()
    assert lab.pull()["a"].set_aside == {}
    assert lab.votes() == {marked(first): {"a": "vision"}, marked(second): {"a": "smell"}}
    assert lab.records()[marked(first)].ballot.votes[0].comment == "留著"


def test_nothing_in_an_answer_can_make_a_pull_fail(lab):
    workflows.push(lab.staffed("a").project, 1)
    (task,) = lab.tasks("a")
    result = [*result_for("touch"), result_part("comment", ["半個\ud83d\0"]), {"x": "\ud83d"}]
    body = json.dumps({"result": result, "lead_time": float("inf")})
    path, headers = f"/api/tasks/{task['id']}/annotations/", {"Content-Type": "application/json"}
    lab.session("a").post(path, content=body, headers=headers).raise_for_status()
    lab.pull()
    assert lab.query("SELECT answer, comment, seconds FROM votes") == [("touch", "半個", None)]


def test_only_a_lead_has_a_token_and_an_invited_stranger_has_nothing(lab, server):
    account = lab.staffed("a").account("a")
    user = lab.studio.user_ids()[account.login]
    # Before the guard, anyone could read their own.
    with closing(sqlite3.connect(server.folder / "studio" / "data" / settings.DATABASE)) as stored:
        query = "SELECT key FROM authtoken_token WHERE user_id = ?"
        (token,) = stored.execute(query, [user]).fetchone()
    with pytest.raises(SynesthError, match="SYNESTH_LEADS"):
        workflows.studio_connect(lab.project, lab.studio.url, token)
    with new_session(lab.studio.url) as stranger:
        assert stranger.get("/api/projects/", headers={"X-Api-Key": token}).status_code == 403
        assert stranger.get("/api/projects/").status_code == 401

    login = f"stranger.{account.login}"
    sign_up(lab.studio, login, "long-enough-12")
    with logged_in(lab.studio, login, "long-enough-12") as stranger:
        for path in ("/", account.link, "/api/projects/"):
            assert stranger.get(path).headers[REFUSAL_HEADER] == "NO_DESK"


def test_logging_in_leads_to_ones_own_queue_and_a_colleagues_link_says_who_is_logged_in(lab):
    ours, theirs = map(lab.staffed("ab").account, "ab")
    with new_session(lab.studio.url) as browser:
        page = browser.get(theirs.link, follow_redirects=True)
        form = {"email": ours.login, "password": ours.password}
        form["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
        landed = browser.post(page.url, data=form, follow_redirects=True)
        assert str(landed.url).replace("data/", "data") == ours.link
        # On a shared computer, going on to the queue would answer in the last person's name.
        refusal = browser.get(theirs.link)
        assert refusal.status_code == 403 and ours.login in refusal.text


def test_pages_and_answers_renew_a_login_and_what_is_fetched_in_the_background_does_not(lab):
    workflows.push(lab.staffed("a").project, 1)
    browser, (task,) = lab.session("a"), lab.tasks("a")
    page = browser.get(lab.account("a").link, headers={"Accept": "text/html"})
    saved = browser.post(
        f"/api/tasks/{task['id']}/annotations/", json={"result": result_for("touch")}
    )
    assert "sessionid" in page.cookies and "sessionid" in saved.cookies
    with new_session(lab.studio.url) as stranger:
        for path in ("/sw.js", "/favicon.ico", "/api/current-user/whoami"):
            assert "sessionid" not in [*browser.get(path).cookies, *stranger.get(path).cookies]


def test_someone_who_leaves_is_shut_out_of_an_open_tab_until_added_again(lab):
    workflows.push(lab.staffed("ab").project, 2)
    given = lab.answer("a", lab.tasks("a")[0], "touch")
    workflows.retire_annotator(lab.project, "a", replacement="c")
    with pytest.raises(httpx.HTTPStatusError, match="403"):
        lab.edit("a", given, "taste")
    assert "account is closed" in lab.session("a").get(lab.account("a").link).text
    lab.answer("c", lab.tasks("c")[0], "smell")

    workflows.add_annotators(lab.project, ["a"])
    lab.edit("a", given, "taste")


def test_a_new_password_ends_the_old_one_and_its_sessions(lab):
    old, tab = lab.staffed("a").account("a"), lab.session("a")
    printed = run("annotator", "reset-password", "A", "--project", lab.project.folder).stdout
    new = lab.account("a")
    assert new.password != old.password and new.password in printed
    assert tab.get("/api/current-user/whoami").status_code == 401
    with (
        pytest.raises(SynesthError, match="refused"),
        logged_in(lab.studio, old.login, old.password),
    ):
        pass
    with logged_in(lab.studio, new.login, new.password) as tab:
        assert tab.get("/api/current-user/whoami").is_success


def test_a_ruling_that_could_not_count_is_refused_at_once(lab):
    workflows.push(lab.staffed("ab").project, 1)
    lab.answer_all("a", "touch")
    changed = lab.answer("b", lab.tasks("b")[0], "taste")
    workflows.adjudicate(lab.project)
    (task,) = lab.tasks("adjudicator")
    ruling = lab.answer("adjudicator", task, "smell")
    lab.pull()

    lab.edit("b", changed, "touch")
    with pytest.raises(httpx.HTTPStatusError, match="409"):
        lab.edit("adjudicator", ruling, "vision")
    lab.edit("b", changed, "taste")
    lab.edit("adjudicator", ruling, "vision")
    lab.pull()
    workflows.decide(lab.project, lab.records()[marked(task)].occurrence.id, "hearing", why="x")
    with pytest.raises(httpx.HTTPStatusError, match="409"):
        lab.edit("adjudicator", ruling, "smell")
