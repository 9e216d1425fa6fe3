"""A language model ranks, assists and is scored as any model is."""

import re
import shutil

import numpy as np
import pytest
from sqlalchemy import select

from synesth_corpus import workflows
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.db.annotation import frames
from synesth_corpus.db.tables import items
from synesth_corpus.model.quick.model import HeadStart
from synesth_corpus.model.sieve.model import Sieve
from synesth_corpus.workflows import Project, SynesthError
from synesth_corpus.workflows.project import open_database
from tests.support import record, run, run_json, sample_answers, sample_records, write_records
from tests.support.chat_server import answering, completion, rightly
from tests.support.models import use
from tests.support.projects import records_of, with_answers

ANSWERS = sample_answers()


@pytest.fixture(scope="module")
def unasked(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("unasked"))
    workflows.extract(project, SAMPLE_CORPUS)
    workflows.add_annotators(project, [*"abc"], offline=True)
    return project


@pytest.fixture
def project(unasked, tmp_path):
    return Project(shutil.copytree(unasked.folder, tmp_path / "project"))


def asked_items(project):
    with open_database(project).read() as connection:
        return connection.execute(select(items)).all()


def carelessly(asked):
    """No probabilities, and no answer to a third of the sentences."""
    if len(asked.sentence) % 3 == 0:
        return completion("Hard to say.")
    return answering(ANSWERS.get(asked.sentence, Answer.HEARING), False)


def test_it_ranks_and_assists_within_its_limit_and_never_votes(chat, project):
    chat.add_to(project)
    options = {"select": "synesthetic", "assist": True, "model": "llm", "max_requests": 50}
    foreseen = workflows.push(project, 10, dry_run=True, **options)
    assert (foreseen.requests.requests, chat.asked, asked_items(project)) == (50, [], [])
    pushed = workflows.push(project, 10, **options)
    assert 0 < pushed.coverage.added <= 40
    assert pushed.requests.requests == len(chat.asked) <= 50
    rows = asked_items(project)
    assert {row.model for row in rows} == {"llm"}
    assert sum(row.prediction_shown for row in rows) == pushed.suggestions == 8
    assert all(row.p_synesthetic > 0.8 for row in rows if row.reason == "synesthetic")
    assert not any(each.ballot.votes or each.answer for each in records_of(project))


@pytest.mark.parametrize("strategy", ["estimate", "uncertain", "synesthetic"])
def test_bare_and_unreadable_replies_break_no_round(chat, project, strategy):
    chat.add_to(project)
    chat.reply = carelessly
    pushed = workflows.push(project, 8, select=strategy, words="甜", assist=True, model="llm")
    assert pushed.items == min(8, pushed.coverage.pool)
    assert pushed.requests.unanswered["unreadable"] > 0
    assert pushed.requests.without_probabilities == pushed.coverage.current > 0
    assert all(row.prediction or not row.prediction_shown for row in asked_items(project))
    with open_database(project).read() as connection:
        [(_, frame)] = frames.load(connection, np.array([], np.int64))
    even = (8 if strategy == "estimate" else 1) / pushed.coverage.pool
    assert min(stratum.probability for stratum in frame.strata) > even / 3


def test_answers_without_probabilities_can_be_uncertain(chat, project):
    chat.add_to(project)
    chat.reply = lambda asked: answering(ANSWERS[asked.sentence], False)
    pushed = workflows.push(project, 3, select="uncertain", words="甜", model="llm")
    assert pushed.reasons["uncertain"] == 2
    assert all(row.p_synesthetic in (0, 1) for row in asked_items(project) if "llm" in row.model)


def test_it_stops_reading_by_the_scores_that_the_round_is_drawn_by(chat, project):
    chat.add_to(project)
    chat.reply = lambda asked: answering(ANSWERS[asked.sentence], False)
    pushed = workflows.push(project, 5, select="uncertain", model="llm")
    assert 0 < len(chat.asked) < pushed.coverage.pool / 4


