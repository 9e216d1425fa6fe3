"""Further questions in workbooks, from the first round to the last ruling."""

import shutil

import pytest
from openpyxl import load_workbook

from synesth_corpus import workflows
from synesth_corpus.files.errors import SynesthError
from tests.support import run, run_json
from tests.support.offline import RIGHT, TEA, VOICE, WIND, Team
from tests.support.projects import records_of, with_answers
from tests.support.shortcuts import begin_with_two_words, lasting_connections
from tests.support.workbooks import as_csv, fill, rows_of

TONES = ["0", "-1", "=1+1", "<b>a, b</b>"]


class Asked(Team):
    def answer_all(self, people="abc", **columns):
        for name in people:
            for column, answers in {"answer": RIGHT, **columns}.items():
                fill(self[name], answers, column=column)
        return workflows.pull(self.project)

    def decided(self, question):
        records = records_of(self.project)
        return {
            r.occurrence.marked: r.questions[question] for r in records if question in r.questions
        }

    def progress(self):
        (found,) = workflows.status(self.project).questions
        return sum(found.decided.values()), found.disputed, found.awaited, found.unasked

    def id_of(self, sentence):
        return next(
            r.occurrence.id for r in records_of(self.project) if r.occurrence.marked == sentence
        )


@pytest.fixture
def team(project):
    project.folder.mkdir()
    with lasting_connections():
        begin_with_two_words(project)
        workflows.add_annotators(
            with_answers(project, dict.fromkeys(RIGHT)), [*"abc"], offline=True
        )
        yield Asked(project)


def test_a_question_is_answered_measured_and_adjudicated(team):
    project, where = team.project, ("--project", team.project.folder)
    workflows.add_question(project, "tone", TONES, text="How does it sound?")
    assert workflows.push(project, 3).sent == dict.fromkeys("abc", 3)
    assert team.progress() == (0, 0, 3, 0)
    rows, _, listed = load_workbook(team["a"]).worksheets
    assert [cell.value for cell in listed["A"]] == [
        "tone",
        "How does it sound?",
        *TONES,
        "讀不懂 Skip",
    ]
    assert {cell.data_type for cell in listed["A"]} == {"s"}
    assert rows.data_validations.dataValidation[1].formula1.endswith("!$A$3:$A$7")

    for name, voice in zip("abc", (0, -1.0, "<B>a, b</b>"), strict=True):
        team.answer_all(
            name, tone={VOICE: voice, WIND: "'=1+1", TEA: "0" if name < "c" else "Skip"}
        )
    assert team.decided("tone") == {WIND: "=1+1", TEA: "0"}
    assert workflows.pull(project).votes == 0
    assert [row.done for row in workflows.status(project).work] == [3, 3, 3]
    assert workflows.kappa(project).decisions[0].fleiss.value == 1
    (agreement,) = run_json("kappa", "--question", "tone", *where)["decisions"]
    chance = (4 / 9) ** 2 + (1 / 9) ** 2 + (1 / 9) ** 2 + (1 / 3) ** 2
    assert agreement["fleiss"]["value"] == pytest.approx((2 / 3 - chance) / (1 - chance))

    assert "adjudicate" in workflows.status(project).next
    assert f"{team.id_of(VOICE)} --question tone" in run("decide", *where).stdout
    assert workflows.adjudicate(project).disputed == 1
    (case,) = rows_of(team["adjudicator"])
    assert case["asks"] == "tone" and "c：<b>a, b</b>" in case["votes"]
    team.pull(fill(team["adjudicator"], {VOICE: "-1"}, column="tone"))
    assert (team.decided("tone")[VOICE], team.answer(VOICE)) == ("-1", "hearing")

    run_json("decide", team.id_of(VOICE), "0", "--question", "tone", "--why", "Flat", *where)
    assert (team.decided("tone")[VOICE], team.answer(VOICE)) == ("0", "hearing")
    run_json("decide", team.id_of(VOICE), "--undo", "--question", "tone", *where)
    assert team.decided("tone")[VOICE] == "-1"
    page = workflows.report(project).path.read_text(encoding="utf-8")
    assert "Decisions on tone" in page and "<b>a, b" not in page


