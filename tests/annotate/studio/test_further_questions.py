"""Further questions on the real server, in Chromium, with the guard's script and without."""

import shutil
from dataclasses import replace

from playwright.sync_api import expect

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.annotations import read_task
from synesth_corpus.annotate.studio.further_screen import control_of
from synesth_corpus.annotate.studio.guard.conventions import alias_of, result_part
from synesth_corpus.annotate.studio.screen import result_for
from synesth_corpus.annotate.studio.server import LEAD_LOGIN
from synesth_corpus.workflows.project import questions_of
from tests.support.browser import PHONE, log_in, press, screenshot, settled, showing
from tests.support.lab import marked
from tests.support.projects import with_answers

VOICE, LIFE = "她的聲音很【甜】。", "日子過得很【苦】。"
MARKUP = '<img src=x onerror="window.ran=1">$left name="word"'
TONES = ["true", "0", MARKUP]


def ask(lab, people):
    with_answers(lab.project, dict.fromkeys([VOICE, LIFE]))
    workflows.add_question(lab.project, "kind")
    workflows.add_question(lab.project, "novelty", ["new", "worn"], when="synesthetic")
    workflows.push(lab.staffed(people, corpus=None).project, 2)


def answer(lab, name, task, main=None, **further):
    controls = {question.name: control_of(question) for question in questions_of(lab.project)}
    result = result_for(main) if main else []
    result += [result_part(controls[q], [alias_of(said)]) for q, said in further.items()]
    path = f"/api/tasks/{task['id']}/annotations/"
    return lab.session(name).post(path, json={"result": result}).raise_for_status().json()["id"]


def decided(lab):
    return {sentence: dict(record.questions) for sentence, record in lab.records().items()}


def visible(page):
    return page.locator(".further:visible .question")


def test_questions_are_answered_by_key_asked_alone_and_ruled_on(lab, page):
    project = lab.project
    ask(lab, "ab")
    for task in lab.tasks("b"):
        given = {"kind": "feeling"} if marked(task) == LIFE else {"novelty": "worn"}
        answer(lab, "b", task, "not-sensory" if "kind" in given else "hearing", **given)
    log_in(page, lab.account("a"))
    for task in lab.tasks("a"):
        showing(page, task)
        expect(visible(page)).to_have_count(0)
        press(page, "6", "Enter")
        expect(visible(page)).to_contain_text(["What does the word express"])
        expect(page.locator("#guard-message")).to_contain_text("further question")
        press(page, "a", "y")
        if marked(task) == LIFE:
            screenshot(page, "further-question")
        else:
            press(page, "2")
            expect(visible(page)).to_have_count(0)
            press(page, "5", "s")
            expect(visible(page)).to_have_text(["novelty"])
        press(page, "Enter")
    expect(page.get_by_text("no items left")).to_be_visible()
    assert lab.pull()["a"].new == 4
    assert decided(lab) == {VOICE: {"novelty": "worn"}, LIFE: {}}
    assert not any(
        record.question_ballots.keys() == {"kind", "novelty"} for record in lab.records().values()
    )

    page.get_by_text("My answers").click()
    page.locator(".row", has_text="Hearing · worn").click()
    settled(page)
    expect(page.locator("#guard-stored")).to_contain_text("worn")
    press(page, "a", "Enter")
    lab.pull()
    assert decided(lab)[VOICE] == {}

    workflows.add_question(project, "tone", TONES, text=MARKUP)
    workflows.ask_again(project, question="tone", words="甜")
    answer(lab, "b", *lab.waiting("b"), tone=MARKUP)
    press(page, "Enter", "z", "Enter")
    expect(page.locator("#guard-message")).to_contain_text("Reload this page")
    page.reload()
    page.set_viewport_size(PHONE)
    showing(page, *lab.waiting("a"))
    expect(page.locator(".answers label:visible")).to_contain_text(
        [*TONES[:2], "left name=", "Skip"]
    )
    screenshot(page, "further-question-alone")
    page.locator(".answers label:visible", has_text="img").tap()
    press(page, "c")
    page.keyboard.insert_text("unsure")
    press(page, "Enter")
    assert page.evaluate("window.ran") is None

    assert workflows.adjudicate(project).sent == 2
    log_in(page, lab.account("adjudicator"))
    for task in lab.tasks("adjudicator"):
        showing(page, task)
        said = "a：處境或人際關係" if marked(task) == LIFE else "a：new"
        expect(page.locator(".votes")).to_contain_text(said)
        screenshot(page, "further-question-ruling")
        press(page, "w" if marked(task) == LIFE else "s", "Enter")
    expect(page.get_by_text("no items left")).to_be_visible()
    assert lab.pull()["adjudicator"].set_aside == {}
    assert decided(lab) == {
        VOICE: {"novelty": "worn", "tone": MARKUP},
        LIFE: {"kind": "evaluation"},
    }
    assert {record.answer for record in lab.records().values()} == {"hearing", "not-sensory"}


def test_they_show_and_take_keys_without_the_guards_script(lab, page):
    """As on a team's server that has no guard. Here only the lead is shown it so."""
    ask(lab, "a")
    password = lab.credentials.passwords[LEAD_LOGIN]
    log_in(page, replace(lab.account("a"), login=LEAD_LOGIN, password=password))
    expect(page.locator(".target")).to_have_text(lab.tasks("a")[0]["data"]["word"])
    expect(visible(page)).to_have_count(0)
    page.keyboard.press("6")
    expect(visible(page)).to_contain_text(["What does the word express"])
    page.keyboard.press("e")
    expect(page.locator(".further label:has(:checked)")).to_contain_text("Amount")
    screenshot(page, "further-question-unguarded")
    with page.expect_response("**/annotations?*"):
        page.get_by_test_id("bottombar-submit-button").click()
    (given,) = read_task(lab.tasks("a")[0]).annotations
    assert (given.answer, given.on(questions_of(lab.project)[0]).answer) == (
        "not-sensory",
        "amount",
    )


def test_a_changed_or_deleted_answer_takes_its_further_answers_with_it(lab):
    ask(lab, "a")
    tasks = {marked(task): task for task in lab.tasks("a")}
    voice = answer(lab, "a", tasks[VOICE], "hearing", novelty="new", kind="time")
    life = answer(lab, "a", tasks[LIFE], "not-sensory", kind="feeling", novelty="unheard of")
    lab.pull()
    assert decided(lab) == {VOICE: {"novelty": "new"}, LIFE: {"kind": "feeling"}}
    rows = lab.query("SELECT count(*) FROM votes")
    assert lab.pull(full=True)["a"].changed == 0 and lab.query("SELECT count(*) FROM votes") == rows

    lab.edit("a", voice, "smell")
    lab.delete(life)
    lab.pull(full=True)
    assert decided(lab) == {VOICE: {}, LIFE: {}}
    assert workflows.status(lab.project).questions[1].unasked == 1


def test_a_backup_from_before_a_question_can_still_send_rounds(lab, tmp_path):
    with_answers(lab.project, dict.fromkeys([VOICE, LIFE]))
    backup = shutil.copy(workflows.back_up(lab.staffed("a", corpus=None).project), tmp_path)
    workflows.add_question(lab.project, "tone", TONES)
    workflows.push(lab.project, 1)
    answer(lab, "a", *lab.tasks("a"), "taste", tone="0")
    workflows.restore_backup(lab.project, backup)
    workflows.add_question(lab.project, "tone", ["high", "low"])
    assert workflows.push(lab.project, 2).sent == {"a": 2}