def test_a_round_that_needs_all_the_requests_for_its_suggestions_spends_none_on_the_pool(
    chat, project
):
    chat.add_to(project)
    options = {"select": "synesthetic", "assist": True, "model": "llm", "max_requests": 10}
    pushed = workflows.push(project, 10, **options)
    assert (pushed.coverage.added, len(chat.asked), pushed.suggestions) == (0, 10, 8)


def test_an_item_that_it_left_unanswered_is_in_neither_arm_of_the_anchoring_test(chat, project):
    chat.add_to(project)
    chat.reply = carelessly
    options = {"select": "estimate", "assist": True, "blind_share": 0, "model": "llm", "seed": 0}
    pushed = workflows.push(project, 30, **options)
    with_prediction = [row for row in asked_items(project) if row.prediction]
    assert 0 < len(with_prediction) == pushed.suggestions < 30


def test_its_answers_do_not_hide_uses_from_the_next_model(chat, project, tiny_encoder, monkeypatch):
    chat.add_to(project)
    chat.reply = lambda _: answering(Answer.NOT_SENSORY, False)
    workflows.push(project, 10, select="synesthetic", model="llm", max_requests=200)
    workflows.remove_model(project, "llm")
    agreeing = lambda self, uses, progress: Sieve("zh").probabilities(uses)  # noqa: E731
    monkeypatch.setattr(HeadStart, "probabilities", agreeing)
    workflows.push(project, 10, select="synesthetic", random_share=0, encoder=tiny_encoder)
    assert all(row.p_synesthetic > 0.8 for row in asked_items(project)[10:])


@pytest.mark.parametrize(("said", "is_learned"), [("not-sensory", True), ("hearing", False)])
def test_the_sieve_learns_from_what_it_has_read_if_the_decisions_bear_that_out(
    chat, tmp_path, said, is_learned
):
    def sentences(ending, count):
        return [text for n in range(99) if not use(text := f"{n}號，{ending}").held_out][:count]

    def first_guess():
        [found] = workflows.predict(project, asked, model="sieve")
        return found.probabilities

    project, texts = Project(tmp_path / "fish"), tmp_path / "fish.txt"
    asked = write_records(tmp_path / "asked.jsonl", [record("今天的魚很【新鮮】。")])
    unmarked = (re.sub("[【】]", "", text) for text in sentences("買的魚很【新鮮】。", 80))
    texts.write_text("\n".join(unmarked), encoding="utf-8")
    workflows.extract(project, texts)
    workflows.add_annotators(project, [*"abc"], offline=True)
    own_rule = dict.fromkeys(sentences("魚很【新鮮】。", 20), "not-sensory")
    with_answers(project, own_rule | dict(list(ANSWERS.items())[:20]))
    before = first_guess()

    chat.add_to(project)
    chat.reply = lambda _: answering(Answer(said), False)
    assert workflows.push(project, 40, select="estimate", model="llm").coverage.added == 80
    after = first_guess()
    if is_learned:
        assert after[Answer.NOT_SENSORY] > before[Answer.NOT_SENSORY]
    else:
        assert after == before


def test_a_server_that_is_down_starts_no_round(chat, project):
    chat.add_to(project)
    chat.stop()
    with pytest.raises(SynesthError, match="No answer from"):
        workflows.push(project, 5, assist=True, model="llm")
    assert asked_items(project) == []


def test_the_loop_asks_only_when_a_round_is_due(chat, project):
    chat.add_to(project)
    assert workflows.use_model(project, "LLM").current
    turn = workflows.loop(project, 8, max_requests=20)
    assert (turn.push.coverage.model, turn.push.suggestions) == ("llm", 6)
    chat.asked.clear()
    assert workflows.loop(project, 8).push is None
    assert chat.asked == []
    workflows.remove_model(project, "llm")
    assert workflows.list_models(project) == []
    assert not (project.folder / "models" / "current").exists()


