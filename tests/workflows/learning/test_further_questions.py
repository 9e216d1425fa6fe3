"""The quick model of a further question."""

import json
import shutil

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from synesth_corpus import workflows
from synesth_corpus.corpus.occurrences import HELD_OUT_SHARE, text_hash
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model import store
from synesth_corpus.model.further import head
from synesth_corpus.model.further.figures import commonest_answers
from synesth_corpus.model.metrics import measures
from synesth_corpus.workflows.learning.choosing_model import choose_model
from tests.support import run, run_json, sample_records, write_records

ANSWERS = ["plain", "never", "vivid"]


def is_held_out(record):
    return int(text_hash(record["text"]), 16) < HELD_OUT_SHARE * 16**16


@pytest.fixture
def records(project):
    workflows.add_question(project, "tone", ANSWERS)
    return [
        each | {"id": f"r{n}", "tone": "vivid" if each["answer"] == "hearing" else "plain"}
        for n, each in enumerate(sample_records()[::3])
    ]


@pytest.fixture
def file(records, tmp_path):
    return write_records(tmp_path / "labelled.jsonl", records)


def test_it_learns_decisions_and_is_scored_on_the_held_out(project, tiny_encoder, records, file):
    # Some have no main answer, and the first five none to the question.
    rows = [r | {"tone": None} for r in records[:5]] + [r | {"answer": None} for r in records[5:50]]
    workflows.import_records(project, write_records(file, rows + records[50:]))
    options = ["--question", "Tone", "--project", project.folder]
    trained = run_json("train", "--quick", "--encoder", tiny_encoder, *options)
    held_out = sum(map(is_held_out, records[5:]))
    assert (trained["trained_on"], trained["held_out"]) == (len(records) - 5 - held_out, held_out)
    assert trained["unseen_answers"] == ["never"]

    scored = workflows.evaluate_question(project, "tone")
    assert scored.groups[0].items == held_out
    assert scored.groups[0].figures.accuracy.value == pytest.approx(trained["accuracy"])
    assert scored.to_frame().shape[0] == 10 * len(scored.groups)
    assert run_json("evaluate", file, *options)["left_out"] == trained["trained_on"]
    assert "Word's commonest answer" in run("evaluate", *options).stdout

    lines = list(map(json.loads, run("predict", "--json", *options).stdout.splitlines()))
    assert [line["probabilities"]["never"] for line in lines] == [0] * 5
    assert "Scored 2 occurrences" in run("predict", "--limit", 2, *options).stdout


def test_it_is_never_taken_for_a_model_of_the_main_question(project, tiny_encoder, file, tmp_path):
    name = workflows.train_question(project, "tone", file, encoder=tiny_encoder).model
    models = project.folder / "models"
    assert [(m.name, m.current) for m in workflows.list_models(project)] == [(name, False)]
    assert "question tone" in run("model", "list", "--project", project.folder).stdout
    assert (store.read_cards(models), [*models.rglob("model.json")]) == ([], [])
    assert choose_model(project).name == "sieve"
    for misuse in (choose_model, workflows.use_model):
        with pytest.raises(SynesthError, match="not the main one"):
            misuse(project, name)
    with pytest.raises(SynesthError, match="not the main one"):
        workflows.import_model(project, models / "questions" / name)

    other = workflows.Project(tmp_path / "other")
    workflows.init(other, language="zh")
    shutil.copytree(models / "questions", other.folder / "models" / "questions")
    workflows.add_question(other, "tone", ["plain", "dull"])
    with pytest.raises(SynesthError, match="no model of the question"):
        workflows.predict_question(other, "tone", file)
    workflows.add_question(other, "tone", ANSWERS[::-1])
    ours, theirs = (next(workflows.predict_question(p, "tone", file)) for p in (project, other))
    assert theirs.probabilities == pytest.approx(ours.probabilities, abs=0.02)


def test_a_replay_counts_its_order_and_learns_only_what_it_may(
    project, tiny_encoder, records, file
):
    def replay():
        write_records(file, records)
        options = ["--select", "likeliest", "--seeds", 1, "--encoder", tiny_encoder]
        options += ["--question", "tone", "--answer", "Vivid", "--project", project.folder]
        return run_json("simulate", file, *options)

    result, hits = replay(), {each["id"] for each in records if each["tone"] == "vivid"}
    order, [needed] = result["order"]["likeliest"], result["labels_by_seed"]["likeliest"]
    assert sorted(order) == sorted(each["id"] for each in records)
    assert len(hits & {*order[: needed - 1]}) < 0.8 * len(hits) <= len(hits & {*order[:needed]})
    for each in records:
        if each["id"] not in order[:50] or is_held_out(each):
            each["tone"] = "vivid"
    after = replay()["order"]["likeliest"]
    assert after[:100] == order[:100]
    assert after != order


def test_what_cannot_be_done_is_named(project, records, file):
    def refusal(*arguments):
        return run(*arguments, "--question", "tone", "--project", project.folder).stderr

    assert "there are 0" in refusal("train", "--quick")
    assert "takes no --epochs" in refusal("train", "--epochs", 2)
    assert "train --quick --question tone" in refusal("evaluate")
    assert "--answer together" in refusal("simulate", file)
    assert "none can be found" in refusal("simulate", file, "--answer", "never")
    assert "likeliest" in refusal("simulate", file, "--answer", "vivid", "--select", "synesthetic")


@pytest.mark.parametrize("present", [["a", "c"], ["a", "c", "d"]])
def test_the_head_gives_scikit_learns_probabilities(present):
    rng = np.random.default_rng(0)
    features, given = rng.normal(3, 5, (60, 8)).astype(np.float32), rng.choice(present, 60).tolist()
    found = head.fit(features, given, "dcba").probabilities(features)
    standard = (features - features.mean(0)) / features.std(0)
    expected = LogisticRegression(C=0.02).fit(standard, given).predict_proba(standard)
    assert found[:, ["dcba".index(a) for a in present]] == pytest.approx(expected, abs=1e-3)


def test_auc_is_scikit_learns_with_ties_and_weights():
    rng = np.random.default_rng(0)
    truth, scores, weights = rng.random(40) < 0.4, rng.integers(0, 6, 40), rng.random((3, 40))
    expected = [roc_auc_score(truth, scores, sample_weight=row) for row in weights]
    assert measures.auc(weights, truth, scores) == pytest.approx(expected)
    assert np.isnan(measures.auc(weights, np.zeros(40), scores)).all()


def test_the_baseline_falls_back_on_the_commonest_answer_of_all():
    counts = {"cold": {"no": 1}, "warm": {"no": 1, "yes": 1}, "sweet": {"yes": 9}}
    shares = commonest_answers(counts, ["cold", "warm", "new"], ["no", "yes"])
    assert shares.argmax(1).tolist() == [0, 1, 1]
