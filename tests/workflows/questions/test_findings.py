"""Figures by a question's answers, against what the sentences show to be true."""

import random
import re

import pytest

from synesth_corpus import workflows
from synesth_corpus.db.annotation import annotators, rounds, votes
from synesth_corpus.db.annotation.votes import VoteRow, VoteStatus
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.workflows.project import open_database
from tests.support import run, run_json
from tests.support.known_truths import WORDS, Study, holds, line, truth

PARITY = ["even", "odd"]


def parity(text):
    return PARITY[int(re.match(r"\d+", text)[0]) % 2]


def lines(even, odd, first=0):
    """Each is how many sentences have such a number, and how many of those are synesthetic."""
    rng, words = random.Random(first), [word for word in WORDS if word not in "紫輕"]
    return [
        line(
            first + 2 * n + rest,
            rng.choice(words),
            rng.choice(["聲音", "氣味"]) if n < hits else "東西",
        )
        for rest, (size, hits) in enumerate((even, odd))
        for n in range(size)
    ]


class Coded(Study):
    def work(self, blank=lambda text: False):
        """The one annotator answers every question truly, but for those on `blank` sentences."""
        with open_database(self.project).write() as connection:
            waiting = {task.item_id for task in votes.unanswered(connection)}
            (person,) = annotators.load_all(connection)
            tasks = [
                q for q in rounds.questions(connection, person.id).values() if q.item_id in waiting
            ]
            said = {
                q.item_id: parity(q.text) if q.further else truth(f"{q.text}【{q.text[q.start]}】")
                for task in tasks
                for q in (task, *task.beside)
                if not (q.further and blank(q.text))
            }
            rows = (VoteRow(n, person.id, 1, VoteStatus.ANSWERED, said[n]) for n in said)
            votes.append(connection, rows)

    def rows(self, *by, **options):
        return workflows.rates(self.project, by or "parity", **options).rows


@pytest.fixture
def study(project):
    return Coded(project)


def test_when_all_is_decided_the_figures_are_counts(study):
    project, where = study.project, ("--project", study.project.folder)
    study.write("novel", lines((60, 30), (40, 10)))
    workflows.add_question(project, "Parity", PARITY)
    study.annotate(100)
    even, odd = run_json("rates", "--by", "parity", *where)["rows"]
    assert (even["Parity"], even["occurrences"], even["found"], even["exact"]) == (
        "even",
        60,
        30,
        True,
    )
    assert odd["share"] == {"value": 0.25, "low": 0.25, "high": 0.25}
    assert odd["answer_share"]["value"] == 0.4
    assert "60.0%" in run("rates", "--by", "parity", "--by", "corpus", *where).stdout
    counted = workflows.frequencies(project, by="parity")
    assert [(row.name, row.occurrences, row.per_million) for row in counted] == [
        ("even", 60, 1e6 * 60 / 500),
        ("odd", 40, 1e6 * 40 / 500),
    ]
    (term,) = workflows.regress(project, "parity").terms
    assert (term.level, term.odds_ratio.value) == ("odd", pytest.approx((10 / 30) / (30 / 30)))
    groups = workflows.transfers(project, by="parity").groups
    exported = workflows.export(project, project.folder / "export", everything=True).folder
    assert workflows.transfers(project, exported, by="parity").groups == groups
    assert [next(iter(group.hierarchies.values())).total for group in groups] == [30, 10]


def test_a_sample_is_weighted_and_what_a_model_picked_stands_for_nothing_else(study):
    project = study.project
    study.write("novel", lines((900, 270), (600, 60)))
    workflows.add_question(project, "parity", PARITY)
    model = study.suggest()
    study.annotate(120, select="synesthetic", random_share=0, **model)
    assert [(row.size, row.share) for row in study.rows()] == [(None, None)] * 2
    with pytest.raises(SynesthError, match="needs a random sample"):
        workflows.regress(project, "parity")
    assert {row.per_million for row in workflows.frequencies(project, by="parity")} == {None}

    study.annotate(400, select="estimate", **model)
    found = workflows.rates(project, "parity", differences=True)
    for row, size, hits in zip(found.rows, (900, 600), (270, 60), strict=True):
        assert holds(row.size, size) and holds(row.synesthetic, hits) and not row.exact
        assert holds(row.answer_share, size / 1500) and holds(row.share, hits / size)
        assert row.share.high - row.share.low < 0.15 and row.found / row.decided > row.share.high
    assert holds(found.differences[0].share, 0.2)
    assert sum(row.size.value for row in found.rows) == pytest.approx(1500)
    (term,) = workflows.regress(project, "parity").terms
    assert holds(term.odds_ratio, (60 / 540) / (270 / 630))
    by_answer = workflows.transfers(project, by="parity").groups
    assert all(group.estimated for group in by_answer)


def test_a_question_added_half_way_is_refused_until_it_has_caught_up(study):
    project = study.project
    study.write("novel", lines((300, 90), (200, 20)))
    study.annotate(80)
    workflows.add_question(project, "parity", PARITY)
    study.write("reviews", lines((50, 25), (50, 25), first=1000))
    study.annotate(60, corpora="reviews")
    for finding in (workflows.rates, workflows.regress, workflows.transfers):
        with pytest.raises(SynesthError, match="ask-again --question parity"):
            finding(project, by="parity")
    by_corpus = study.rows("corpus", "parity")
    assert [bool(row.share) for row in by_corpus] == [False, False, True, True]
    assert "ask-again" in by_corpus[0].advice
    assert "ask-again --question parity" in workflows.report(project).path.read_text("utf-8")

    workflows.ask_again(project, question="parity")
    study.work()
    assert holds(study.rows()[0].share, 115 / 350)


def test_a_few_missing_answers_widen_the_figures_to_whatever_they_may_be(study):
    study.write("novel", lines((60, 30), (40, 10)))
    workflows.add_question(study.project, "parity", PARITY)
    study.push(100)
    study.work(blank=lambda text: text.startswith(("1號", "3號", "71號")))
    _, odd = study.rows()
    assert not odd.exact and (odd.size.low, odd.size.high) == (37, 40)
    assert (odd.share.low, odd.share.high) == pytest.approx((8 / 38, 10 / 39))
    assert "Left out: items with no decision" in workflows.regress(study.project, "parity").notes[0]


def test_a_gap_in_the_rare_synesthetic_uses_is_not_lost_among_the_rest(study):
    study.write("novel", lines((60, 3), (60, 3)))
    workflows.add_question(study.project, "parity", PARITY)
    study.push(120)
    study.work(blank=lambda text: "東西" not in text)
    with pytest.raises(SynesthError, match="no answer on 100%"):
        study.rows()


def test_a_question_for_one_usage_divides_that_usage_and_explains_nothing(study):
    project = study.project
    study.write("novel", lines((400, 160), (400, 40)))
    workflows.add_question(project, "parity", PARITY, when="synesthetic")
    study.annotate(300)
    even, _ = study.rows()
    assert holds(even.size, 160) and holds(even.answer_share, 0.8) and even.answer_share.low > 0.6
    assert (even.share.low, even.share.high) == (1, 1)
    names = {row.name for row in workflows.frequencies(project, by="parity")}
    assert names == {*PARITY, "(does not apply)", "(undecided)"}
    with pytest.raises(SynesthError, match="cannot say whether a use is synesthetic"):
        workflows.regress(project, "parity")
