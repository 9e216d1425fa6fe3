"""`compare`: its data, its files, and going on after it was cut off."""

import csv
from itertools import count
from types import SimpleNamespace

import pytest

from synesth_corpus import workflows
from synesth_corpus.files.display.formats import as_files
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model.experiments.comparison import publishing, runs
from synesth_corpus.workflows.experiments.compare_data import load_dataset
from tests.support import record, run, run_json, sample_records, write_records
from tests.support.phrases import phrase_records


@pytest.fixture
def phrases(tmp_path):
    return write_records(tmp_path / "phrases.jsonl", phrase_records())


def sizes(dataset):
    return [len(records) for records in dataset.splits.values()]


def test_it_writes_the_tables_with_no_database_and_stores_no_model(project, phrases, tiny_encoder):
    options = ["--project", project.folder, "--encoder", tiny_encoder, "--epochs", 1]
    options += ["--system", "R_SPV", "--system", "detector-character", "--frozen-layers", 2]
    planned = run("compare", phrases, *options, "--dry-run")
    assert "2 runs to make: roughly" in planned.stderr
    assert not project.folder.exists()

    lent, detector = run_json("compare", phrases, *options)["systems"]
    assert (lent["system"], lent["extraction"], detector["extraction"]["p"]) == (
        "r-spv",
        None,
        None,
    )
    assert 0 < lent["target"]["predicted"]["p"] <= 1
    assert lent["original"]["given"]["by_modality"]["smell"] is None
    assert [path.name for path in project.folder.iterdir()] == ["comparisons"]
    folder = project.folder / "comparisons" / "phrases"
    with (folder / "comparison-target-given.csv").open(encoding="utf-8-sig") as file:
        rows = {row["System"]: row for row in csv.DictReader(file)}
    assert float(rows["R-SPV"]["Weighted"]) == 100 * lent["target"]["given"]["f1"]["value"]
    # The report reads the tables back, and must still have their numbers.
    for table in publishing.latest(folder.parent).tables:
        assert as_files(table)["csv"] == (folder / f"{table.name}.csv").read_bytes()
    assert "\\begin{tabular}" in (folder / "comparison-extraction.tex").read_text(encoding="utf-8")

    again = run("compare", phrases, *options)
    assert "nothing needs training" in again.stderr
    assert "given the spans of Detector (character)" in again.stdout


