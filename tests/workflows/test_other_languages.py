"""The sample, known items, the report and the dataset card of a project that is not in Mandarin."""

import re
from dataclasses import replace

import pytest

from synesth_corpus import workflows
from synesth_corpus.corpus.bundled_sample import sample_in
from synesth_corpus.corpus.languages import ENGLISH
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.findings.report.lexicon_credit import credit
from tests.support import OF_MANDARIN, run, sample_answers
from tests.support.workbooks import fill, rows_of


def table(folder, *rows):
    path = folder / f"table-{len(list(folder.iterdir()))}.tsv"
    path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")
    return path


def published(project, folder):
    """The text of the report, and the dataset card."""
    page = workflows.report(project).path.read_text(encoding="utf-8")
    workflows.export(project, folder, everything=True)
    card = (folder / "README.md").read_text(encoding="utf-8")
    return re.sub(r'<style>.*?</style>|"data:[^"]*"', "", page, flags=re.DOTALL), card


def test_the_english_sample_is_labelled_whole_and_its_report_counts_it(project, tmp_path):
    sample, answers = sample_in(ENGLISH), sample_answers(ENGLISH)
    workflows.init(project, "en")
    workflows.extract(project, sample.corpus)
    # The demo's scripted annotators need an answer to whatever is drawn.
    assert {r.occurrence.marked for r in workflows.concordance(project)} == set(answers)
    workflows.import_records(project, sample.answers)
    crossing = [
        item
        for item in sample.known_items()
        if item.answer in list(Modality)
        and item.answer != item.as_occurrence(default_lexicon(ENGLISH)).original
    ]
    page, card = published(project, tmp_path / "dataset")
    assert f"{len(crossing)} are synesthetic" in page
    assert '<ul lang="en">' in page
    assert 'language: ["en"]' in card
    for text in (page, card):
        assert "ratings in Lynott and Connell (2009)" in text
        assert not OF_MANDARIN.findall(text)
    tagged = (tmp_path / "dataset" / "all.bio").read_text(encoding="utf-8")
    assert "\nin\tO\na\tO\nlow\tB-vision-hearing\nvoice\tO\n,\tO\n" in tagged


def test_the_ratings_are_credited_only_with_the_modalities_that_they_give():
    lexicon = default_lexicon(ENGLISH)
    rated, corrected = credit(lexicon)
    assert rated.startswith("For 387 words")
    assert corrected.startswith("The modalities of 36 words were model-labelled corrections")
    changed = lexicon.with_entries(
        replace(entry, modality=Modality.SMELL) if entry.word == "loud" else entry
        for entry in lexicon
    )
    assert next(credit(changed)).startswith("For 386 words")


def test_an_english_trainee_gets_english_known_items(project):
    workflows.init(project, "en")
    workflows.add_annotators(project, ["a"], offline=True)
    workflows.qualify(project, 14)
    sheet, answers = project.folder / "sheets" / "a.xlsx", sample_answers(ENGLISH)
    assert {answers[row["sentence"]] for row in rows_of(sheet)} == set(Answer)
    fill(sheet, answers)
    workflows.pull(project)
    assert [score.correct for score in workflows.qualification_scores(project)] == [14]


def test_a_word_given_beside_its_sentence_is_a_whole_word(project, tmp_path):
    workflows.init(project, "en")
    header = ("sentence", "word", "answer")
    path = table(
        tmp_path,
        header,
        ("Her tired eyes were red.", "red", "vision"),
        ("Sweeter music followed.", "sweet", "hearing"),
    )
    workflows.import_records(project, path)
    marked = {"Her tired eyes were 【red】.", "【Sweeter】 music followed."}
    assert {r.occurrence.marked for r in workflows.concordance(project)} == marked
    workflows.load_known_items(project, path)
    workflows.add_annotators(project, ["a"], offline=True)
    workflows.qualify(project, 2)
    assert {row["sentence"] for row in rows_of(project.folder / "sheets" / "a.xlsx")} == marked
    with pytest.raises(SynesthError, match="not in the sentence"):
        workflows.import_records(
            project, table(tmp_path, header, ("I was tired.", "red", "vision"))
        )


@pytest.fixture
def italian(project, tmp_path):
    workflows.init(project, "it")
    words = table(tmp_path, ("word", "modality"), ("dolce", "taste"), ("freddo", "touch"))
    workflows.load_lexicon(project, words)
    return project


def test_a_language_without_a_sample_is_told_what_to_give(italian, tmp_path):
    workflows.add_annotators(italian, ["a"], offline=True)
    here = ("--project", italian.folder)
    for command, advice in [
        (("sample", tmp_path / "out", *here), "extract"),
        (("demo", tmp_path / "out", "--language", "it"), "init"),
        (("qualify", "send", *here), "qualify load"),
    ]:
        result = run(*command)
        assert result.exit_code == 1
        assert "not in Italian" in result.stderr
        assert f"`synesth-corpus {advice}`" in result.stderr
    assert not (tmp_path / "out").exists()


def test_an_italian_report_claims_no_bundled_lexicon_and_no_tagger(italian, tmp_path):
    rows = [("Aveva una voce 【dolce】.", "hearing"), ("Il mare era 【freddo】.", "touch")]
    workflows.import_records(italian, table(tmp_path, ("sentence", "answer"), *rows))
    for text in published(italian, tmp_path / "dataset"):
        assert "Linguistic synesthesia in Italian" in text
        assert not OF_MANDARIN.findall(text)
        assert not re.findall("Lynott|default l|part-of-speech", text)
