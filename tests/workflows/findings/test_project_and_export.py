"""No figure depends on whether it is asked of a project or of that project's export."""

import shutil
from collections import Counter
from dataclasses import asdict
from itertools import combinations

import pytest

from synesth_corpus import workflows
from synesth_corpus.db.annotation import annotators, rounds, settings, votes
from synesth_corpus.db.annotation.votes import VoteRow, VoteStatus
from synesth_corpus.workflows import Project, SynesthError
from synesth_corpus.workflows.project import open_database
from tests.releases.comparing import differences
from tests.support.known_truths import HARD, Study, lines
from tests.support.projects import lines_of, with_answers
from tests.support.shortcuts import no_backups

NOUNS = ("聲音", "氣味", "觸感", HARD)
UPWARD = set(combinations(("touch", "taste", "smell", "hearing", "vision"), 2))


def dissent(project):
    """On every seventh item, one of the three says smell, and a majority decides nothing."""
    with open_database(project).write() as connection:
        person = annotators.load_all(connection)[-1]
        asked = list(rounds.questions(connection, person.id).values())[::7]
        rows = [VoteRow(q.item_id, person.id, 2, VoteStatus.ANSWERED, "smell") for q in asked]
        votes.append(connection, rows)
        settings.set_majority_stands(connection, False)


@pytest.fixture(scope="module")
def sampled(tmp_path_factory):
    """With repeats, a shared text, picks, skips, disputes, imports and a changed lexicon."""
    study = Study(Project(tmp_path_factory.mktemp("sampled")), "abc")
    novel, shared = lines(150, 0.4, nouns=NOUNS), lines(30, 0.5, first=5000, nouns=NOUNS)
    with no_backups():
        study.write("novels", novel + novel[:40] * 2, genre="fiction")
        study.write("reviews", lines(150, 0.5, first=2000, nouns=NOUNS) + novel[:20])
        for corpus in ("novels", "reviews"):
            study.write(corpus, shared, "2.txt")
        model = study.suggest()
        study.push(150, select="estimate", **model)
        study.work(skips=[HARD])
        study.annotate(20, select="synesthetic", **model)
        dissent(study.project)
        workflows.import_records(study.project, study.table("some.csv", study.occurrences()[::20]))
        with_answers(study.project, {"顏色很【暖】。": "vision"})
        study.change_word("美", modality="vision")
        study.change_word("黑", retired="yes")
    return study.project, export_of(study.project)


@pytest.fixture(scope="module")
def counted(tmp_path_factory):
    study, text = Study(Project(tmp_path_factory.mktemp("counted"))), lines(40, 0.5, nouns=NOUNS)
    with no_backups():
        study.write("novels", text + text[:15])
        study.annotate(40)
    return study.project, export_of(study.project)


def export_of(project):
    folder = project.folder.with_name(f"{project.folder.name}-export")
    return workflows.export(project, folder, everything=True).folder


def ullmann(found):
    return found.hierarchies["ullmann"]["tokens"]


@pytest.mark.parametrize(
    "options",
    [
        {"by": "corpus"},
        {"by": "genre", "without": "冷", "random_only": True},
        {"corpora": "Reviews", "lexicon": "chen"},
    ],
)
def test_a_sample_gives_the_same_transfers(sampled, project, options):
    found = workflows.transfers(sampled[0], **options)
    assert found.basis == "weighted sample"
    assert workflows.transfers(project, sampled[1], **options) == found


def test_a_decided_corpus_gives_the_same_counts_under_its_own_lexicon(sampled, counted):
    found = workflows.transfers(counted[0])
    assert found.basis == "raw counts" and ullmann(found).total > 20
    assert workflows.transfers(sampled[0], counted[1] / "all.jsonl") == found


def coefficients(report):
    """By name, and without what an export lacks or may choose otherwise."""
    confusions = [(each.categories, each.items) for each in report.confusions]
    return asdict(report) | {"anchoring": None, "confusions": confusions}


