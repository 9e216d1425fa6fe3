"""Choosing a project's language."""

import pytest

from synesth_corpus import workflows
from synesth_corpus.workflows import SynesthError
from synesth_corpus.workflows.project import has_database, language_of, lexicon_of
from tests.support.corpora import save


def test_a_project_is_in_mandarin_unless_it_was_made_otherwise(project):
    assert language_of(project).code == "zh"
    assert not has_database(project)
    made = workflows.init(project, "en")
    assert (made.language, made.name, made.words, made.changed) == ("en", "English", 423, True)
    assert language_of(project) == lexicon_of(project).language
    assert [e.word for e in workflows.show_lexicon(project, ["gray", "Warmer"])] == ["grey", "warm"]


@pytest.mark.parametrize(
    ("given", "code"),
    [("EN", "en"), ("en-GB", "en"), ("zh_TW", "zh"), ("Italian", "it"), ("ita", "it")],
)
def test_a_language_goes_by_its_codes_and_its_name(project, given, code):
    assert workflows.init(project, given).language == code


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("ja", "Japanese is written without"),
        ("th", "Thai is written without"),
        ("xx", "not a language"),
    ],
)
def test_a_language_that_cannot_be_studied_makes_no_project(project, given, message):
    with pytest.raises(SynesthError, match=message):
        workflows.init(project, given)
    assert not has_database(project)


def test_init_twice_keeps_the_lexicon_that_was_loaded(project, tmp_path):
    assert workflows.init(project, "it").words == 0
    workflows.load_lexicon(project, save(tmp_path / "w.csv", "word,modality\nDolce,taste\n"))
    again = workflows.init(project, "it")
    assert (again.changed, again.words) == (False, 1)
    with pytest.raises(SynesthError, match=r"is in Italian.*init --language en"):
        workflows.init(project, "en")
    assert workflows.show_lexicon(project, "dolci")[0].word == "dolce"


def test_the_language_changes_only_while_the_project_is_empty(project, tmp_path):
    workflows.init(project, "en")
    assert workflows.init(project, "zh").changed
    workflows.extract(project, save(tmp_path / "a.txt", "她的聲音很甜。"))
    with pytest.raises(SynesthError, match="is in Mandarin"):
        workflows.init(project, "en")
    assert len(workflows.concordance(project)) == 1


def test_a_backup_keeps_the_language(project, tmp_path):
    workflows.init(project, "en")
    other = workflows.Project(tmp_path / "other")
    workflows.restore_backup(other, workflows.back_up(project))
    assert language_of(other).code == "en"
