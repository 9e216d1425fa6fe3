"""Tables of ratings as other tools and people lay them out, through the command line."""

import re
import shlex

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
        ("group-column-as-rater", [], 0.57660, 120, "Not used: 'Group'"),
        ("raters-named-model", [], 0.56452, 72, "(model-1, model-2, model-3)"),
        ("four-raters-by-group", [], 0.59335, 32, "(RaterA, RaterB, RaterC, RaterD)"),
        ("counts-by-group", [], 0.61905, 24, "counts of votes"),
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


def rows(header, row, number=6):
    return "\n".join(
        [header, *(row.format(n=n, x="xyz"[n % 3], y="xyy"[n % 3]) for n in range(number))]
    )


VOTES = "1,A,p\n1,B,q\n2,A,p\n2,B,p\n3,A,q\n3,B,q"
AB, FOUR = "annotator (A, B)", "annotator (Mei, Jun Li, 小婷, O'Neil)"
LONG = "the item in 'x', the annotator in 'y' and the label in 'z'"


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("item,A,B,final\n1,x,x,x\n2,x,y,y", [AB]),
        ("item,A,B,model\n1,x,x,x\n2,x,y,y", [AB]),
        ("item,A,B,page\n1,x,x,12\n2,x,y,31", [AB]),
        ("item,A,B,Mei\n1,x,x,x\n2,x,y,y", [AB, "annotator (A, B, Mei)"]),
        ("item,Mei,gold\n1,x,x\n2,x,y", ["annotator (Mei, gold)"]),
        (rows("id,Site,Mei,Jun Li,小婷,O'Neil,gold", "{n},s{x},{x},{x},{y},{x},{x}"), [FOUR]),
        (
            rows("id,left,copy,Mei,Jun Li,小婷,O'Neil", "{n},甜{n}。,甜{n}。,{x},{x},{y},{x}"),
            [FOUR],
        ),
        (rows("id,lemma,form,Mei,Jun Li,小婷,O'Neil", "{n},w{n},w{n},{x},{x},{y},{x}"), [FOUR]),
        (rows('id,$HOME,-x,"a""b",gold', "{n},{x},{x},{y},{x}"), ['annotator ($HOME, -x, a"b)']),
        ("rater,u1,u2,u3\nA,x,y,x\nB,x,y,y\ngold,x,y,x", ["a row for each " + AB]),
        ("item,x,y\n1,3,0\n2,1,1\n3,0,3\n4,2,1", ["category (x, y)", "annotator (x, y)"]),
        (",1,2\n1,2,1\n2,1,2", ["counts of items", "counts of votes", "annotator (1, 2)"]),
        (",a,b,c,d\nMei,x,x,y,y\nJun,x,y,y,y", ["annotator (Mei, Jun)", "annotator (a, b, c, d)"]),
        ("name,Mei,Jun\na,x,x\nb,x,y\nc,y,y", ["annotator (a, b, c)", "annotator (Mei, Jun)"]),
        (f"x,y,z\n{VOTES}", [LONG]),
        (f"Item,Subject,Response\n{VOTES}", ["the item in 'Item', the annotator in 'Subject'"]),
        (",q1,q2\nMei,x,x\nJun,x,y", ["annotator (Mei, Jun)", "annotator (q1, q2)"]),
        ("item,x,y\n1,100,0\n2,50,50\n3,0,100\n4,75,25", ["category (x, y)", "annotator (x, y)"]),
        (f"doc,who,tag\n{VOTES}", ["the item in 'doc', the annotator in 'who'"]),
        (f"item,who,x\n{VOTES}", ["the annotator in 'who' and the label in 'x'"]),
        ("item,rater,x,y\n1,A,a,c\n1,B,b,d\n2,A,b,d", ["label in 'x'", "label in 'y'"]),
        ("id,rater,label,x\n1,A,a,c\n1,B,a,d\n2,A,b,d", ["label in 'label'", "label in 'x'"]),
        ("item,A,B\n1,none,mild\n2,severe,severe", ["none (1)", "no vote: 'none'"]),
        ("item,A,B\n1,1,-1\n2,2,2\n3,1,1", ["-1 (1)", "no vote: '-1'"]),
        # Two questions at once.
        (
            "item,A,B,gold\n1,+,-,+\n2,+,+,+",
            ["- (1). Not used: 'gold'", "'-' (1). Not used: 'gold'"],
        ),
    ],
)
def test_every_proposed_command_works_as_it_is_copied(project, tmp_path, text, readings):
    (path := tmp_path / "my ratings.csv").write_text(text, "utf-8")
    result = run("kappa", path, "--project", project.folder)
    commands = re.findall(r"^ +synesth-corpus (.*)", result.stderr, re.MULTILINE)
    assert (result.exit_code, len(commands)) == (1, len(readings)), result.stderr
    for command, reading in zip(commands, readings, strict=True):
        assert str(project.folder) in command
        assert reading in run_json(*shlex.split(command))["reading"]


@pytest.mark.parametrize("format", ["table", "csv", "latex"])
def test_the_reading_is_always_shown(project, format):
    path = CASES / "counts-unequal-raters.csv"
    result = run("kappa", path, "--details", "--format", format, "--project", project.folder)
    assert "was read as counts of votes" in (result.stdout if format == "table" else result.stderr)


def test_options_for_tables_are_not_ignored_without_one(project):
    result = run("kappa", "--layout", "wide", "--project", project.folder)
    assert "describe a table of ratings" in result.stderr
