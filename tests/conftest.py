import pytest

from synesth_corpus.workflows import Project


@pytest.fixture(autouse=True, scope="session")
def no_real_project():
    """A developer's own settings must not point a test at real work."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("SYNESTH_DB", "SYNESTH_STUDIO_TOKEN"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "project")
