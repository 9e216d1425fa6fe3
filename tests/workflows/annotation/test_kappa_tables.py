"""Tables of ratings as other tools and people lay them out, through the command line."""

import pytest
from pytest import approx

from tests.support import ROOT, run, run_json

CASES = ROOT / "tests" / "cases" / "ratings"
ABC = ["--annotator", "A", "--annotator", "B", "--annotator", "C"]


@pytest.mark.parametrize(
    ("name", "options", "kappa", "votes", "reading"),
    [
        ("none-as-label", [], 0.51940, 102, "Taken for no vote: 'None' (18)"),
        ("none-as-label", ["--category", "None"], 0.31675, 120, "None (18)"),
        ("raters-in-rows", [], 0.57660, 120, "a row for each annotator (A, B, C)"),
        ("counts-unequal-raters", [], 0.51940, 102, "counts of votes"),
        ("yes-no-columns", [], 1, 18, "each category (yes, no)"),
        ("group-column-as-rater", ABC, 0.57660, 120, "Not used: 'Group'"),
        ("long-annotator-id", [], 0.57660, 120, "the annotator in 'annotator_id'"),
        ("label-studio-csv", [], 0.57660, 120, "the label in 'sentiment'"),
        ("label-studio-csv", ["--item-column", "text"], 0.57660, 120, "the item in 'text'"),
    ],
)
def test_each_layout_gives_its_kappa(project, name, options, kappa, votes, reading):
    report = run_json("kappa", CASES / f"{name}.csv", *options, "--project", project.folder)
    [answer] = report["decisions"]
    assert (answer["fleiss"]["value"], answer["votes"]) == (approx(kappa, abs=5e-6), votes)
    assert reading in report["reading"]


def test_a_column_that_may_be_no_annotator_is_asked_about(project):
    result = run("kappa", CASES / "group-column-as-rater.csv", "--project", project.folder)
    assert result.exit_code == 1
    assert "'Group' does not look like" in result.stderr


@pytest.mark.parametrize("format", ["table", "csv", "latex"])
def test_the_reading_is_always_shown(project, format):
    path = CASES / "counts-unequal-raters.csv"
    result = run("kappa", path, "--details", "--format", format, "--project", project.folder)
    assert "was read as counts of votes" in (result.stdout if format == "table" else result.stderr)


def test_options_for_tables_are_not_ignored_without_one(project):
    result = run("kappa", "--layout", "wide", "--project", project.folder)
    assert "describe a table of ratings" in result.stderr
