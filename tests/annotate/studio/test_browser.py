"""Whole rounds in Chromium: by keyboard, on a phone, as adjudicator, and without the guard's script."""

import sqlite3
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.guard.conventions import with_owner
from synesth_corpus.annotate.studio.guard.wording import Wording
from synesth_corpus.annotate.studio.screen import caption, result_for
from synesth_corpus.annotate.studio.server import LEAD_LOGIN
from synesth_corpus.corpus.scheme import Answer
from tests.support import record, write_records
from tests.support.browser import PHONE, log_in, press, screenshot, settled, showing
from tests.support.lab import marked

MARKUP = '<img src=x onerror="window.ran=1"><b>$left</b>&amp;'
COMMENT = "Comment (optional)"


def as_first_released(lab, name):
    """The project as the first release left it: no owner, a skip, a suggestion, and a filter."""
    studio, project_id = lab.studio, lab.remote_id(name)
    kept = ("left", "word", "right", "before", "after", "item", "owner")
    tasks = [{"data": {key: task["data"][key] for key in kept}} for task in lab.tasks(name)]
    tasks[2]["predictions"] = [{"model_version": "suggestion", "result": result_for("vision")}]
    with closing(sqlite3.connect(lab.project.folder / "synesth.db")) as database, database:
        shown = "UPDATE items SET prediction = 'vision', prediction_shown = 1 WHERE key = ?"
        database.execute(shown, [tasks[2]["data"]["item"]])
    studio.call("DELETE", f"/api/projects/{project_id}/tasks/")
    studio.add_tasks(project_id, tasks)
    lab.answer(name, lab.tasks(name)[0], "touch", was_cancelled=True)
    released = {"show_collab_predictions": True, "show_skip_button": True}
    released["description"] = with_owner(studio.project(project_id)["description"], None)
    studio.change_project(project_id, released | {"model_version": "suggestion"})
    for view in studio.views(project_id):
        studio.delete_view(view)
    rule = {"filter": "filter:tasks:data.word", "operator": "contains", "type": "String"}
    filters = {"conjunction": "and", "items": [rule | {"value": "無"}]}
    studio.create_view(project_id, {"title": "Default", "filters": filters})


def test_a_round_by_keyboard_in_a_project_of_the_first_release(lab, page, tmp_path):
    workflows.push(lab.staffed("ab").project, 6)
    as_first_released(lab, "a")
    lab.connect(lab.studio.url)
    skipped, blind, assisted, unreadable, stale, last = lab.tasks("a")
    lab.answer("b", lab.tasks("b")[0], "smell", comment="同事的備註")
    first_version = workflows.show_guidelines(lab.project).version

    log_in(page, lab.account("a"))
    gap = two_keys_answer(page, blind)
    a_guess_is_marked_and_moves_nothing(page, assisted, gap)
    showing(page, unreadable)
    expect(page.locator(".sentence")).to_be_in_viewport()
    lab.pull()
    second_version = revise_guidelines(lab, tmp_path)
    press(page, "0", "c")
    page.keyboard.type("句子不全")
    press(page, "Enter")
    showing(page, stale)
    expect(page.locator(".notice")).to_contain_text("reload this page")
    press(page, "ArrowRight")
    showing(page, last)
    press(page, "2", "Enter")
    showing(page, stale)
    press(page, "1", "Enter")
    expect(page.get_by_text("no items left")).to_be_visible()
    expect(page.locator("#guard-count")).to_have_text("已完成 Done 6 · 剩餘 Left 0")
    press(page, "ArrowLeft")
    showing(page, stale)
    assert lab.pull()["a"].old_guidelines == 3

    the_list_finds_ones_own_answers(page, unreadable)
    page.get_by_text(marked(skipped).replace("【", "").replace("】", "")).click()
    showing(page, skipped)
    expect(page.locator(".guidelines strong")).to_have_text("「長」")
    press(page, "3", "Enter")

    lab.pull()
    order = (skipped, blind, assisted, stale, last)
    votes = [lab.records()[marked(task)].ballot.votes for task in order]
    by_a = [next(vote for vote in cast if vote.annotator == "a") for cast in votes]
    assert [(v.answer, v.suggestion, v.guidelines) for v in by_a] == [
        ("smell", None, second_version),
        ("hearing", None, first_version),
        ("vision", "vision", first_version),
        ("touch", None, first_version),
        ("taste", None, first_version),
    ]
    assert lab.query("SELECT status FROM votes WHERE comment = '句子不全'") == [("skipped",)]
    assert all(vote.seconds > 0 for vote in by_a)


