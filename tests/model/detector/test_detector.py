"""The detector's network, on a tiny encoder with random weights."""

from copy import deepcopy
from dataclasses import replace

import pytest
import torch
from transformers import AutoModel, AutoTokenizer, DistilBertConfig

from synesth_corpus.corpus.lexicon import Lexicon, default_lexicon
from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model.detector import training
from synesth_corpus.model.detector.finding import decode, find_words
from synesth_corpus.model.detector.heads import LossWeights
from synesth_corpus.model.detector.radicals import Radicals, read_table
from synesth_corpus.model.detector.running import Decoding, Detector
from synesth_corpus.model.detector.settings import DetectorSettings, Features, Layout
from synesth_corpus.model.finetuning.backbone import Backbone, EncoderInput
from synesth_corpus.model.finetuning.hardware import Hardware
from synesth_corpus.model.finetuning.schedule import Precision, Schedule
from synesth_corpus.model.sentences import Sentence
from tests.support.models import sample, use

TOKENS = [("她", "Nh"), ("用", "P"), ("冰冷", "VH"), ("的", "DE"), ("聲音", "Na")]
COLD_VOICE = use("她用【冰冷】的聲音", tokens=TOKENS)
SMALL_SET = [
    (use(marked, original), answer)
    for marked, original, answer in [
        ("她用【冰冷】的聲音回答。", Modality.TOUCH, Answer.HEARING),
        ("地板十分【冰冷】。", Modality.TOUCH, Answer.TOUCH),
        ("𠮷田說2025年的iPhone很【甜】。", Modality.TASTE, Answer.VISION),
        ("這碗湯很【甜】。", Modality.TASTE, Answer.TASTE),
        ("日子過得很【苦】。", Modality.TASTE, Answer.NOT_SENSORY),
    ]
]


def settings_for(encoder, epochs=1, **choices):
    schedule = Schedule(epochs, 8, 3e-3, 1e-2, precision=Precision.FP32)
    return DetectorSettings(encoder, schedule=schedule, **choices)


def trained(encoder, items, radicals=None, **choices):
    settings = settings_for(encoder, **choices)
    return training.train_detector(items, items, settings, default_lexicon(), radicals or {})[0]


@pytest.fixture(scope="module")
def blank(tiny_encoder):
    return training.untrained_detector(settings_for(tiny_encoder), SMALL_SET, {})


@pytest.fixture(scope="module", params=Layout)
def fitted(request, tiny_encoder):
    return trained(tiny_encoder, SMALL_SET, layout=request.param, epochs=100, frozen_layers=0)


@pytest.mark.parametrize("layout", Layout)
@pytest.mark.parametrize("features", Features)
def test_a_feature_changes_the_output_exactly_when_it_is_chosen(tiny_encoder, layout, features):
    items = [(COLD_VOICE, Answer.HEARING), *SMALL_SET]
    detector = trained(tiny_encoder, items, layout=layout, features=features, epochs=3)
    before = detector.probabilities([COLD_VOICE])

    def differs(tokens=TOKENS):
        return detector.probabilities([replace(COLD_VOICE, tokens=tuple(tokens))]) != before

    assert not differs()
    assert differs([*TOKENS[:-1], ("聲音", "VH")]) == features.includes(Features.POS)
    assert differs([*TOKENS[:-1], ("聲", "Na"), ("音", "Na")]) == features.includes(Features.WORD)
    detector.cutter.radicals = Radicals({"冰": "火"})
    assert differs() == features.includes(Features.RADICAL)


def test_a_small_batch_size_holds_for_reading_too(tiny_encoder, monkeypatch):
    sizes, real = set(), Backbone.lower
    monkeypatch.setattr(Hardware, "batch_tokens", 16_384)
    monkeypatch.setattr(Backbone, "lower", lambda it, some: sizes.add(len(some)) or real(it, some))
    trained(tiny_encoder, sample(40)).as_loaded().probabilities([o for o, _ in sample(40)])
    assert max(sizes) == 8


def test_a_small_set_can_be_fitted(fitted):
    uses, answers = zip(*SMALL_SET, strict=True)
    assert [max(p, key=p.get) for p in fitted.probabilities(uses)] == list(answers)


