import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.lexicon import default_lexicon
from tests.support import record, run, run_json, sample_records, write_records


@pytest.fixture
def records():
    return [each | {"id": f"r{n}"} for n, each in enumerate(sample_records()[:150])]


def test_the_count_follows_from_the_order_item_by_item(project, tiny_encoder, records, tmp_path):
    file = write_records(tmp_path / "labelled.jsonl", records)
    options = ["--encoder", tiny_encoder, "--project", project.folder, "--seeds", 2]
    result = run_json("simulate", file, *options)
    read = read_records(file, default_lexicon()).records
    hits = {r.occurrence.id for r in read if r.usage == "synesthetic"}
    assert list(result["order"]) == ["random", "synesthetic", "uncertain"]
    for name, order in result["order"].items():
        assert sorted(order) == sorted(each["id"] for each in records)
        first, second = result["labels_by_seed"][name]
        assert (
            len(hits & set(order[: first - 1])) < 0.8 * len(hits) <= len(hits & set(order[:first]))
        )
        assert result["labels_to_find_80_percent"][name] == (first + second) / 2
        assert [point["labels"] for point in result["curves"][name]] == [50, 100, 150]
    assert (project.folder / "simulation.png").read_bytes().startswith(b"\x89PNG")
    assert "Times fewer than random" in run("simulate", file, *options, "--select", "random").stdout


def test_the_curve_ends_at_the_scores_of_a_model_trained_on_all(project, tiny_encoder, tmp_path):
    file = write_records(tmp_path / "labelled.jsonl", sample_records())
    options = {"select": ["uncertain"], "batch_size": 200, "seeds": 1, "encoder": tiny_encoder}
    last = workflows.simulate(project, file, **options).curves["uncertain"][-1]
    trained = workflows.train_quick(project, file, encoder=tiny_encoder).held_out
    assert trained.synesthetic
    expected = pytest.approx((trained.f1, trained.average_precision), abs=0.01)
    assert (last.f1, last.average_precision) == expected


def test_an_answer_has_no_say_before_it_is_asked(project, tiny_encoder, records, tmp_path):
    def order():
        file = write_records(tmp_path / "labelled.jsonl", records)
        found = workflows.simulate(
            project, file, select=["synesthetic"], seeds=1, encoder=tiny_encoder
        )
        return found.order["synesthetic"]

    before = order()
    for each in records:
        if each["id"] not in before[:50]:
            each["answer"] = "smell"
    after = order()
    assert after[:100] == before[:100]
    assert after != before


def test_a_file_with_nothing_to_find_says_so(project, tmp_path):
    file = write_records(tmp_path / "plain.jsonl", [record("湯很【鹹】。", answer="taste")])
    assert (
        "no record decided as synesthetic"
        in run("simulate", file, "--project", project.folder).stderr
    )
    assert ".png, .svg or .pdf" in run("simulate", file, "--plot", "plot.docx").stderr
