"""What a release stored opens whole, and gives what it gave then."""

import csv
import gzip
import json
import shutil
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from synesth_corpus.db import engine
from synesth_corpus.db.releases import backups
from synesth_corpus.model.experiments.comparison import publishing
from synesth_corpus.workflows import Project
from synesth_corpus.workflows.project import database_of
from tests.releases import commands, expected
from tests.releases.commands import EXPORTS, READING, output, use_of
from tests.releases.comparing import differences
from tests.releases.release import FIRST, LATEST
from tests.support import run, write_records
from tests.support.counts import transfer_tokens

# The others count occurrences that were never asked, or list models, and a backup holds neither.
IN_A_BACKUP = (
    "concordance --dataset",
    "kappa",
    "qualify",
    "lexicon",
    "guidelines",
    "decide",
    "evaluate",
    "export",
)
# These count a repeated sentence in another way now, a retired word or an answer key. Tests below
# work out what they must give from the recorded votes. Described words are checked use by use.
RECOUNTED = (
    "kappa",
    "corpus list",
    "evaluate",
    "rates",
    "transfers",
    "frequency --by corpus --by described",
)


def recorded(release, line):
    result = release.results[line]
    if line.startswith("concordance"):
        return expected.concordance(release, result, with_retired="--dataset" in line)
    return result


def assert_same_results(release, lines):
    # Release 206ab26 rounded the normal quantile in its intervals to seven digits.
    tolerance = 1e-7 if release is FIRST else 1e-9
    for line in lines:
        now = output(line)
        if line == "decide":
            now["occurrences"] = [each for each in now["occurrences"] if not each["copies"]]
        assert differences(recorded(release, line), now, tolerance) == [], line


def assert_same_project(release, lines):
    same = [line for line in lines if line in release.results and not line.startswith(RECOUNTED)]
    assert_same_results(release, same)
    assert_same_export(release, "export")
    assert_same_votes(release)
    assert_same_kappa(release)
    if "team" in release.results:
        assert commands.team() == release.results["team"]


def assert_same_votes(release):
    """The export of every vote, in which the copies of a sentence are now askings of one record."""
    output("export", "standoff", *EXPORTS["standoff"])
    then, now = (
        contents(folder)["all.jsonl"] for folder in (release.folder / "standoff", "standoff")
    )
    assert sorted(votes_in(then)) == sorted(votes_in(now))
    drop_imported_names(then)
    assert not any(each["aliases"] for each in now)
    then = [each | {"aliases": []} for each in then]
    copies = Counter((each["sentence_hash"], each["start"]) for each in then)
    single = {
        each["id"]: each for each in then if copies[each["sentence_hash"], each["start"]] == 1
    }
    assert differences(single, {each["id"]: each for each in now}) == []


def votes_in(records):
    for each in records:
        for asking in each.get("askings", [each]):
            for name, answer in asking["votes"].items():
                yield (
                    each["sentence_hash"],
                    each["start"],
                    name,
                    answer,
                    str(asking["provenance"][name]),
                )


def assert_same_kappa(release):
    """As from a file of the recorded votes that count, which no migration has touched."""
    retired, latest = (
        expected.retired_words(release),
        expected.last_asked(release.results["concordance"]),
    )
    file = write_records(
        Path("votes.jsonl"), [r for r in latest.values() if r["word"] not in retired]
    )
    for line in ("kappa --details", "kappa --include-assisted"):
        assert differences(output(line, file)["decisions"], output(line)["decisions"], 1e-9) == []


def asked(records):
    """By id, leaving out those with no vote or decision."""
    return {each["id"]: each for each in records if each["votes"] or each["answer"]}


def without_times(value):
    """A vote from a workbook is dated when the file was saved."""
    if isinstance(value, dict):
        return {key: without_times(each) for key, each in value.items() if key != "cast_at"}
    return list(map(without_times, value)) if isinstance(value, list) else value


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
    then = contents(release.folder / name)
    records = [each for file in then if file.endswith(".jsonl") for each in then[file]]
    keys = {"aliases", *(key for each in records for key in each.get("metadata", ()))}
    output("export", name, *EXPORTS[name], *(f"--metadata={key}" for key in keys))
    drop_imported_names([*records, *then["dataset.csv"]])
    assert differences(then, contents(name)) == [], name


def drop_imported_names(rows):
    """An imported file's name is no longer published."""
    imported = {row["id"] for row in rows if row.get("document", "absent") is None}
    for row in rows:
        if row["id"] in imported:
            del row["source"]
            row.pop("corpus", None)


