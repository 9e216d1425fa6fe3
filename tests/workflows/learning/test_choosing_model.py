"""Every command takes every model, by one rule."""

import json

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.model import registry, starter
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.quick.encoder import FrozenEncoder
from synesth_corpus.workflows import SynesthError
from synesth_corpus.workflows.learning.choosing_model import choose_model
from tests.support import record, run, run_json, sample_records, write_records
from tests.support.commonest_answer import CommonestAnswer

SWEET = ["歌聲很【甜】。", "笑聲很【甜】。", "嗓音真【甜】。", "這糖很【甜】。"]


@pytest.fixture
def labels(tmp_path):
    return write_records(tmp_path / "labels.jsonl", sample_records()[:200])


@pytest.fixture
def added(monkeypatch):
    monkeypatch.setitem(registry.MODELS, "counts", "tests.support.commonest_answer:CommonestAnswer")


@pytest.fixture
def staffed(project, tmp_path):
    workflows.extract(project, SAMPLE_CORPUS)
    workflows.add_annotators(project, ["a", "b"], offline=True)
    return "--sheets", tmp_path / "sheets", "--project", project.folder


def suggest(project, tmp_path, name="llm"):
    rows = [record(SWEET[0], answer="hearing"), record(SWEET[3], answer="taste")]
    workflows.import_suggestions(project, write_records(tmp_path / "llm.jsonl", rows), name)


def test_a_new_model_is_one_file_and_one_line_of_the_registry(
    added, project, staffed, labels, tiny_encoder, tmp_path
):
    here = "--project", project.folder
    workflows.import_records(project, labels)
    turn = run_json("loop", "--size", 5, "--retrain", "counts", *staffed)
    name = turn["training"]["model"]
    assert name.startswith("counts-") and turn["coverage"]["model"] == name
    assert turn["push"]["suggestions"] == 4
    assert run_json("push", "-n", 5, "--select", "uncertain", *staffed)["coverage"]["model"] == name

    whole = run_json("evaluate", *here)["groups"][0]
    assert whole["answers"]["accuracy"]["value"] == turn["training"]["held_out"]["accuracy"]

    answers = [*["hearing"] * 3, "taste"]
    sweet = [record(text, answer=answer) for text, answer in zip(SWEET, answers, strict=True)]
    file = write_records(tmp_path / "sweet.jsonl", sweet)
    trained = run_json("train", file, "--architecture", "counts", *here)
    assert trained["trained_on"] == 4
    chosen = "--model", "counts", *here
    first = json.loads(run("predict", file, "--json", *chosen).stdout.splitlines()[0])
    assert first["model"] == trained["model"]
    assert first["probabilities"]["hearing"] == pytest.approx(3.1 / 4.7)
    (found,) = run_json("detect", "她的話很甜。", *chosen)["detections"]
    assert (found["word"], found["target"]) == ("甜", "hearing")
    assert run_json("simulate", labels, "--seeds", 1, *chosen)["occurrences"] == 200
    compared = run_json("compare", labels, "--system", "counts", "--encoder", tiny_encoder, *here)
    assert [each["system"] for each in compared["systems"]] == ["counts"]
    assert "takes no --epochs" in run("train", "--architecture=counts", "--epochs=1", *here).stderr


def test_the_default_is_the_current_model_then_suggestions_then_the_sieve(
    added, project, labels, tmp_path
):
    def defaults():
        return [choose_model(project, or_suggestions=wanted).name for wanted in (False, True)]

    assert defaults() == ["sieve", "sieve"]
    assert choose_model(project, encoder="another/encoder").name == "untrained"
    suggest(project, tmp_path)
    assert defaults() == ["sieve", "llm"]
    name = workflows.train(project, labels, architecture="counts").model
    assert defaults() == [name, name]
    named = [choose_model(project, each).name for each in ("LLM", " Sieve", "untrained", "counts")]
    assert named == ["llm", "sieve", "untrained", name]
    with pytest.raises(SynesthError, match="train --architecture detector"):
        choose_model(project, "detector")
    with pytest.raises(SynesthError, match="one of: llm, untrained, sieve"):
        choose_model(project, "../models")


