"""Tables and JSON, from the command line to the stored occurrences."""

from synesth_corpus import workflows
from tests.support import ROOT, run
from tests.support.corpora import save

FORUM = ROOT / "tests" / "cases" / "texts" / "forum-json.json"


def test_the_summary_names_the_field_read_and_the_one_left(project):
    result = run("extract", FORUM, "--project", project.folder)
    assert "in 'content', and not in 'push_content'" in " ".join(result.stdout.split())
    assert not len(workflows.concordance(project, ["香"]))

    run("extract", FORUM, "--text-column", "push_content", "--project", project.folder)
    [record] = workflows.concordance(project, ["香"])
    assert record.occurrence.text == "辣椒很香而且價格便宜"
    assert record.occurrence.metadata["board"] == "Food"


def test_a_row_is_cited_and_counted_under_its_genre(project, tmp_path):
    rows = '評論\n\nid,Genre,text\n1,食記,"茶很甜。\n湯很鹹。"\n2,日記,窗外的風很冷。\n'
    workflows.extract(project, save(tmp_path / "posts.csv", rows))
    cited = [record.occurrence.source[-2:] for record in workflows.concordance(project)]
    assert cited == [":4", ":4", ":5"]
    counts = {row.name: row.occurrences for row in workflows.frequencies(project, by="genre")}
    assert counts == {"食記": 2, "日記": 1}
