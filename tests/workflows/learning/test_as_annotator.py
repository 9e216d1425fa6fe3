"""Whether a model could stand in for an annotator."""

import random

import numpy as np
import pytest
from scipy.stats import t
from sklearn.metrics import cohen_kappa_score

from synesth_corpus import workflows
from synesth_corpus.annotate.agreement import coefficients
from synesth_corpus.annotate.agreement.alternative_annotator import (
    Judged,
    alternative_annotator_test,
)
from synesth_corpus.corpus.scheme import Answer, Modality
from tests.support import record, run, sample_answers, write_records
from tests.support.panels import never_synesthetic, panel
from tests.support.projects import records_of

TASTE, HEARING = Answer.TASTE, Answer.HEARING


def item(votes, model):
    return Judged(Modality.TASTE, dict(zip("abcde", votes, strict=False)), model)


def test_a_model_as_good_as_the_annotators_passes():
    assert alternative_annotator_test(panel(1000, 0.1, random.Random(0))).passes


@pytest.mark.parametrize("slips", [0, 0.05, 0.15, 0.3, 0.5])
@pytest.mark.parametrize("allowance", [0.1, 0.2])
def test_a_model_that_never_says_synesthetic_never_passes(slips, allowance):
    items = panel(2000, slips, random.Random(1), never_synesthetic)
    passes = alternative_annotator_test(items, allowance).passes
    assert passes is False or (passes is None and slips >= 0.3)


def test_the_figures_are_those_worked_out_by_hand():
    items = [item([TASTE] * 3, TASTE)] * 80 + [item([HEARING] * 3, HEARING)] * 18
    result = alternative_annotator_test([*items, *[item([HEARING] * 3, None)] * 2])
    # The rare class has half the weight, and the model misses a tenth of it: 0.05. The effective
    # size is 64. With three equal p-values the adjustment multiplies by 1 + 1/2 + 1/3.
    variance = (4 / 22 - (2 / 22) ** 2) / 20 / 4 + 2 / 82 / 80 / 4
    p = t.cdf(-0.1 / variance**0.5, 63) * 11 / 6
    for contest in result.contests:
        assert (contest.items, contest.synesthetic, contest.won) == (100, 20, True)
        assert (contest.shortfall, contest.advantage, contest.p) == pytest.approx((0.05, 0.95, p))
    assert (result.passes, result.winning_rate) == (True, 1)


@pytest.mark.parametrize(
    ("people", "plain", "synesthetic", "reason"),
    [
        (2, 500, 50, "these items have 2"),
        (3, 30, 19, "a has 49 and 19"),
        (3, 500, 9, "a has 509 and 9"),
    ],
)
def test_too_little_gives_no_verdict(people, plain, synesthetic, reason):
    items = [item([TASTE] * people, TASTE)] * plain
    result = alternative_annotator_test(items + [item([HEARING] * people, HEARING)] * synesthetic)
    assert (result.passes, result.contests) == (None, ())
    assert reason in result.reason


def test_kappa_with_a_panel_is_cohens_over_every_pair():
    rng = np.random.default_rng(0)
    truth = rng.integers(3, size=200)
    said = np.where(rng.random((4, 200)) < 0.3, rng.integers(3, size=(4, 200)), truth)
    given, *votes = np.eye(3)[said]
    found = coefficients.kappa_with_panel(given, sum(votes))
    assert found.value == pytest.approx(cohen_kappa_score(np.tile(said[0], 3), said[1:].ravel()))
    alone = coefficients.cohen_kappa(given.T @ votes[0])
    assert coefficients.kappa_with_panel(given, 2 * votes[0]).se == pytest.approx(alone.se, 0.01)


def test_evaluate_judges_suggestions_on_the_blind_sample(own_team, tmp_path):
    asked = records_of(own_team)
    uses = [(each.occurrence, sample_answers()[each.occurrence.marked]) for each in asked]
    for name, say in {"right": lambda _, answer: answer, "never": never_synesthetic}.items():
        guesses = [record(use.marked, answer=say(use.original, answer)) for use, answer in uses]
        workflows.import_suggestions(
            own_team, write_records(tmp_path / f"{name}.jsonl", guesses), name
        )
    right = workflows.evaluate(own_team, model="right").as_annotator
    never = workflows.evaluate(own_team, model="never").as_annotator
    assert (right.test.passes, never.test.passes) == (True, False)
    [team] = [each for each in workflows.kappa(own_team).by_selection if each.name == "random"]
    assert (right.items, right.imported) == (team.items, False)
    assert right.kappas[0].team.value == pytest.approx(team.fleiss.value)
    assert right.kappas[0].model.value > team.fleiss.value
    assert never.kappas[1].model.value == pytest.approx(0)
    shown = run("evaluate", "--model", "never", "--project", own_team.folder).stdout
    assert "It does not pass the alternative annotator test" in shown


def test_imported_votes_serve_where_none_was_drawn(chat, project, tmp_path):
    lines = [record(s, votes=dict.fromkeys("ab", a)) for s, a in [*sample_answers().items()][:12]]
    chat.add_to(project)
    path = write_records(tmp_path / "votes.jsonl", lines)
    shown = run("evaluate", path, "--model", "llm", "--project", project.folder).stdout
    assert "(12 items imported; 2 annotators)" in shown
    assert "gives no verdict: it needs 3 annotators" in shown
