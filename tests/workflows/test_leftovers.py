"""A command that fails or is killed leaves no half of a file, and no hidden copy of the text."""

import gc
import os
import shutil
from contextlib import contextmanager
from unittest import mock

import pytest

from synesth_corpus import workflows
from synesth_corpus.annotate.sheets import workbook
from synesth_corpus.annotate.studio.guard.wording import Wording
from synesth_corpus.corpus.bundled_sample import SAMPLE_CORPUS
from synesth_corpus.files import writing
from synesth_corpus.files.errors import SynesthError
from synesth_corpus.workflows.project import backups_folder
from tests.support import run
from tests.support.projects import with_answers

TEXT = "她的聲音很甜"


def killed_while_writing(folder, name):
    """What a kill leaves: the draft as it is in mid-write, with its lock freed."""
    saved = folder.with_name("saved")
    with writing.draft_folder(folder) as draft:
        (draft / name).write_text(TEXT, encoding="utf-8")
        shutil.copytree(draft.parent, saved)
    saved.rename(draft.parent)


@contextmanager
def full_disk():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (300, limits[1]))
    try:
        # Or a module that is first imported now would leave a .pyc that is cut short.
        with mock.patch("sys.dont_write_bytecode", True):
            yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_a_workbook_is_never_cut_short_in_silence(tmp_path):
    refusal = pytest.raises(SynesthError, match="free disk space")
    with full_disk(), refusal, writing.replacing(tmp_path / "a.xlsx") as draft:
        workbook.write_questions(draft, "key", [], "# Guidelines", Wording.BILINGUAL)
    assert list(tmp_path.iterdir()) == []


def test_a_standoff_export_removes_the_text_that_a_killed_export_left(project, tmp_path):
    with_answers(project, {"她的聲音很【甜】。": "hearing"})
    (folder := tmp_path / "ds").mkdir()
    killed_while_writing(folder, "all.jsonl")
    (folder / ".draft-x1y2z3ab").mkdir()
    (folder / ".draft-x1y2z3ab" / "all.jsonl").write_text(TEXT, encoding="utf-8")
    written = workflows.export(project, folder, everything=True, standoff=True)
    assert sorted(path.name for path in folder.iterdir()) == sorted(written.files)
    assert not any(TEXT.encode() in path.read_bytes() for path in folder.iterdir())


def test_backups_that_were_killed_or_failed_leave_nothing(project):
    with_answers(project, {"她的聲音很【甜】。": "hearing"})
    folder = backups_folder(project)
    killed_while_writing(folder, "backup.json.gz")
    (folder / "synesth-20250101-000000-000000-3-votes.json.part").touch()
    with full_disk():
        result = run("backup", "create", "--project", project.folder)
    assert result.exit_code == 1 and "Cannot write" in result.stderr
    assert list(folder.iterdir()) == workflows.list_backups(project)


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
def test_a_full_disk_gives_a_message_and_keeps_the_earlier_file(project, tmp_path):
    workflows.extract(project, SAMPLE_CORPUS)
    (out := tmp_path / "out").mkdir()
    for name, rows in (("c.csv", 200), ("c.xlsx", 200), ("c.xlsx", 1)):
        (out / name).write_bytes(b"earlier")
        with full_disk():
            result = run(
                "concordance", "--limit", rows, "-o", out / name, "--project", project.folder
            )
            code, message = result.exit_code, result.stderr
            del result
            gc.collect()
        assert code == 1 and "free disk space" in message
    assert {p.name: p.read_bytes() for p in out.iterdir()} == dict.fromkeys(
        ["c.csv", "c.xlsx"], b"earlier"
    )


def test_a_draft_that_is_being_written_is_left_alone(tmp_path):
    with writing.replacing(tmp_path / "slow.txt") as draft:
        draft.write_text("slow", encoding="utf-8")
        writing.write_text(tmp_path / "quick.txt", "quick")
    assert sorted(path.read_text("utf-8") for path in tmp_path.iterdir()) == ["quick", "slow"]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are POSIX's")
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path):
    (real := tmp_path / "real.txt").touch(0o600)
    (link := tmp_path / "link.txt").symlink_to(real)
    writing.write_text(link, "new")
    assert (
        link.is_symlink() and real.read_bytes() == b"new" and real.stat().st_mode & 0o777 == 0o600
    )


def test_guidelines_are_not_exported_over_a_file(project, tmp_path):
    (file := tmp_path / "guidelines.md").write_bytes(b"mine")
    result = run("guidelines", "export", file, "--project", project.folder)
    assert result.exit_code == 1 and "exists already" in result.stderr
    assert file.read_bytes() == b"mine"
