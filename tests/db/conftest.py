import os

import pytest

from synesth_corpus.workflows import Project
from tests.support.postgres import running_server


@pytest.fixture(scope="package")
def postgres():
    with pytest.MonkeyPatch.context() as patch:
        # libpq reads these, and some would lead it to a developer's own server.
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        with running_server() as server:
            yield server


@pytest.fixture
def new_project(request, tmp_path_factory):
    def make(backend):
        folder = tmp_path_factory.mktemp(backend)
        if backend == "sqlite":
            return Project(folder)
        server = request.getfixturevalue("postgres")
        return Project(folder, server.url(server.create()))

    return make


@pytest.fixture(params=["sqlite", "postgresql"])
def project(request, new_project):
    """Here every test of a project runs on both databases."""
    return new_project(request.param)
