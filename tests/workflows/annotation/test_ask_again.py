"""Who can change a decision by voting again, or by importing a file."""

import shutil

import pytest

from synesth_corpus import workflows
from synesth_corpus.workflows import Project, SynesthError
from tests.support import record
from tests.support.decision_lab import SENTENCE
from tests.support.projects import decisions


def test_one_more_vote_joins_the_panel_here_and_wherever_it_is_exported(case, tmp_path):
    case.ask().vote(a="hearing", b="hearing", c="hearing")
    case.ask_again("d")
    assert case.vote(d="taste").overturned == []
    assert case.outcome == ("hearing", "majority")
    assert case.record.to_json()["votes"] == dict.fromkeys("abc", "hearing") | {"d": "taste"}
    report = workflows.kappa(case.project)
    assert (report.decisions[0].votes, report.left_out) == (4, {})

    workflows.export(case.project, tmp_path / "out", everything=True)
    (file,) = (tmp_path / "out").glob("*.jsonl")
    assert workflows.kappa(case.project, file).decisions[0].votes == 4
    workflows.import_records(other := Project(tmp_path / "other"), tmp_path / "out")
    assert decisions(other) == decisions(case.project)


def test_a_ruling_outlasts_one_vote_but_not_a_whole_new_panel(case):
    case.tie().vote(adjudicator="hearing")
    case.ask_again("d")
    case.vote(d="touch")
    assert case.outcome == ("hearing", "adjudicated")
    case.ask_again()
    case.answer(**dict.fromkeys("abcd", "vision"))
    assert "was hearing, by adjudicator; now vision, by the votes" in case.run("pull").stdout


def test_in_mid_round_nobody_gets_a_sentence_twice(case):
    case.ask().answer(a="touch")
    assert case.ask_again().sent == {"a": 1, "b": 0, "c": 0}
    with pytest.raises(SynesthError, match="Nothing that matches"):
        case.ask_again()
    case.vote(a="hearing", b="hearing", c="hearing")
    assert case.outcome == ("hearing", "unanimous")


@pytest.mark.parametrize("votes_come", ["from the server", "from a file"])
def test_a_later_panel_outvotes_a_files_label_and_says_so(case, votes_come):
    votes = dict.fromkeys("abc", "hearing")
    case.ask().load(record(SENTENCE, answer="taste"))
    assert case.outcome == ("taste", "adjudicated")
    from_server = votes_come == "from the server"
    result = case.vote(**votes) if from_server else case.load(record(SENTENCE, votes=votes))
    assert [(o.before, o.before_by, o.after) for o in result.overturned] == [
        ("taste", "(imported ruling)", "hearing")
    ]
    assert case.load(record(SENTENCE, answer="taste")).overruled_rulings == 1
    assert case.load(case.record.to_json()).new_rulings == 0
    assert case.outcome == ("hearing", "unanimous")


def test_importing_an_outvoted_label_again_changes_nothing(case):
    case.ask().load(record(SENTENCE, answer="taste"))
    case.vote(a="hearing", b="hearing")
    case.load(record(SENTENCE, answer="taste"))
    assert case.outcome == ("hearing", "majority")
    case.lab.delete(case.lab.tasks("a")[0]["annotations"][0]["id"])
    case.vote()
    assert case.outcome == ("taste", "adjudicated")


def test_a_label_that_overrides_a_panel_is_reported_even_after_asking_again(case):
    case.ask().answer(**dict.fromkeys("abc", "touch"))
    case.ask_again()
    case.vote(**dict.fromkeys("abc", "hearing"))
    result = case.load(record(SENTENCE, answer="touch"))
    assert (result.reversing_rulings, case.outcome) == (1, ("touch", "adjudicated"))
    assert "Against a majority of the votes: 1 ruling" in case.run("status").stdout


def test_a_ruling_from_elsewhere_outlasts_corrections_to_its_own_votes(case):
    for answer in ("touch", "vision"):
        case.load(record(SENTENCE, votes=dict.fromkeys("xyz", answer), answer="hearing"))
        assert case.outcome == ("hearing", "adjudicated")


@pytest.mark.parametrize("is_whole", [True, False])
def test_an_own_export_of_votes_lost_in_a_restore_does_not_count_twice(
    backed_up_case, tmp_path, is_whole
):
    case = backed_up_case
    backup = workflows.back_up(case.ask().project)
    case.vote(a="hearing", b="hearing", c="touch")
    workflows.export(case.project, tmp_path / "out", everything=True)
    workflows.restore_backup(case.project, backup.name)
    if is_whole:
        workflows.import_records(case.project, tmp_path / "out")
    else:
        # Only the manifest says who the voters are.
        alone = shutil.copy(tmp_path / "out" / "all.jsonl", tmp_path)
        with pytest.raises(SynesthError, match='--voter "annotator-1=a" --voter "annotator-2=b"'):
            workflows.import_records(case.project, alone)
        voters = {f"annotator-{n}": name for n, name in enumerate("abc", 1)}
        workflows.import_records(case.project, alone, voters=voters)
    workflows.pull(case.project, full=True)
    assert [len(ballot.votes) for ballot in case.record.ballots] == [3]


def test_an_own_export_makes_no_ruling_of_an_asking_that_is_under_way(case, tmp_path):
    case.ask().vote(a="touch", b="taste", c="smell")
    case.load(record(SENTENCE, answer="vision"))
    case.ask_again()
    case.vote(a="hearing", b="hearing")
    before = case.record.ballots
    workflows.export(case.project, tmp_path / "out", everything=True)
    assert workflows.import_records(case.project, tmp_path / "out").new_rulings == 0
    assert case.record.ballots == before


def test_an_exports_table_of_votes_counts_nobody_twice(case, tmp_path):
    case.ask().vote(a="hearing", b="hearing", c="touch")
    workflows.export(case.project, out := tmp_path / "out", everything=True)
    assert workflows.import_records(case.project, out / "votes.csv").new_votes == 0
    case.ask_again("de")
    case.vote(d="touch")
    workflows.export(case.project, out, everything=True)
    with pytest.raises(SynesthError, match=r"asked more than once.*whole folder"):
        workflows.import_records(case.project, out / "votes.csv")


def test_an_export_is_read_where_a_majority_waits_for_the_last_vote(case, tmp_path):
    workflows.adjudicate(case.ask().project, majority_stands=False)
    case.vote(**dict.fromkeys("abc", "touch"))
    case.ask_again("d")
    case.vote(d="touch")
    case.ask_again()
    case.vote(**dict.fromkeys("abc", "hearing"))
    workflows.export(case.project, tmp_path / "out", everything=True)
    assert workflows.import_records(case.project, tmp_path / "out").new_rulings == 0
    assert case.outcome == ("touch", "unanimous")


def test_a_command_that_pulls_and_then_fails_still_says_what_changed(case):
    case.ask().vote(a="taste", b="vision", c="vision")
    case.edit("b", "taste")
    failed = case.run("ask-again", "--word", "冷", "--json")
    assert failed.exit_code == 1 and not failed.stdout
    assert failed.stderr.count("was vision, by the votes; now taste, by the votes") == 1
    assert "Nothing that matches" in failed.stderr