def test_a_vote_counts_only_while_ones_own_answer_leads_to_the_question(team):
    workflows.add_question(team.project, "novelty", ["new", "worn"], when="synesthetic")
    workflows.push(team.project, 3)
    asks = {row["sentence"]: row["asks"] for row in rows_of(team["a"])}
    assert asks[VOICE] == "answer\nnovelty, if touch, smell, vision, hearing"
    assert [found.left_blank for found in team.answer_all("b").annotators if found.new] == [1]
    team.answer_all("ac", novelty={VOICE: "worn", TEA: "new", WIND: "n/a"})
    assert (team.decided("novelty"), team.progress()) == ({VOICE: "worn"}, (1, 0, 0, 0))

    pulled = workflows.pull(team.project, fill(team["c"], {VOICE: "taste"}))
    assert [(each.question, each.after) for each in pulled.overturned] == [("novelty", None)]
    assert (team.answer(VOICE), team.progress()) == ("hearing", (0, 1, 0, 0))
    assert workflows.adjudicate(team.project).sent == 1
    workflows.decide(team.project, team.id_of(VOICE), "taste", why="It is the honey")
    assert (workflows.adjudicate(team.project).disputed, rows_of(team["adjudicator"])) == (0, [])
    with pytest.raises(SynesthError, match="asked only of synesthetic uses"):
        workflows.decide(team.project, team.id_of(TEA), "new", why="?", question="novelty")


def test_a_question_added_in_mid_round_is_asked_afterwards_and_disturbs_nothing(team, caplog):
    project = team.project
    workflows.push(project, 3)
    workflows.add_question(project, "tone", TONES)
    early = [row | {"answer": RIGHT[row["sentence"]], "tone": "0"} for row in rows_of(team["a"])]
    assert team.pull(as_csv(early, team.copy("a.csv"))).new == 3
    assert "not asked for: 'tone'" in caplog.text
    team.answer_all("bc")
    before = [record.ballots for record in records_of(project)]
    assert team.progress() == (0, 0, 0, 3)

    assert workflows.ask_again(project, question="tone").items == 3
    with pytest.raises(SynesthError, match="No decided item is left"):
        workflows.ask_again(project, question="tone")
    assert (workflows.status(project).awaited, team.progress()) == (0, (0, 0, 3, 0))
    team.answer_all(answer=lambda _: "smell", tone=lambda _: "-1")
    assert "not asked for: 'answer'" in caplog.text
    assert team.decided("tone") == dict.fromkeys(RIGHT, "-1")
    assert [record.ballots for record in records_of(project)] == before

    workflows.ask_again(project, question="tone", words="冷")
    team.answer_all(answer={}, tone={WIND: "0"})
    assert team.decided("tone")[WIND] == "0"


def test_the_question_goes_with_its_task_when_that_is_passed_on_or_cancelled(team):
    project = team.project
    workflows.add_question(project, "tone", TONES)
    workflows.push(project, 3)
    team.answer_all("a", tone=lambda _: "0")
    assert workflows.retire_annotator(project, "b", replacement="dan").passed_on == 3
    team.answer_all(["dan"], tone={VOICE: "0", TEA: "-1", WIND: "-1"})
    assert team.progress() == (1, 0, 2, 0)
    assert workflows.cancel_round(project, 1).cancelled == {"c": 3}
    assert team.progress() == (1, 2, 0, 0)


def test_a_retired_question_leaves_the_workbooks_and_keeps_its_votes(team):
    project = team.project
    workflows.add_question(project, "tone", TONES)
    workflows.push(project, 3)
    team.answer_all(tone={VOICE: "0"})
    workflows.ask_again(project, question="tone")
    assert workflows.retire_question(project, "tone").cancelled == 6
    assert rows_of(team["a"]) == []
    workflows.ask_again(project, words="甜")
    assert "tone" not in rows_of(team["a"])[0]
    assert team.decided("tone") == {VOICE: "0"}
    workflows.add_question(project, "tone")
    assert workflows.ask_again(project, question="tone").items == 2


def test_a_wrong_answer_names_its_row_and_stores_nothing(team):
    workflows.add_question(team.project, "tone", TONES)
    workflows.push(team.project, 3)
    with pytest.raises(SynesthError, match=r"row \d: '2' is not an answer to tone"):
        team.answer_all("a", tone={VOICE: 2})
    assert team.votes("a") == {}