def test_a_run_that_is_cut_off_goes_on_and_gives_the_same(tmp_path, phrases, tiny_encoder):
    def compare(name, **options):
        project = workflows.Project(tmp_path / name)
        options = {"epochs": 2, "batch_size": 36, "seeds": 2, "frozen_layers": 2} | options
        return workflows.compare(
            project, phrases, systems="pf-bert", encoder=tiny_encoder, **options
        )

    def cut_off(task, done, total):
        if task.startswith("Run 2 of 2, pf-bert: Epoch 2"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        compare("cut", progress=cut_off)
    tasks = []
    resumed = compare("cut", progress=lambda task, *_: tasks.append(task))
    assert (resumed.plan.kept_runs, tasks[1]) == (1, "Run 2 of 2, pf-bert: Resuming from step 1")
    assert resumed.tables == compare("whole").tables
    assert resumed.systems[0].target.predicted is None
    assert compare("cut", epochs=3, dry_run=True).plan.kept_runs == 0


def test_a_run_is_timed_by_the_clock(project, phrases, tiny_encoder, monkeypatch):
    # While a GPU works, the processor is nearly idle.
    clocks = SimpleNamespace(monotonic=count(0, 60).__next__, process_time=count(0, 2).__next__)
    monkeypatch.setattr(runs, "time", clocks)
    options = {"systems": "pf-bert", "encoder": tiny_encoder, "epochs": 1, "seeds": 2}
    for _ in ("made", "kept"):
        (system,) = workflows.compare(project, phrases, **options).systems
        assert (system.seconds, system.cpu_seconds) == (120, 4)


def test_the_curve_reaches_the_report_and_goes_with_the_next_comparison(
    project, phrases, tiny_encoder
):
    options = {"systems": "bert-mrc", "encoder": tiny_encoder, "epochs": 1, "batch_size": 36}
    result = workflows.compare(project, phrases, curve=True, **options)
    assert [point.share for point in result.curve] == [0.2, 0.4, 0.6, 0.8, 1]
    assert result.curve[-1].extraction == result.systems[0].extraction.f1
    report = workflows.report(project, figures_folder=project.folder / "paper")
    page = report.path.read_text(encoding="utf-8")
    assert "Systems compared" in page and "BERT+MRC" in page
    in_report = {path.name: path.read_bytes() for path in report.files}
    assert {path.name for path in result.files} <= set(in_report)
    for table in (path for path in result.files if path.suffix in (".csv", ".tex")):
        assert in_report[table.name] == table.read_bytes()
    plain = workflows.compare(project, phrases, **options)
    assert plain.plan.kept_runs == 1
    assert set(plain.files[0].parent.iterdir()) == set(plain.files) < set(result.files)


def test_a_version_and_its_export_are_the_same_data(project, tmp_path):
    workflows.import_records(project, write_records(tmp_path / "all.jsonl", sample_records()[:150]))
    workflows.balance(project, all_words=True)
    workflows.export(project, tmp_path / "out")
    elsewhere = workflows.Project(tmp_path / "host")

    def content(dataset):
        places = dataset.splits.items()
        return {split: [(r.occurrence.marked, r.answer) for r in part] for split, part in places}

    stored = load_dataset(project, None, None)
    for path in (tmp_path / "out", tmp_path / "out" / "dataset.csv"):
        exported = load_dataset(elsewhere, path, None)
        assert (content(exported), exported.notes, exported.by_word) == (content(stored), [], True)


def test_a_folder_may_hold_a_file_for_each_split(project, tmp_path):
    for split, name in {"train": "Train", "dev": "valid", "test": "test"}.items():
        phrases = [each for each in phrase_records() if each["split"] == split]
        write_records(tmp_path / f"{name}.jsonl", phrases)
    assert sizes(load_dataset(project, tmp_path, None)) == [36, 9, 9]
    (tmp_path / "valid.jsonl").unlink()
    with pytest.raises(SynesthError, match="one file for the dev split"):
        load_dataset(project, tmp_path, None)


def test_a_file_with_no_splits_is_split_by_word(project, tmp_path):
    dataset = load_dataset(
        project, write_records(tmp_path / "a.jsonl", sample_records()[:150]), None
    )
    train, dev, test = sizes(dataset)
    assert dataset.by_word
    assert 0.7 < train / (train + dev + test) < 0.9
    assert "no decided sensory use" in dataset.notes[0]


def test_someone_elses_modalities_stand_and_a_trained_sentence_is_not_scored(project, tmp_path):
    extra = [
        record("又【甜】又亮", answer="vision", original="smell", split="Training"),
        record("又甜又【亮】", answer="vision", split="TEST"),
    ]
    path = write_records(tmp_path / "a.jsonl", phrase_records() + extra)
    dataset = load_dataset(project, path, None)
    assert sizes(dataset) == [37, 9, 9]
    assert {r.occurrence.original for r in dataset.splits["test"]} == {"touch", "smell", "vision"}
    assert ["甜" in dataset.notes[0], "of test: 1 use" in dataset.notes[1]] == [True, True]
    assert not dataset.by_word


@pytest.mark.parametrize(
    ("options", "extra", "message"),
    [
        ({"systems": "bert"}, [], "'bert' is not a system"),
        ({"seeds": 0}, [], "--seeds is 0"),
        ({"dataset": "v1"}, [], "not both"),
        ({"systems": "er", "vectors": "v.txt"}, [], "--vectors is for the LSTMs"),
        ({}, [record("很【甜】", answer="taste")], "line 55: the split is ''"),
        ({}, [record("【甜】的茶", answer="taste", split="test")], "is in train too"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(project, tmp_path, options, extra, message):
    path = write_records(tmp_path / "a.jsonl", phrase_records() + extra)
    with pytest.raises(SynesthError, match=message):
        workflows.compare(project, path, **options)
    assert not project.folder.exists()
