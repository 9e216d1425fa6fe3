"""Rounds on spreadsheets."""

import shutil

import pytest
from openpyxl import load_workbook

from synesth_corpus import workflows
from synesth_corpus.annotate.sheets.cells import parse_choice
from synesth_corpus.annotate.sheets.copies import Held
from synesth_corpus.annotate.sync.briefs import Refusal
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.files.tables import read_rows
from tests.support import run, run_json, sample_answers
from tests.support.lab import dump
from tests.support.offline import RIGHT, TEA, VOICE, WIND
from tests.support.projects import lines_of, records_of, with_answers
from tests.support.workbooks import as_csv, as_saved, fill, rows_of


def test_a_project_goes_from_extract_to_export_on_spreadsheets_alone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    truth, books = sample_answers(), [tmp_path / "out" / f"{name}.xlsx" for name in "abc"]
    run_json("extract", SAMPLE_CORPUS)
    assert "Workbook" in run("annotator", "add", *"abc", "--offline").stdout

    run_json("qualify", "send", "-n", 4, "--sheets", "out")
    for book in books:
        fill(book, truth.get)
    assert run_json("pull", "out")["votes"] == 12
    assert [s["correct"] for s in run_json("qualify", "scores")["scores"]] == [4, 4, 4]

    pushed = run_json("push", "-n", 60)
    assert pushed["sent"] == dict.fromkeys("abc", 60)
    assert pushed["workbooks"]["a"] == str(books[0].resolve())
    assert "with their workbooks" in run_json("status")["next"]
    tied = rows_of(books[0])[0]["sentence"]
    for book, answer in zip(books, ("touch", "taste", "smell"), strict=True):
        fill(book, truth | {tied: answer})
    assert run_json("pull", *books)["votes"] == 180

    # Fleiss's kappa, with 59 items agreed on and one on which no two agree.
    labels = [row["answer"] for book in books for row in rows_of(book)]
    chance = sum((labels.count(label) / 180) ** 2 for label in set(labels))
    assert f"{(59 / 60 - chance) / (1 - chance):.3f}" in run("kappa").stdout

    fill(ruling := run_json("adjudicate")["account"]["workbook"], truth.get)
    assert "a：觸覺 Touch" in rows_of(ruling)[0]["votes"]
    turn = run_json("loop", "-n", 5, "--select", "random", "--retrain", "never")
    assert (turn["pull"]["votes"], len(rows_of(books[0]))) == (1, 5)

    run_json("export", "--all", "corpus")
    lines = [line for file in (tmp_path / "corpus").glob("*.jsonl") for line in lines_of(file)]
    assert sum(bool(line["answer"]) for line in lines) == 60
    assert not (tmp_path / "studio").exists()

    run_json("backup", "restore")
    assert run_json("pull", fill(books[0], truth.get))["votes"] == 5


def test_the_workbook_has_a_drop_down_the_guidelines_and_no_formula(team):
    questions, guidelines = load_workbook(team["a"]).worksheets
    assert {row["sentence"]: row["answer"] for row in rows_of(team["a"])} == dict.fromkeys(RIGHT)
    assert {cell.data_type for row in questions for cell in row if cell.value} == {"s"}
    (choices,) = questions.data_validations.dataValidation
    assert questions[f"{str(choices.sqref)[0]}1"].value == "answer"
    assert list(map(parse_choice, choices.formula1.strip('"').split(","))) == [*Answer, None]
    assert not (choices.showErrorMessage or choices.showDropDown)
    assert (questions.freeze_panes, questions.auto_filter.ref) == ("A2", questions.dimensions)
    assert ("1", "觸覺 Touch") in [row[:2] for row in guidelines.values]


def test_an_answer_is_read_however_it_is_typed():
    typed = ["6", "６", "6.0", "非感官", "Not_Sensory", "6 非感官 not-sensory", "非感官Not sensory"]
    assert set(map(parse_choice, typed)) == {Answer.NOT_SENSORY}
    for cell in ("8", "1 taste", "touch?", "touch, taste", "1.5", "-"):
        with pytest.raises(SynesthError, match="is not an answer"):
            parse_choice(cell)


def test_a_column_that_nobody_asked_for_is_named(team, caplog):
    fill(team["a"], RIGHT)
    team.pull(team["a"])
    assert "not asked for" not in caplog.text
    book = load_workbook(team["a"])
    sheet, last = book.worksheets[0], book.worksheets[0].max_column
    for row, column, text in (1, 1, "novelty"), (2, 1, "high"), (1, 2, "empty"), (3, 3, "?"):
        sheet.cell(row, last + column, text)
    book.save(team["a"])
    team.pull(team["a"])
    assert f"not asked for: 'novelty', 'number {last + 3}'. " in caplog.text
    assert team.votes("a") == RIGHT


