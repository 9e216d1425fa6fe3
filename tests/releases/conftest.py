import pytest

from tests.releases.release import RELEASES


@pytest.fixture(params=RELEASES, ids=lambda release: release.folder.name)
def release(request, tmp_path, monkeypatch):
    """Each recorded release in turn. The current folder is empty, for it to unpack into."""
    monkeypatch.chdir(tmp_path)
    return request.param
