"""The starter set is learned once for a computer."""

import os
from dataclasses import replace

import pytest
import torch
from transformers import AutoModel, AutoTokenizer

from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.files import user_cache
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.detector import training
from synesth_corpus.model.detector.settings import DetectorSettings, Features
from synesth_corpus.model.finetuning import fitting, kept_weights
from synesth_corpus.model.finetuning.kept_weights import digest, kept_or_trained
from synesth_corpus.model.finetuning.schedule import Precision, Schedule
from tests.support.models import sample, use

SCHEDULE = Schedule(epochs=1, precision=Precision.FP32)
TAGGED = (use("很【冷】", tokens=[("很", "Dfa"), ("冷", "VH")]), Answer.TOUCH)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    few = starter.items(MANDARIN)[::50]
    monkeypatch.setattr(starter, "items", lambda _: few)
    monkeypatch.setattr(user_cache, "weights_folder", lambda: tmp_path / "weights")
    return tmp_path / "weights"


@pytest.fixture
def train(tiny_encoder, tmp_path):
    """Gives the model's digest, and the steps that it took through the starter set."""

    def train(items=(), radicals=None, stop_at=None, **choices):
        steps, items = [], [*sample(20), *items]

        def progress(task, done, _total):
            if task.startswith("Starter set") and "Epoch" in task:
                if done == stop_at:
                    raise KeyboardInterrupt
                steps.append(done)

        settings = replace(
            DetectorSettings(tiny_encoder, schedule=SCHEDULE, starter=True), **choices
        )
        checkpoints = tmp_path / "unfinished"
        detector, _ = training.train_detector(
            items, items, settings, default_lexicon(), radicals or {}, checkpoints, progress
        )
        for file in checkpoints.iterdir():
            file.unlink()
        return digest(detector.network.state_dict()), steps

    return train


def test_another_project_is_spared_the_starter_set_and_gets_the_same_model(train, cache):
    other = {
        "items": [TAGGED],
        "radicals": {"冷": "殸"},
        "schedule": replace(SCHEDULE, seed=3, epochs=2, learning_rate=1e-3),
    }
    model, steps = train(**other)
    (file,) = cache.iterdir()
    file.unlink()
    assert steps and train()[1] == steps
    assert train(**other) == (model, [])
    assert not any("embeddings" in name or "layer.0." in name for name in kept_weights._read(file))


def test_what_changes_the_lesson_is_learned_anew(train, tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(kept_weights, "MOST_KEPT", 9)
    changed = AutoModel.from_pretrained(tiny_encoder)
    changed.embeddings.word_embeddings.weight.data[9] += 1
    for part in (changed, AutoTokenizer.from_pretrained(tiny_encoder)):
        part.save_pretrained(tmp_path / "changed")
    for choices in (
        {},
        {"encoder": str(tmp_path / "changed")},
        {"features": Features.RADICAL},
        {"frozen_layers": 2},
        {"schedule": replace(SCHEDULE, batch_size=32)},
        {"schedule": replace(SCHEDULE, precision=Precision.BF16)},
    ):
        assert train(**choices)[1], choices
    relabelled = [(each, Answer.SMELL) for each, _ in starter.items(MANDARIN)]
    monkeypatch.setattr(starter, "items", lambda _: relabelled)
    assert train()[1]


def test_a_run_that_is_killed_in_the_starter_set_keeps_nothing_and_goes_on(
    train, cache, monkeypatch
):
    monkeypatch.setattr(fitting, "_CHECKPOINT_SECONDS", -1)
    with pytest.raises(KeyboardInterrupt):
        train(stop_at=3)
    assert not cache.exists()
    resumed, steps = train()
    next(cache.iterdir()).unlink()
    assert train() == (resumed, [0, 1, 2, *steps])


def weights(value):
    return lambda: {"w": torch.full([64], float(value))}


def kept(key, otherwise):
    return kept_or_trained(key, weights(otherwise))["w"].unique().item()


@pytest.mark.parametrize(
    "damage",
    [lambda b: b"", lambda b: b[:-9], lambda b: b[:-9] + bytes(9)],
    ids=["empty", "cut", "zeros"],
)
def test_a_damaged_file_is_made_again(cache, damage):
    kept("key", 1)
    (file,) = cache.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert [kept("key", 2), kept("key", 3)] == [2, 2]


def test_a_run_that_another_overtakes_leaves_one_whole_file(cache):
    kept_or_trained("key", lambda: kept_or_trained("key", weights(1)))
    assert (kept("key", 2), len(list(cache.iterdir()))) == (1, 1)


def test_a_folder_that_cannot_be_written_costs_only_time(cache, caplog):
    cache.write_text("A file is in the way.")
    assert [kept("key", 1), kept("key", 2)] == [1, 2]
    assert "SYNESTH_CACHE" in caplog.text


def test_those_that_were_used_last_are_kept(cache):
    for age, key in enumerate("cba"):
        kept(key, 1)
        os.utime(cache / f"{key}.safetensors", (9 - age, 9 - age))
    kept("a", 1)
    kept("d", 1)
    assert sorted(file.stem for file in cache.iterdir()) == ["a", "c", "d"]