def test_answers_that_a_restored_backup_lacks_come_back_from_the_workbooks(team):
    project = team.project
    workflows.push(project, 3)
    team.answer_all()
    backup = shutil.copy(workflows.back_up(project), team.copy("before.json.gz"))
    workflows.add_question(project, "tone", TONES)
    workflows.ask_again(project, question="tone")
    team.answer_all(answer={}, tone=lambda _: "-1")
    before = [record.ballots for record in records_of(project)]

    workflows.restore_backup(project, backup)
    assert [kept.unknown for kept in workflows.pull(project).kept_workbooks] == [3, 3, 3]
    with pytest.raises(SynesthError, match="asks the question tone"):
        team.pull(team["a"], annotator="a")
    workflows.add_question(project, "tone", TONES)
    for name in "abc":
        team.pull(team[name], annotator=name)
    assert team.decided("tone") == dict.fromkeys(RIGHT, "-1")
    assert [record.ballots for record in records_of(project)] == before


def test_a_vote_with_no_main_answer_beside_it_waits_for_one(team):
    workflows.add_question(team.project, "novelty", ["new", "worn"], when="synesthetic")
    workflows.push(team.project, 3)
    team.answer_all("a", novelty={VOICE: "new"})
    team.answer_all("b", novelty={VOICE: "worn"})
    team.answer_all("c", answer={}, novelty={VOICE: "worn"})
    assert (team.decided("novelty"), team.progress()) == ({}, (0, 0, 1, 0))
    team.answer_all("c")
    assert team.decided("novelty") == {VOICE: "worn"}


def test_imported_voters_were_not_asked_what_their_file_does_not_answer(team):
    workflows.add_question(team.project, "tone", TONES)
    workflows.push(team.project, 3)
    team.answer_all(tone=lambda _: "0")
    rows = [{"sentence": VOICE, "annotator": name, "answer": "hearing"} for name in "xyz"]
    workflows.import_records(team.project, as_csv(rows, team.copy("others.csv")))
    assert team.progress() == (3, 0, 0, 0)


def test_withdrawing_an_import_keeps_what_the_team_answered_a_question_on(team):
    project, song = team.project, "這首歌很【甜】。"
    path = as_csv([{"sentence": song, "answer": "hearing"}], team.copy("song.csv"))
    workflows.import_records(project, path)
    workflows.add_question(project, "tone", TONES)
    workflows.ask_again(project, question="tone")
    team.answer_all(answer={}, tone=lambda _: "0")
    assert workflows.withdraw_import(project, path).occurrences == 0
    assert team.progress() == (1, 0, 0, 0)
    assert workflows.export(project, team.copy("all"), everything=True).votes == 3


def test_cancelling_a_round_of_one_question_returns_no_occurrence(team):
    project = team.project
    workflows.push(project, 3)
    team.answer_all()
    workflows.add_question(project, "tone", TONES)
    workflows.ask_again(project, question="tone")
    assert workflows.cancel_round(project, 2).returned == 0


def test_a_ruling_on_a_question_comes_back_after_a_restore(team):
    project = team.project
    workflows.add_question(project, "tone", TONES)
    workflows.adjudicate(project, name="judge", sheets=team["a"].parent)
    backup = shutil.copy(workflows.back_up(project), team.copy("before.json.gz"))
    workflows.push(project, 3)
    for name, said in zip("abc", TONES, strict=False):
        team.answer_all(name, tone={VOICE: f"'{said}"})
    copies = {name: shutil.copy(team[name], team.copy(f"{name}.xlsx")) for name in "abc"}
    workflows.adjudicate(project)
    team.pull(fill(team["judge"], {VOICE: "-1"}, column="tone"))
    copies["judge"] = shutil.copy(team["judge"], team.copy("judge.xlsx"))

    workflows.restore_backup(project, backup)
    for name, copy in copies.items():
        workflows.pull(project, copy, annotator=name)
    assert team.decided("tone") == {VOICE: "-1"}


def test_someone_who_has_left_cannot_fill_in_an_empty_cell(team):
    workflows.add_question(team.project, "tone", TONES)
    workflows.push(team.project, 3)
    team.answer_all("a", tone={VOICE: "0"})
    team.answer_all("bc")
    copy = shutil.copy(team["b"], team.copy("b.xlsx"))
    workflows.retire_annotator(team.project, "b")
    found = team.pull(fill(copy, {VOICE: "0"}, column="tone"))
    assert (found.set_aside, team.decided("tone")) == ({"changed after retiring": 1}, {})
    assert team.pull(copy, force=True).new == 1
    assert team.decided("tone") == {VOICE: "0"}


