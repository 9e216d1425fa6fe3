"""Further questions in imports, exports, dataset versions and backups."""

import csv

import pytest

from synesth_corpus import workflows
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.files.sheets import write_sheet
from synesth_corpus.workflows import Project
from tests.support import record, run, sample_records, write_records
from tests.support.projects import lines_of
from tests.support.workbooks import as_csv

VOICE, TEA, DREAM = "她的聲音很【甜】。", "這杯茶很【甜】。", "她的夢很【甜】。"
ANSWERS = ["-1", "=A1", "touch"]


def decided(project):
    return {r.occurrence.marked: dict(r.questions) for r in workflows.concordance(project)}


def ballots(project):
    return {
        record.occurrence.marked: [(sorted(v.answer for v in b.votes), b.ruling) for b in askings]
        for record in workflows.concordance(project)
        for askings in record.question_ballots.values()
    }


@pytest.fixture
def table(tmp_path):
    def write(name, header, *rows):
        write_sheet(tmp_path / name, header.split(), rows)
        return tmp_path / name

    return write


def test_a_column_is_named_until_it_is_a_question_and_then_read(project, table):
    rows = [VOICE, "hearing", "-1"], [TEA, "taste", "=A1"], [DREAM, "not-sensory", "NA"]
    path = table("a.csv", "sentence answer Tone", *rows)
    assert "Columns not read: Tone" in run("import", path, "--project", project.folder).stdout
    workflows.add_question(project, "tone", ANSWERS)
    imported = workflows.import_records(project, path)
    assert (imported.ignored_columns, imported.questions) == ([], {"tone": 2})
    assert decided(project) == {VOICE: {"tone": "-1"}, TEA: {"tone": "=A1"}, DREAM: {}}
    status = workflows.status(project)
    assert (status.occurrences, sum(status.decided.values()), status.set_aside) == (3, 3, 0)
    assert workflows.import_records(project, path).new_rulings == 0

    with pytest.raises(SynesthError, match="row 2: '7' is not an answer to tone"):
        workflows.import_records(project, table("b.csv", "sentence tone", [VOICE, "7"]))


def test_keys_of_records_that_are_not_read_are_named(project, tmp_path):
    line = record(VOICE, answer="hearing", novelty="new", questions={"tone": "-1"}, empty=None)
    path = write_records(tmp_path / "a.jsonl", [line])
    assert workflows.import_records(project, path).ignored_columns == ["novelty", "tone"]


def test_votes_decide_by_the_rule_and_a_withdrawal_takes_them_back(project, table):
    workflows.add_question(project, "tone", ANSWERS)
    cast = {VOICE: ["-1", "-1", "touch"], TEA: ANSWERS}
    rows = [
        [sentence, name, "taste", said]
        for sentence in cast
        for name, said in zip("abc", cast[sentence], strict=True)
    ]
    votes = table("votes.csv", "sentence annotator answer tone", *rows)
    assert workflows.import_records(project, votes).new_votes == 12
    assert decided(project) == {VOICE: {"tone": "-1"}, TEA: {}}
    assert workflows.list_questions(project)[0].disputed == 1

    ruling = table("ruling.csv", "sentence tone", [VOICE, "=A1"])
    (change,) = workflows.import_records(project, ruling).overturned
    assert (change.question, change.sentence, change.after) == ("tone", VOICE, "=A1")
    workflows.withdraw_import(project, ruling)
    assert decided(project)[VOICE] == {"tone": "-1"}
    assert {record.answer for record in workflows.concordance(project)} == {"taste"}
    workflows.withdraw_import(project, votes)
    assert decided(project) == {}


