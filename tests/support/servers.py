"""Fixtures for the real Label Studio server, installed as a user's would be."""

import os

import pytest

from synesth_corpus import workflows
from tests.support.lab import Lab, free_port


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    # The first start takes half a minute, so a developer may name a project whose server is up.
    if running := os.environ.get("SYNESTH_TEST_SERVER"):
        yield workflows.Project(running)
        return
    host = workflows.Project(tmp_path_factory.mktemp("server"))
    try:
        with pytest.MonkeyPatch.context() as patch:
            # Label Studio would obey these if they reached it.
            patch.setenv("HOST", "not a host")
            patch.setenv("DJANGO_DB", "mysql")
            workflows.studio_up(host, port=free_port())
        yield host
    finally:
        workflows.studio_down(host)


@pytest.fixture
def lab(project, server):
    with Lab(project, server) as opened:
        yield opened
