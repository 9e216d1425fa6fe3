"""What the buttons of Today, Concordance and Team do, also twice, too late, and when they fail."""

from threading import Event

import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.studio.client import Studio
from synesth_corpus.annotate.studio.credentials import Credentials
from synesth_corpus.desk import answering
from tests.desk.conftest import HOSTILE
from tests.support.desks import upload
from tests.support.lab import dump
from tests.support.offline import TEA, VOICE
from tests.support.projects import with_answers
from tests.support.workbooks import fill

TEXT = "她的聲音很甜。今天的風很冷。"


def accounts(project):
    return {each.name: each for each in workflows.list_annotators(project)}


@pytest.mark.parametrize(
    "name",
    [
        "../../../out.txt",
        "/tmp/out.txt",
        r"C:\..\..\out.txt",
        "con.txt",
        "語" * 200 + ".txt",
        f"{HOSTILE}.txt",
    ],
)
def test_a_text_stays_in_the_project_whatever_it_is_called(visit, project, name):
    page = visit(project).get("/").submit("/texts", files=[upload(TEXT, name)], corpus="../news")
    assert "Found 2 occurrences" in page.notice and not page.tree.xpath("//img")
    (kept,) = project.folder.parent.rglob("*.txt")
    assert kept.is_relative_to(project.folder / "texts" / ".._news")


def test_a_text_replaces_another_of_its_name_only_when_told_to(visit, project):
    lead = visit(project)
    lead.get("/").submit(
        "/texts", files=[upload(TEXT, "小說/一.txt"), upload(b"\0\1", "小說/.DS_Store")]
    )
    before = dump(project)
    page = lead.get("/").submit("/texts", files=[upload("這杯茶很苦。", "小說/一.txt")])
    assert "Another file is already called" in page.text() and dump(project) == before
    lead.get("/").submit("/texts", files=[upload("這杯茶很苦。", "小說/一.txt")], replace="on")
    assert [(c.name, c.occurrences) for c in workflows.list_corpora(project)] == [("小說", 1)]


def test_a_new_version_finds_its_text_and_never_counts_beside_it(visit, project):
    def add(name, text="這杯茶很苦。", **choices):
        return lead.get("/").submit("/texts", files=[upload(text, name)], **choices).text()

    def sizes():
        return {c.name: c.occurrences for c in workflows.list_corpora(project)}

    lead = visit(project)
    add("小說/一.txt", TEXT, corpus="novels")
    assert "Replaced" in add("一.txt", replace="on") and sizes() == {"novels": 1}
    assert "Replaced" in add("小說/一.txt", TEXT, replace="on") and sizes() == {"novels": 2}
    assert "nothing was replaced" in add("二.txt", replace="on")
    add("新聞/一.txt", "月光很冷。")
    assert "Several texts" in add("一.txt", replace="on")
    add("一.txt", replace="on", corpus="novels")
    assert sizes() == {"novels": 1, "新聞": 1}


def test_an_empty_folder_offers_nothing_that_would_settle_its_language(visit, project):
    page = visit(project).get("/team")
    assert "Add your texts first" in page.text()
    assert not page.tree.forms and "guidelines" not in page.text()


def test_a_folder_can_be_typed_and_a_wrong_one_is_explained(visit, project, tmp_path):
    (tmp_path / "news.txt").write_text(TEXT, encoding="utf-8")
    page = visit(project).get("/")
    assert "Choose a folder" in page.submit("/texts").text()
    assert "did not work" in page.submit("/texts", path=str(tmp_path / "none")).notice
    assert "Found 2" in page.submit("/texts", path=f'"{tmp_path / "news.txt"}"').notice


def test_an_empty_project_chooses_english_and_its_lines_keep_their_spaces(visit, project):
    lead, text = visit(project), "It was late. She had a sweet voice. We went home."
    lead.get("/").submit("/texts", files=[upload(text, "story.txt")], language="en")
    page = lead.get(lead.get("/concordance", word="sweet").tree.xpath("//ol/li/a/@href")[0])
    assert page.texts("//*[@class='sentence'][@lang='en']") == [text]


