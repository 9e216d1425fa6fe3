"""The desk's figures are the commands', and those of the project as it is now."""

import csv
import io
import zipfile
from threading import Event

import pytest

from synesth_corpus import workflows
from synesth_corpus.desk import answering
from synesth_corpus.desk.results import Results
from tests.support import run, run_json
from tests.support.desks import PAGES, SECRET, Page, upload


def said(project, *command):
    return run_json(*command, "--project", project.folder)


def test_today_gives_the_figures_of_status_and_kappa(visit, team):
    page, status, kappa = visit(team).get("/"), said(team, "status"), said(team, "kappa")
    decided = status["decided"]
    tiles = status["occurrences"], sum(decided.values()), decided["synesthetic"], status["disputed"]
    assert page.texts("//*[@class='tile']/b") == [f"{n:,}" for n in tiles]
    kappas = [each["fleiss"] for each in [kappa["decisions"][0], *kappa["by_round"][::-1]]]
    assert page.texts("//*[@id='kappa']//*[@class='figure']") == [
        "{value:.3f} {low:.3f} to {high:.3f}".format(**each) for each in kappas
    ]
    assert len(kappa["annotators"]) == 3
    for person in kappa["annotators"]:
        work = [row for row in status["work"] if row["annotator"] == person["annotator"]]
        _, *counts, week, last, _, agreement = page.texts(
            f"//tr[th[starts-with(., '{person['annotator']}')]]/td"
        )
        assert counts == [str(sum(row[key] for row in work)) for key in ("done", "left", "skipped")]
        assert agreement == "{observed:.1%}, κ {cohen:.3f}".format(**person)
        assert (week, last[:3]) == ("0", "202")


def test_pace_counts_this_weeks_answers_and_not_skips(trio):
    paces = {pace.annotator: pace for pace in workflows.team_pace(trio.project)}
    assert [(p.done, p.skipped, p.this_week) for p in paces.values()] == [
        (3, 0, 3),
        (3, 0, 3),
        (2, 1, 2),
    ]
    assert paces["a"].median_seconds is None


@pytest.mark.parametrize("keys", [["genre"], ["dimension"], ["modality", "target"]])
def test_each_rate_is_the_commands_and_leads_to_its_sentences(visit, team, keys):
    lead = visit(team)
    page = lead.get("/findings", by=keys)
    rows = said(team, "rates", *(part for key in keys for part in ("--by", key)))["rows"]
    links = page.tree.xpath("//*[@id='rates']//a[contains(@class, 'row')]")
    assert any(row["share"] for row in rows)
    for link, row in zip(links, rows, strict=True):
        span = "" if row["exact"] else " {low:.1%} to {high:.1%}"
        figure = (
            ("{value:.1%}" + span).format(**row["share"]) if row["share"] else "too few answers"
        )
        assert " ".join(link[-1].text_content().split()) == f"{figure} {row['found']} found"
        total = lead.get(link.get("href")).text("//*[@id='total']")
        assert int(total.split()[0] if total else 0) == row["found"]


def test_each_transfer_is_the_commands_and_leads_to_its_sentences(visit, team):
    lead, found = visit(team), said(team, "transfers")
    page, counts = lead.get("/findings"), found["counts"]["tokens"]
    cells = [(a, b) for a in counts for b in counts if a != b]
    for link, (a, b) in zip(page.tree.xpath("//table[@class='heat']//a"), cells, strict=True):
        assert link.text_content().strip() == f"{found['weighted'][a][b]:.0%}{counts[a][b]}"
        total = lead.get(link.get("href")).text("//*[@id='total']")
        assert int(total.split()[0] if total else 0) == counts[a][b]
    shown = page.texts("//*[@id='transfers']//*[@class='figure']/b")
    assert shown == [f"{each['tokens']['share']:.1%}" for each in found["hierarchies"].values()]


def test_texts_with_no_sensory_word_have_no_findings_and_name_no_command(visit, project):
    lead = visit(project)
    lead.get("/").submit("/texts", files=[upload("今天我們去學校。", "a.txt")])
    shown = lead.get("/findings").text("//main")
    assert "There is no sensory word there" in shown and "synesth-corpus" not in shown


