import json
import stat

import httpx
import psutil

from tests.support import run, run_json
from tests.support.desks import opened


def test_a_desk_in_the_background_is_found_again_and_a_killed_one_leaves_nothing_in_the_way(
    project,
):
    here, folder = ("--project", project.folder), project.folder / ".desk"
    try:
        link = run_json("desk", "--background", *here)["link"]
        assert run_json("desk", *here)["link"] == link
        reply = httpx.get(link, follow_redirects=True, trust_env=False, timeout=None)
        assert "The lead’s desk" in reply.text
        assert stat.S_IMODE(folder.stat().st_mode) == 0o700
        assert link.split("/")[3] not in (folder / "log.txt").read_text(encoding="utf-8")
        process = psutil.Process(json.loads((folder / "open.json").read_bytes())["pid"])
        assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
        process.kill()
        process.wait()
        assert run_json("desk", "--background", *here)["link"].split("/")[3] != link.split("/")[3]
    finally:
        stopped = run_json("desk", "--stop", *here)
    assert stopped["was_open"] and "No desk is open" in run("desk", "--stop", *here).stdout


def test_a_port_in_use_and_another_database_are_explained(project, tmp_path):
    with opened(project) as link:
        taken = run(
            "desk", "--background", "--port", httpx.URL(link).port, "--project", tmp_path / "b"
        )
        assert "Cannot listen on port" in taken.stderr
        assert (
            "another database"
            in run("desk", "--project", project.folder, "--db", tmp_path / "c.db").stderr
        )
