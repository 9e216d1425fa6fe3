import json
import random
import shutil
from types import SimpleNamespace

import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.selection.drawing import pool_of
from synesth_corpus.annotate.selection.strategies import Batch, draw
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.db.annotation import pool
from synesth_corpus.db.annotation.rounds import Reason
from synesth_corpus.files.progress import silent
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.quick.encoder import FrozenEncoder
from synesth_corpus.model.quick.model import HeadStart
from synesth_corpus.model.sieve.model import Sieve
from synesth_corpus.workflows.learning import decisions, scoring
from synesth_corpus.workflows.learning.choosing_model import choose_model
from synesth_corpus.workflows.project import open_database
from tests.support import record, run, run_json, sample_records, write_records
from tests.support.projects import with_answers


def test_with_no_model_a_file_is_ranked_and_the_output_says_how(project, tiny_encoder, tmp_path):
    file = write_records(tmp_path / "one.jsonl", [record("歌聲很【甜】。", id="mine")])
    result = run("predict", file, "--json", "--encoder", tiny_encoder, "--project", project.folder)
    line = json.loads(result.stdout)
    assert (line["id"], line["model"], list(line["probabilities"])) == (
        "mine",
        "untrained",
        list(Answer),
    )
    other_senses = ("touch", "smell", "vision", "hearing")
    assert line["p_synesthetic"] == pytest.approx(
        sum(line["probabilities"][s] for s in other_senses)
    )
    assert "no model of yours" in result.stderr
    assert not (project.folder / "synesth.db").exists()


def test_an_interrupted_run_goes_on_where_it_stopped(project, tiny_encoder, monkeypatch):
    workflows.extract(project, SAMPLE_CORPUS)
    monkeypatch.setattr("synesth_corpus.workflows.learning.predict._CHUNK", 100)
    first = next(iter(workflows.predict(project, encoder=tiny_encoder)))
    scored, real = [], HeadStart.probabilities
    monkeypatch.setattr(
        HeadStart,
        "probabilities",
        lambda self, uses, progress: scored.extend(uses) or real(self, uses),
    )
    again = list(workflows.predict(project, encoder=tiny_encoder))
    assert (again[0], len(again), len(scored)) == (first, 518, 418)


@pytest.fixture
def turn(project, tiny_encoder, monkeypatch):
    """Scores the sample's pool, on a clock by which the encoder reads one occurrence a second."""
    workflows.extract(project, SAMPLE_CORPUS)
    database, clock, real = open_database(project), [0], scoring.score_rows

    def read(database, scorer, ids, lexicon):
        clock[0] += 0 if scorer.is_instant else len(ids)
        return real(database, scorer, ids, lexicon)

    monkeypatch.setattr(scoring, "score_rows", read)
    monkeypatch.setattr(scoring, "time", SimpleNamespace(monotonic=lambda: clock[0]))

    def score(seconds, encoder=tiny_encoder, size=518, select=Reason.SYNESTHETIC):
        with database.read() as connection:
            unasked = pool.unasked(connection)
        scorer = choose_model(project, encoder=encoder)
        return scoring.score_within(database, scorer, unasked, Batch(size, select), seconds, silent)

    return score


def whole_pool(project, scores):
    with open_database(project).read() as connection:
        return pool_of(pool.unasked(connection), scores, default_lexicon())


def test_the_sieve_scores_all_and_the_encoder_reads_the_best_within_the_budget(project, turn):
    rough, coverage = turn(0)
    assert (coverage.pool, coverage.scored, coverage.sieved, coverage.added) == (518, 518, 518, 0)
    assert all(
        sum(each.probabilities.values()) == pytest.approx(1, abs=1e-4) for each in rough.values()
    )

    scores, coverage = turn(100)
    assert (coverage.added, coverage.current, coverage.sieved) == (96, 96, 422)
    best = draw(
        Batch(518, Reason.SYNESTHETIC, 0), whole_pool(project, rough), random.Random()
    ).items
    read = {i for i, scored in scores.items() if not scored.is_sieved}
    assert read == {item.occurrence_id for item in best[:96]}
    assert turn(100)[1].current == 192


