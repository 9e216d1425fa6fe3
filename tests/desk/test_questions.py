"""Further questions, in Review and Findings."""

import pytest

from synesth_corpus import workflows
from tests.desk.conftest import HOSTILE
from tests.support import run_json
from tests.support.offline import RIGHT, TEA, VOICE, WIND, Team
from tests.support.projects import with_answers
from tests.support.workbooks import fill

TONES = ["open", "a=b", HOSTILE]


@pytest.fixture
def lead(visit, project):
    """The main question is decided, and the tone of VOICE is disputed."""
    team = Team(with_answers(project, dict.fromkeys(RIGHT)))
    workflows.add_annotators(project, [*"abc"], offline=True)
    workflows.add_question(project, "tone", TONES, text="How does it sound?")
    workflows.push(project, 3)
    for name, tone in zip("abc", TONES, strict=True):
        fill(team[name], RIGHT)
        fill(team[name], {VOICE: tone, WIND: "a=b", TEA: "a=b"}, column="tone")
    workflows.pull(project)
    return visit(project)


def test_a_dispute_on_one_is_ruled_on_and_the_main_answer_stays(lead):
    def on_voice():
        (found,) = workflows.concordance(lead.project, usages="synesthetic")
        return found.answer, workflows.list_questions(lead.project)[0].decided["open"]

    assert "Settle the disputes: 1 in all" in lead.get("/").text()
    page = lead.get("/review")
    assert (page.text("//legend"), page.texts("//dd")) == ("How does it sound?", TONES)
    assert not page.tree.xpath("//img")
    page = page.submit("/rule", answer="open", why="Warm")
    assert on_voice() == ("hearing", 1) and "No sentence is disputed" in page.text()
    assert "open, as ruled by you" in lead.get("/review", topic="rulings").text()
    assert page.submit("/undo").text("//legend") == "How does it sound?"
    assert on_voice() == ("hearing", 0)


def test_findings_group_by_one_and_lead_to_the_sentences_with_each_answer(lead):
    lead.get("/review").submit("/rule", answer="open", why="Warm")
    page = lead.get("/findings", by="tone")
    rows = run_json("rates", "--by", "tone", "--project", lead.project.folder)["rows"]
    of_answers = page.tree.xpath("(//*[@id='rates']//figure)[1]//a[contains(@class, 'row')]")
    assert [link[0].text for link in of_answers] == TONES
    shares = [link[-1][0].text for link in of_answers]
    assert (
        shares
        == [f"{row['answer_share']['value']:.1%}" for row in rows]
        == ["33.3%", "66.7%", "0.0%"]
    )
    totals = [lead.get(link.get("href")).text("//*[@id='total']") for link in of_answers]
    assert totals == ["1 line", "2 lines", ""]
    (wind,) = workflows.concordance(lead.project, targets="touch")
    workflows.decide(lead.project, wind.occurrence.id, "vision", why="A second transfer")
    page = lead.get("/findings", by="tone")
    compared = page.tree.xpath("//*[@id='compared']//a[contains(., 'Ullmann, open')]/@href")
    assert lead.get(compared[0]).text("//*[@id='total']") == "1 line"
    assert lead.fetch("/findings/answers.svg?by=tone").data.startswith(b"<?xml")