def test_the_recording_holds_every_kind_of_decision(release):
    records = release.results["concordance"]
    assert {each["decision"] for each in records} >= {None, "unanimous", "adjudicated"}
    assert any(vote["suggestion"] for each in records for vote in each["provenance"].values())
    assert any(each.get("askings") for each in records)
    assert release.results["concordance --dataset v1"]


def test_the_recording_holds_repeated_sentences_and_undone_work(later_release):
    copies = defaultdict(list)
    for each in later_release.results["concordance"]:
        copies[use_of(each)].append(each)
    repeated = [found for found in copies.values() if len({each["corpus"] for each in found}) > 1]
    answers = [[each["answer"] for each in found] for found in repeated]
    assert ["touch", "taste"] in answers
    assert ["taste", "taste"] in answers
    assert any(any(found) and not all(found) for found in answers)

    imports = later_release.results["corpus list"]["imports"]
    assert {each["withdrawn"] for each in imports} == {True, False}
    assert any(each["suggestions_of"] for each in imports)
    assert any(each["trainee"] for each in later_release.results["team"])
    records = later_release.results["concordance"]
    assert "corrected" in {each["described_by"] for each in records}

    # Not yet migrated, so these are the release's tables.
    with closing(sqlite3.connect("synesth.db")) as database:
        assert database.execute("SELECT 1 FROM items WHERE reason = 'estimate'").fetchone()
        assert database.execute("SELECT 1 FROM corpora WHERE removed_at IS NOT NULL").fetchone()


def test_the_database_gives_the_same_decisions_kappa_and_exports(release, tmp_path):
    release.unpack(tmp_path)
    assert_same_project(release, READING)

    # The history of changed and withdrawn answers shows only in a backup's count.
    assert run("backup", "create").exit_code == 0
    assert output("backup restore")["votes"] == release.results["logged votes"]


def test_every_copy_of_a_sentence_counts_with_its_answer(later_release):
    records = recorded(later_release, "concordance")
    in_texts = {each["id"] for each in later_release.results["concordance"] if each["document"]}
    synesthetic = [each for each in records if each["usage"] == "synesthetic"]
    overall = output("rates")["overall"]
    assert overall["found"] == sum(each["id"] in in_texts for each in synesthetic)
    line = "rates --corpus corpus"
    before, after = (
        each["overall"]["share"] for each in (later_release.results[line], output(line))
    )
    # The estimator is another now, but it rests on the same rounds.
    assert before["low"] < after["value"] < before["high"]
    assert after["low"] < before["value"] < after["high"]
    chosen = {(each["reason"], each["selection"]) for each in output("concordance")}
    assert {way for reason, way in chosen if reason == "estimate"} == {"estimate"}
    assert {reason for reason, way in chosen if way == "estimate"} == {"estimate"}
    assert transfer_tokens(Project()) == len(synesthetic)
    then, now = later_release.results["corpus list"], output("corpus list")
    assert differences(then["imports"], now["imports"]) == []
    kept = [{key: each[key] for key in ("name", "documents", "tokens")} for each in then["corpora"]]
    assert differences(kept, now["corpora"]) == []


def test_copies_that_were_answered_differently_keep_both_panels(later_release):
    first, second = output("concordance --near 酒 暖")
    assert first["askings"] == second["askings"]
    assert [set(each["votes"].values()) for each in first["askings"]] == [{"touch"}, {"taste"}]
    output("decide", first["id"], "touch", "--why", "the earlier panel was right")
    assert [each["answer"] for each in output("concordance --near 酒 暖")] == ["touch"] * 2


def test_a_file_that_was_stored_twice_is_stored_once_when_read_again(later_release):
    before = output("concordance --corpus 散文")
    assert output("extract texts/quotations.txt")["replaced"] == ["texts/quotations.txt"]
    after = output("concordance --corpus 散文")
    assert (
        len({each["document"] for each in after}) == len({each["document"] for each in before}) - 1
    )


def test_the_backup_restores_to_the_same(release):
    restored = output("backup restore", release.backup)
    assert restored["votes"] == release.results["logged votes"]
    kept = asked(release.results["concordance"])
    then = asked(each for each in recorded(release, "concordance") if each["id"] in kept)
    assert differences(then, asked(output("concordance"))) == []
    assert_same_project(release, [line for line in READING if line.startswith(IN_A_BACKUP)])


def test_a_backup_of_the_schema_before_rulings_were_put_back_restores(later_release):
    with database_of(Project()).write() as connection:
        engine.migrate(connection, "0014")
        backup = backups.write(connection, Path("kept"))
    assert backups.read(backup)["schema"] == "0014"
    Path("synesth.db").unlink()
    assert output("backup restore", backup)["votes"] == later_release.results["logged votes"]
    assert_same_votes(later_release)


