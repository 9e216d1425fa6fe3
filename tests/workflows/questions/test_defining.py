"""Adding, listing and retiring further questions."""

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.questions import define
from synesth_corpus.corpus.ready_questions import READY_MADE, ready_made
from synesth_corpus.files.errors import SynesthError
from tests.support import record, run, run_json, write_records


def test_a_question_is_added_once_retired_and_asked_again(project):
    add = ("question", "add", "valence", "--answer", "good", "--answer", "bad")
    where = ("--project", project.folder)
    assert run_json(*add, *where) == run_json(*add, *where)
    (listed,) = run_json("question", "list", *where)["questions"]
    assert (listed["text"], listed["decided"]) == ("valence", {"good": 0, "bad": 0})

    assert "kept" in run("question", "retire", "Valence", *where).stdout
    assert "valence, retired" in run("question", "list", *where).stdout
    assert run_json("question", "add", "valence", *where) == listed
    assert "Use one of: valence" in run("question", "retire", "novelty", *where).stderr


def test_once_it_is_asked_only_its_text_can_change(project, tmp_path):
    workflows.add_question(project, "valence", ["good", "bda"])
    workflows.add_question(project, "valence", ["good", "bad"])
    line = record("聲音很【甜】。", answer="hearing", valence="bad")
    workflows.import_records(project, write_records(tmp_path / "one.jsonl", [line]))
    for change in ({"answers": ["good", "bad", "mixed"]}, {"when": "synesthetic"}):
        with pytest.raises(SynesthError, match="Only its text can change"):
            workflows.add_question(project, "valence", **change)
    reworded = workflows.add_question(project, "VALENCE", ["bad", "good"], text="Pleasant?")
    assert (reworded.name, reworded.text, reworded.decided["bad"]) == ("valence", "Pleasant?", 1)


@pytest.mark.parametrize(
    "name",
    ["answer", "Comment", "ref", "genre", "modality", "share", "備註", "per-million", "label"],
)
def test_a_name_that_means_something_else_is_refused(project, name):
    with pytest.raises(SynesthError, match="already the name"):
        workflows.add_question(project, name, ["a", "b"])
    assert not project.folder.exists()


@pytest.mark.parametrize(
    ("name", "answers", "when", "cause"),
    [
        ("two words", ["a", "b"], [], "one word"),
        ("=A1", ["a", "b"], [], "one word"),
        ("q", ["a"], [], "from 2 to 20"),
        ("q", ["a", "Ａ"], [], "twice"),
        ("q", ["1", "+1.0"], [], "twice"),
        ("q", ["a", "Skip"], [], "something else"),
        ("q", ["a", " "], [], "cannot be an answer"),
        ("q", ["a", "b"], ["taste"], "not a usage"),
    ],
)
def test_what_could_not_be_read_back_is_refused(name, answers, when, cause):
    with pytest.raises(SynesthError, match=cause):
        define(name, answers, when=when)


def test_an_answer_is_found_after_a_spreadsheet_has_changed_it():
    question = define("q", ["-1", "0", "+1", "10", "=A1", "n/a"])
    cells = ["'−1", "0.0E+00", 1, "10,0", "'=a1", "N/A", "2", ""]
    assert list(map(question.find, cells)) == [*question.answers, None, None]


@pytest.mark.parametrize("name", READY_MADE)
def test_a_ready_made_question_has_chinese_only_for_mandarin(project, name):
    english, both = ready_made(name, with_chinese=False), ready_made(name, with_chinese=True)
    assert "".join([english.text, *english.captions]).isascii() and english.asks_the_same(both)
    assert not any(text.isascii() for text in (both.text, *both.captions))
    assert workflows.add_question(project, name).text == both.text


def test_an_english_project_gets_the_english_wording(project):
    run_json("init", "--language", "en", "--project", project.folder)
    assert workflows.add_question(project, "kind").text.isascii()
