"""Outside a Mandarin project, annotators read English alone."""

import re

import httpx
from openpyxl import load_workbook
from playwright.sync_api import expect

from synesth_corpus import workflows
from tests.support import record, write_records
from tests.support.browser import log_in, press, screenshot, settled, showing
from tests.support.workbooks import fill, rows_of

# Chinese characters and punctuation, save the brackets that mark a word; or a tag that was left in.
NOT_ENGLISH = re.compile("[\u3000-\u300f\u4e00-\u9fff\uff00-\uffef]|zh-Hant|</?(?:zh|en)>")
VOICE = "She asked, in a 【low】 voice, whether this was the boat for the islands."
TEA = "The tea was 【sweet】 and tasted of tin."


def in_english(project, folder):
    workflows.init(project, "en")
    records = [record(each, before="A woman sat down.", after="It was.") for each in (VOICE, TEA)]
    workflows.import_records(project, write_records(folder / "uses.jsonl", records))
    return project


def test_the_screen_and_the_guards_pages(lab, page, tmp_path):
    in_english(lab.project, tmp_path)
    workflows.push(lab.staffed("abc", corpus=None).project, 2)
    first, second = lab.tasks("a")
    log_in(page, lab.account("a"))
    showing(page, first)
    expect(page.locator(".place")).to_have_text("Round 1 · 1 / 2")
    expect(page.locator(".guidelines mark").first).to_have_text("cold")
    # The spaces beside the word must survive the three elements that hold the sentence.
    assert f" {first['data']['word']} " in page.locator(".sentence").inner_text()
    assert not NOT_ENGLISH.findall(page.content())
    screenshot(page, "english")
    press(page, "Enter")
    expect(page.locator("#guard-message")).to_have_text("Choose an answer first.")
    press(page, "5", "Enter")
    showing(page, second)
    press(page, "5", "Enter")
    expect(page.locator("#guard-count")).to_have_text("Done 2 · Left 0")

    own = lab.session("a")
    desks = [f"/projects/{lab.remote_id(name)}/data/" for name in "ab"]
    for path in [*desks, "/api/projects/", "/guard/screen.js"]:
        assert not NOT_ENGLISH.findall(own.get(path).text), path
    assert '<html lang="en">' in own.get(desks[0]).text
    stranger = httpx.get(f"{lab.studio.url}/user/login/", trust_env=False).text
    assert "Keep me logged in" in stranger
    assert "<zh>" not in stranger

    lab.answer_all("b", "taste")
    lab.answer_all("c", "touch")
    workflows.adjudicate(lab.project)
    changed = next(task for task in lab.tasks("b") if task["data"]["word"] == first["data"]["word"])
    lab.edit("b", changed["annotations"][0]["id"], "smell")
    log_in(page, lab.account("adjudicator"))
    settled(page)
    if page.locator(".target").inner_text().strip() != first["data"]["word"]:
        press(page, "ArrowRight")
    votes = page.locator(".votes").inner_text().splitlines()
    assert sorted(votes) == ["a: Hearing", "b: Smell", "c: Touch"]
    assert not NOT_ENGLISH.findall(page.content())


def test_workbooks(project, tmp_path):
    workflows.add_annotators(in_english(project, tmp_path), list("abc"), offline=True)
    workflows.push(project, 2)
    sheets = project.folder / "sheets"
    for name, answer in zip("abc", ["Hearing", "Not sensory", "Skip"], strict=True):
        fill(sheets / f"{name}.xlsx", {VOICE: answer, TEA: "Taste"})
    fill(sheets / "a.xlsx", {VOICE: "<zh>quiet</zh> {}"}, column="comment")
    workflows.adjudicate(project)
    (row,) = rows_of(sheets / "adjudicator.xlsx")
    assert row["votes"] == "a: Hearing “<zh>quiet</zh> {}”\nb: Not sensory\nc: Skipped"

    book = load_workbook(sheets / "b.xlsx")
    assert book.sheetnames == ["Questions", "Guidelines"]
    (offered,) = book["Questions"].data_validations.dataValidation
    assert offered.formula1 == '"Touch,Taste,Smell,Vision,Hearing,Not sensory,Another word,Skip"'
    assert not NOT_ENGLISH.findall(str([list(sheet.values) for sheet in book]))
