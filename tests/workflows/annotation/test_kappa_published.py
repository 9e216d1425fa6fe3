"""Published coefficients, through the command line."""

import pytest
from pytest import approx

from tests.support import run_json, shared


def kappa(project, *arguments):
    return run_json("kappa", *arguments, "--project", project.folder)


@pytest.mark.parametrize(
    ("name", "items", "fleiss", "se", "alpha", "ac1"),
    [
        ("fleiss1971", 30, 0.43024, 0.05420, 0.43341, 0.44788),
        ("krippendorff_4x12", 11, 0.76117, 0.15302, 0.74342, 0.77544),
        ("gwet_abstractors", 100, 0.79624, None, 0.79726, 0.84933),
    ],
)
def test_published_tables(project, name, items, fleiss, se, alpha, ac1):
    [answer] = kappa(project, shared(f"agreement/{name}.csv"))["decisions"]
    values = [answer[key]["value"] for key in ("fleiss", "alpha", "ac1")]
    assert values == approx([fleiss, alpha, ac1], abs=5e-6)
    assert answer["items"] == items
    assert se is None or answer["fleiss"]["se"] == approx(se, abs=5e-6)
    for key in ("fleiss", "alpha", "ac1"):
        assert answer[key]["low"] < answer[key]["value"] < answer[key]["high"]
    assert not project.folder.exists()


def test_fleisss_categories(project):
    rows = kappa(project, shared("agreement/fleiss1971.csv"))["categories"]
    expected = {"Depression": 0.245, "Personality Disorder": 0.245, "Schizophrenia": 0.520}
    expected |= {"Neurosis": 0.471, "Other": 0.566}
    assert {row["category"]: row["fleiss"]["value"] for row in rows} == approx(expected, abs=5e-4)


def test_gwets_pair(project):
    [pair] = kappa(project, shared("agreement/gwet_abstractors.csv"))["pairs"]
    assert pair["cohen"]["value"] == approx(0.79641, abs=5e-6)


@pytest.mark.parametrize("imported", [False, True])
def test_the_model_labelled_records(project, imported):
    path = shared("labelled/labelled.jsonl")
    if imported:
        result = run_json("import", path, "--project", project.folder)
        assert (result["occurrences"], result["votes"]) == (2538, 7614)
    decisions = (kappa(project) if imported else kappa(project, path))["decisions"]
    values = {each["name"]: each["fleiss"]["value"] for each in decisions[:3]}
    assert values == approx({"answer": 0.95639, "usage": 0.95052, "synesthetic": 0.93828}, abs=5e-6)
    assert (decisions[0]["items"], decisions[0]["not_unanimous"]) == (2538, 117)
