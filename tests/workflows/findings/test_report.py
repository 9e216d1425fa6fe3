import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pandas
import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.agreement.tables import agreement_tables
from synesth_corpus.files.display.formats import as_csv
from synesth_corpus.files.tables import read_rows
from synesth_corpus.findings.report import figures, work_tables
from synesth_corpus.findings.report.facts import gather
from synesth_corpus.findings.report.methods_section import methods
from synesth_corpus.findings.transfers.transfer_tables import find_transfers, transfer_table
from synesth_corpus.model.metrics.scoring import Scores
from synesth_corpus.model.store import ModelInfo
from synesth_corpus.workflows import SynesthError
from synesth_corpus.workflows.project import open_database
from tests.support import record, run, write_records
from tests.support.projects import records_of, with_answers

HOSTILE = "<script>document.title='x'</script><img src=x>{{ 7*7 }}"


@pytest.fixture(scope="module")
def written(team, tmp_path_factory):
    """The team's report, from a process of its own, and the modules that it loaded."""
    folder = tmp_path_factory.mktemp("report")
    code = (
        "import sys; from synesth_corpus.workflows import Project, report; _, team, out = sys.argv;"
        "report(Project(team), out + '/report.html', figures_folder=out); print(*sys.modules)"
    )
    command = [sys.executable, "-c", code, team.folder, folder]
    return folder, subprocess.run(
        command, capture_output=True, text=True, check=True
    ).stdout.split()


def rows(path):
    return {row[0]: row.cells[1:] for row in read_rows(path)}


def test_the_report_needs_no_torch_and_leaves_matplotlib_to_the_worker(written):
    assert "jinja2" in written[1] and {"torch", "matplotlib"}.isdisjoint(written[1])


def test_its_figures_are_those_of_the_decisions_and_of_kappa(team, written):
    folder = written[0]
    uses = [r for r in records_of(team) if r.usage == "synesthetic"]
    from_touch = Counter(r.answer for r in uses if r.occurrence.original == "touch")
    targets = [str(from_touch[sense]) for sense in ("taste", "smell", "vision", "hearing")]
    assert rows(folder / "transfers-tokens.csv")["touch"] == ("", *targets, str(from_touch.total()))
    kappa = workflows.kappa(team)
    fleiss = kappa.decisions[0].fleiss
    saved = rows(folder / "agreement.csv")["The answer (7 choices)"][2:5]
    assert list(map(float, saved)) == [fleiss.value, fleiss.low, fleiss.high]
    assert list(rows(folder / "agreement-rounds.csv"))[1:] == [row.name for row in kappa.by_round]
    assert rows(folder / "anchoring.csv")["everyone"][:2] == ("60", "20")
    assert rows(folder / "yield.csv")["Model: likeliest synesthetic"][0] == "80"


def test_it_says_which_counts_a_model_selected(team, written):
    page = (written[0] / "report.html").read_text(encoding="utf-8")
    origins = Counter(r.ballot.selection for r in records_of(team) if r.usage == "synesthetic")
    assert "Do not read these counts as corpus frequencies" in page
    assert f"{origins['random']} drawn at random; {origins['model']} model-selected" in page
    assert rows(written[0] / "transfers-random.csv")["all"][-1] == str(origins["random"])


def test_figures_and_tables_are_saved_for_a_paper(written):
    folder = written[0]
    assert (folder / "transfer-diagram.pdf").read_bytes().startswith(b"%PDF")
    assert (folder / "heat-map-words.png").read_bytes().startswith(b"\x89PNG")
    latex = (folder / "agreement.tex").read_text(encoding="utf-8")
    assert r"95\% interval & $\alpha$" in latex


def test_pandas_reads_every_saved_figure_as_a_number(written):
    words = {"Targets", "Sensory words", "Hash", "Rests on"}
    for path in written[0].glob("*.csv"):
        texts = pandas.read_csv(path).iloc[:, 1:].select_dtypes(exclude=["number", "bool"])
        with_digits = {name for name in texts if texts[name].astype(str).str.contains(r"\d").any()}
        assert with_digits <= words, path.name


def test_the_senses_come_in_one_order(team, written):
    senses, orders = list(workflows.Modality), {}
    saved = {path.name: read_rows(path) for path in written[0].glob("*.csv")}
    for name, (header, *body) in saved.items():
        across = [cell.removeprefix("to ") for cell in header.cells]
        for way, cells in (("across", across), ("down", [row[0] for row in body])):
            orders[name, way] = [cell for cell in cells if cell in senses]
    for table in agreement_tables(workflows.kappa(team), details=True):
        orders[table.name, "down"] = [row[0] for row in table.rows if row[0] in senses]
    for pair, _ in (row.cells for row in saved["confusions.csv"]):
        orders["confusions", pair] = [cell for cell in pair.split(" / ") if cell in senses]
    assert sum(len(found) == 5 for found in orders.values()) > 10
    assert [key for key, found in orders.items() if found != sorted(found, key=senses.index)] == []


def test_it_has_each_annotators_agreement_with_the_others(team, written):
    saved = rows(written[0] / "agreement-annotators.csv")
    people = workflows.kappa(team).annotators
    assert len(people) == 3
    assert [float(saved[each.annotator][2]) for each in people] == [each.cohen for each in people]


