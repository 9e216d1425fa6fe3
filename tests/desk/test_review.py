import openpyxl
import pytest

from synesth_corpus import workflows
from synesth_corpus.desk import state
from tests.desk.conftest import HOSTILE
from tests.support.desks import upload, visiting
from tests.support.offline import RIGHT, TEA, VOICE, WIND
from tests.support.projects import with_answers
from tests.support.workbooks import fill


def sizes(project, **options):
    queue = workflows.review_queue(project, **options)
    return {topic: [each.sentence for each in found] for topic, found in queue.items() if found}


def id_of(project, sentence):
    uses = (record.occurrence for record in workflows.concordance(project))
    return next(use.id for use in uses if use.marked == sentence)


def test_a_ruling_moves_a_dispute_to_the_rulings_and_undoing_it_moves_it_back(lead, trio):
    waiting = {"disputes": [VOICE], "skips": [TEA], "comments": [TEA]}
    assert sizes(trio.project) == waiting
    page = lead.get("/review")
    assert page.texts("//dl/*") == ["a", "hearing", "b", "taste", "c", "vision"]
    page = page.submit("/rule", answer="hearing", why="A voice")
    assert "No sentence is disputed" in page.text() and trio.answer(VOICE) == "hearing"
    assert sizes(trio.project) == {"skips": [TEA], "comments": [TEA], "rulings": [VOICE]}
    assert workflows.review_decisions(trio.project)[0].why == "A voice"
    assert "taken back" in page.submit("/undo").notice
    assert sizes(trio.project) == waiting


def test_undoing_puts_back_the_ruling_that_was_replaced_or_taken_back(lead, trio):
    def ruling():
        (found,) = workflows.review_decisions(trio.project)
        return found.answer, found.why

    lead.get("/review").submit("/rule", answer="hearing", why="A voice")
    page = lead.get("/review", topic="rulings").submit("/rule", answer="taste", why="A slip")
    page.submit("/undo")
    assert ruling() == ("hearing", "A voice")
    page = lead.get("/review", topic="rulings").submit("/undo")
    assert ruling() == (None, None)
    page.submit("/undo")
    assert ruling() == ("hearing", "A voice")


def test_a_comment_stays_text(lead):
    page = lead.get("/review", topic="comments")
    assert page.texts("//dl//q") == [HOSTILE] and not page.tree.xpath("//img")
    assert "cskipped" in page.text("//dl")


def test_a_double_click_rules_once(lead):
    page = lead.get("/review")
    first, second = (page.submit("/rule", answer="hearing", why="A voice") for _ in range(2))
    assert "Your ruling" in first.notice and "Your ruling" in second.notice
    assert len(lead.desk.jobs.all) == 1


@pytest.mark.parametrize("meanwhile", ["vote", "ruling"])
def test_a_stale_page_overrides_nothing_and_keeps_the_reason(lead, trio, meanwhile):
    page = lead.get("/review")
    if meanwhile == "vote":
        fill(trio["b"], {VOICE: "vision"}, minutes=5)
        workflows.pull(trio.project, trio["b"], annotator="b")
    else:
        workflows.decide(trio.project, id_of(trio.project, VOICE), "vision", why="Elsewhere")
    page = page.submit("/rule", answer="hearing", why="A voice")
    assert "nothing was stored" in page.notice and trio.answer(VOICE) == "vision"
    page.submit("/rule", answer="hearing")
    assert workflows.review_decisions(trio.project)[0].why == "A voice"


def test_a_stale_undo_leaves_a_later_ruling(lead, trio):
    page = lead.get("/review").submit("/rule", answer="hearing", why="A voice")
    workflows.decide(trio.project, id_of(trio.project, VOICE), "taste", why="Second thoughts")
    assert "nothing was stored" in page.submit("/undo").notice
    assert trio.answer(VOICE) == "taste"


@pytest.mark.parametrize("pause", [0, 1000])
def test_rulings_are_backed_up_after_a_pause_or_on_closing(visit, trio, monkeypatch, pause):
    monkeypatch.setattr(state, "_PAUSE_SECONDS", pause)
    with visiting(trio.project) as lead:
        lead.get("/review").submit("/rule", answer="hearing", why="A voice")
        if (timer := lead.desk._backup) and not pause:
            timer.join()
        assert workflows.list_backups(trio.project)[-1].name.endswith("-10-votes.json.gz") != bool(
            pause
        )
    assert workflows.list_backups(trio.project)[-1].name.endswith("-10-votes.json.gz")