def test_kappa_is_the_same(sampled, project):
    ours = coefficients(workflows.kappa(sampled[0]))
    for person in ours["annotators"]:
        person["annotator"] = f"annotator-{'abc'.index(person['annotator']) + 1}"
    for pair in ours["pairs"]:
        del pair["annotators"]
    assert len(ours["by_round"]) == 2
    for name in ("", "votes.csv"):
        theirs = coefficients(workflows.kappa(project, sampled[1] / name))
        assert differences(ours, theirs, 1e-9) == []


def test_kappa_of_the_votes_does_not_go_by_edited_records(counted, sampled, project, tmp_path):
    edited = shutil.copytree(sampled[1], tmp_path / "edited")
    alone = workflows.kappa(project, shutil.copy(edited / "votes.csv", tmp_path)).decisions
    shutil.copy(counted[1] / "all.jsonl", edited)
    assert workflows.kappa(project, edited / "votes.csv").decisions == alone
    (edited / "all.jsonl").unlink()
    assert workflows.kappa(project, edited / "votes.csv").decisions == alone


def test_records_without_their_design_get_no_verdict(counted, project, tmp_path):
    edited = shutil.copytree(counted[1], tmp_path / "edited")
    records = (edited / "all.jsonl").read_bytes().splitlines(keepends=True)
    (edited / "all.jsonl").write_bytes(b"".join(records[1:]))
    workflows.balance(counted[0], all_words=True, by_sentence=True)
    reasons = {
        edited: "all.jsonl was changed",
        shutil.copy(counted[1] / "all.jsonl", tmp_path): "the file lacks its sampling design",
        workflows.export(counted[0], tmp_path / "v1").folder: "chosen by their answers",
    }
    for path, reason in reasons.items():
        found = workflows.transfers(project, path)
        assert (found.basis, ullmann(found).finding) == ("no sample", "no verdict")
        assert reason in found.scope and ullmann(found).p is None
        with pytest.raises(SynesthError, match=reason):
            workflows.transfers(project, path, by="corpus")


def test_an_import_keeps_whether_its_items_were_a_simple_random_sample(sampled, counted, tmp_path):
    def imported(name, export):
        workflows.import_records(Project(tmp_path / name), export)
        return workflows.transfers(Project(tmp_path / name))

    with no_backups():
        assert imported("even", counted[1]).basis == "raw counts"
        first = imported("uneven", sampled[1])
        second = imported("passed-on", export_of(Project(tmp_path / "uneven")))
        table = imported("table", shutil.copy(sampled[1] / "dataset.csv", tmp_path))
        workflows.balance(counted[0], all_words=True, by_sentence=True)
        split = imported(
            "split", workflows.export(counted[0], tmp_path / "v1").folder / "train.jsonl"
        )
    for found in (first, second, table, split):
        assert (found.basis, ullmann(found).finding) == ("no sample", "no verdict")
        assert found.selection["imported-uneven"] and "name its export" in found.scope


def test_the_design_names_no_imported_file(sampled):
    design = (sampled[1] / "design.json").read_text(encoding="utf-8")
    assert "imported-" in design and sampled[0].folder.name not in design


def weighted_share(export):
    sizes = Counter()
    for line in lines_of(export / "all.jsonl"):
        if line["usage"] == "synesthetic":
            sizes[(line["original"], line["answer"]) in UPWARD] += line["weight"]
    return sizes[True] / sizes.total()


def test_a_difference_between_a_sample_and_counts_is_that_of_their_shares(sampled, counted):
    compared = workflows.compare_transfers(sampled[0], [sampled[0].folder, counted[1]])
    sample, counts = (study.transfers for study in compared.studies)
    assert ullmann(counts).share == pytest.approx(weighted_share(counted[1]))
    for gap in compared.differences:
        estimate = sample.estimated.hierarchies[gap.hierarchy]
        known = counts.hierarchies[gap.hierarchy]["tokens"].share
        assert gap.share.value == pytest.approx(estimate.value - known)
        assert gap.share.low <= estimate.low - known + 1e-9
        assert gap.share.high >= estimate.high - known - 1e-9
