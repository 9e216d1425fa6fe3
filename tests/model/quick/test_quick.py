import numpy as np
import pytest
import torch
from huggingface_hub import hf_hub_download
from transformers import AutoModel

from synesth_corpus import workflows
from synesth_corpus.corpus.occurrences import Occurrence
from synesth_corpus.corpus.scheme import Answer, Modality, p_synesthetic
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.masked import load_masked_model, predict_at
from synesth_corpus.model.quick import cache as caching, encoder, quick_head
from synesth_corpus.model.quick.cache import VectorCache
from synesth_corpus.model.quick.encoder import (
    FrozenEncoder,
    Window,
    is_default_encoder,
)
from synesth_corpus.model.quick.features import FeatureReader
from synesth_corpus.model.quick.model import first_guess
from tests.support import record, write_records
from tests.support.models import write_labelled


def use(marked, original=Modality.TOUCH):
    return Occurrence("", **record(marked), word="冷", original=original)


def separable(answers, seed=0):
    rng = np.random.default_rng(seed)
    features = np.zeros((len(answers), 30), dtype=np.float32)
    features[:, :20] = rng.normal(size=(len(answers), 20))
    features[range(len(answers)), [list(Answer).index(answer) for answer in answers]] += 8
    return features


@pytest.mark.encoder
def test_with_no_labels_the_real_encoder_tells_a_cold_voice_from_cold_water(tmp_path):
    uses = [use("她的聲音很【冷】。"), use("井水很【冷】，手都凍紅了。")]
    features = FeatureReader(MANDARIN.encoder, None, MANDARIN.constants).features(uses)
    voice, water = quick_head.blank_head(features, MANDARIN.constants).by_answer(features)
    assert max(voice, key=voice.get) is Answer.HEARING
    assert p_synesthetic(water, Modality.TOUCH) < 0.2


def test_the_head_learns_and_leaves_room_for_an_answer_it_never_saw():
    answers = [Answer.TOUCH, Answer.HEARING, Answer.NOT_SENSORY] * 100
    probabilities = quick_head.fit(separable(answers), answers, MANDARIN.constants).probabilities(
        separable(answers, 1)
    )
    assert [list(Answer)[best] for best in probabilities.argmax(axis=1)] == answers
    assert probabilities.sum(axis=1) == pytest.approx(1)
    assert 0 < probabilities[:, list(Answer).index(Answer.SMELL)].max() < 0.05


