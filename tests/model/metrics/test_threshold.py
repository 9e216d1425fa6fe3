"""The threshold for synesthetic: choosing it, and answering by it."""

import numpy as np
import pytest

from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.model.metrics.scoring import Prediction, score
from synesth_corpus.model.metrics.threshold import choose_threshold
from tests.support.models import use

COLD = use("很【冷】")


def guess(chance, threshold=None):
    return Prediction(COLD, {Answer.HEARING: chance, Answer.TOUCH: 1 - chance}, threshold)


def test_it_is_half_of_the_best_f1_and_needs_ten_synesthetic_uses():
    # From 0.6, eight of the ten are found with two false alarms: F1 is 0.8.
    guesses = list(map(guess, [0.9] * 2 + [0.6] * 8 + [0.1] * 32))
    answers = [Answer.TOUCH] * 2 + [Answer.HEARING] * 10 + [Answer.TOUCH] * 30
    assert choose_threshold(guesses, answers) == 0.4
    assert choose_threshold(guesses[3:], answers[3:]) is None


def test_no_threshold_gives_calibrated_probabilities_a_much_better_f1():
    rng = np.random.default_rng(0)
    chances = rng.beta(0.2, 2, 3000).tolist()
    answers = [Answer.HEARING if rng.random() < chance else Answer.TOUCH for chance in chances]

    def f1(threshold):
        return score([guess(chance, threshold) for chance in chances], answers).f1

    chosen = choose_threshold(list(map(guess, chances)), answers)
    assert f1(None) + 0.05 < f1(chosen) > max(map(f1, (0.1, 0.2, 0.3, 0.4))) - 0.02


@pytest.mark.parametrize(
    ("odds", "threshold", "answer"),
    [
        ({"touch": 0.55, "hearing": 0.3, "vision": 0.15}, None, "touch"),
        ({"touch": 0.55, "hearing": 0.3, "vision": 0.15}, 0.4, "hearing"),
        ({"touch": 0.31, "not-sensory": 0.34, "vision": 0.35}, None, "vision"),
        ({"touch": 0.31, "not-sensory": 0.34, "vision": 0.35}, 0.4, "not-sensory"),
    ],
)
def test_the_answer_is_the_likeliest_on_its_side(odds, threshold, answer):
    assert Prediction(COLD, {Answer(a): p for a, p in odds.items()}, threshold).answer == answer