def test_two_tabs_start_one_round(lead, trio):
    with_answers(trio.project, {"月光很【冷】。": None, "他的話很【苦】。": None})
    first, second = (lead.get("/").submit("/round", size="1") for _ in range(2))
    assert workflows.outline(trio.project).next_round == 2
    assert "Round 2 is out" in first.agree().notice
    assert "Round 2 is out" in first.agree().notice
    assert "nothing was stored" in second.agree().notice
    assert workflows.outline(trio.project).next_round == 3


def test_a_round_that_was_cut_off_is_finished(lead, trio, monkeypatch):
    with_answers(trio.project, {"月光很【冷】。": None})
    with monkeypatch.context() as patch:
        patch.setattr("synesth_corpus.workflows.teamwork.rounds.send", lambda *_: 1 / 0)
        page = lead.get("/").submit("/round", size="1").agree()
    assert "did not work" in page.notice and "cut off" in page.text("//*[@id='next']")
    assert "No new round" in page.submit("/resend").notice
    assert [pace.left for pace in workflows.team_pace(trio.project)] == [1, 1, 1]


def test_long_work_shows_its_progress_and_is_told_of_in_a_later_tab(lead, monkeypatch):
    page, begun, freed = lead.get("/"), Event(), Event()

    def slow_pull(project, progress, **_):
        progress("Pulling", 1, 3)
        begun.set()
        freed.wait()
        return workflows.pull(project)

    monkeypatch.setattr("synesth_corpus.desk.pages.today.pull", slow_pull)
    with monkeypatch.context() as patch:
        patch.setattr(answering, "PATIENCE_SECONDS", 0)
        page = page.submit("/pull")
    begun.wait()
    (bar,) = lead.get(page.address).tree.xpath("//progress")
    assert (bar.get("value"), bar.get("max")) == ("1", "3")
    freed.set()
    lead.desk.jobs.all[0].ended.wait()
    assert ["no new answers" in lead.get("/review").notice for _ in range(2)] == [True, False]


def test_a_described_word_is_corrected_unless_it_has_changed(lead, trio):
    def described():
        return next(iter(workflows.concordance(trio.project, near="聲"))).description

    page = lead.get("/concordance", near="聲")
    page, stale = (lead.get(page.tree.xpath("//ol/li/a/@href")[0]) for _ in range(2))
    automatic = described()
    page = page.submit("/described", word="她", construction="predicative")
    assert described() == workflows.Description("她", workflows.Construction.PREDICATIVE, True)
    assert page.text("//*[@id='total']") == "1 line"
    assert "nothing was stored" in stale.submit("/described", word="話").notice
    page.submit("/described", automatic="yes")
    assert described() == automatic


def test_a_words_modality_is_corrected_once_agreed_and_no_vote_changes(lead, trio):
    page = lead.get(lead.get("/concordance", word="甜").tree.xpath("//ol/li/a/@href")[0])
    asked, stale = page.submit("/modality", to="smell"), page.submit("/modality", to="touch")
    assert workflows.show_lexicon(trio.project, "甜")[0].modality == "taste"
    assert "usage changed: 1" in asked.agree().notice
    assert "nothing was stored" in stale.agree().notice
    assert workflows.show_lexicon(trio.project, "甜")[0].modality == "smell"
    assert len(workflows.show_lexicon(trio.project)) == 664 and trio.votes("a")[TEA] == "taste"


def test_a_mistaken_search_is_explained_beside_the_form(lead):
    page = lead.get("/concordance", word=HOSTILE.replace(" ", "/"))
    assert "is not in the lexicon" in page.text("//*[@role='alert']")
    assert page.tree.xpath("//form[@role='search']") and not page.tree.xpath("//img")


def test_a_newcomer_is_trained_scored_and_admitted(lead, trio):
    name = "Lin, 美玲 & 'co'"
    page = lead.get("/team").submit("/add", names=f"{name}\r\n\r\n")
    page = page.submit("/train", name=name, size="4").agree()
    reply = lead.fetch(page.tree.xpath("//*[@id='work']//a/@href")[0])
    assert "filename*=UTF-8''Lin%2C%20%E7%BE%8E" in reply.headers["Content-Disposition"]
    (copy := trio.copy("sent.xlsx")).write_bytes(reply.data)
    filled = fill(copy, lambda sentence: "touch").read_bytes()
    page = page.submit("/workbooks", files=[upload(filled, "../done.xlsx")])
    (score,) = workflows.qualification_scores(trio.project)
    assert f"{score.correct / 4:.1%} ({score.correct} of 4)" in page.text("//*[@id='scores']")
    assert accounts(trio.project)[name].trainee
    page.submit("/admit").agree()
    assert not accounts(trio.project)[name].trainee


