import shutil
from contextlib import ExitStack

import pytest

from synesth_corpus import workflows
from synesth_corpus.desk import answering
from synesth_corpus.workflows import Project
from tests.support.desks import visiting
from tests.support.offline import RIGHT, TEA, VOICE, Team
from tests.support.projects import with_answers
from tests.support.workbooks import fill

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def visit(monkeypatch):
    """Its pages wait for their figures."""
    monkeypatch.setattr(answering, "PATIENCE_SECONDS", 120)
    with ExitStack() as stack:
        yield lambda project: stack.enter_context(visiting(project))


@pytest.fixture(scope="package")
def answered(tmp_path_factory):
    team = Team(Project(tmp_path_factory.mktemp("answered")))
    workflows.add_annotators(
        with_answers(team.project, dict.fromkeys(RIGHT)), [*"abc"], offline=True
    )
    workflows.push(team.project, 3)
    for name, answer in zip("abc", ("hearing", "taste", "vision"), strict=True):
        fill(team[name], RIGHT | {VOICE: answer} | ({TEA: "skip"} if name == "c" else {}))
    fill(team["a"], {TEA: HOSTILE}, column="comment")
    workflows.pull(team.project)
    return team.project


@pytest.fixture
def trio(answered, project):
    """Three people with workbooks. VOICE is disputed, and TEA has a skip and a comment."""
    shutil.copytree(answered.folder, project.folder)
    return Team(project)


@pytest.fixture
def lead(visit, trio):
    return visit(trio.project)