def gap_above_the_choices(page):
    question, answers = (page.locator(name).bounding_box() for name in (".question", ".answers"))
    return answers["y"] - question["y"]


def two_keys_answer(page, task):
    showing(page, task)
    expect(page.locator(".place")).to_have_text("第 1 輪 Round 1 · 2 / 6")
    for answer in Answer:
        expect(page.locator(".answers")).to_contain_text(caption(answer, Wording.BILINGUAL))
    expect(page.locator(".guidelines table")).to_be_visible()
    expect(page.locator(".suggestion")).to_have_text("")
    screenshot(page, "blind")
    gap = gap_above_the_choices(page)
    page.get_by_text("Hard cases").click()
    press(page, "5", "Enter")
    return gap


def a_guess_is_marked_and_moves_nothing(page, task, gap):
    showing(page, task)
    expect(page.locator(".suggestion")).to_contain_text("The model guesses: 4 視覺 Vision")
    expect(page.locator(".answers input:checked")).to_have_count(0)
    assert gap_above_the_choices(page) == gap
    expect(page.locator("details[open]")).to_contain_text("Hard cases")
    expect(page.locator(".sentence")).to_be_in_viewport()
    expect(page.locator("#guard-message")).to_be_hidden()
    screenshot(page, "assisted")
    press(page, "End")
    expect(page.locator(".sentence")).not_to_be_in_viewport()
    press(page, "4", "Enter")


def revise_guidelines(lab, folder):
    (folder / "guidelines.md").write_text("# 第二版\n\n**「長」**指長度。", encoding="utf-8")
    version = workflows.load_guidelines(lab.project, folder / "guidelines.md").version
    workflows.restore_studio(lab.project)
    return version


def the_list_finds_ones_own_answers(page, unreadable):
    page.get_by_text("My answers").click()
    expect(page.locator(".row")).to_have_count(6)
    for hint in ("同事的備註", "Smell", "guesses", "\\u"):
        expect(page.locator("body")).not_to_contain_text(hint)
    screenshot(page, "list")
    page.fill("[name=find]", "句子不全")
    page.keyboard.press("Enter")
    expect(page.locator(".row b")).to_have_text(["讀不懂 Skip"])
    expect(page.locator(".row mark")).to_have_text(unreadable["data"]["word"])
    page.go_back()


def fits_a_phone(page, *controls):
    for control in (each for name in controls for each in page.locator(name).all()):
        box = control.bounding_box()
        assert box["height"] >= 40 and 0 <= box["x"] <= 390 - box["width"]
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_trainee_works_on_a_phone_and_then_sees_their_mistakes(lab, page, tmp_path):
    known = "sentence,answer,note\n歌聲很【甜】。,hearing,<b>是聲音</b>\n糖很【甜】。,taste,\n"
    (tmp_path / "known.csv").write_text(known, encoding="utf-8")
    workflows.load_known_items(lab.staffed("a", corpus=None).project, tmp_path / "known.csv")
    workflows.qualify(lab.project, 2)
    page.context.clear_cookies()
    page.set_viewport_size(PHONE)
    page.goto(lab.account("a").link)
    fits_a_phone(page, "[name=email]", "[name=password]", "button")
    screenshot(page, "phone-login")
    log_in(page, lab.account("a"), PHONE)
    for task in lab.tasks("a"):
        showing(page, task)
        page.locator(".answers label", has_text="Taste").tap()
        page.get_by_placeholder(COMMENT).fill("甜的")
        fits_a_phone(page, ".answers label", "#guard button:visible")
        expect(page.locator("#guard-save")).to_be_in_viewport(ratio=1)
        screenshot(page, "phone")
        lab.pull()
        page.tap("#guard-save")
    expect(page.get_by_text("no items left")).to_be_visible()
    expect(page.locator("#guard-scores")).to_be_empty()

    lab.pull()
    page.tap("#guard-on")
    for words in ("Correct 1 / 2", "歌聲很【甜】。", "Expected: 聽覺 Hearing", "<b>是聲音</b>"):
        expect(page.locator("#guard-scores")).to_contain_text(words)
    screenshot(page, "phone-score")
    page.tap("#guard-back")
    settled(page)
    page.locator(".answers label", has_text="Hearing").tap()
    expect(page.locator("#guard-message")).to_contain_text("cannot be changed")
    closed = f"/api/annotations/{lab.tasks('a')[0]['annotations'][0]['id']}/"
    assert lab.session("a").patch(closed, json={"result": result_for("hearing")}).status_code == 409
    page.get_by_text("My answers").tap()
    expect(page.locator(".row")).to_contain_text(["甜的", "甜的"])
    fits_a_phone(page, ".row")
    screenshot(page, "phone-list")