def test_saved_files_are_the_commands(visit, team, tmp_path):
    lead, here = visit(team), ("--project", team.folder)
    table = lead.fetch("/findings/rates.csv?by=genre").data.decode("utf-8-sig")
    assert (
        table.splitlines()
        == run("rates", "--by", "genre", "--format", "csv", *here).stdout.splitlines()
    )
    run("concordance", "--modality", "taste", "--sort", "left", "-o", tmp_path / "c.csv", *here)
    saved = lead.fetch("/concordance.csv?modality=taste&sort=left").data
    assert saved == (tmp_path / "c.csv").read_bytes()
    rows = list(csv.DictReader(io.StringIO(saved.decode("utf-8-sig"))))
    second = lead.get("/concordance", modality="taste", sort="left", page=2)
    assert (
        second.tree.xpath("//*[@class='rest']/text()")
        == [row["right"] for row in rows[50:100]]
        != []
    )
    for name, start in {
        "rates.svg": b"<?xml",
        "transfers.pdf": b"%PDF",
        "hierarchies.png": b"\x89PNG",
    }.items():
        assert lead.fetch(f"/findings/{name}").data.startswith(start)


def test_the_report_and_its_figures_are_saved(lead):
    page = lead.get("/findings").submit("/report")
    report, figures = (lead.fetch(link) for link in page.tree.xpath("//*[@id='work']//a/@href"))
    assert "Corpus report" in report.text and "attachment" in report.headers["Content-Disposition"]
    assert "kappa.svg" in zipfile.ZipFile(io.BytesIO(figures.data)).namelist()


def test_a_change_by_another_program_shows_at_once(lead, trio):
    def disputed():
        return lead.get("/").texts("//*[@class='tile']/b")[-1]

    before = lead.fetch("/revision").text
    assert (disputed(), lead.fetch("/revision").text) == ("1", before)
    (dispute,) = workflows.review_decisions(trio.project)
    workflows.decide(trio.project, dispute.id, "hearing", why="At the command line")
    assert disputed() == "0" and lead.fetch("/revision").text != before


def test_a_page_gets_its_late_figures_though_the_project_keeps_changing(lead, trio):
    before = lead.get("/").text("//*[@id='tiles']")
    (dispute,) = workflows.review_decisions(trio.project)
    workflows.decide(trio.project, dispute.id, "hearing", why="At the command line")
    refilled = Page(lead, lead.fetch("/", headers={"X-Refill": "yes"}))
    assert refilled.text("//*[@id='tiles']") == before != lead.get("/").text("//*[@id='tiles']")


def test_a_result_is_kept_until_the_revision_changes():
    results, calls = Results(), iter(range(9))
    assert [results.get(r, "key", calls.__next__).result() for r in "aab"] == [0, 0, 1]


def test_a_page_does_not_wait_for_a_slow_figure(lead, monkeypatch):
    lead.get("/team")
    freed = Event()
    monkeypatch.setattr(answering, "PATIENCE_SECONDS", 0)
    lead.desk.results._statistics.submit(freed.wait)
    page = lead.get("/")
    freed.set()
    assert page.tree.xpath("//*[@id='tiles'][@data-waiting]")
    assert not page.texts("//*[@class='tile']")


def test_a_late_page_comes_on_reloading_though_the_project_keeps_changing(lead, monkeypatch):
    monkeypatch.setattr(answering, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(answering, "revision", lambda _: object())
    page = Page(lead, lead.fetch("/review", headers={"Cache-Control": "max-age=0"}))
    assert page.text("//h1") == "Review"


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_every_page_opens_on_a_full_project_and_on_an_empty_folder(visit, team, project, language):
    for lead in (visit(team), visit(project)):
        for address in PAGES:
            page = lead.get(f"/{SECRET}/{language}{address}")
            assert (page.reply.status_code, page.tree.get("lang")) == (200, language)
            assert page.text("//h1") and not page.tree.xpath("//*[@role='alert']")
    assert not (project.folder / "synesth.db").exists()
