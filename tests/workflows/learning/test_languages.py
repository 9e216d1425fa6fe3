"""The models in an English and in an Italian project."""

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import ENGLISH, MULTILINGUAL
from synesth_corpus.model.quick.encoder import Window
from synesth_corpus.model.sieve.model import Sieve
from synesth_corpus.workflows.learning.choosing_model import choose_model
from tests.support import record, write_records
from tests.support.models import use

ITEMS = starter.items(ENGLISH)[::25]


def project_in(language, folder):
    project = workflows.Project(folder / language)
    workflows.init(project, language=language)
    return project


@pytest.fixture
def english(tmp_path):
    return project_in("en", tmp_path)


@pytest.fixture
def labelled(tmp_path):
    rows = (record(each.marked, word=each.word, answer=answer) for each, answer in ITEMS)
    return write_records(tmp_path / "labelled.jsonl", rows)


@pytest.fixture(scope="module")
def tiny_roberta(tmp_path_factory):
    """Random weights, and a tokenizer whose tokens begin with their space, as RoBERTa's do."""
    import torch
    from transformers import RobertaConfig, RobertaForMaskedLM, RobertaTokenizer

    folder = tmp_path_factory.mktemp("roberta")
    texts = [each.text for each, _ in ITEMS]
    tokenizer = RobertaTokenizer().train_new_from_iterator(texts, 1000, show_progress=False)
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "num_attention_heads": 2, "intermediate_size": 32}
    config = RobertaConfig(vocab_size=len(tokenizer), num_hidden_layers=3, **shape)
    RobertaForMaskedLM(config).save_pretrained(folder)
    return str(folder)


def test_the_english_sieve_finds_transfers_in_wrapped_text_and_leaves_the_rest(english):
    text = (
        "The water was cold, and the question was hard. Mr Brown answered us in a much warmer\n"
        "voice than before. Sweet smells drifted in from the kitchen.\n"
    )
    found = workflows.detect(english, text)
    assert found.model == "sieve"
    assert [(d.line, d.word, d.text[d.start : d.end], d.target) for d in found.detections] == [
        (1, "warm", "warmer", "hearing"),
        (2, "sweet", "Sweet", "smell"),
    ]


def test_letter_case_spacing_and_quotation_marks_do_not_move_the_sieve():
    forms = ('"It\'s a 【sweet】 voice," he said.', "“ IT ’S A 【sweet】 VOICE , ” he said .")
    first, second = Sieve("en").probabilities([use(form, Modality.TASTE) for form in forms])
    assert first == pytest.approx(second, abs=1e-5)


def test_a_window_holds_whole_words_only():
    long = use(f"{'wonderful ' * 9}【cold】{' wonderful' * 9}")
    left, word, right = Window.around(long, ENGLISH.constants)
    assert (set(left.split()), word, set(right.split())) == ({"wonderful"}, " cold", {"wonderful"})


@pytest.mark.parametrize("architecture", ["quick", "detector"])
def test_a_model_trains_on_english_and_is_refused_in_a_mandarin_project(
    english, labelled, tiny_roberta, architecture, tmp_path
):
    options = {"epochs": 1} if architecture == "detector" else {}
    trained = workflows.train(
        english, labelled, architecture=architecture, encoder=tiny_roberta, **options
    )
    found = workflows.detect(english, "Her voice grew colder.", threshold=0)
    assert found.model == trained.model
    assert [(d.word, d.start) for d in found.detections if d.in_lexicon] == [("cold", 15)]
    with pytest.raises(SynesthError, match="is for English, and this project is for Mandarin"):
        workflows.import_model(
            workflows.Project(tmp_path / "zh"), english.folder / "models" / trained.model
        )


def test_english_has_no_radicals(english, labelled):
    with pytest.raises(SynesthError, match="English has no radicals"):
        workflows.train(english, labelled, features="radical")


def test_another_language_begins_from_the_multilingual_head_start(tmp_path):
    model = choose_model(project_in("it", tmp_path))
    assert model.name == "untrained" and model.card.from_starter
    assert MULTILINGUAL.head_start.is_file()


def test_its_sieve_knows_only_what_the_decisions_say_of_each_word():
    sweet, cold = use("voce 【dolce】", Modality.TASTE), use("acqua 【fredda】")
    decided = [
        (use(f"{n} {each.marked}", each.original), answer)
        for n in range(30)
        for each, answer in ((sweet, Answer.HEARING), (cold, Answer.TOUCH))
    ]
    for sieve, answers in (
        (Sieve("it"), ["taste", "touch"]),
        (Sieve("it", decided), ["hearing", "touch"]),
    ):
        assert [p.answer for p in sieve.predictions([sweet, cold])] == answers


def test_with_no_project_a_file_that_states_its_language_is_read_by_that_languages_model(tmp_path):
    row = record("She had a 【sweeter】 voice.", word="sweet", language="en")
    path = write_records(tmp_path / "exported.jsonl", [row])
    [found] = workflows.predict(workflows.Project(tmp_path / "none"), path)
    assert found.answer is Answer.HEARING


def test_detect_refuses_text_of_another_language_by_name(english, tmp_path):
    with pytest.raises(SynesthError, match="it is in Chinese, and this project is in English"):
        workflows.detect(english, "她用冰冷的聲音回答，然後轉身離開了房間。")
    with pytest.raises(SynesthError, match="it is in English, and this project is in Mandarin"):
        workflows.detect(workflows.Project(tmp_path), "She answered in a cold voice, and left.")
