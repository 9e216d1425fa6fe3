"""One person's votes must not be stored under two names."""

import pytest

from synesth_corpus import workflows
from synesth_corpus.workflows import Project, SynesthError
from tests.support import record, run, write_records
from tests.support.projects import NAMES, lines_of, records_of


def voters(project):
    return {vote.annotator for r in records_of(project) for vote in r.ballot.votes}


def votes(path, names, numbers, **fields):
    """The first voter differs from the second on every third item."""
    answers = ("hearing", "hearing", "taste")
    return write_records(
        path,
        [
            record(
                f"第{n}個聲音很【甜】。",
                votes=dict(zip(names, (answers[n % 3], "hearing"), strict=True)),
                **fields,
            )
            for n in numbers
        ],
    )


def exported(project, folder):
    workflows.export(project, folder, everything=True)
    return next(folder.glob("*.jsonl"))


def test_an_edited_export_is_still_recognised(own_team, tmp_path):
    lines = lines_of(exported(own_team, tmp_path / "out"))
    line = next(line for line in lines if not line.get("askings") and len(line["votes"]) == 3)
    line["votes"]["annotator-1"] = "smell" if line["votes"]["annotator-1"] != "smell" else "taste"
    result = workflows.import_records(own_team, write_records(tmp_path / "edited.jsonl", lines))
    assert (result.new_votes, result.changed_votes, voters(own_team)) == (0, 1, set(NAMES))


def test_an_export_newer_than_a_restored_backup_adds_only_the_lost_votes(project, tmp_path):
    workflows.import_records(project, votes(tmp_path / "1.jsonl", "ab", range(60)))
    backup = workflows.back_up(project)
    workflows.import_records(project, votes(tmp_path / "2.jsonl", "ab", range(60, 90)))
    before, export = workflows.kappa(project), exported(project, tmp_path / "out")
    workflows.restore_backup(project, backup.name)
    assert workflows.import_records(project, export).new_votes == 60
    assert voters(project) == {"a", "b"}
    after = workflows.kappa(project).decisions[0]
    assert (after.votes, after.fleiss.value) == (
        180,
        pytest.approx(before.decisions[0].fleiss.value),
    )


def test_the_original_file_after_its_export_waits_to_be_told_who_is_who(project, tmp_path):
    original = votes(tmp_path / "1.jsonl", "ab", range(12))
    workflows.import_records(project, original)
    other = Project(tmp_path / "other")
    workflows.import_records(other, exported(project, tmp_path / "out"))
    with pytest.raises(SynesthError, match='--voter "a=annotator-1"'):
        workflows.import_records(other, original)
    told = ("--voter", "a=annotator-1", "--voter", "b=annotator-2")
    assert "24 votes (0 new" in run("import", original, *told, "--project", other.folder).stdout
    workflows.import_records(other, original, voters={"a": "a", "b": "b"})
    assert len(voters(other)) == 4


def test_another_teams_votes_on_the_same_items_are_kept_apart(project, tmp_path):
    workflows.import_records(project, votes(tmp_path / "1.jsonl", "ab", range(60)))
    names = ("annotator-1", "annotator-2")
    times = {name: {"cast_at": "2026-01-01T10:00:00.123456Z"} for name in names}
    theirs = votes(tmp_path / "2.jsonl", names, range(60), provenance=times)
    assert workflows.import_records(project, theirs).new_votes == 120


@pytest.mark.parametrize(
    ("option", "message"),
    [("a", "needs two names"), ("c=d", "no vote by c"), ("a=B", "would be one person")],
)
def test_a_wrong_voter_option_is_refused(project, tmp_path, option, message):
    file = votes(tmp_path / "1.jsonl", "ab", range(3))
    assert message in run("import", file, "--voter", option, "--project", project.folder).stderr
