"""A file's bare answer weighs the same whatever is imported or withdrawn after it."""

import pytest

from synesth_corpus import workflows
from tests.support import record
from tests.support.decision_lab import SENTENCE


def load(case, answer):
    return case.load(record(SENTENCE, answer=answer))


def withdraw_the_latest(case):
    return workflows.withdraw_import(case.project, case.project.folder / "given.jsonl")


def test_a_file_that_agrees_with_the_votes_gives_the_decision_back_to_them(case):
    case.ask().vote(a="taste", b="vision", c="vision")
    load(case, "hearing")
    assert [(o.before, o.after) for o in load(case, "vision").overturned] == [("hearing", "vision")]
    assert case.outcome == ("vision", "majority")
    case.edit("b", "taste")
    assert [(o.before, o.after) for o in case.vote().overturned] == [("vision", "taste")]


def test_so_it_does_after_asking_again(case):
    case.ask().vote(a="vision", b="vision", c="vision")
    load(case, "hearing")
    case.ask_again("d")
    case.vote(d="vision")
    load(case, "vision")
    assert case.outcome == ("vision", "unanimous")


@pytest.mark.parametrize(("answer", "basis"), [("vision", "majority"), ("taste", "adjudicated")])
def test_an_answer_is_held_against_the_votes_as_they_were_at_its_import(case, answer, basis):
    case.ask().vote(a="taste", b="vision", c="vision")
    load(case, answer)
    case.edit("b", "taste")
    case.vote()
    assert case.load(record(SENTENCE)).overturned == []
    assert case.outcome == ("taste", basis)
    load(case, "smell")
    withdraw_the_latest(case)
    assert case.outcome == ("taste", basis)


def test_an_answer_that_is_put_back_keeps_the_votes_against_it(case):
    load(case.ask(), "taste")
    case.vote(a="hearing")
    load(case, "smell")
    withdraw_the_latest(case)
    assert case.outcome == ("taste", "adjudicated")
    case.vote(b="hearing")
    assert case.outcome == ("hearing", "majority")


def test_an_outvoted_answer_returns_when_the_votes_go_even_after_a_withdrawal(case):
    load(case.ask(), "taste")
    case.vote(a="hearing", b="hearing")
    load(case, "smell")
    withdraw_the_latest(case)
    assert case.outcome == ("hearing", "majority")
    case.lab.delete(case.lab.tasks("a")[0]["annotations"][0]["id"])
    case.vote()
    assert case.outcome == ("taste", "adjudicated")
