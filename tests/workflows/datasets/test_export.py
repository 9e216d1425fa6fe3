import hashlib
import json
import re

import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.agreement.report import report_on_records
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.db.annotation import settings
from synesth_corpus.files.tables import read_rows
from synesth_corpus.workflows import Project, SynesthError
from synesth_corpus.workflows.datasets.versions import load_version
from synesth_corpus.workflows.project import open_database
from tests.support import run, run_json, shared
from tests.support.projects import (
    COMMENT,
    NAMES,
    contents,
    decisions,
    lines_of,
    records_of,
    with_answers,
)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def figures(report):
    return [
        f"{d.items} {d.votes} {d.fleiss.value:.9f} {d.fleiss.low:.9f} {d.alpha.value:.9f}"
        for d in report.decisions
    ]


@pytest.mark.parametrize("standoff", [False, True])
def test_a_version_comes_back_with_its_decisions_kappa_and_splits(team, project, out, standoff):
    workflows.export(team, out, standoff=standoff)
    if standoff:
        workflows.extract(project, SAMPLE_CORPUS)
    assert workflows.import_records(project, out).dataset == "v1"
    version, restored = load_version(team), load_version(project)
    assert decisions(project) == {
        r.occurrence.marked: (r.ballot.decision, r.usage) for r in version.records
    }
    assert figures(workflows.kappa(project)) == figures(report_on_records(version.records))
    assert restored.content_hash == version.content_hash


@pytest.mark.parametrize("standoff", [False, True])
def test_every_vote_comes_back(team, project, out, standoff):
    written = workflows.export(team, out, everything=True, standoff=standoff)
    if standoff:
        workflows.extract(project, SAMPLE_CORPUS)
    assert workflows.import_records(project, out / "all.jsonl").new_votes == written.votes == 1120
    assert decisions(project) == decisions(team)
    assert figures(workflows.kappa(project)) == figures(workflows.kappa(team))
    assert workflows.kappa(project).left_out == workflows.kappa(team).left_out


def test_the_labelled_set_comes_back(labelled, project, out):
    workflows.export(labelled, out, everything=True)
    assert workflows.import_records(project, out).new_votes == 7614
    assert decisions(project) == decisions(labelled)
    assert figures(workflows.kappa(project)) == figures(workflows.kappa(labelled))


def test_standoff_finds_imported_sentences_in_a_corpus_and_names_the_rest(labelled, project, out):
    workflows.balance(labelled)
    assert workflows.export(labelled, out, standoff=True).without_document == 160
    workflows.extract(project, shared("corpora/sinica_treebank.zip"))
    result = run("import", out, "--project", project.folder)
    assert result.exit_code == 1
    assert "Read 67 occurrences (0 new)" in result.stdout
    assert "was not restored" in result.stdout
    assert "93 from prose" in result.stderr


def test_a_licence_holder_exports_the_very_same_files(team, project, tmp_path, out):
    workflows.export(team, tmp_path / "ours")
    workflows.export(team, out, standoff=True)
    workflows.extract(project, SAMPLE_CORPUS)
    workflows.import_records(project, out)
    workflows.export(project, tmp_path / "theirs")
    assert contents(tmp_path / "theirs") == contents(tmp_path / "ours")


def test_standoff_without_the_corpus_says_to_extract_it(team, project, out):
    workflows.export(team, out, standoff=True)
    with pytest.raises(SynesthError, match="synesth-corpus extract"):
        workflows.import_records(project, out)
    assert not project.folder.exists()


def test_a_new_project_takes_on_the_lexicon_and_the_majority_rule(own_team, project, tmp_path, out):
    (tmp_path / "words.csv").write_text("word,modality\n甜,hearing\n", encoding="utf-8")
    workflows.load_lexicon(own_team, tmp_path / "words.csv", merge=True)
    with open_database(own_team).write() as connection:
        settings.set_majority_stands(connection, False)
    workflows.export(own_team, out, everything=True)
    assert len(workflows.import_records(project, out).notes) == 2
    finished = {r.occurrence.marked for r in records_of(own_team) if not r.ballot.pending}
    here, there = decisions(project), decisions(own_team)
    assert [marked for marked in finished if here[marked] != there[marked]] == []


def test_an_export_that_comes_home_counts_nobody_twice(own_team, out):
    before = workflows.kappa(own_team)
    workflows.export(own_team, out, everything=True)
    result = workflows.import_records(own_team, out)
    assert (result.new_votes, result.changed_votes, result.new_rulings) == (0, 0, 0)
    assert list(result.recognised.values()) == list(NAMES)
    assert workflows.kappa(own_team) == before


def all_text(folder):
    cells = (cell for row in read_rows(folder / "dataset.xlsx") for cell in row.cells)
    files = (data.decode() for name, data in contents(folder).items() if name != "dataset.xlsx")
    return "\n".join([*cells, *files])


def test_no_name_comment_or_folder_leaves(team, out):
    result = run_json("export", out, "--all", "--project", team.folder)
    assert result["pseudonyms"] == {name: f"annotator-{n}" for n, name in enumerate(NAMES, 1)}
    text, private = all_text(out), (*NAMES, COMMENT, "@", "the lead", str(SAMPLE_CORPUS.parent))
    assert [secret for secret in private if secret in text] == []


