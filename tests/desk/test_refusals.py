"""What the lead is told when something is refused, and that the next try can work."""

import shutil
from concurrent.futures import Future
from string import Formatter

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.causes import Cause
from synesth_corpus.desk.pages import team, today
from synesth_corpus.desk.refusals import SENTENCES
from synesth_corpus.desk.results import Result
from tests.support.desks import SECRET, upload
from tests.support.offline import RIGHT, VOICE
from tests.support.workbooks import as_csv, fill, rows_of

TEXT, ENGLISH = "她的聲音很甜。今天的風很冷。", "She had a sweet voice, and we went home late."
OLD_WORD = b"\xd0\xcf\x11\xe0\xa1" + bytes(600)
CHINESE_PAGES = f"/{SECRET}/zh-Hant"


@pytest.fixture(autouse=True)
def without_statistics(monkeypatch):
    """No test here reads them, and each would be worked out again after every change."""
    for page in (today, team):
        monkeypatch.setattr(page, "statistic", lambda *_: Result(Future(), 0))


def told(page):
    (alert,) = set(page.texts("//*[@role='alert']"))
    assert "synesth-corpus" not in alert
    return alert


def kept(project, folder="texts"):
    top = project.folder / folder
    return sorted(path.relative_to(top).as_posix() for path in top.rglob("*"))


def test_every_cause_has_its_sentence_in_both_languages():
    assert set(SENTENCES) == set(Cause)
    for pair in SENTENCES.values():
        english, chinese = ({place for _, place, *_ in Formatter().parse(s) if place} for s in pair)
        assert english == chinese


@pytest.mark.parametrize(
    "content, said",
    [
        (ENGLISH, "不是這個專案的語言"),
        (OLD_WORD, "請另存為 docx"),
        ("甜\n" * 40, "不像一般文章"),
    ],
    ids=["english", "old-word", "word-list"],
)
def test_a_refused_text_is_explained_and_leaves_nothing_behind(visit, project, content, said):
    page = visit(project).get(f"{CHINESE_PAGES}/")
    page = page.submit("/texts", files=[upload(content, "一.txt")], corpus="小說")
    assert said in told(page) and "一.txt" in told(page) and kept(project) == []
    assert "2 筆" in page.submit("/texts", files=[upload(TEXT, "一.txt")]).notice
    assert workflows.outline(project).corpora == ["小說"]


def test_a_folder_with_nothing_to_read_names_each_files_cause(visit, project):
    files = [upload(OLD_WORD, "小說/一.doc"), upload(ENGLISH, "小說/two.txt")]
    page = visit(project).get("/").submit("/texts", files=files)
    assert "一.doc. It cannot be read as it is" in told(page) and kept(project) == []


def test_the_wrong_language_can_be_chosen_again(visit, project):
    lead = visit(project)
    page = lead.get("/").submit("/texts", files=[upload(TEXT, "a.txt")], language="en")
    assert "not in the project’s language" in told(page) and not lead.get("/team").tree.forms
    assert "Found 2" in page.submit("/texts", files=[upload(TEXT, "a.txt")], language="zh").notice


def test_only_what_was_read_stays_and_a_bad_new_version_gives_way_to_the_old(visit, project):
    def add(first, second, **choices):
        files = [upload(first, "小說/一.txt"), upload(second, "小說/下/二.txt")]
        return lead.get("/").submit("/texts", files=files, **choices).notice

    lead, broken = visit(project), b"Rar!\x1a"
    assert "Not read: 二.txt" in add(TEXT, broken) and kept(project) == ["小說", "小說/一.txt"]
    assert "1 of them new" in add(TEXT, "這杯茶很苦。")
    assert "did not work" in add(broken, broken, replace="on")
    assert (project.folder / "texts/小說/一.txt").read_text(encoding="utf-8") == TEXT
    assert not list((project.folder / ".desk").rglob("*.earlier"))


def test_the_options_that_a_refusal_names_are_in_the_form(visit, project):
    table = (
        "甲,乙\n她的聲音很甜很好聽。,今天的風很冷很大。\n這杯茶很苦很難喝。,我們一起走回家了。\n"
    )
    page = visit(project).get("/").submit("/texts", files=[upload(table, "t.csv")])
    assert "which column" in told(page)
    page = page.submit("/texts", files=[upload(table, "t.csv")], text_column="乙")
    assert "Words were sought in '乙'" in page.notice
    assert (
        "Found 40" in page.submit("/texts", files=[upload("甜\n" * 40, "w.txt")], force="on").notice
    )


def test_a_refused_workbook_is_explained_and_not_kept(lead, trio):
    rows, before = rows_of(trio["a"]), trio.votes("a")
    foreign = [row | {"ref": "s00000000" + row["ref"][9:]} for row in rows]
    for content, said in [
        ("name,grade\na,90\n", "x.csv 無法當作標注用的活頁簿"),
        (as_csv(foreign, trio.copy("f.csv")).read_bytes(), "x.csv 是別的專案的活頁簿"),
        (as_csv([rows[0] | {"answer": "大概"}], trio.copy("b.csv")).read_bytes(), "row 2: '大概'"),
    ]:
        page = lead.get(f"{CHINESE_PAGES}/team").submit(
            "/workbooks", files=[upload(content, "x.csv")]
        )
        assert said in told(page) and "returned" not in told(page)
    assert (kept(trio.project, "returned"), trio.votes("a")) == ([], before)


def test_names_are_told_apart_and_one_that_is_taken_is_asked_about(lead, trio):
    def names():
        return [each.name for each in workflows.list_annotators(trio.project)][3:]

    page = lead.get(f"{CHINESE_PAGES}/team").submit("/add", names="甲/乙、丙")
    assert "「甲/乙」不能當作名字" in told(page) and page.text("//textarea") == "甲/乙 丙"
    asked = page.submit("/add", names="丙、丁\r\nA")
    assert "已經有 a" in asked.text("//h1") and names() == []
    asked.agree()
    assert names() == ["丙", "丁"]


def test_other_refusals_of_daily_work_are_in_chinese(lead, trio):
    def at(address, **query):
        return lead.get(CHINESE_PAGES + address, **query)

    assert "沒有可以派發的句子" in told(at("/").submit("/round").agree())
    assert "不能由本人接手" in told(at("/team").submit("/retire", replacement="a").agree())
    assert "您是指 a 嗎" in told(at("/team").submit("/retire", 1, replacement="aa").agree())
    assert "「聲音」不在感官詞表" in told(at("/concordance", word="聲音"))
    changed = fill(trio["b"], RIGHT, to=trio.copy("b2.xlsx"), minutes=5).read_bytes()
    page = at("/team").submit("/workbooks", files=[upload(changed, "b.xlsx")])
    page = page.submit("/vouch", name="z").agree()
    assert "沒有「z」" in told(page) and trio.votes("b")[VOICE] == "taste"
    assert page.submit("/vouch").agree() and trio.votes("b")[VOICE] == "hearing"


def test_a_round_is_not_offered_without_annotators(lead, trio):
    for name in "ab":
        workflows.retire_annotator(trio.project, name)
    assert "no agreement to measure" in lead.get("/").text("//*[@id='round']")
    workflows.retire_annotator(trio.project, "c")
    assert not lead.get("/").tree.xpath("//*[@id='round']//form")


def test_a_workbook_that_is_gone_is_written_again(lead, trio):
    workflows.qualify(trio.project, 2, annotators="a")
    shutil.rmtree(trio["a"].parent)
    lead.get("/team/workbook", name="a").submit("/resend")
    assert lead.fetch("/team/workbook?name=a").data.startswith(b"PK")