def test_training_does_not_displace_a_language_model_that_was_chosen(chat, project, tiny_encoder):
    chat.add_to(with_answers(project, dict(list(ANSWERS.items())[:60])))
    workflows.use_model(project, "llm")
    assert not workflows.train_quick(project, encoder=tiny_encoder).adopted
    assert [each.name for each in workflows.list_models(project) if each.current] == ["llm"]


def test_predict_counts_the_whole_pool_before_it_asks(chat, project):
    chat.add_to(project)
    options = ("--model", "llm", "--project", project.folder)
    assert "--max-requests" in run("predict", "--max-requests", 100, *options).stderr
    assert run_json("predict", "--limit", 5, "--dry-run", *options)["requests"]["requests"] == 5
    assert "one for each Chinese character" in run("predict", "--dry-run", *options).stdout
    assert chat.asked == []
    assert "Sent 5 requests to llm" in run("predict", "--limit", 5, *options).stdout
    assert "used 5 stored replies" in run("predict", "--limit", 6, *options).stdout


def test_detect_says_what_went_unanswered(chat, project):
    chat.add_to(project)
    chat.reply = lambda asked: completion("?") if "冷" in asked.sentence else rightly(asked)
    shown = run("detect", "她的歌很甜。他的話很冷。", "--model", "llm", "--project", project.folder)
    assert "no answer for 1 occurrence (1 unreadable)" in shown.stdout
    assert "llm found 1 synesthetic use in 2 sentences" in shown.stdout


def test_examples_are_decided_fixed_and_left_out_of_scores(chat, project):
    chat.add_to(project, examples=6)
    decided = list(ANSWERS.items())
    with_answers(project, dict(decided[:30]))
    foreseen = workflows.evaluate(project, model="llm", dry_run=True)
    assert chat.asked == []
    first = workflows.evaluate(project, model="llm")
    examples = chat.asked[0].examples
    assert len(examples) == 6
    assert set(examples) < set(dict(decided[:30])) - {asked.sentence for asked in chat.asked}
    assert first.left_out >= 6
    assert first.groups[0].items == 30 - first.left_out == foreseen.requests.requests
    assert first.groups[0].answers.accuracy.value == 1
    with_answers(project, dict(decided[:50]))
    second = workflows.evaluate(project, model="llm")
    assert second.requests.prompt == first.requests.prompt
    assert second.requests.stored == first.requests.requests


def test_evaluate_and_simulate_leave_out_what_it_did_not_answer(chat, project, tmp_path):
    chat.add_to(project)
    chat.reply = carelessly
    path = write_records(tmp_path / "decided.jsonl", sample_records()[:40])
    scored = workflows.evaluate(project, path, model="llm")
    answered = 40 - scored.requests.unanswered["unreadable"]
    assert scored.groups[0].items == answered < 40
    assert workflows.simulate(project, path, model="llm", seeds=1).occurrences == answered
    chat.reply = lambda _: completion("?")
    path = write_records(path, [record("這首歌很【甜】", answer="hearing")])
    shown = run("evaluate", path, "--model", "llm", "--project", project.folder)
    assert "It answered nothing" in shown.stdout


def test_its_name_is_its_own(chat, project, tmp_path):
    path = write_records(tmp_path / "guesses.jsonl", sample_records()[:2])
    workflows.import_suggestions(project, path, "guesses")
    for name in ("Sieve", "sieve-2", "guesses", "qwen3:8b", "../up", ""):
        with pytest.raises(SynesthError, match="name"):
            chat.add_to(project, name)
    chat.add_to(project, "本地")
    with pytest.raises(SynesthError, match="own models"):
        workflows.import_suggestions(project, path, "本地")
    assert f"stand-in, {chat.url}" in run("model", "list", "--project", project.folder).stdout