@pytest.fixture
def split(team):
    """Everyone has answered novelty everywhere, though only some were led to it."""
    workflows.add_question(team.project, "novelty", ["new", "worn"], when="synesthetic")
    workflows.push(team.project, 3)
    team.answer_all("a", novelty={VOICE: "new", TEA: "worn", WIND: "new"})
    team.answer_all("b", novelty={VOICE: "new", TEA: "worn", WIND: "worn"})
    team.answer_all("c", answer=RIGHT | {VOICE: "taste"}, novelty={VOICE: "worn", TEA: "new"})
    return team


def give_modality(project, word, modality):
    path = as_csv([{"word": word, "modality": modality}], project.folder / "words.csv")
    workflows.load_lexicon(project, path, merge=True)


def figures(project):
    (progress,) = workflows.list_questions(project)
    kappa = workflows.kappa(project, question="novelty").decisions
    rates = [(row.found, row.decided) for row in workflows.rates(project, "novelty").rows]
    return Asked(project).decided("novelty"), progress.disputed, progress.unasked, kappa, rates


def test_an_export_carries_the_votes_that_do_not_count_now(split):
    source, other = split.project, workflows.Project(split.copy("other"))
    assert workflows.export(source, split.copy("all"), everything=True).votes == 9 + 8
    assert workflows.import_records(other, split.copy("all")).new_votes == 9 + 8
    assert figures(other) == figures(source)
    assert workflows.import_records(source, split.copy("all")).new_votes == 0

    for project in (source, other):
        give_modality(project, "甜", "hearing")
        workflows.decide(project, split.id_of(VOICE), "taste", why="It is the honey")
        assert workflows.list_questions(project)[0].disputed == 1
        workflows.decide(project, split.id_of(VOICE), "new", why="Unheard of", question="novelty")
    assert figures(source)[:2] == ({TEA: "worn", VOICE: "new"}, 0)
    assert figures(other) == figures(source)
    for project in (source, other):
        give_modality(project, "冷", "vision")
    assert figures(source)[:2] == ({TEA: "worn", VOICE: "new"}, 1)
    assert figures(other) == figures(source)


def test_a_later_export_takes_back_a_vote_whose_main_answer_has_changed(split):
    other = workflows.Project(split.copy("other"))
    for name in ("before", "after"):
        workflows.export(split.project, split.copy(name), everything=True)
        workflows.import_records(other, split.copy(name))
        split.pull(fill(split["b"], {VOICE: "taste"}))
        workflows.decide(split.project, split.id_of(VOICE), "hearing", why="It is her voice")
    assert (Asked(other).decided("novelty"), workflows.list_questions(other)[0].disputed) == ({}, 1)
    workflows.withdraw_import(other, split.copy("after"))
    assert Asked(other).decided("novelty") == {VOICE: "new"}


def test_another_teams_question_is_not_put_to_this_team(split):
    other = Asked(workflows.Project(split.copy("other")))
    workflows.add_annotators(with_answers(other.project, {VOICE: None}), ["x"], offline=True)
    workflows.push(other.project, 1)
    workflows.export(split.project, split.copy("all"), everything=True)
    workflows.import_records(other.project, split.copy("all"))
    other["x"].unlink()
    workflows.push(other.project, resend=True)
    assert "novelty" not in rows_of(other["x"])[0]
    assert other.decided("novelty") == {}
    workflows.cancel_round(other.project, 1)
    workflows.decide(other.project, other.id_of(VOICE), "hearing", why="It is her voice")
    assert other.decided("novelty") == {VOICE: "new"}


def test_those_who_all_skipped_still_count_as_asked_after_an_export(team):
    workflows.push(team.project, 3)
    team.answer_all()
    workflows.add_question(team.project, "tone", TONES)
    for people, said in (("abc", "Skip"), ("a", "0")):
        workflows.ask_again(team.project, question="tone", annotators=[*people])
        team.answer_all(people, answer={}, tone=dict.fromkeys(RIGHT, said))
    workflows.export(team.project, team.copy("all"), everything=True)
    other = Asked(workflows.Project(team.copy("other")))
    workflows.import_records(other.project, team.copy("all"))
    assert other.progress() == team.progress() == (0, 3, 0, 0)
