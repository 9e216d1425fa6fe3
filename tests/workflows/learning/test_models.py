"""Training, scoring, detecting and the store of models, through the commands."""

import json
import os
import shutil
import socket
import subprocess
import sys
from dataclasses import replace

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.decisions import Selection
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model import adoption, starter
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.card import ModelCard
from synesth_corpus.workflows import Project
from synesth_corpus.workflows.learning import evaluate
from synesth_corpus.workflows.learning.choosing_model import choose_model
from tests.support import run, run_json
from tests.support.models import sample, write_labelled

FAST = ["--precision", "fp32", "--learning-rate", "0.003"]


@pytest.fixture(scope="module")
def labels(tmp_path_factory):
    return write_labelled(tmp_path_factory.mktemp("labels") / "labels.jsonl", sample())


@pytest.fixture(scope="module")
def few(tmp_path_factory):
    return write_labelled(tmp_path_factory.mktemp("labels") / "few.jsonl", sample(70))


@pytest.fixture(scope="module")
def trained(tmp_path_factory, tiny_encoder, labels):
    """A project with the sample's decisions, and a detector whose encoder is then deleted."""
    folder = tmp_path_factory.mktemp("trained")
    encoder = shutil.copytree(tiny_encoder, folder.with_name("passing encoder"))
    workflows.import_records(Project(folder), labels)
    result = run_json("train", "--project", folder, "--encoder", encoder, "--epochs", 4, *FAST)
    shutil.rmtree(encoder)
    return folder, result


@pytest.fixture
def lab(trained, tmp_path):
    return Project(shutil.copytree(trained[0], tmp_path / "lab"))


def current(project):
    return [model.name for model in workflows.list_models(project) if model.current]


def test_a_run_is_recorded_and_never_trains_on_held_out_sentences(trained):
    folder, result = trained
    (listed,) = run_json("model", "list", "--project", folder)
    assert (listed["name"], listed["kind"], listed["current"]) == (
        result["model"],
        "detector",
        True,
    )
    assert listed["run"]["settings"]["frozen_layers"] == 1
    assert listed["run"]["dev_items"] and listed["run"]["epochs"][0]["temperature"] > 0
    model = choose_model(Project(folder))
    assert all(model.has_seen(o) != o.held_out for o, _ in sample())
    assert result["model"] in run("model", "list", "--project", folder).stdout
    assert not (folder / "models" / "unfinished").exists()


def test_evaluate_scores_the_held_out_sentences_as_training_did(trained, labels):
    folder, result = trained
    scored = run_json("evaluate", "--project", folder)
    whole, unseen = scored["groups"]
    assert (whole["name"], unseen["name"]) == ("all", "unseen-words")
    assert whole["items"] == result["held_out"]["items"] > unseen["items"]
    for name in ("accuracy", "average_precision"):
        assert whole["answers"][name]["value"] == pytest.approx(result["held_out"][name], abs=0.01)
    from_file = run_json("evaluate", labels, "--project", folder)
    assert (from_file["groups"], from_file["left_out"]) == (scored["groups"], result["trained_on"])
    assert "Span recall" in run("evaluate", "--project", folder).stdout


@pytest.mark.parametrize("primed", [False, True])
def test_what_the_starter_set_taught_is_not_called_unseen(
    project, tiny_encoder, labels, tmp_path, monkeypatch, primed
):
    monkeypatch.setattr(ModelCard, "from_starter", primed)
    items = [item for item in sample(70) if item[1] is not Answer.SMELL]
    options = "--project", project.folder
    file = write_labelled(tmp_path / "no-smell.jsonl", items)
    said = run("train", file, "--quick", "--encoder", tiny_encoder, *options).stdout
    assert "smell" in said and ("expect no such suggestion" in said) != primed
    assert ("--no-starter" in run("evaluate", labels, *options).stdout) == primed


