from itertools import permutations, product

import pytest

from synesth_corpus.corpus.decisions import Ballot, Basis, Decision, Vote, standing
from synesth_corpus.corpus.scheme import Answer

T, H, V = Answer.TASTE, Answer.HEARING, Answer.VISION


def ballot(*answers, asked=3, **fields):
    return Ballot(tuple(Vote(f"p{n}", a) for n, a in enumerate(answers)), asked, **fields)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (ballot(H, H, H), Decision(H, Basis.UNANIMOUS)),
        (ballot(T, H, H), Decision(H, Basis.MAJORITY)),
        (ballot(H, H), Decision(H, Basis.MAJORITY)),
        (ballot(H, H, pending=1), Decision(H, Basis.MAJORITY)),
        (ballot(H, asked=1), Decision(H, Basis.UNANIMOUS)),
        (ballot(H, H, asked=0), Decision(H, Basis.UNANIMOUS)),
        (ballot(H, H, H, ruling=T), Decision(T, Basis.ADJUDICATED)),
        (ballot(ruling=T), Decision(T, Basis.ADJUDICATED)),
    ],
)
def test_a_decision_names_its_basis(given, expected):
    assert given.decision == expected
    assert not given.disputed


@pytest.mark.parametrize("answers", [(T, H), (T, H, V), (T, T, H, H), (T, T, H, V)])
def test_a_tie_or_a_mere_plurality_is_never_broken(answers):
    for order in permutations(answers):
        assert ballot(*order, asked=len(order)).decision is None
        assert ballot(*order, asked=len(order)).disputed


def test_one_vote_and_two_skips_is_a_dispute():
    assert ballot(H).decision is None
    assert ballot(H).disputed


def test_nothing_is_disputed_until_all_have_answered():
    assert not ballot(T, H, pending=1).disputed
    assert not Ballot().disputed


@pytest.mark.parametrize("majority_stands", [True, False])
def test_no_late_vote_overturns_a_decision(majority_stands):
    for answers in product((T, H, V), repeat=5):
        final = ballot(*answers, asked=5, majority_stands=majority_stands).decision
        for cast in range(5):
            so_far = ballot(
                *answers[:cast], asked=5, pending=5 - cast, majority_stands=majority_stands
            )
            assert so_far.decision is None or so_far.decision.answer is final.answer


def test_a_team_can_send_two_against_one_to_adjudication():
    assert ballot(T, H, H, majority_stands=False).disputed
    assert ballot(H, H, H, majority_stands=False).decision.basis is Basis.UNANIMOUS
    assert ballot(H, H, majority_stands=False).decision.basis is Basis.MAJORITY


def test_asking_again_undoes_nothing_until_it_has_an_outcome():
    first = ballot(H, H, H)
    for open_ballot in (ballot(pending=3), ballot(T, pending=2), ballot()):
        assert standing([first, open_ballot]) is first
    for outcome in (ballot(T, T, pending=1), ballot(T, H, V), ballot(ruling=V)):
        assert standing([first, outcome]) is outcome
    assert standing([]) == Ballot()