def test_retiring_asks_first_and_goes_by_the_team_as_it_was_shown(lead, trio):
    asked = lead.get("/team").submit("/retire", replacement="delta")
    assert "Retire a?" in asked.text() and accounts(trio.project)["a"].active
    workflows.add_annotators(trio.project, "e", offline=True)
    assert "nothing was stored" in asked.agree().notice and accounts(trio.project)["a"].active
    asked = lead.get("/team").submit("/retire", replacement="delta")
    with_answers(trio.project, {"月光很【冷】。": None})
    page = asked.agree()
    assert [n for n, each in accounts(trio.project).items() if each.active] == [*"bce", "delta"]
    assert trio.votes("a")[VOICE] == "hearing"
    stale = lead.get("/team")
    page.submit("/add")
    assert accounts(trio.project)["a"].active
    assert "nothing was stored" in stale.submit("/add").notice


def test_guidelines_are_previewed_as_text_and_a_stale_edit_is_kept_but_not_saved(lead, trio):
    first, second = lead.get("/team/guidelines"), lead.get("/team/guidelines")
    text = f"# 準則\n{HOSTILE} **粗**\n" + "甜" * 90_000 + "\n"
    page = first.submit("/guidelines", text=text.replace("\n", "\r\n"))
    assert workflows.show_guidelines(trio.project).text == text
    assert page.texts("//*[@id='preview']//strong") == ["粗"] and not page.tree.xpath("//img")
    page = second.submit("/guidelines", text="Mine")
    assert (
        workflows.show_guidelines(trio.project).text == text and page.text("//textarea") == "Mine"
    )
    page.submit("/guidelines")
    assert workflows.show_guidelines(trio.project).text == "Mine\n"


def test_people_in_label_studio_get_their_link_and_a_server_that_is_down_is_named(
    visit, quick_lab, monkeypatch
):
    lead = visit(project := quick_lab.staffed("a").project)
    account = quick_lab.account("a")
    assert all(part in lead.get("/team").text("//pre") for part in (account.link, account.password))
    credentials = Credentials.load(project.folder / "studio")
    credentials.passwords[account.login] = "reset-elsewhere"
    credentials.save(project.folder / "studio")
    assert "reset-elsewhere" in lead.get("/team").text("//pre")
    workflows.push(project, 1)

    def refuse(studio):
        raise workflows.SynesthError(f"Cannot reach {studio.url}.")

    monkeypatch.setattr(Studio, "check", refuse)
    page = lead.get("/").submit("/pull")
    assert "did not work" in page.notice and "Label Studio is not answering" in page.text()
    assert page.texts("//*[@class='tile']/b")[0] == "518"
    assert "did not work" in lead.post("/team/server", {}).notice
    assert Credentials.load(project.folder / "studio").team_url


def test_answers_that_were_deleted_at_once_are_withdrawn_once_agreed(visit, quick_lab, monkeypatch):
    monkeypatch.setattr("synesth_corpus.annotate.sync.collecting.MANY_WITHDRAWALS", 2)
    workflows.push(quick_lab.staffed("a").project, 3)
    ids = [quick_lab.answer("a", task, "touch") for task in quick_lab.tasks("a")]
    quick_lab.pull()
    for annotation in ids:
        quick_lab.delete(annotation)
    asked = visit(quick_lab.project).get("/").submit("/pull").submit("/pull")
    assert "Withdraw the deleted answers?" in asked.text() and len(quick_lab.votes()) == 3
    assert "3 withdrawn" in asked.agree().notice and quick_lab.votes() == {}


def test_a_lost_database_is_not_taken_for_an_empty_project(lead, trio):
    (trio.project.folder / "synesth.db").unlink()
    assert lead.get("/").texts("//*[@role='alert']//code") == ["synesth-corpus backup restore"]