def test_answers_count_once_however_the_workbook_is_saved(team):
    fill(team["a"], {VOICE: 5, WIND: "觸覺 Touch"})
    fill(team["a"], {VOICE: "不确定\n再看", TEA: "later"}, column="comment")
    found = team.pull(team["a"])
    assert (found.new, found.drafts) == (2, 1)
    (vote,) = next(r for r in records_of(team.project) if r.occurrence.marked == VOICE).ballot.votes
    assert (vote.round, vote.comment) == (1, "不确定 再看")
    assert vote.guidelines == workflows.show_guidelines(team.project).version

    rows, logged = (
        rows_of(team["a"])[::-1],
        [line for line in dump(team.project) if "votes" in line],
    )
    bare = [{"answer": row["answer"], "ref": row["ref"]} for row in rows]
    again = [
        fill(team["a"], {}, team.copy("renamed.xlsx"), minutes=5),
        as_csv(rows, team.copy("sorted.csv"), separator=";"),
        as_csv(rows, team.copy("unicode.txt"), "utf-16", "\t"),
        as_csv(rows, team.copy("big5.csv"), "cp950"),
        as_csv(bare, team.copy("bare.csv")),
    ]
    assert workflows.pull(team.project, again).votes == 0
    assert [line for line in dump(team.project) if 'INTO "votes"' in line] == [
        line for line in logged if 'INTO "votes"' in line
    ]
    found = team.pull(fill(team["a"], {WIND: None, TEA: "skip", VOICE: "taste"}))
    assert (found.changed, found.skipped) == (1, 1)
    assert team.votes("a") == {VOICE: "taste", WIND: "touch"}


def test_a_sentence_that_looks_like_an_escape_is_pulled_after_libreoffice(project, tmp_path):
    # What LibreOffice 7.4 saved of each: from this release's workbook, and from one of 0.2.0.
    saved = {
        "_x000D_": ("_x005F_x000D_", "&#13;"),
        "_x005F_": ("_x005F_x005F_", "_"),
        "x005F_": ("x005F_", "x005F_"),
        "_x005F_x000D_": ("_x005F_x000D_", "_x005F_x000D_"),
        "_x000D_x000A_": ("_x005F_x000D_x000A_", "&#13;x000A_"),
        "_xD_": ("&#13;", "&#13;"),
        "_x0041_": ("_x005F_x0041_", "_x005F_x0041_"),
        "_xD842__xDFB7_": ("_x005F_xD842__x005F_xDFB7_", "𠮷"),
    }
    with_answers(project, {f"聲音{text}很【甜】。": None for text in saved})
    workflows.add_annotators(project, [*"ab"], offline=True)
    workflows.push(project, len(saved), sheets=tmp_path)
    for release, name in enumerate("ab"):
        rows = [["sentence", "answer", "ref"]]
        for row in read_rows(tmp_path / f"{name}.xlsx")[1:]:
            text = row[2].removeprefix("聲音").removesuffix("很【甜】。")
            rows.append([f"聲音{saved[text][release]}很【甜】。", "hearing", row.cells[-1]])
        assert workflows.pull(project, as_saved(tmp_path / "back.xlsx", rows)).votes == len(saved)


def test_wrong_rows_are_named_and_nothing_is_stored(team):
    rows, before = rows_of(fill(team["a"], RIGHT)), dump(team.project)
    rows[0]["answer"], rows[1]["sentence"], rows[2]["ref"] = "tuoch", rows[2]["sentence"], None
    with pytest.raises(SynesthError, match=r"row 2: 'tuoch'.*\nrow 3: .*sorted.*\nrow 4: .*'ref'"):
        workflows.pull(team.project, [fill(team["b"], RIGHT), as_csv(rows, team.copy("a.csv"))])
    foreign = [row | {"ref": f"s{'0' * 8}-{'0' * 16}"} for row in rows]
    with pytest.raises(SynesthError, match="this project did not write it"):
        workflows.pull(team.project, as_csv(foreign, team.copy("a.csv")))
    with pytest.raises(SynesthError, match="annotator's workbook"):
        workflows.import_records(team.project, team["a"])
    with pytest.raises(SynesthError, match="plainer name"):
        workflows.add_annotators(team.project, ["d", "../e"], offline=True)
    assert dump(team.project) == before


def test_a_ruling_does_not_override_votes_that_it_was_not_shown(team):
    assert team.tie().sent == 1
    ruling = fill(team["adjudicator"], {VOICE: "vision"}, team.copy("ruling.xlsx"))
    pulled = workflows.pull(team.project, [ruling, fill(team["b"], RIGHT)])
    assert pulled.annotators[-1].set_aside == {Refusal.STALE: 1}
    assert team.answer(VOICE) == "hearing"
    team.pull(fill(team["b"], {VOICE: "smell"}))
    assert team.pull(ruling, force=True).set_aside == {Refusal.STALE: 1}

    workflows.adjudicate(team.project)
    assert "b：嗅覺 Smell" in rows_of(team["adjudicator"])[0]["votes"]
    assert team.pull(fill(team["adjudicator"], {VOICE: "vision"})).new == 1
    assert team.answer(VOICE) == "vision"


