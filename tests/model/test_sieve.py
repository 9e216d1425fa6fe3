import random
from dataclasses import replace

import pytest

from synesth_corpus.corpus.scheme import Answer, Modality, p_synesthetic
from synesth_corpus.model import starter
from synesth_corpus.model.bundles import MANDARIN, bundle_for
from synesth_corpus.model.sieve.model import Sieve
from tests.support.models import use

NUMERALS = "一二三四五六七八九十"


def likeliest(sieve, *marked):
    return [max(odds, key=odds.get) for odds in sieve.probabilities(list(map(use, marked)))]


def varied(marked, count):
    """The same use in so many sentences, none of them held out."""
    uses = (use(f"{NUMERALS[n % 10]}{NUMERALS[n // 10]}號，{marked}") for n in range(100))
    return [each for each in uses if not each.held_out][:count]


def test_it_is_small_and_tells_the_senses_apart_with_no_labels():
    assert MANDARIN.sieve.stat().st_size < 15e6
    asked = "她的聲音很【冷】。", "井水很【冷】。", "這家的菜口味很【重】。", "壓力很【大】。"
    assert likeliest(Sieve("zh"), *asked) == ["hearing", "touch", "taste", "not-sensory"]


def test_both_scripts_and_any_neighbours_in_a_batch_give_the_same_score():
    odd = [use("【冷】"), use("𠮷\0咚" * 300 + "【冷】"), use("【" + "冷" * 40 + "】")]
    asked = [use("「她的聲音很【冷】！」"), *odd, use("“她的声音很【冷】!”")]
    traditional, *others, simplified = Sieve("zh").probabilities(asked)
    assert traditional == pytest.approx(simplified, abs=1e-5)
    assert traditional == pytest.approx(Sieve("zh").probabilities(asked[:1])[0], abs=1e-5)
    assert [sum(odds.values()) for odds in others] == pytest.approx([1] * 3, abs=1e-4)


def test_it_expects_the_same_answer_whatever_sense_a_project_gives_the_word():
    quiet = use("教室裡很【安靜】，只聽見翻書的聲音。")
    found = Sieve("zh").probabilities([replace(quiet, original=sense) for sense in Modality])
    assert all(each == pytest.approx(found[0]) for each in found) and found[0][Answer.HEARING] > 0.5


def test_it_learns_a_teams_own_rule_and_keeps_what_it_knew():
    sieve = Sieve("zh", [(each, Answer.NOT_SENSORY) for each in varied("魚很【新鮮】。", 60)])
    asked = "今天的魚很【新鮮】。", "她的聲音很【冷】。"
    assert likeliest(Sieve("zh"), *asked) == ["taste", "hearing"]
    assert likeliest(sieve, *asked) == ["not-sensory", "hearing"]
    assert sieve.key != Sieve("zh").key


def test_it_learns_from_a_larger_model_only_if_the_decisions_bear_that_out():
    rng = random.Random(0)
    decided = [(each, Answer.NOT_SENSORY) for each in varied("魚很【新鮮】。", 20)]
    decided += rng.sample([item for item in starter.items(MANDARIN) if not item[0].held_out], 20)
    asked = [use("今天的魚很【新鮮】。")]

    def after_reading(answer):
        odds = {each: float(each is answer) for each in Answer}
        readings = [(each, odds) for each in varied("買的魚很【新鮮】。", 80)]
        return Sieve("zh", decided, readings).probabilities(asked)[0]

    alone = Sieve("zh", decided).probabilities(asked)[0]
    assert after_reading(Answer.NOT_SENSORY)[Answer.NOT_SENSORY] > alone[Answer.NOT_SENSORY]
    assert after_reading(Answer.HEARING) == alone


def test_too_few_decisions_or_held_out_ones_change_nothing():
    few = [(each, Answer.HEARING) for each in varied("水很【冷】。", 19)]
    held_out = (use(f"{n}號的水很【冷】。") for n in range(600))
    hidden = [(each, Answer.HEARING) for each in held_out if each.held_out]
    sieve = Sieve("zh", few + hidden)
    assert len(hidden) > 40 and sieve.key == Sieve("zh").key
    assert p_synesthetic(sieve.probabilities([use("水很【冷】。")])[0], Modality.TOUCH) < 0.1


def test_it_is_never_scored_on_a_real_sentence_that_it_learned_from(monkeypatch):
    seen, unseen = use("這 一句很【冷】。"), use("那一句很【冷】。")
    monkeypatch.setattr(starter, "open_sentences", lambda _: {starter.key_of("這一句很冷。")})
    assert (Sieve("zh").has_seen(seen), Sieve("zh").has_seen(unseen)) == (True, False)


@pytest.mark.parametrize("editions", [("这声音很", "這聲音很"), ("這聲音很", "这声音很")])
def test_nor_on_that_sentence_in_the_other_script(monkeypatch, editions):
    monkeypatch.setattr(starter, "open_sentences", lambda _: {starter.key_of(f"{editions[0]}冷。")})
    assert Sieve("zh").has_seen(use(f"{editions[1]}【冷】。"))


def test_decisions_that_are_all_in_one_sentence_change_nothing():
    marked = (f"水很{'冷' * n}【冷】{'冷' * (25 - n)}。" for n in range(25))
    decided = [(use(each), Answer.HEARING) for each in marked]
    assert not decided[0][0].held_out and Sieve("zh", decided).key == Sieve("zh").key


@pytest.mark.parametrize("language", ["zh", "en"])
def test_it_learned_from_every_teaching_sentence_and_from_none_that_measures_it(request, language):
    learned = starter.open_sentences(bundle_for(language))

    def sentences(part):
        labels = request.config.rootpath / f"benchmarks/open_text_labels/{language}/{part}.tsv"
        return {line[:16] for line in labels.read_text(encoding="ascii").splitlines()[1:]}

    assert sentences("teaching") <= learned
    assert not (sentences("scoring") | sentences("development")) & learned