def test_the_network_alone_finds_the_words_and_both_modalities(fitted):
    found = find_words(fitted, [Sentence(o.text) for o, _ in SMALL_SET], Lexicon([]))
    assert [[(w.start, w.end, w.original, w.sense) for w in words] for words in found] == [
        [] if answer is Answer.NOT_SENSORY else [(o.start, o.end, o.original, answer.value)]
        for o, answer in SMALL_SET
    ]


def test_a_saved_model_predicts_the_same(fitted, tmp_path):
    uses = [COLD_VOICE, *(o for o, _ in sample(20))]
    fitted.save(tmp_path)
    stored = replace(Detector.load(tmp_path), hardware=Hardware.choose(batch_size=8))
    assert stored.probabilities(uses) == fitted.as_loaded().probabilities(uses)
    loaded = Detector.load(tmp_path, Precision.FP32).probabilities(uses)
    assert loaded == [pytest.approx(each, abs=0.01) for each in fitted.probabilities(uses)]


def test_fewer_bits_give_nearly_the_same_probabilities(fitted):
    uses = [occurrence for occurrence, _ in SMALL_SET]
    rough = deepcopy(fitted)
    rough.hardware = replace(fitted.hardware, precision=Precision.BF16)
    rough.settle()
    exact = fitted.probabilities(uses)
    assert exact != rough.probabilities(uses) == [pytest.approx(each, abs=0.02) for each in exact]


def test_an_answer_that_it_never_saw_has_no_probability(fitted):
    (probabilities,) = fitted.probabilities([use("花很【香】。", Modality.SMELL)])
    assert probabilities[Answer.SMELL] == 0
    assert sum(probabilities.values()) == pytest.approx(1)


def test_a_prediction_does_not_depend_on_what_else_is_asked(fitted):
    uses = [o for o, _ in sample(30)] + [
        use("很冷，" * 60 + "【冰冷】"),
        use("很【冷】，" + "很冷，" * 59 + "冰冷"),
    ]
    for one, together in zip(uses, fitted.probabilities(uses), strict=True):
        assert fitted.probabilities([one])[0] == pytest.approx(together, abs=1e-4)


def test_each_word_of_a_long_sentence_is_found_once(fitted):
    (words,) = find_words(fitted, [Sentence("地板冰冷，" * 150)], default_lexicon())
    assert [w.start for w in words if w.start % 5 == 2] == list(range(2, 750, 5))


@pytest.mark.parametrize(
    "marked",
    [
        "2025年的iPhone15很【冰冷】。",
        "𠮷𠮷野家的【冰冷】3D聲音",
        "a b\t c\u200b[SEP] 😀【冰冷】",
        "的" * 3000 + "【冰冷】" + "的" * 3000,
        "的" * 3000 + "【冰冷】",
        "的" * 70 + "【" + "冰冷" * 20 + "】" + "的" * 200,
    ],
    ids=["digits and letters", "astral", "dropped characters", "long", "at the end", "long word"],
)
def test_a_span_survives_the_tokenizer(blank, marked):
    occurrence = use(marked)
    (passage,) = blank.cutter.around([occurrence])
    first, end = passage.marks[0].tokens
    tokenizer = blank.network.backbone.tokenizer
    assert (
        "".join(tokenizer.convert_ids_to_tokens(passage.reading.ids[first:end])) == occurrence.word
    )
    assert passage.span_of((first, end)) == (occurrence.start, occurrence.end)
    assert blank.cutter.radicals.names[passage.radicals[first]] == "冫"
    assert passage.reading.ids.count(tokenizer.sep_token_id) == 1


def test_a_word_that_the_tokenizer_drops_is_still_scored(fitted):
    (probabilities,) = fitted.probabilities([use("【\u200b】")])
    assert sum(probabilities.values()) == pytest.approx(1)


def test_a_word_that_nobody_judged_is_left_out_of_the_boundary_loss(blank):
    (passage,) = blank.cutter.around([use("水很【甜】，手很冷")], [Answer.TASTE], default_lexicon())
    states = torch.randn(1, len(passage.offsets), 32, requires_grad=True)
    blank.network._extraction_loss([passage], states).backward()
    counted = ["", *"水很甜，手很冷", ""]
    assert (
        "".join(c for c, g in zip(counted, states.grad[0], strict=True) if g.any())
        == "水很甜，手很"
    )