def test_by_default_the_detector_begins_from_the_starter_set(
    project, tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setattr("synesth_corpus.model.detector.model.is_default_encoder", lambda *_: True)
    items = [item for item in sample(70) if item[1] is not Answer.SMELL]
    file, tasks = write_labelled(tmp_path / "no-smell.jsonl", items), set()

    def train(**options):
        options |= {"epochs": 1, "precision": "fp32", "progress": lambda t, *_: tasks.add(t)}
        trained = workflows.train(project, file, encoder=tiny_encoder, **options)
        model, (taught, _) = choose_model(project, trained.model), starter.to_learn(MANDARIN)[0]
        smell = model.probabilities([taught])[0][Answer.SMELL]
        primed = any(task.startswith("Starter set") for task in tasks)
        return trained.starter, primed, model.has_seen(taught), smell > 0

    assert train(starter=False) == (False,) * 4
    assert train() == (True,) * 4
    assert not list((project.folder / "models").glob("unfinished*/*"))


@pytest.mark.parametrize(
    ("options", "needed"),
    [
        ({"architecture": "quick"}, "the encoder google-bert/bert-base-chinese"),
        ({"epochs": 1}, "the encoder google-bert/bert-base-chinese"),
        ({"epochs": 1, "layout": "paper"}, "--layout summed"),
        ({"epochs": 1, "starter": False}, None),
    ],
)
def test_training_says_when_it_cannot_use_the_starter_set(
    project, tiny_encoder, tmp_path, caplog, options, needed
):
    file = write_labelled(tmp_path / "labels.jsonl", sample(70))
    assert not workflows.train(project, file, encoder=tiny_encoder, **options).starter
    assert f"used only with {needed}," in caplog.text if needed else "starter" not in caplog.text


def test_evaluate_gives_random_blind_items_apart(lab, monkeypatch):
    def drawn(record):
        selection = Selection.RANDOM if record.answer is Answer.HEARING else Selection.MODEL
        return replace(record, ballots=(replace(record.ballot, selection=selection),))

    read = evaluate.read_asked
    monkeypatch.setattr(evaluate, "read_asked", lambda *args, **_: list(map(drawn, read(*args))))
    sizes = {group.name: group.items for group in workflows.evaluate(lab).groups}
    hearing = sum(o.held_out and answer is Answer.HEARING for o, answer in sample())
    assert (sizes["random-blind"], sizes["rest"]) == (hearing, sizes["all"] - hearing)


def test_evaluate_refuses_sentences_that_the_model_trained_on(trained, tmp_path):
    seen = write_labelled(tmp_path / "seen.jsonl", [i for i in sample(30) if not i[0].held_out])
    assert "trained on every one" in run("evaluate", seen, "--project", trained[0]).stderr


def test_detect_reads_text_or_a_file_and_places_each_word(trained, tmp_path):
    text = "天亮了。她用冰冷的聲音回答。\r\n\r\n2025年的歌聲十分甜美"
    (tmp_path / "text.txt").write_bytes(text.encode("utf-16"))
    options = "--project", trained[0], "--threshold", 0
    result = run_json("detect", text, *options)
    assert result == run_json("detect", tmp_path / "text.txt", *options)
    found = {d["word"]: d for d in result["detections"]}
    assert result["sentences"] == 3
    assert [found["冰冷"][key] for key in ("line", "text", "start", "end", "original")] == [
        *(1, "她用冰冷的聲音回答。", 2, 4, "touch")
    ]
    assert (found["甜美"]["line"], found["甜美"]["start"]) == (3, 10)
    assert all(d["original"] != d["target"] for d in result["detections"])
    assert "Cannot read" in run("detect", "小說.txt", *options).stderr


def test_detect_lists_words_outside_the_lexicon(project, tiny_encoder, tmp_path):
    owners = [f"{a}{b}的" for a in "我你他她" for b in "家們哥姐"]
    records = [
        {
            "text": f"{owner}{thing}很{word}。",
            "start": 6,
            "end": 7,
            "original": "touch",
            "answer": answer,
        }
        for owner in owners
        for thing, answer in [("聲音", "hearing"), ("地板", "touch")]
        for word in "冷票"
    ]
    path = tmp_path / "new.jsonl"
    path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    options = {"learning_rate": 3e-3, "precision": "fp32", "frozen_layers": 0, "batch_size": 4}
    workflows.train(project, path, encoder=tiny_encoder, epochs=10, **options)
    result = workflows.detect(project, "我家的聲音很票。你們的地板很票。他哥的聲音很冷。")
    assert [(d.word, d.original, d.target, d.in_lexicon) for d in result.detections] == [
        ("票", "touch", "hearing", False),
        ("冷", "touch", "hearing", True),
    ]
    assert [(c.word, c.modality, c.uses) for c in result.candidates] == [("票", "touch", 2)]


def test_a_worse_model_is_kept_aside_and_the_user_can_choose(lab, tiny_encoder, monkeypatch):
    monkeypatch.setattr(adoption, "MIN_SYNESTHETIC", 1)
    other = workflows.train(lab, encoder=tiny_encoder, epochs=1, precision="fp32")
    better, worse = sorted(workflows.list_models(lab), key=lambda m: -m.held_out.average_precision)
    assert current(lab) == [better.name]
    assert other.adopted == (other.model == better.name)
    assert not workflows.import_model(lab, lab.folder / "models" / worse.name).adopted
    assert run("model", "use", worse.name, "--project", lab.folder).exit_code == 0
    assert current(lab) == [worse.name]
    assert workflows.import_model(lab, lab.folder / "models" / better.name).adopted


def test_with_too_few_to_tell_only_the_same_model_with_more_labels_wins(
    lab, few, labels, tiny_encoder, monkeypatch
):
    monkeypatch.setattr(adoption, "MIN_SYNESTHETIC", 1000)
    (detector,) = current(lab)
    quick = workflows.train_quick(lab, few, encoder=tiny_encoder)
    assert not quick.adopted and "too few" in quick.reason
    workflows.use_model(lab, quick.model)
    assert "the newer wins" in workflows.train_quick(lab, labels, encoder=tiny_encoder).reason
    assert not workflows.train_quick(lab, few, encoder=tiny_encoder).adopted

    by_default, named = (workflows.detect(lab, "很冷。", model=name) for name in (None, "detector"))
    assert ([by_default.model], by_default.beyond_lexicon) == (current(lab), False)
    assert (named.model, named.beyond_lexicon) == (detector, True)
    assert workflows.evaluate(lab).groups[0].detection is None


def test_a_model_trained_elsewhere_needs_nothing_but_its_folder(trained, project):
    folder, result = trained
    imported = run_json(
        "model", "import", folder / "models" / result["model"], "--project", project.folder
    )
    uses = [o for o, _ in sample(10)]
    assert imported["adopted"]
    assert choose_model(project).probabilities(uses) == choose_model(Project(folder)).probabilities(
        uses
    )


@pytest.mark.parametrize(
    "file",
    ["weights.safetensors", "detector.json", "encoder/config.json", "encoder/tokenizer.json"],
)
def test_a_half_copied_model_is_refused(lab, project, file):
    folder = lab.folder / "models" / current(lab)[0]
    (folder / file).write_bytes((folder / file).read_bytes()[:50])
    assert "is damaged" in run("model", "import", folder, "--project", project.folder).stderr
    assert workflows.list_models(project) == []


def test_the_papers_experiment_runs_on_a_dataset_version(lab, tiny_encoder):
    before = current(lab)
    workflows.balance(lab, "first")
    options = "--dataset", "first", "--project", lab.folder
    result = run_json("train", "--paper", "--epochs", 1, "--encoder", tiny_encoder, *options)
    settings = workflows.list_models(lab)[-1].run["settings"]
    assert (settings["layout"], settings["frozen_layers"]) == ("paper", 0)
    assert (settings["schedule"]["learning_rate"], settings["schedule"]["batch_size"]) == (1e-5, 16)
    departures = " ".join(result["departures"])
    assert "--encoder" in departures and "Kangxi" in departures and "--dataset" not in departures
    assert current(lab) == before
    scored = run_json("evaluate", *options)
    assert (scored["model"], scored["left_out"]) == (result["model"], 0)
    assert scored["groups"][0]["items"] == scored["groups"][1]["items"]


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        (sample(20), [], "needs 40 decided"),
        ([(o, Answer(o.original)) for o, _ in sample(90)], [], "None of the"),
        (sample(90), ["--features", "tone"], "character, radical, word, pos"),
        (sample(90), ["--frozen-layers", 9], "Give 0 to 3"),
        (sample(90), ["--quick", "--epochs", 2], "quick model takes no --epochs"),
        (sample(90), ["--dataset", "v1"], "not both"),
        (sample(90), ["--encoder", "./no/such/folder"], "With no network"),
    ],
)
def test_a_refused_run_leaves_the_current_model(
    trained, tiny_encoder, tmp_path, items, options, message
):
    path = write_labelled(tmp_path / "items.jsonl", items)
    result = run("train", path, "--project", trained[0], "--encoder", tiny_encoder, *options)
    assert result.exit_code == 1 and message in result.stderr
    assert [m.name for m in workflows.list_models(Project(trained[0]))] == [trained[1]["model"]]


def test_two_processes_train_one_model(project, tiny_encoder, few):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    # accelerate starts several processes only under this flag; the variable keeps them on the CPU.
    launch = ["--multi_gpu", "--num_processes=2", f"--main_process_port={port}"]
    train = [
        "train",
        few,
        "--project",
        project.folder,
        "--encoder",
        tiny_encoder,
        "--epochs=2",
        "--json",
    ]
    done = subprocess.run(
        [
            sys.executable,
            "-m",
            "accelerate.commands.launch",
            *launch,
            "-m",
            "synesth_corpus.cli",
            *train,
        ],
        env=os.environ | {"ACCELERATE_USE_CPU": "1", "OMP_NUM_THREADS": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    assert done.returncode == 0, done.stderr
    (model,) = workflows.list_models(project)
    assert (model.name, model.run["processes"]) == (json.loads(done.stdout)["model"], 2)
