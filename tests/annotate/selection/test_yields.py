import random

import pytest

from synesth_corpus.annotate.selection.yields import Sample, estimate_remaining, unfound
from synesth_corpus.corpus.decisions import Ballot
from synesth_corpus.corpus.scheme import Usage
from synesth_corpus.db.draws import Draw
from synesth_corpus.db.rounds import Reason


def draw(round_id, reason, synesthetic, probability=1, pool=None, extracted=True):
    usage = {True: Usage.SYNESTHETIC, False: Usage.ORIGINAL, None: None}[synesthetic]
    return Draw(round_id, reason, probability, pool, None, False, extracted, Ballot(), usage)


def campaign(rng, rounds):
    """A first random round, and then a model that strips the pool. Returns what is left too."""
    pool = [True] * 240 + [False] * 3760
    pool.sort(key=lambda hit: rng.gauss(2.2 * hit, 1))
    draws = []
    for number, (at_random, chosen) in enumerate([(200, 0)] + [(20, 80)] * rounds):
        size = len(pool)
        for _ in range(at_random):
            hit = pool.pop(rng.randrange(len(pool)))
            draws.append(draw(number, Reason.RANDOM, hit, at_random / size, size))
        draws += [draw(number, Reason.SYNESTHETIC, pool.pop()) for _ in range(chosen)]
    return draws, pool


def test_one_random_round_scales_up_by_its_probability():
    value, low, high = estimate_remaining([Sample(0.01, 1000, 60, 60)], 99_000)
    assert value == pytest.approx(60 * 99, abs=1)
    # The exact bounds of a Poisson count of 60 are 45.8 and 77.2.
    assert (low, high) == pytest.approx((45.8 * 99, 77.2 * 99), rel=0.01)


def test_finding_none_does_not_prove_that_none_is_left():
    assert estimate_remaining([Sample(0.01, 100, 0, 0)], 9900) == (0, 0, 367)


@pytest.mark.parametrize("rounds", [0, 3, 10])
def test_the_interval_covers_the_truth_though_the_model_strips_the_pool(rounds):
    rng, covered, errors = random.Random(rounds), 0, []
    for _ in range(120):
        draws, left = campaign(rng, rounds)
        found = unfound(draws, len(left))
        covered += found.low <= sum(left) <= found.high
        errors.append(found.prevalence - 0.06)
    assert covered >= 110
    assert abs(sum(errors) / 120) < 0.004


def test_an_estimate_is_withheld_once_the_pool_has_changed():
    draws, left = campaign(random.Random(0), 2)
    assert unfound(draws, len(left)).sampled == 240
    assert unfound(draws, len(left) + 500) is None
    labelled_elsewhere = draw(9, Reason.IMPORTED, True, extracted=False)
    assert unfound([*draws, labelled_elsewhere], len(left)).sampled == 240


def test_items_still_waiting_are_not_counted_as_misses():
    answered = [draw(1, Reason.RANDOM, n < 10, 0.1, 1000) for n in range(50)]
    waiting = [draw(1, Reason.RANDOM, None, 0.1, 1000)] * 50
    assert unfound(answered + waiting, 900).prevalence == pytest.approx(0.2, abs=0.002)