def test_markup_stays_text_and_the_adjudicator_rules_on_the_latest_votes(lab, page, tmp_path):
    sentence, comment = f"𠮷{MARKUP}歌聲很【甜】。", MARKUP + "x" * 300
    workflows.import_records(lab.project, write_records(tmp_path / "one.jsonl", [record(sentence)]))
    (tmp_path / "guidelines.md").write_text(f"# 準則\n\n{MARKUP}", encoding="utf-8")
    workflows.load_guidelines(lab.project, tmp_path / "guidelines.md")
    workflows.push(lab.staffed("ab", corpus=None).project)
    lab.answer("a", lab.tasks("a")[0], "taste", comment=comment)
    wavering = lab.answer("b", lab.tasks("b")[0], "touch")

    workflows.adjudicate(lab.project)
    log_in(page, lab.account("adjudicator"))
    showing(page, lab.tasks("adjudicator")[0])
    expect(page.locator(".guidelines")).to_contain_text(MARKUP.removesuffix("amp;"))
    expect(page.locator(".votes")).to_contain_text(f"a：味覺 Taste　「{comment}」")
    assert page.locator(".votes").evaluate("votes => votes.scrollWidth <= votes.clientWidth")

    def is_asked_again(vote):
        press(page, "5", "Enter")
        expect(page.locator("#guard-message")).to_contain_text("Read the new votes")
        expect(page.locator(".votes")).to_contain_text(vote)
        expect(page.locator(".votes")).not_to_contain_text("Touch")
        assert len(lab.waiting("adjudicator")) == 1

    # First a pull replaces the task. Then the two agree, and nobody has pulled that.
    lab.edit("b", wavering, "smell")
    lab.pull()
    is_asked_again("b：嗅覺 Smell")
    lab.edit("b", wavering, "taste")
    is_asked_again("b：味覺 Taste")
    screenshot(page, "adjudication")
    press(page, "5", "c")
    page.keyboard.insert_text(MARKUP)
    press(page, "Enter")
    assert page.evaluate("window.ran") is None
    page.get_by_text("My answers").click()
    expect(page.locator(".row span")).to_contain_text([MARKUP, MARKUP])
    assert lab.pull()["adjudicator"].set_aside == {}
    assert lab.records()[sentence].to_json()["ruling"] == "hearing"


def test_the_screen_works_without_the_guards_script(lab, page):
    """As on a team's server that has no guard. Here only the lead is shown it so."""
    workflows.push(lab.staffed("a").project, 1)
    lead = replace(
        lab.account("a"), login=LEAD_LOGIN, password=lab.credentials.passwords[LEAD_LOGIN]
    )
    log_in(page, lead)
    expect(page.locator(".target")).to_have_text(lab.tasks("a")[0]["data"]["word"])
    expect(page.locator("#guard")).to_have_count(0)
    page.locator(".answers label", has_text="Taste").click()
    with page.expect_response("**/annotations?*"):
        page.get_by_test_id("bottombar-submit-button").click()
    (kept,) = lab.pull()["a"].kept_aside
    assert (kept.reason, kept.answer) == ("given by someone else", "taste")