def test_boundaries_pair_with_the_nearest_end_and_never_overlap(blank):
    passage = blank.cutter.passage(Sentence("紅黃冰冷的").segmented(), 0)
    boundaries = [(1, 1), (0.9, 0.9), (0.9, 0.9), (0.9, 0), (0.6, 0.9), (0.9, 0), (1, 1)]
    assert sorted(decode(boundaries, passage, Decoding())) == [(1, 2), (2, 3), (3, 5)]


def test_the_loss_weights_are_learned_and_do_not_collapse():
    weights = LossWeights()
    optimiser = torch.optim.SGD(weights.parameters(), lr=0.5)
    for _ in range(200):
        optimiser.zero_grad()
        weights(torch.tensor(0.1), torch.tensor(2.0)).backward()
        optimiser.step()
    assert 0.6 < weights.logits.softmax(0)[0] < 0.9


@pytest.mark.parametrize("frozen", [0, 2, 3])
def test_the_encoder_cut_in_two_is_the_encoder(tiny_encoder, frozen):
    backbone = Backbone.pretrained(tiny_encoder).eval()
    backbone.freeze(frozen)
    readings = [EncoderInput([2, 9, 8, 7, 3]), EncoderInput([2, 6, 3])]
    expected = backbone.model(torch.tensor([readings[1].ids])).last_hidden_state[0]
    for _ in ("computed", "remembered"):
        with torch.no_grad():
            assert torch.allclose(
                backbone.upper(*backbone.lower(readings))[1, :3], expected, atol=5e-3
            )
            backbone.remember(readings)
    assert (readings[0].frozen is not None) == bool(frozen)


def test_an_encoder_of_another_kind_is_trained_whole(tiny_encoder, tmp_path):
    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    shape = DistilBertConfig(
        vocab_size=len(tokenizer), dim=16, n_layers=1, n_heads=2, hidden_dim=16
    )
    for part in (tokenizer, AutoModel.from_config(shape)):
        part.save_pretrained(tmp_path / "other")
    detector = trained(str(tmp_path / "other"), SMALL_SET)
    detector.save(tmp_path)
    loaded = Detector.load(tmp_path)
    assert loaded.probabilities([COLD_VOICE]) == detector.as_loaded().probabilities([COLD_VOICE])
    with pytest.raises(SynesthError, match="Cannot freeze 1 layers"):
        trained(str(tmp_path / "other"), SMALL_SET, frozen_layers=1)


def test_radicals_are_kangxi_unless_the_table_says_otherwise():
    def names(radicals):
        return [radicals.names[radicals.id_of(character)] for character in "冰聲甜一龥a。𠮷"]

    assert names(Radicals({})) == ["冫", "耳", "甘", "一", "龠", "", "", ""]
    assert names(Radicals({"甜": "舌", "𠮷": "⺮"})) == ["冫", "耳", "舌", "一", "龠", "", "", "⺮"]


@pytest.mark.parametrize(
    "content",
    [
        "甜\t舌\n冰\t冫\n",
        "Hantology\n\nNo;Radical;CHARACTER\n1;⾆;甜\n\n2;冫; 冰\n",
        "字,意符\n甜,舌\n冰,冫\n甜,舌",
    ],
)
def test_a_radical_table_is_read_however_it_is_saved(tmp_path, content):
    (tmp_path / "table").write_text(content, encoding="utf-8")
    assert read_table(tmp_path / "table") == {"甜": "舌", "冰": "冫"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("甜,舌\n甜,甘", "row 2: 甜 has both"),
        ("甜,舌\n冰冷,冫", "row 2: '冰冷'"),
        ("字,部首", "no radicals"),
    ],
)
def test_a_bad_radical_table_says_where(tmp_path, content, message):
    (tmp_path / "table").write_text(content, encoding="utf-8")
    with pytest.raises(SynesthError, match=message):
        read_table(tmp_path / "table")
