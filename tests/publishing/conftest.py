import shutil

import pytest

from synesth_corpus import workflows
from synesth_corpus.workflows import Project
from tests.publishing.projects import annotate_sample
from tests.support import shared


@pytest.fixture(scope="package")
def team(tmp_path_factory):
    """The bundled sample, annotated and balanced. To change it, take `own_team`."""
    project = annotate_sample(Project(tmp_path_factory.mktemp("team")))
    workflows.balance(project, all_words=True)
    return project


@pytest.fixture
def own_team(team, tmp_path):
    return Project(shutil.copytree(team.folder, tmp_path / "team"))


@pytest.fixture(scope="package")
def labelled(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("labelled"))
    workflows.import_records(project, shared("labelled/labelled.jsonl"))
    return project