def test_the_sieve_is_a_model_like_the_rest(project, staffed, labels):
    chosen = "--model", "sieve", "--project", project.folder
    assert {p.answer for p in workflows.predict(project, model="sieve")} > {"touch", "hearing"}
    found = run_json("detect", "她的歌聲很甜美。", "--threshold", 0, *chosen)
    assert (found["model"], found["detections"][0]["target"]) == ("sieve", "hearing")
    pushed = run_json("push", "-n5", "--select=synesthetic", "--assist", "--model=sieve", *staffed)
    assert (pushed["coverage"]["current"], pushed["suggestions"]) == (518, 4)

    workflows.import_records(project, labels)
    scored = run_json("evaluate", labels, *chosen)
    assert scored["left_out"] + scored["groups"][0]["items"] == 200 > scored["left_out"] > 150
    replayed = run_json("simulate", labels, "--seeds=1", "--select=synesthetic", *chosen)
    assert (replayed["occurrences"], replayed["left_out"]) == (200, 0)


def test_a_first_assisted_round_needs_no_labels_and_no_encoder(staffed, monkeypatch):
    monkeypatch.setattr(FrozenEncoder, "_loaded", None)
    assert run_json("push", "-n10", "--assist", *staffed)["suggestions"] == 8
    pushed = run_json("push", "-n10", "--assist", "--select=synesthetic", *staffed)
    assert (pushed["coverage"]["model"], pushed["suggestions"]) == ("sieve", 8)


def test_suggestions_answer_only_what_they_cover(project, tmp_path):
    suggest(project, tmp_path)
    file = write_records(tmp_path / "all.jsonl", [record(text, answer="hearing") for text in SWEET])
    assert [p.answer for p in workflows.predict(project, file, model="llm")] == ["hearing", "taste"]
    assert len(list(workflows.predict(project, model="llm"))) == 2
    replayed = workflows.simulate(project, file, model="llm", seeds=1)
    assert (replayed.occurrences, replayed.left_out) == (2, 2)
    with pytest.raises(SynesthError, match="cannot read new text"):
        workflows.detect(project, "很甜。", model="llm")


def test_a_simulation_leaves_out_what_its_model_learned_from(added, project, labels):
    trained = workflows.train(project, labels, architecture="counts")
    replayed = workflows.simulate(project, labels, model=trained.model, seeds=1)
    assert (replayed.occurrences, replayed.left_out) == (trained.held_out.items, trained.trained_on)


def test_a_quick_model_answers_by_the_constants_in_its_folder(project, labels, tiny_encoder):
    def first():
        return next(iter(workflows.predict(project, labels, limit=1))).probabilities

    name = workflows.train_quick(project, labels, encoder=tiny_encoder).model
    path, before = project.folder / "models" / name / "constants.json", first()
    constants = json.loads(path.read_bytes())
    for change in ({"original_weight": 0}, {"before": 1}):
        path.write_text(json.dumps(constants | change))
        assert first() != before
    path.unlink()
    assert first() == before


def test_train_scores_no_held_out_sentence_that_the_bundled_sieve_learned_from(
    added, project, labels, monkeypatch
):
    monkeypatch.setattr(CommonestAnswer, "run", {"open_texts": True})
    assert workflows.train(project, labels, architecture="counts").held_out.items > 0
    keys = {starter.key_of(each["text"]) for each in sample_records()}
    monkeypatch.setattr(starter, "open_sentences", lambda _bundle: keys)
    assert workflows.train(project, labels, architecture="counts").held_out.items == 0


def test_a_quick_model_whose_sieve_is_cut_short_is_called_damaged(project, labels, tiny_encoder):
    name = workflows.train_quick(project, labels, encoder=tiny_encoder).model
    folder = project.folder / "models" / name
    card = json.loads((folder / "model.json").read_bytes())
    (folder / "model.json").write_text(json.dumps(card | {"run": {"open_texts": True}}))
    (folder / "sieve.safetensors").write_bytes(MANDARIN.sieve.read_bytes()[:100_000])
    with pytest.raises(SynesthError, match="is damaged"):
        workflows.use_model(project, name)
