"""What a release stored opens whole, and gives what it gave then."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest

from tests.releases.commands import EXPORTS, READING, output, predictions
from tests.releases.comparing import differences
from tests.support import run

# These hold occurrences that were never asked, or models, which no backup does.
NOT_IN_A_BACKUP = ("concordance", "model list")
# Release 206ab26 counted a retired word's votes in these. They are the same once it is back.
WITH_RETIRED_WORDS = ("kappa --details", "kappa --include-assisted")


def recorded(release, line):
    result = release.results[line]
    if line == "concordance":
        # Release 206ab26 said "imported" of an occurrence that was never asked.
        return [each if each["asked"] or each["ruling"] else _unchosen(each) for each in result]
    return result


def _unchosen(record):
    return record | {"selection": None}


def assert_same_results(release, lines):
    for line in lines:
        assert differences(recorded(release, line), output(line)) == [], line


def assert_same_project(release, leaving_out=()):
    assert_same_results(
        release, [line for line in READING if line not in (*leaving_out, *WITH_RETIRED_WORDS)]
    )
    assert_same_export(release, "export")
    assert_same_export(release, "standoff")

    retired = [each for each in output("lexicon show")["words"] if each["retired"]]
    rows = "".join(f"{each['word']},{each['modality']},no\n" for each in retired)
    Path("back.csv").write_text(f"word,modality,retired\n{rows}", encoding="utf-8")
    output("lexicon load back.csv --merge")
    assert_same_results(release, WITH_RETIRED_WORDS)


def asked(records):
    """By id, leaving out those with no vote or decision."""
    return {each["id"]: each for each in records if each["votes"] or each["answer"]}


def contents(folder):
    """An export's data. Its card and workbook only restate that."""
    found = {}
    for path in Path(folder).iterdir():
        if path.suffix in (".jsonl", ".bio", ".csv", ".tsv"):
            lines = path.read_text(encoding="utf-8-sig").splitlines()
            if path.suffix == ".jsonl":
                lines = map(json.loads, lines)
            elif path.suffix != ".bio":
                lines = csv.DictReader(lines, delimiter="," if path.suffix == ".csv" else "\t")
            found[path.name] = list(lines)
    manifest = json.loads(Path(folder, "manifest.json").read_text(encoding="utf-8"))
    return found | {key: manifest[key] for key in ("version", "standoff", "majority_stands")}


def extract_corpus(release):
    Path("corpus.xml").write_bytes(gzip.decompress(release.corpus.read_bytes()))
    output("extract corpus.xml")


def assert_same_export(release, name):
    output("export", name, *EXPORTS[name])
    assert differences(contents(release.folder / name), contents(name)) == [], name


def test_the_recording_holds_every_kind_of_decision(release):
    records = release.results["concordance"]
    assert {each["decision"] for each in records} >= {None, "unanimous", "adjudicated"}
    assert any(vote["suggestion"] for each in records for vote in each["provenance"].values())
    assert any(each.get("askings") for each in records)
    assert release.results["concordance --dataset v1"]


def test_the_database_gives_the_same_decisions_kappa_and_exports(release, tmp_path):
    release.unpack(tmp_path)
    assert_same_project(release)

    # The history of changed and withdrawn answers shows only in a backup's count.
    assert run("backup", "create").exit_code == 0
    assert output("backup restore")["votes"] == release.results["logged votes"]


def test_the_backup_restores_to_the_same(release):
    restored = output("backup restore", release.backup)
    assert restored["votes"] == release.results["logged votes"]
    assert differences(asked(release.results["concordance"]), asked(output("concordance"))) == []
    assert_same_project(release, leaving_out=NOT_IN_A_BACKUP)


def test_the_export_imports_as_the_same_version_and_can_be_replaced(release):
    shutil.copytree(release.folder / "export", "export")
    extract_corpus(release)
    output("import export")
    assert_same_export(release, "export")


def test_the_standoff_export_finds_its_text_again(release):
    extract_corpus(release)
    # What was imported from outside the corpus has no text to be found in, and is named.
    assert "labels.jsonl" in run("import", release.folder / "standoff").stderr
    then, now = asked(release.results["concordance"]), asked(output("concordance"))
    assert set(now) == {key for key, each in then.items() if each["document"]}
    # An import awaits nobody, so it may decide what was still open.
    settled = [key for key in now if not then[key]["pending"]]
    assert [now[key]["answer"] for key in settled] == [then[key]["answer"] for key in settled]


def test_each_model_predicts_the_same(release, tmp_path):
    import torch

    release.unpack(tmp_path)
    found = predictions()
    assert set(found) >= {"quick", "detector", "er"}
    if torch.accelerator.is_available():
        pytest.skip("The models load, but were recorded on a CPU, in full precision.")
    assert differences(release.results["predictions"], found, tolerance=0.002) == []