def test_out_of_fold_predictions_do_not_echo_a_wrong_label():
    answers = [Answer.TOUCH, Answer.HEARING] * 100
    features = separable(answers)
    answers[0] = Answer.HEARING
    first, *_ = quick_head.out_of_fold(
        features, answers, [str(n // 2) for n in range(200)], MANDARIN.constants
    )
    assert first[Answer.TOUCH] > 0.8


@pytest.mark.encoder
def test_the_head_start_knows_what_a_few_labels_do_not(project, tmp_path):
    # None of these is synesthetic, or in the starter set.
    lines = [record(f"第{n}杯水很【冷】。", answer="touch") for n in range(14)]
    lines += [record(f"第{n}個問題很【大】。", answer="not-sensory") for n in range(14)]
    workflows.train_quick(project, write_records(tmp_path / "few.jsonl", lines))
    asked = write_records(tmp_path / "asked.jsonl", [record("那位歌手的嗓音真【甜】。")])
    assert [each.answer for each in workflows.predict(project, asked)] == [Answer.HEARING]

    learned = starter.to_learn(MANDARIN)[:20]
    with pytest.raises(SynesthError, match="trained on every one"):
        workflows.evaluate(project, write_labelled(tmp_path / "sample.jsonl", learned))


def test_too_few_labels_are_counted_in_the_message():
    with pytest.raises(SynesthError, match="there are 30, with 1"):
        quick_head.fit(separable([Answer.TOUCH] * 30), [Answer.TOUCH] * 30, MANDARIN.constants)


def test_a_vector_is_computed_once_and_does_not_depend_on_its_batch(tiny_encoder, tmp_path):
    uses = [use("【冷】"), use("𠮷A1[MASK]" * 200 + "很【冷】的聲音" + "。" * 900)]
    cache = VectorCache(tmp_path / "cache", FrozenEncoder(tiny_encoder))
    together = cache.vectors(uses)
    assert np.isfinite(together).all()
    alone = cache.encoder.encode([Window.around(uses[0])])
    assert alone[0] == pytest.approx(together[0], abs=0.05)
    cache.encoder.encode = None
    assert (cache.vectors(uses[::-1]) == together[::-1]).all()


def test_vectors_of_each_precision_are_kept_apart(tiny_encoder, tmp_path, monkeypatch):
    def vectors(path, bf16):
        monkeypatch.setattr(encoder, "has_bf16", lambda _: bf16)
        return VectorCache(path, FrozenEncoder(tiny_encoder)).vectors([use("很【冷】")]).tolist()

    afresh = [vectors(None, bf16) for bf16 in (True, False)]
    assert afresh[0] != afresh[1]
    assert [vectors(tmp_path / "cache", bf16) for bf16 in (True, False) * 2] == afresh * 2


@pytest.mark.encoder
def test_a_folder_that_holds_the_default_encoder_keeps_the_head_start(tmp_path):
    (tmp_path / "fetched").mkdir()
    weights = hf_hub_download(MANDARIN.encoder, "model.safetensors")
    (tmp_path / "fetched" / "model.safetensors").symlink_to(weights)
    assert first_guess(MANDARIN, str(tmp_path / "fetched"), None)[1]
    model = load_masked_model(MANDARIN.encoder)[1]
    model.save_pretrained(tmp_path / "saved")
    assert is_default_encoder(str(tmp_path / "saved"), MANDARIN)
    model.bert.encoder.layer[7].output.dense.bias.data[0] += 0.01
    model.save_pretrained(tmp_path / "saved")
    assert not is_default_encoder(str(tmp_path / "saved"), MANDARIN)


def test_no_other_folder_is_the_default_encoder(tiny_encoder, tmp_path):
    assert not any(
        is_default_encoder(n, MANDARIN) for n in [tiny_encoder, str(tmp_path), "other/name"]
    )
    (tmp_path / "model.safetensors").write_text("version https://git-lfs")
    assert not is_default_encoder(str(tmp_path), MANDARIN)


def test_the_narrowed_head_gives_the_models_own_logits(tiny_encoder):
    tokenizer, model = load_masked_model(tiny_encoder)
    batch = tokenizer(["聲音很冷", "水很冷"], padding=True, return_tensors="pt").to(model.device)
    with torch.inference_mode():
        narrowed = predict_at(model, [4, 1], **batch).logits
        assert torch.allclose(narrowed, model(**batch).logits[[0, 1], [4, 1]], atol=1e-5)


def test_an_encoder_without_its_head_is_refused(tiny_encoder, tmp_path):
    load_masked_model(tiny_encoder)[0].save_pretrained(tmp_path)
    AutoModel.from_pretrained(tiny_encoder).save_pretrained(tmp_path)
    with pytest.raises(SynesthError, match="not a masked language model"):
        load_masked_model(str(tmp_path))


def test_the_cache_drops_the_vectors_that_were_wanted_longest_ago(
    tiny_encoder, tmp_path, monkeypatch
):
    monkeypatch.setattr(caching, "MOST_VECTORS", 10)
    cache, encoded = VectorCache(tmp_path / "cache", FrozenEncoder(tiny_encoder)), []
    real = cache.encoder.encode
    monkeypatch.setattr(cache.encoder, "encode", lambda batch: encoded.extend(batch) or real(batch))
    uses = [use(f"{n}【冷】") for n in range(12)]
    for wanted in (uses[:10], uses[:2], uses[10:]):
        cache.vectors(wanted)
    encoded.clear()
    cache.vectors(uses)
    assert encoded == [Window.around(each) for each in uses[2:5]]