def test_an_answer_counts_only_while_the_usage_is_one_that_it_is_asked_of(project, table):
    workflows.add_question(project, "novelty", ["new", "worn"], when="synesthetic")
    path = table(
        "a.csv", "sentence answer novelty", [VOICE, "hearing", "worn"], [TEA, "taste", "new"]
    )
    (note,) = workflows.import_records(project, path).notes
    assert "1 answer to novelty" in note
    assert decided(project) == {VOICE: {"novelty": "worn"}, TEA: {}}
    workflows.load_lexicon(
        project, table("words.csv", "word modality", ["甜", "hearing"]), merge=True
    )
    assert decided(project) == {VOICE: {}, TEA: {"novelty": "new"}}


def test_votes_on_a_question_alone_are_measured_and_exported(project, table, tmp_path):
    workflows.add_question(project, "tone", ANSWERS)
    said = {VOICE: "-1", TEA: "touch"}
    rows = [[sentence, name, said[sentence]] for sentence in said for name in "abc"]
    workflows.import_records(project, table("a.csv", "sentence annotator tone", *rows))
    (agreement,) = workflows.kappa(project, question="tone").decisions
    assert (agreement.items, agreement.fleiss.value) == (2, 1)
    assert "Decisions on tone" in workflows.report(project).path.read_text(encoding="utf-8")
    assert workflows.export(project, tmp_path / "all", everything=True).votes == 6
    workflows.import_records(other := Project(tmp_path / "other"), tmp_path / "all")
    assert ballots(other) == ballots(project)


def test_a_withdrawal_counts_occurrences_and_not_questions(project, table):
    workflows.add_question(project, "tone", ANSWERS)
    path = table("a.csv", "sentence answer tone", [VOICE, "hearing", "-1"])
    workflows.import_records(project, path)
    assert workflows.withdraw_import(project, path).undecided == 1


def test_an_imported_vote_counts_only_if_its_own_row_leads_to_the_question(project, table):
    workflows.add_question(project, "novelty", ["new", "worn"], when="synesthetic")
    rows = [
        *([VOICE, "a", "hearing", "new"], [VOICE, "b", "hearing", "worn"]),
        *([VOICE, "c", "taste", "worn"], [DREAM, "a", "vision", "new"]),
        *([DREAM, "b", "vision", ""], [DREAM, "c", "not-sensory", ""]),
    ]
    path = table("a.csv", "sentence annotator answer novelty", *rows)
    (note,) = workflows.import_records(project, path).notes
    assert "1 vote on novelty" in note
    assert decided(project) == {VOICE: {}, DREAM: {}}
    assert workflows.list_questions(project)[0].disputed == 2
    words = table("words.csv", "word modality", ["甜", "hearing"])
    workflows.load_lexicon(project, words, merge=True)
    assert ballots(project)[VOICE] == [(["worn"], None)]


def test_a_dataset_version_keeps_the_votes_that_do_not_count(project, tmp_path):
    workflows.add_question(project, "novelty", ["new", "worn"], when="not-sensory")
    asking = {"uncounted": {"mei": "new"}, "beside": 1}
    further = {"question_votes": {"novelty": {"askings": [asking]}}}
    lines = [line | {"votes": {"mei": "taste"}} | further for line in sample_records()]
    workflows.import_records(project, write_records(tmp_path / "a.jsonl", lines))
    workflows.balance(project, by_sentence=True)
    workflows.export(project, tmp_path / "v1")
    (found,) = lines_of(tmp_path / "v1" / "train.jsonl")[0]["question_votes"]["novelty"]["askings"]
    assert (found["votes"], found["uncounted"], found["beside"]) == ({}, {"annotator-1": "new"}, 1)


def test_a_decision_is_no_ruling_where_two_against_one_is_adjudicated(project, tmp_path):
    workflows.add_question(project, "tone", ANSWERS)
    again = {"votes": dict.fromkeys("ab", "touch"), "asked": 3, "pending": 1}
    askings = [{"votes": dict.fromkeys("abc", "-1")}, again]
    line = record(VOICE, tone="-1", question_votes={"tone": {"askings": askings}})
    workflows.import_records(project, write_records(tmp_path / "a.jsonl", [line]))
    assert ballots(project) == {VOICE: [(["-1"] * 3, None)]}