def test_standoff_replaces_a_full_export_and_holds_only_the_lexicons_words(team, out):
    workflows.export(team, out)
    workflows.export(team, out, standoff=True)
    chinese = set(re.findall("[一-鿿]+", all_text(out)))
    listed = set(re.findall("[一-鿿]+", (out / "lexicon.tsv").read_text(encoding="utf-8")))
    genres = set(re.findall("<genre>(.*?)</genre>", SAMPLE_CORPUS.read_text(encoding="utf-8")))
    assert chinese - listed - genres == {"冰冷的聲音"}  # the card's own example


def test_the_users_own_files_are_never_overwritten(team, out):
    workflows.export(team, out)
    (out / "README.md").write_text("Our licence", encoding="utf-8")
    before = contents(out)
    with pytest.raises(SynesthError, match=r"edited files.*README\.md"):
        workflows.export(team, out, standoff=True)
    assert contents(out) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [({"dataset": "v9"}, "Use one of: v1"), ({"dataset": "v1", "everything": True}, "Choose one")],
)
def test_a_wrong_choice_writes_nothing(team, out, options, message):
    with pytest.raises(SynesthError, match=message):
        workflows.export(team, out, **options)
    assert not out.exists()


def test_hugging_face_loads_every_form(team, project, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    workflows.balance(with_answers(project, {"聲音很【甜】。": "hearing", "糖很【甜】。": "taste"}))
    forms = [(team, {}), (team, {"standoff": True}), (team, {"everything": True}), (project, {})]
    for number, (source, options) in enumerate(forms):
        written = workflows.export(source, tmp_path / f"form{number}", **options)
        loaded = datasets.load_dataset(str(written.folder), cache_dir=str(tmp_path / "cache"))
        first = lines_of(written.folder / f"{next(iter(written.splits))}.jsonl")
        assert list(loaded.num_rows.values()) == [n for n in written.splits.values() if n]
        assert list(loaded["train"]["answer"]) == [line["answer"] for line in first]


def test_hugging_face_loads_a_later_export_and_not_its_cache(project, out, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    for size, sentence in enumerate(["聲音很【甜】。", "笑聲很【甜】。"], 1):
        workflows.export(with_answers(project, {sentence: "hearing"}), out, everything=True)
        loaded = datasets.load_dataset(str(out), cache_dir=str(tmp_path / "cache"))
        assert loaded["train"].num_rows == size


def test_bio_tags_each_character_of_a_sentence_once(project, out):
    answers = {
        "𠮷 【冰冷】又甜": "hearing",
        "𠮷 冰冷又【甜】": "taste",
        "心很【冷】": "not-sensory",
    }
    workflows.export(with_answers(project, answers), out, everything=True)
    assert (out / "all.bio").read_bytes().decode() == (
        "𠮷\tO\n冰\tB-touch-hearing\n冷\tI-touch-hearing\n又\tO\n甜\tB-taste-taste\n\n"
    )


@pytest.mark.parametrize("name", ["dataset.csv", "dataset.xlsx"])
def test_the_tables_keep_text_as_text_and_can_be_imported(project, tmp_path, out, name):
    answers = {'=1+1,"【甜】"': "hearing", "　冷，很【冷】\n。": "touch"}
    workflows.export(with_answers(project, answers), out, everything=True)
    assert "'=1+1" in (out / "dataset.csv").read_text(encoding="utf-8")
    other = Project(tmp_path / "other")
    workflows.import_records(other, out / name)
    assert decisions(other) == {key.strip(): value for key, value in decisions(project).items()}


def test_the_card_and_the_manifest_describe_the_files(team, out):
    written, version = workflows.export(team, out), load_version(team)
    card = (out / "README.md").read_text(encoding="utf-8")
    rows = read_rows(out / "votes.csv")
    assisted = sum(bool(row[rows[0].cells.index("suggestion")]) for row in rows[1:])
    kappa = report_on_records(version.records).decisions[0].fleiss.value
    assert len(rows) - 1 == written.votes
    for fact in (
        version.content_hash,
        f"| sample.xml | {len(version.records)} |",
        f"{assisted} votes ({assisted / written.votes:.1%})",
        f"| {kappa:.3f} |",
        "| Model-selected |",
        "Marked as reviewed: 0 of them",
        "model-labelled reconstruction",
    ):
        assert fact in card
    files = contents(out)
    assert json.loads(files.pop("manifest.json"))["files"] == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }


def test_a_file_where_a_folder_belongs_is_named(team, out):
    out.write_text("mine", encoding="utf-8")
    assert "a folder is needed" in run("export", out, "--project", team.folder).stderr


def test_a_standoff_table_points_to_its_folder(team, out, project):
    workflows.export(team, out, standoff=True)
    with pytest.raises(SynesthError, match="Import its whole folder"):
        workflows.import_records(project, out / "dataset.csv")


def test_transfers_points_from_the_table_to_the_records(team, project, out):
    workflows.export(team, out, everything=True)
    with pytest.raises(SynesthError, match=r"Name a \.jsonl file"):
        workflows.transfers(project, out / "dataset.csv")