@pytest.mark.parametrize("select", [Reason.SYNESTHETIC, Reason.UNCERTAIN, Reason.ESTIMATE])
def test_the_encoder_stops_once_it_has_read_what_may_be_in_the_round(
    project, turn, select, monkeypatch
):
    agreeing = lambda self, uses, progress: Sieve("zh").probabilities(uses)  # noqa: E731
    monkeypatch.setattr(HeadStart, "probabilities", agreeing)
    scores, coverage = turn(600, size=20, select=select)
    assert 0 < coverage.added == coverage.current < 200
    assert turn(600, size=20, select=select)[1].added == 0
    if select is not Reason.ESTIMATE:
        chosen = draw(Batch(20, select, 0), whole_pool(project, scores), random.Random()).items
        assert not any(scores[item.occurrence_id].is_sieved for item in chosen)


def test_a_model_that_rejects_the_sieves_choices_reads_on(turn, monkeypatch):
    nothing = {answer: float(answer is Answer.NOT_SENSORY) for answer in Answer}
    monkeypatch.setattr(HeadStart, "probabilities", lambda self, uses, _: [nothing] * len(uses))
    assert turn(600, size=20)[1].added > 300


def test_the_sieves_scores_are_kept_and_never_replace_a_reading(project, turn, monkeypatch):
    turn(64)
    scores, coverage = turn(0, MANDARIN.encoder)
    assert (coverage.model, coverage.current) == ("sieve", 518)
    assert all(scored.is_sieved for scored in scores.values())
    monkeypatch.setattr(Sieve, "probabilities", None)
    assert turn(0)[1].current == 64


def teach(project, answer, count=60):
    with_answers(project, {f"{n}號的歌聲很【甜】。": answer for n in range(count)})


def test_the_sieve_scores_again_when_decisions_are_replaced_but_not_for_a_few_more(project, turn):
    def added():
        return turn(0, MANDARIN.encoder)[1].added

    teach(project, "not-sensory")
    assert (added(), added()) == (518, 0)
    teach(project, "not-sensory", 62)
    assert added() == 0
    for entry in workflows.list_imports(project):
        workflows.withdraw_import(project, str(entry.number))
    teach(project, "taste", 62)
    assert added() == 518


def test_predict_gives_the_sieves_answers_of_today(project, turn):
    teach(project, "not-sensory")
    turn(0, MANDARIN.encoder)
    teach(project, "not-sensory", 62)
    predicted = list(workflows.predict(project))
    fresh = choose_model(project).probabilities([each.occurrence for each in predicted])
    assert [each.probabilities for each in predicted] == fresh


def test_of_too_many_readings_the_sieve_gets_ones_that_it_may_learn_from(
    project, turn, monkeypatch
):
    turn(600)
    monkeypatch.setattr(decisions, "_MOST_READINGS", 30)
    _, readings = decisions.experience_in(open_database(project))
    assert len(readings) == 30 and not any(use.held_out for use, _ in readings)


def test_a_new_model_renews_the_scores_from_cached_vectors(
    project, turn, tiny_encoder, tmp_path, monkeypatch
):
    assert turn(600)[1].current == 518
    monkeypatch.setattr(FrozenEncoder, "encode", None)
    labels = write_records(tmp_path / "labels.jsonl", sample_records()[:60])
    workflows.train_quick(project, labels, encoder=tiny_encoder)
    assert [(c.current, c.sieved) for _, c in (turn(0), turn(600))] == [(0, 0), (518, 0)]


def test_scores_do_not_outlive_their_encoder_or_their_words_modality(
    project, turn, tiny_encoder, tmp_path
):
    turn(64)
    assert turn(0)[1].current == 64
    assert turn(0, shutil.copytree(tiny_encoder, tmp_path / "other"))[1].current == 0

    turn(600)
    (tmp_path / "words.csv").write_text("word,modality\n甜,smell\n", encoding="utf-8")
    workflows.load_lexicon(project, tmp_path / "words.csv", merge=True)
    assert turn(0)[1].sieved == len(workflows.concordance(project, ["甜"])) > 0


def test_detect_needs_no_project_or_encoder_and_leaves_nothing_behind(tmp_path, monkeypatch):
    monkeypatch.setattr(FrozenEncoder, "_loaded", None)
    text = "她用冰冷的聲音回答。井水很冷，手都凍僵了。"
    found = run_json("detect", text, "--project", tmp_path)["detections"]
    assert [(d["word"], d["original"], d["target"]) for d in found] == [
        ("冰冷", "touch", "hearing")
    ]
    assert list(tmp_path.iterdir()) == []


def test_detect_says_if_the_terminal_garbled_its_text(project):
    with pytest.raises(workflows.SynesthError, match="not UTF-8"):
        workflows.detect(project, "冰冷的聲音".encode("big5").decode(errors="surrogateescape"))
