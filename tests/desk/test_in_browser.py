"""From an empty folder to a ruling and a plot, through the desk alone."""

import shutil
from threading import Event

import pytest
from playwright.sync_api import expect

from synesth_corpus import workflows
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.desk import results
from synesth_corpus.files.worker import meanwhile
from tests.support import sample_answers
from tests.support.browser import DESKTOP, PHONE, screenshot
from tests.support.desks import PAGES, opened
from tests.support.workbooks import fill, rows_of

NAMES = ("scripted-1", "scripted-2", "scripted-3")


@pytest.fixture
def page(chromium):
    with chromium.new_page(viewport=DESKTOP, locale="en") as tab:
        # Only a fault should end a wait, however slow the machine is.
        tab.set_default_timeout(120_000)
        yield tab


def test_an_empty_folder_comes_to_a_ruling_and_a_plot(page, project, tmp_path):
    (texts := tmp_path / "範例").mkdir()
    shutil.copy(SAMPLE_CORPUS, texts)
    complaints, requests = [], []
    page.on("console", lambda said: said.type == "error" and complaints.append(said.text))
    page.on("pageerror", lambda error: complaints.append(error))
    page.on("request", lambda request: requests.append(request.url))

    def press(name):
        page.get_by_role("button", name=name).click()

    def go_to(name):
        page.get_by_role("navigation").get_by_role("link", name=name, exact=True).click()

    with opened(project) as link:
        page.goto(link)
        page.get_by_label("A folder of texts").set_input_files(texts)
        press("Find the sensory words")
        page.get_by_label("Names, one to a line").fill("\n".join(NAMES))
        press("Add them")
        page.get_by_role("link", name="Go on").click()
        page.locator(".steps").get_by_label("Sentences").fill("120")
        press("Start round 1")
        page.get_by_role("button", name="Start the round").dblclick()

        answers, books = sample_answers(), [tmp_path / f"{name}.xlsx" for name in NAMES]
        for book, odd_answer in zip(books, ("touch", "taste", "smell"), strict=True):
            with page.expect_download() as download:
                page.get_by_role("link", name=book.name).click()
            download.value.save_as(book)
            disputed = min(row["sentence"] for row in rows_of(book))
            fill(book, answers | {disputed: odd_answer})
        page.get_by_role("link", name="Take back workbooks").click()
        page.get_by_label("The filled workbooks").set_input_files(books)
        press("Store their answers")
        expect(page.locator("#work")).to_contain_text("Stored 360 new answers")

        go_to("Review")
        expect(page.locator(".votes dd")).to_have_text(["touch", "taste", "smell"])
        for reason, key in (("A slip", "u"), ("Said 2 times", None)):
            expect(page.get_by_label("Your reason")).to_be_visible()
            page.keyboard.press("5")
            page.keyboard.type(reason)
            page.keyboard.press("Enter")
            expect(page.locator("main")).to_contain_text("No sentence is disputed")
            if key:
                page.keyboard.press(key)
                expect(page.locator("main")).to_contain_text("there is no decision")
        (ruling,) = workflows.review_decisions(project)
        assert (ruling.sentence, ruling.answer, ruling.why) == (disputed, "hearing", "Said 2 times")

        go_to("Findings")
        touch = workflows.rates(project, "modality").rows[0]
        expect(page.locator("#rates a.row").first).to_contain_text(f"{touch.share.value:.1%}")
        screenshot(page, "desk-findings")
        page.locator("#rates circle").first.click()
        expect(page.locator(".lines > li")).to_have_count(touch.found)

        workflows.undo_decision(project, ruling.id)
        expect(page.locator("#changed")).to_be_visible()

        page.set_viewport_size(PHONE)
        for address in PAGES:
            page.goto(f"{link}en{address}")
            expect(page.locator("h1").first).to_be_visible()
            page.wait_for_load_state()
            expect(page.locator("[data-waiting]")).to_have_count(0)
            assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], address
        page.get_by_role("link", name="Team", exact=True).click()
        page.get_by_role("link", name="Edit the guidelines").click()
        page.get_by_label("The text").fill("**冷** is touch")
        expect(page.locator("#preview strong")).to_have_text(["冷"])
        page.close()
    assert workflows.outline(project).next_round == 2
    assert complaints == [] and all(url.startswith(link) for url in requests)


def test_a_late_figure_is_filled_in_without_losing_what_is_being_typed(
    page, trio, monkeypatch, request
):
    request.addfinalizer((freed := Event()).set)
    monkeypatch.setattr(results, "meanwhile", lambda work: freed.wait() and meanwhile(work))
    with opened(trio.project) as link:
        page.goto(f"{link}en/team")
        page.get_by_label("Names, one to a line").fill("half a na")
        # The part is fetched again, and must come without what reloads a page that has no scripts.
        expect(page.locator("#scores noscript, meta[http-equiv]")).to_have_count(0)
        freed.set()
        expect(page.locator("#scores")).to_contain_text("no scores yet")
        expect(page.get_by_label("Names, one to a line")).to_have_value("half a na")
        page.close()


def test_a_key_works_as_soon_as_its_page_is_there(page, trio):
    # This comes once the page is parsed, and before any script that is deferred.
    page.add_init_script(
        """document.addEventListener("readystatechange", () => document.body.dispatchEvent(
             new KeyboardEvent("keydown", { key: "5", bubbles: true })), { once: true })"""
    )
    with opened(trio.project) as link:
        page.goto(f"{link}en/review")
        expect(page.locator("[value=hearing]")).to_be_checked()
        page.close()