def test_an_old_concordance_sheet_undoes_nothing_and_its_edits_count(project, table, tmp_path):
    workflows.add_question(project, "tone", ANSWERS)
    rows = [VOICE, "hearing", "-1"], [TEA, "taste", "-1"]
    workflows.import_records(project, table("a.csv", "sentence answer tone", *rows))
    workflows.concordance(project).save(sheet := tmp_path / "sheet.csv")
    workflows.import_records(project, table("b.csv", "sentence tone", [VOICE, "touch"]))
    voice, tea = csv.DictReader(sheet.read_text(encoding="utf-8-sig").splitlines())
    workflows.import_records(project, as_csv([voice, tea | {"tone": "=A1"}], sheet))
    assert decided(project) == {VOICE: {"tone": "touch"}, TEA: {"tone": "=A1"}}


@pytest.fixture
def voted(project, tmp_path):
    workflows.add_question(project, "tone", ANSWERS)
    lines = sample_records()
    for n, line in enumerate(lines[5:]):
        cast = {"mei": ANSWERS[n % 3], "lin": ANSWERS[n % 2], "wu": ANSWERS[0]}
        asking = {"votes": cast, "provenance": {"mei": {"comment": "ask Mei"}}}
        line["question_votes"] = {"tone": {"askings": [asking]}}
    workflows.import_records(project, write_records(tmp_path / "voted.jsonl", lines))
    return project


def test_an_export_carries_the_question_and_its_votes_under_pseudonyms(voted, tmp_path):
    folder, other = tmp_path / "all", Project(tmp_path / "other")
    workflows.export(voted, folder, everything=True)
    texts = [path.read_text("utf-8") for path in folder.iterdir() if path.suffix != ".xlsx"]
    assert not any(name in text for text in texts for name in ('"mei"', ",mei,", "ask Mei"))
    answers = [line["questions"].get("tone") for line in lines_of(folder / "all.jsonl")]
    assert set(answers) == {"-1", "=A1", None}

    imported = workflows.import_records(other, folder)
    assert not imported.ignored_columns
    assert (decided(other), ballots(other)) == (decided(voted), ballots(voted))
    assert workflows.import_records(voted, folder).new_votes == 0

    clashing = Project(tmp_path / "clashing")
    workflows.add_question(clashing, "tone", ["high", "low"])
    with pytest.raises(SynesthError, match="has other answers"):
        workflows.import_records(clashing, folder)


def test_a_dataset_version_freezes_the_answers_and_comes_back_whole(voted, table, tmp_path):
    first = workflows.balance(voted, by_sentence=True)
    workflows.export(voted, tmp_path / "v1")
    line = lines_of(tmp_path / "v1" / "train.jsonl")[0]
    workflows.import_records(voted, table("a.csv", "id tone", [line["id"], "touch"]))
    assert workflows.balance(voted, by_sentence=True).name != first.name
    workflows.export(voted, tmp_path / "again", dataset=first.name)
    assert lines_of(tmp_path / "again" / "train.jsonl")[0] == line
    other = Project(tmp_path / "other")
    assert workflows.import_records(other, tmp_path / "v1").dataset == first.name


def test_a_backup_brings_the_question_and_its_votes_back(voted):
    before = decided(voted), ballots(voted), workflows.list_questions(voted)
    (voted.folder / "synesth.db").unlink()
    workflows.restore_backup(voted)
    assert (decided(voted), ballots(voted), workflows.list_questions(voted)) == before


def test_hugging_face_loads_the_answers(voted, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    folder = workflows.export(voted, tmp_path / "all", everything=True).folder
    loaded = datasets.load_dataset(str(folder), cache_dir=str(tmp_path / "cache"))["train"]
    written = [line["questions"].get("tone") for line in lines_of(folder / "all.jsonl")]
    assert [row["questions"]["tone"] for row in loaded] == written
