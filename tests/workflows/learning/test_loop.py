"""The model in the loop."""

from collections import Counter
from types import SimpleNamespace

import pytest
from filelock import FileLock

from synesth_corpus import workflows
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.workflows import SynesthError
from synesth_corpus.workflows.learning import loop
from tests.support import record, run, run_json, sample_answers, sample_records, write_records
from tests.support.lab import marked


def test_three_turns_find_out_who_copies_suggestions(quick_lab, tiny_encoder):
    # Its 300 answers would take the real server two minutes.
    lab = quick_lab.staffed(["copier", "first", "second"])
    key, here = sample_answers(), ("--project", lab.project.folder)
    options = ["--encoder", tiny_encoder, "--retrain", "quick", "--retrain-after", 20, *here]

    def answer_everything():
        for task in lab.waiting("copier"):
            lab.answer("copier", task, lab.suggestion(task) or key[marked(task)])
        for name in ("first", "second"):
            lab.answer_all(name, key.get)

    first = run_json("loop", "--size", 30, *options)
    assert (first["training"], first["coverage"]["model"]) == (None, "untrained")
    assert (first["push"]["reasons"], first["push"]["suggestions"]) == (
        {"synesthetic": 27, "random": 3},
        0,
    )
    assert "No new round: 30 tasks are left" in run("loop", "--size", 30, *options).stdout
    answer_everything()

    second = run_json("loop", "--size", 70, "--blind-share", 0.5, *options)
    assert (second["pull"]["votes"], second["push"]["suggestions"]) == (90, 35)
    assert second["coverage"]["model"] == second["training"]["model"]
    shown = [{marked(t) for t in lab.waiting(n) if lab.suggestion(t)} for n in ("first", "second")]
    assert shown[0] == shown[1]
    answer_everything()

    third = run_json("loop", "--size", 10, *options)
    assert (third["push"]["round"], third["push"]["suggestions"]) == (3, 8)
    assert third["training"]["trained_on"] > second["training"]["trained_on"]
    # One turn reads for the next round, and leaves nothing for the turn after it.
    *_, again = (run_json("loop", "--size", 10, *options) for _ in range(2))
    assert (again["training"], again["push"], again["coverage"]["added"]) == (None, None, 0)

    agreement = run_json("kappa", *here)
    assert agreement["decisions"][0]["items"] == 30 + 35
    sway = {each["name"]: each["excess"] for each in agreement["anchoring"]["annotators"]}
    assert sway["copier"]["low"] > 0
    assert all(sway[name]["low"] < 0 < sway[name]["high"] for name in ("first", "second"))
    assert "Anchoring" in run("kappa", *here).stdout

    status = workflows.status(lab.project)
    assert [(y.strategy, y.asked, y.decided) for y in status.yields] == [
        ("random", 11, 10),
        ("synesthetic", 99, 90),
    ]
    assert status.unfound.sampled == 10
    assert "still unfound" in run("status", *here).stdout


def test_a_turn_yields_to_another_and_outlasts_a_failed_training(lab, tmp_path, monkeypatch):
    lab.staffed("a")
    with FileLock(lab.project.folder / ".loop.lock"):
        assert workflows.loop(lab.project).pull is None

    def fail(*_, **__):
        raise SynesthError("Out of memory.")

    monkeypatch.setattr(loop, "train", fail)
    workflows.import_records(
        lab.project, write_records(tmp_path / "old.jsonl", sample_records()[:40])
    )
    options = ["--select", "random", "--retrain", "quick", "--size", 4]
    result = run("loop", *options, "--project", lab.project.folder)
    assert (result.exit_code, len(lab.tasks("a"))) == (1, 4)
    assert "Out of memory" in result.stderr


def test_filters_narrow_a_round_and_what_it_stands_for(lab, tiny_encoder):
    lab.staffed("a")
    narrowed = {"modalities": ["味覺"], "per_word": 1, "encoder": tiny_encoder}
    pushed = workflows.push(lab.project, 6, select="uncertain", **narrowed)
    assert pushed.reasons == {"uncertain": 5, "filtered": 1}
    uses = [asked.occurrence for asked in lab.records().values()]
    assert ({use.original for use in uses}, len({use.word for use in uses})) == ({"taste"}, 6)
    lab.answer_all("a", "taste")
    lab.pull()
    rates = workflows.rates(lab.project, "modality")
    assert [row.keys["modality"] for row in rates.rows if row.sampled] == ["taste"]
    assert Counter(r.ballot.selection for r in lab.records().values()) == {
        "model": 5,
        "targeted": 1,
    }
    with pytest.raises(SynesthError, match="No document has the genre"):
        workflows.push(lab.project, genres=["none such"])


def test_shortfall_asks_about_the_words_that_balance_lacks(lab, tmp_path):
    lab.staffed("a")
    with pytest.raises(SynesthError, match="lacks no original use"):
        workflows.push(lab.project, select="shortfall")
    decided = [
        record("笑得【甜】。", answer="vision"),
        record("語氣【冷】。", answer="hearing"),
        record("水【冷】。", answer="touch"),
    ]
    workflows.import_records(lab.project, write_records(tmp_path / "old.jsonl", decided))
    assert workflows.push(lab.project, 3, select="shortfall").reasons == {"shortfall": 3}
    assert {task["data"]["word"] for task in lab.tasks("a")} == {"甜"}


def test_a_doubted_decision_goes_to_the_adjudicator(lab, tiny_encoder, tmp_path):
    kinds = [("歌聲很【甜】", "hearing"), ("【紅】色的花", "vision")]
    votes = [(f"{text}，{n}", answer) for n in range(40) for text, answer in kinds]
    votes[0] = (slip := votes[0][0], "vision")
    records = [record(text, votes={"x": answer, "y": answer}) for text, answer in votes]
    workflows.import_records(lab.project, write_records(tmp_path / "old.jsonl", records))

    found = workflows.doubts(lab.project, send=True, encoder=tiny_encoder)
    assert [(d.sentence, d.decided, d.predicted) for d in found.doubts] == [
        (slip, "vision", "hearing")
    ]
    assert workflows.doubts(lab.project, send=True, encoder=tiny_encoder).sent == 0
    assert list(map(marked, lab.tasks("adjudicator"))) == [slip]
    lab.answer_all("adjudicator", "vision")
    lab.pull()
    assert (
        "doubts 0 of 80"
        in run("doubts", "--encoder", tiny_encoder, "--project", lab.project.folder).stdout
    )


def test_on_a_gpu_the_detector_is_tried_only_once_it_can_be_compared(monkeypatch):
    monkeypatch.setattr(loop, "choose_device", lambda: SimpleNamespace(type="cuda"))
    held_out = [item for item in starter.items(MANDARIN) if item[0].held_out]
    assert loop._kinds_to_train("auto", starter.to_learn(MANDARIN) + held_out[:9]) == ["quick"]
    assert loop._kinds_to_train("auto", held_out) == ["quick", "detector"]