def test_the_export_is_counted_and_gets_no_verdict(release):
    files = contents(release.folder / "export")
    usages = [each["usage"] for name in files if name.endswith(".jsonl") for each in files[name]]
    found = output("transfers", release.folder / "export")["hierarchies"]["shen"]["tokens"]
    assert (found["total"], found["finding"]) == (usages.count("synesthetic"), "no verdict")


def test_the_export_imports_as_the_same_version_and_can_be_replaced(release):
    shutil.copytree(release.folder / "export", "export")
    extract_corpus(release)
    if release is not FIRST:
        for name, corpus in (("reviews", "reviews"), ("essays", "散文"), ("concert", "concert")):
            output("extract", release.folder / "texts" / f"{name}.txt", "--corpus", corpus)
    output("import export")
    assert_same_export(release, "export")


def test_copies_of_a_sentence_in_an_export_are_askings_of_one_use(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exported = contents(LATEST.folder / "export")
    records = exported["train.jsonl"] + exported["dev.jsonl"] + exported["test.jsonl"]
    first = output("import", LATEST.folder / "export")
    assert (first["dataset"], first["occurrences"]) == ("v1", len(records) - 2)
    assert first["new_votes"] + first["unfinished_votes"] == len(exported["votes.csv"])
    (warm,) = [each for each in output("concordance") if each["text"] == "那一口酒讓他覺得很暖。"]
    assert [set(each["votes"].values()) for each in warm["askings"]] == [{"touch"}, {"taste"}]
    assert warm["answer"] == "taste"

    backwards = write_records(Path("backwards.jsonl"), records[::-1])
    assert differences(output("kappa")["decisions"], output("kappa", backwards)["decisions"]) == []
    again = output("import", backwards)
    assert (again["new_votes"], again["changed_votes"], again["new_rulings"]) == (0, 0, 0)


def test_copies_that_were_decided_differently_are_listed_for_the_lead(release, tmp_path):
    release.unpack(tmp_path)
    listed = output("decide")["occurrences"]
    at_odds = {
        each["sentence"]: (each["copies"], each["answer"]) for each in listed if each["copies"]
    }
    warm = {"那一口酒讓他覺得很【暖】。": (["touch", "taste"], "taste")}
    assert at_odds == ({} if release is FIRST else warm)
    assert ("decided touch and taste" in run("decide").stdout) == bool(at_odds)


def test_the_standoff_export_finds_its_text_again(release):
    extract_corpus(release)
    # What was imported from outside the corpus has no text to be found in, and is named.
    assert "labels.jsonl" in run("import", release.folder / "standoff").stderr
    records = output("concordance")
    then, now = asked(release.results["concordance"]), asked(records)
    then = {
        key: each
        for key, each in then.items()
        if each["word"] not in expected.retired_words(release)
    }
    extracted = {each["document"] for each in records}
    assert now
    assert set(now) == {key for key, each in then.items() if each["document"] in extracted}
    # An import awaits nobody, so it may decide what was still open.
    settled = [key for key in now if not then[key]["pending"]]
    assert [now[key]["answer"] for key in settled] == [then[key]["answer"] for key in settled]


def test_corpora_and_imports_can_still_be_brought_back_and_withdrawn(later_release):
    then, now = later_release.results["undoing"], commands.undo()
    drafts, withdrawn, _ = commands.UNDOING
    assert (
        differences(*({each["id"]: each for each in shown[drafts]} for shown in (then, now))) == []
    )
    remaining = expected.concordance(later_release, then[withdrawn])
    assert (
        differences(
            *({each["id"]: each for each in shown} for shown in (remaining, now[withdrawn]))
        )
        == []
    )
    assert differences(*(shown["import 5 --withdraw"]["imports"] for shown in (then, now))) == []


def test_workbooks_that_were_out_are_pulled_once_filled_in(later_release):
    given = commands.return_workbooks()
    assert len(given) == 3
    assert all(given.values())
    after = expected.concordance(later_release, later_release.results["after workbooks"])
    assert differences(without_times(after), output("concordance")) == []
    assert differences(without_times(after), recorded(later_release, "concordance")) != []


def test_workbooks_that_were_pulled_add_nothing_when_pulled_again(later_release):
    output("pull returned")
    output("pull outbox")
    assert_same_results(later_release, ["concordance"])


def test_the_comparison_that_the_report_shows_is_read_whole(later_release):
    stored = json.loads(Path("comparisons/latest.json").read_bytes())
    found = publishing.latest(Path("comparisons"))
    assert [table.rows for table in found.tables] == [rows for *_, rows, _ in stored["tables"]]
    assert len(found.curve) == len(stored["curve"]) > 0