def test_a_changed_workbook_is_kept_aside_until_the_lead_counts_it(lead, trio):
    changed = fill(trio["b"], RIGHT, to=trio.copy("changed.xlsx"), minutes=5).read_bytes()
    page = lead.get("/team").submit("/workbooks", files=[upload(changed, "b.xlsx")])
    assert "kept aside" in page.notice and trio.votes("b")[VOICE] == "taste"
    assert sizes(trio.project)["kept-aside"] == [VOICE]
    page = lead.get("/review", topic="kept-aside")
    assert "hearing Not counted: from a copy that may be older" in page.text("//dl")
    asked = page.submit("/vouch")
    assert trio.votes("b")[VOICE] == "taste"
    asked.agree()
    assert (trio.votes("b")[VOICE], trio.answer(VOICE)) == ("hearing", "hearing")
    assert "kept-aside" not in sizes(trio.project)
    assert not lead.get("/").tree.xpath("//form[contains(@action, 'vouch')]")


@pytest.mark.parametrize("offered_in", ["notice", "review"])
def test_counting_a_workbook_is_refused_only_if_a_vote_that_it_replaces_has_changed(
    lead, trio, offered_in
):
    def offer(name):
        changed = fill(trio[name], RIGHT, to=trio.copy("changed.xlsx"), minutes=5).read_bytes()
        page = lead.get("/team").submit("/workbooks", files=[upload(changed, "back.xlsx")])
        page = page if offered_in == "notice" else lead.get("/review", topic="kept-aside")
        return page.submit("/vouch")

    def meanwhile(name, answers):
        workflows.pull(trio.project, fill(trio[name], answers, minutes=9), annotator=name)

    asked = offer("b")
    with_answers(trio.project, {"月光很【冷】。": None})
    meanwhile("a", {VOICE: "touch"})
    assert "1 changed" in asked.agree().notice and trio.votes("b")[VOICE] == "hearing"
    asked = offer("c")
    meanwhile("c", {VOICE: "smell"})
    page = asked.agree()
    assert "nothing was stored" in page.notice and trio.votes("c") == {
        VOICE: "smell",
        WIND: "touch",
    }
    lead.get("/review", id=id_of(trio.project, VOICE)).submit("/vouch").agree()
    assert trio.votes("c") == RIGHT


def test_a_column_that_was_added_to_a_workbook_is_named(lead, trio):
    path = fill(trio["b"], RIGHT, to=trio.copy("wider.xlsx"), minutes=5)
    book = openpyxl.load_workbook(path)
    for sheet in book:
        for row in sheet.iter_rows():
            if any(cell.value == "ref" for cell in row):
                column = sheet.max_column + 1
                sheet.cell(row[0].row, column, "novelty")
                sheet.cell(row[0].row + 1, column, "high")
                break
    book.save(path)
    page = lead.get("/team").submit("/workbooks", files=[upload(path.read_bytes(), "b.xlsx")])
    assert "not asked for: 'novelty'" in page.notice


def test_training_answers_that_were_kept_aside_are_listed_and_can_be_counted(lead, trio):
    workflows.qualify(trio.project, 2, annotators="a")
    for minutes, answer in ((5, "touch"), (9, "taste")):
        copy = fill(trio["a"], lambda _, a=answer: a, to=trio.copy("a2.xlsx"), minutes=minutes)
        lead.get("/team").submit("/workbooks", files=[upload(copy.read_bytes(), "a.xlsx")])
    page = lead.get("/review", topic="kept-aside")
    assert "Kept aside 2" in page.text() and "No answer has" not in page.text()
    assert len(page.texts("//*[@id='elsewhere']//mark")) == 2
    assert "2 changed" in page.submit("/vouch").agree().notice
    assert workflows.kept_aside_elsewhere(trio.project) == []


def test_an_answer_that_label_studio_kept_aside_is_listed(case):
    case.ask()
    (task,) = case.lab.tasks("b")
    case.lab.studio.call("POST", f"/api/tasks/{task['id']}/annotations/", {"result": []})
    workflows.pull(case.project, full=True)
    (kept,) = workflows.review_case(case.project, case.id).kept_aside
    assert (kept.annotator, kept.answer, kept.reason) == ("b", None, "given by someone else")
    assert "kept-aside" in sizes(case.project)


def test_the_models_doubts_last_while_their_decision_does(lead, trio, monkeypatch):
    wind = id_of(trio.project, WIND)
    doubt = workflows.Doubt(wind, WIND, workflows.Answer.TOUCH, workflows.Answer.HEARING, 0.95)
    found = workflows.Doubts(2, [doubt])
    monkeypatch.setattr("synesth_corpus.workflows.learning.doubts.doubts", lambda *_, **__: found)
    page = lead.get("/review", topic="doubts").submit("/doubts")
    assert "The modelhearing 95.0%" in page.text("//dl")
    assert "doubts" not in sizes(trio.project, doubted={wind: "vision"})
    page = page.submit("/rule", answer="touch", why="The wind is cold")
    assert "No decision is in doubt" in page.text()


def test_disputes_go_to_an_adjudicator_with_a_workbook(lead):
    page = lead.get("/review").submit("/adjudicate").agree()
    assert "Waiting with the adjudicator: 1" in page.notice
    assert lead.fetch("/team/workbook?name=adjudicator").data.startswith(b"PK")