def test_a_word_counts_once_in_a_cell_and_in_a_total(project):
    uses = {
        "歌很【甜】": "hearing",
        "話很【甜】": "hearing",
        "笑很【甜】": "vision",
        "糖【甜】": "taste",
    }
    transfers = find_transfers(records_of(with_answers(project, uses)))
    by_tokens, by_words = (
        transfer_table("", "", transfers, flag).rows[1] for flag in (False, True)
    )
    assert by_tokens == ["taste", 0, "–", 0, 1, 2, 3]
    assert by_words == ["taste", 0, "–", 0, 1, 1, 1]


def test_an_undefined_score_is_not_shown_as_zero():
    models = [
        ModelInfo(f"quick-{size}", "quick", False, "", "", size, size, scores, None, {})
        for size, scores in ((50, Scores(5, 0, 0.8, None, None)), (90, Scores(9, 2, 1, 0.5, 0.6)))
    ]
    assert "quick-50,50,5,0,0.8,,\r" in as_csv(work_tables.models_table(models))
    assert b"quick: average precision" in figures.learning_curve("", models).files["svg"]


def test_an_empty_project_gets_a_page_and_no_database(tmp_path):
    assert "The project is empty" in run("report", "--project", tmp_path).stdout
    assert [path.name for path in tmp_path.iterdir()] == ["report.html"]
    assert "No synesthetic use" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_it_overwrites_nothing_but_a_page(team):
    with pytest.raises(SynesthError, match=r"ends in \.html"):
        workflows.report(team, team.folder / "synesth.db")


def test_the_language_comes_first_and_the_methods_are_the_projects_own(team, written):
    page = (written[0] / "report.html").read_text(encoding="utf-8")
    order = re.findall(r'<section id="about-(\w+)"', page)
    assert order[:2] == ["rates", "transfers"]
    assert f"An estimated {workflows.rates(team).overall.share.value:.1%} of" in page
    assert order.index("direction") < order.index("described") < order.index("agreement")
    tables = re.findall(r'<figure id="([\w-]+)"[^>]*>\s*<figcaption>', page)
    assert len(tables) == page.count("<table") > 15
    assert all((written[0] / f"{name}.{end}").exists() for name in tables for end in ("csv", "tex"))
    shen = workflows.transfers(team).hierarchies["shen"]["tokens"]
    assert f"Shen,tokens,{shen.congruent},{shen.total}," in (
        written[0] / "hierarchies.csv"
    ).read_text("utf-8")
    draft = (written[0] / "methods.txt").read_text(encoding="utf-8")
    assert f'<blockquote id="methods">{draft[1:30]}' in page
    decided = [record for record in records_of(team) if record.answer]
    assert f"For {len(decided)} occurrences" in draft and "80 model-selected" in draft
    assert f"{sum(len(r.ballot.votes) for r in decided):,} votes by 3 annotators" in draft
    assert f"was {workflows.kappa(team).decisions[0].fleiss.value:.3f} (95%" in draft


def test_a_corpus_narrows_what_is_counted(own_team, tmp_path):
    lines = [record("歌聲很【甜】", answer="hearing"), record("糖很【甜】", answer="taste")]
    workflows.import_records(own_team, write_records(tmp_path / "lyrics.jsonl", lines))
    with open_database(own_team).read() as connection:
        facts = gather(connection, ["lyrics"])
    assert (facts.occurrences, len(facts.decided), len(facts.synesthetic)) == (2, 2, 1)
    assert (facts.census.unasked, facts.agreement.decisions[0].items) == (0, 0)
    assert (
        "The material was the corpus “imported-1” (imported sentences)"
        in list(methods(facts))[-1].text
    )


def test_fifty_rounds_make_the_figure_no_taller():
    kappa = workflows.Estimate(0.8, 0.1, 0.6, 0.9)
    drawn = (figures.kappas_by_round([(str(n), kappa) for n in range(size)]) for size in (2, 50))
    assert len({re.search(rb'viewBox="[^"]+"', each.files["svg"])[0] for each in drawn}) == 1


def test_in_a_browser_it_fetches_nothing_and_text_stays_text(chromium, project, tmp_path, written):
    votes = {HOSTILE: "hearing", "b": "hearing", "c": "vision"}
    line = record("<img src=x>聲音很【甜】<b>&amp;", votes=votes)
    workflows.import_records(project, write_records(tmp_path / "in.jsonl", [line]))
    url = workflows.report(project, title=HOSTILE, note=HOSTILE).path.as_uri()
    page, fetched = chromium.new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(url)
    assert [link for link in fetched if not link.startswith("data:")] == [url]
    assert page.title() == page.inner_text("h1") == HOSTILE
    assert page.locator("article li").all_inner_texts() == [line["text"]] * 2
    assert page.locator("script, img[src=x]").count() == 0
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    with page.expect_download() as download:
        page.click("#annotators a[download$=csv]")
    assert HOSTILE in Path(download.value.path()).read_text(encoding="utf-8")

    # On a phone, and within the margins of A4, no table is wider than its place.
    page.goto((written[0] / "report.html").as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(element => element.open = true)")
    spilling = """[...document.querySelectorAll('html, .frame')]
        .filter(element => element.scrollWidth > element.clientWidth).map(element => element.parentNode.id)"""
    for media, width in (("screen", 390), ("print", 688)):
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(spilling) == []
    # On paper, the rates stay a table.
    assert page.locator("#rates-modality thead").is_visible()