def test_answers_after_retiring_or_cancelling_wait_for_the_lead(team):
    theirs = shutil.copy(fill(team["c"], {VOICE: "hearing"}), team.copy("c.xlsx"))
    late = fill(team["b"], RIGHT, team.copy("b.xlsx"))
    handover = workflows.retire_annotator(team.project, "c", replacement="d")
    assert (handover.passed_on, len(rows_of(handover.replacement.workbook))) == (2, 2)
    found = team.pull(fill(theirs, RIGHT | {VOICE: "taste"}), annotator="c")
    assert found.set_aside == {Refusal.RETIRED: 1, Held.TAKEN_BACK: 2}
    assert team.votes("c") == {VOICE: "hearing"}

    assert not workflows.cancel_round(team.project, 1).screens_stale
    assert rows_of(team["a"]) == []
    said = run("pull", late, "--project", team.project.folder).stdout
    assert "3 answers on a task that had been cancelled" in said
    assert "--force" in said
    assert (team.votes("b"), team.pull(late, force=True).new) == ({}, 3)


def test_an_imported_file_does_not_override_a_workbook(team):
    team.pull(fill(team["a"], RIGHT))
    table = as_csv([{"sentence": VOICE, "a": "taste"}], team.copy("old.csv"))
    assert workflows.import_records(team.project, table).overruled_votes == 1
    assert team.votes("a") == RIGHT


def test_people_online_and_offline_share_a_round(quick_lab, tmp_path):
    project = with_answers(quick_lab.project, {VOICE: None})
    quick_lab.staffed("ab", corpus=None)
    with pytest.raises(SynesthError, match="Nobody works offline"):
        workflows.push(project, 1, sheets=tmp_path)
    workflows.add_annotators(project, "c", offline=True)
    assert workflows.push(project, 1, sheets=tmp_path).sent == dict.fromkeys("abc", 1)
    with pytest.raises(SynesthError, match="still has tasks in Label Studio"):
        workflows.add_annotators(project, "a", offline=True)
    quick_lab.answer_all("a", "hearing")
    quick_lab.answer_all("b", "taste")
    fill(tmp_path / "c.xlsx", {VOICE: "touch"})
    assert workflows.pull(project).votes == 3

    fill(workflows.adjudicate(project, sheets=tmp_path).account.workbook, RIGHT)
    workflows.pull(project)
    assert [record.answer for record in records_of(project)] == ["hearing"]


def test_someone_can_join_online_after_a_colleague_who_works_offline(quick_lab):
    project = with_answers(quick_lab.project, {VOICE: None})
    workflows.add_annotators(project, "a", offline=True)
    workflows.add_annotators(project, "b")
    workflows.push(project, 1)
    assert len(quick_lab.waiting("b")) == 1


def test_comments_are_shown_to_the_lead(team):
    fill(fill(team["a"], {VOICE: "taste"}), {VOICE: "unsure"}, column="comment")
    fill(fill(team["b"], {VOICE: 0}), {VOICE: "cut off"}, column="comment")
    workflows.pull(team.project, [team["a"], team["b"], fill(team["c"], RIGHT)])
    said = run("decide", "--project", team.project.folder).stdout
    assert "b skipped\n    a: “unsure”\n    b: “cut off”" in said


def test_an_unfinished_qualification_has_no_percentage(team):
    workflows.cancel_round(team.project, 1)
    key = [{"sentence": f"{n}號茶很【甜】。", "answer": "taste"} for n in range(7)]
    workflows.load_known_items(team.project, as_csv(key, team.copy("key.csv")))
    workflows.qualify(team.project, 7)
    team.pull(fill(team["a"], {row["sentence"]: "taste" for row in key[:2]}))
    (score,) = workflows.qualification_scores(team.project)
    assert (score.correct, score.left) == (2, 5)
    assert "100" not in run("qualify", "scores", "--project", team.project.folder).stdout


def test_someone_who_is_asked_again_gets_a_retest_kappa(team):
    workflows.cancel_round(team.project, 1)
    workflows.push(team.project, 3, annotators=["a"])
    team.pull(fill(team["a"], RIGHT))
    workflows.ask_again(team.project, round_numbers=[2], annotators=["a"])
    team.pull(fill(team["a"], RIGHT | {VOICE: "taste"}))
    (retest,) = workflows.kappa(team.project).retests
    # Two of three agree, where chance gives a third.
    assert (retest.annotator, retest.items, retest.cohen.value) == ("a", 3, pytest.approx(0.5))
    assert "Test-retest" in run("kappa", "--project", team.project.folder).stdout
