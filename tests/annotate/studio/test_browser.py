"""The screens, in Chromium. Screenshots go to the folder that SYNESTH_SCREENSHOTS names."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.screen import caption
from synesth_corpus.corpus.scheme import Answer
from tests.support import record, require, sample_records, write_records
from tests.support.lab import marked

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
MARKUP = '<img src=x onerror="window.ran=1"><b>$left</b>&amp;'

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )
    require(path, "needs Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def log_in(browser, lab):
    def opened(name):
        page = lab.enter_context(
            browser.new_context(viewport={"width": 1280, "height": 800})
        ).new_page()
        # Nothing leaves this computer, and asking for its tips makes the server call GitHub.
        page.route(
            lambda url: not url.startswith(lab.studio.url) or "heidi-tips" in url,
            lambda r: r.abort(),
        )
        account = lab.account(name)
        page.goto(account.link)
        page.fill("input[name=email]", account.login)
        page.fill("input[name=password]", account.password)
        page.keyboard.press("Enter")
        return page

    return opened


def showing(page, task):
    expect(page.locator(".sentence")).to_contain_text(
        marked(task).replace("【", "").replace("】", "")
    )
    expect(page.locator(".target")).to_have_text(task["data"]["word"])
    expect(page.get_by_test_id("bottombar-submit-button")).to_be_visible()


def submit(page, *keys):
    with page.expect_response(lambda r: r.request.method == "POST" and "/annotations" in r.url):
        for key in keys:
            page.keyboard.press(key)


def screenshot(page, name):
    if folder := os.environ.get("SYNESTH_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def test_two_keys_answer_and_one_accepts_a_suggestion(lab, log_in, tiny_encoder, tmp_path):
    lab.staffed("ab")
    records = write_records(tmp_path / "known.jsonl", sample_records()[:60])
    workflows.train_quick(lab.project, records, encoder=tiny_encoder)
    workflows.push(lab.project, 1)
    workflows.push(lab.project, 1, assist=True)
    workflows.push(lab.project, 1)
    blind, assisted, blind_again = lab.tasks("a")
    lab.answer("b", lab.tasks("b")[0], "smell", comment="同事的備註")
    ((suggested,),) = lab.query("SELECT prediction FROM items WHERE prediction_shown")

    page = log_in("a")
    showing(page, blind)
    for answer in Answer:
        expect(page.locator(".answers")).to_contain_text(caption(answer))
    expect(page.locator(".guidelines")).to_contain_text("Hard cases")
    expect(page.locator(".answers input:checked")).to_have_count(0)
    expect(page.locator("body")).not_to_contain_text("同事的備註")
    screenshot(page, "blind")
    submit(page, "5", "Enter")

    showing(page, assisted)
    expect(page.locator(".answers input:checked")).to_have_count(1)
    screenshot(page, "assisted")
    submit(page, "Enter")

    showing(page, blind_again)
    expect(page.locator(".answers input:checked")).to_have_count(0)
    page.goto(lab.account("a").link.replace("labeling=1", f"task={blind_again['id']}"))
    showing(page, blind_again)
    expect(page.locator(".answers input:checked")).to_have_count(0)
    screenshot(page, "quick-view")
    page.goto(lab.account("a").link.split("?")[0])
    expect(page.locator("body")).to_contain_text(blind_again["data"]["item"])
    for hint in ("同事的備註", "smell", lab.account("b").login):
        expect(page.locator("body")).not_to_contain_text(hint)
    screenshot(page, "data-manager")

    lab.pull()
    first, second = (lab.records()[marked(task)].ballot.votes[0] for task in (blind, assisted))
    assert (first.answer, first.suggestion) == ("hearing", None)
    assert (second.answer, second.suggestion) == (suggested, suggested)
    assert first.seconds > 0


def test_markup_stays_text_and_the_adjudicator_can_rule(lab, log_in, tmp_path):
    sentence = f"𠮷{MARKUP}歌聲很【甜】。"
    workflows.import_records(lab.project, write_records(tmp_path / "one.jsonl", [record(sentence)]))
    (tmp_path / "guidelines.md").write_text(f"# 準則\n\n{MARKUP}", encoding="utf-8")
    workflows.load_guidelines(lab.project, tmp_path / "guidelines.md")
    workflows.push(lab.staffed("ab", corpus=None).project)

    page = log_in("a")
    showing(page, lab.tasks("a")[0])
    expect(page.locator(".guidelines")).to_contain_text(MARKUP.removesuffix("amp;"))
    page.keyboard.press("2")
    page.get_by_placeholder("Comment (optional)").fill(MARKUP)
    with page.expect_response(lambda r: r.request.method == "POST" and "/annotations" in r.url):
        page.get_by_test_id("bottombar-submit-button").click()
    assert page.evaluate("window.ran") is None
    lab.answer_all("b", "hearing")

    workflows.adjudicate(lab.project)
    page = log_in("adjudicator")
    showing(page, lab.tasks("adjudicator")[0])
    expect(page.locator(".votes")).to_contain_text(f"a：味覺 Taste　「{MARKUP}」")
    expect(page.locator(".votes")).to_contain_text("b：聽覺 Hearing")
    screenshot(page, "adjudication")
    submit(page, "5", "Enter")
    assert page.evaluate("window.ran") is None
    lab.pull()
    assert lab.records()[sentence].to_json()["ruling"] == "hearing"
