"""A detector's threshold is chosen on its development split, and every command then goes by it."""

import pytest
from sqlalchemy import select

from synesth_corpus import workflows
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.db import tables
from synesth_corpus.model.detector import model as detector
from synesth_corpus.model.finetuning.splits import split_off_dev
from synesth_corpus.workflows.project import open_database
from tests.support.models import sample, write_labelled


@pytest.fixture
def train(project, tiny_encoder, tmp_path):
    file = write_labelled(tmp_path / "labels.jsonl", sample(150))
    return lambda **options: workflows.train(
        project, file, encoder=tiny_encoder, epochs=1, **options
    )


def test_with_few_synesthetic_uses_none_is_chosen(project, train):
    train()
    assert workflows.list_models(project)[0].run["threshold"] is None


def test_every_command_goes_by_the_stored_threshold(project, train, tmp_path, monkeypatch):
    shown = []
    monkeypatch.setattr(
        detector, "choose_threshold", lambda guesses, _: shown.extend(guesses) or 1e-9
    )
    trained = train()
    _, dev = split_off_dev([item for item in sample(150) if not item[0].held_out], seed=0)
    assert {guess.occurrence.marked for guess in shown} == {use.marked for use, _ in dev}

    # So low a threshold calls everything synesthetic.
    scores = trained.held_out
    f1 = 2 * scores.synesthetic / (scores.items + scores.synesthetic)
    evaluated = workflows.evaluate(project, tmp_path / "labels.jsonl").groups[0].answers.f1.value
    assert [scores.f1, evaluated] == pytest.approx([f1, f1])
    assert workflows.detect(project, "水很冷。").detections
    assert not workflows.detect(project, "水很冷。", threshold=0.99).detections

    workflows.extract(project, SAMPLE_CORPUS)
    predicted = list(workflows.predict(project))
    assert all(each.would_be_synesthetic(each.answer) for each in predicted)
    assert any(
        each.answer is not max(each.probabilities, key=each.probabilities.get) for each in predicted
    )
    workflows.add_annotators(project, ["a", "b"], offline=True)
    workflows.push(project, len(predicted), assist=True, sheets=tmp_path / "sheets")
    with open_database(project).read() as connection:
        suggested = connection.scalars(select(tables.items.c.prediction)).all()
    assert sorted(suggested) == sorted(each.answer for each in predicted)


def test_the_papers_settings_take_the_likeliest_answer(project, train):
    train(paper=True)
    assert "threshold" not in workflows.list_models(project)[0].run
