import json

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.progress import silent
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.db import pool
from synesth_corpus.model.quick.encoder import FrozenEncoder
from synesth_corpus.workflows.shared import scoring
from synesth_corpus.workflows.shared.bundled import SAMPLE_CORPUS
from synesth_corpus.workflows.shared.project import open_database
from tests.support import record, run, sample_records, write_records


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
    assert "No model is trained yet" in result.stderr
    assert not (project.folder / "synesth.db").exists()


def test_an_interrupted_run_goes_on_where_it_stopped(project, tiny_encoder, monkeypatch):
    workflows.extract(project, SAMPLE_CORPUS)
    monkeypatch.setattr("synesth_corpus.workflows.learning.predict._CHUNK", 100)
    first = next(iter(workflows.predict(project, encoder=tiny_encoder)))
    scored, real = [], scoring.Untrained.probabilities
    monkeypatch.setattr(
        scoring.Untrained,
        "probabilities",
        lambda self, uses, progress: scored.extend(uses) or real(self, uses),
    )
    again = list(workflows.predict(project, encoder=tiny_encoder))
    assert (again[0], len(again), len(scored)) == (first, 518, 418)


def test_each_turn_covers_more_of_a_pool_too_large_for_its_time(
    project, tiny_encoder, tmp_path, monkeypatch
):
    workflows.extract(project, SAMPLE_CORPUS)
    monkeypatch.setattr(scoring, "_TIMED_CHUNK", 100)
    database = open_database(project)
    with database.read() as connection:
        unasked = pool.unasked(connection)

    def turn(seconds):
        scorer = scoring.scorer_of(project, tiny_encoder)
        scores, coverage = scoring.score_within(database, scorer, unasked, seconds, silent)
        assert (len(scores), coverage.pool) == (coverage.scored, 518)
        return coverage.scored, coverage.current

    assert [turn(0) for _ in range(3)] == [(100, 100), (200, 200), (300, 300)]
    labels = write_records(tmp_path / "labels.jsonl", sample_records()[:60])
    workflows.train_quick(project, labels, encoder=tiny_encoder)
    assert turn(0) == (400, 300)
    assert turn(600) == (518, 518)

    workflows.train_quick(project, labels, encoder=tiny_encoder)
    monkeypatch.setattr(FrozenEncoder, "encode", None)
    assert turn(600) == (518, 518)
