"""Push and pull against the real server, beside its bare import and the SDK's listing.

python benchmarks/sync_speed.py [--items 10000]

It starts a server of its own on loopback. Our times are whole commands, Python's start included.
"""

import argparse
import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from label_studio_sdk import LabelStudio

from synesth_corpus import workflows
from synesth_corpus.annotate.studio import screen
from synesth_corpus.annotate.studio.client import Studio
from synesth_corpus.annotate.studio.credentials import Credentials
from synesth_corpus.annotate.studio.guard.wording import Wording
from synesth_corpus.corpus.bundled_sample import SAMPLE_ANSWERS
from synesth_corpus.corpus.labelled.known_items import read_known_items
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.db.annotation.annotators import Role

seconds: dict[str, float] = {}


@contextmanager
def timed(name: str) -> Iterator[None]:
    started = time.perf_counter()
    yield
    seconds[name] = time.perf_counter() - started
    print(f"{name}: {seconds[name]:.1f} s", flush=True)


def command(project: workflows.Project, *arguments: str) -> dict:
    ours = [sys.executable, "-m", "synesth_corpus.cli", *arguments, "--json"]
    # Named outright, since SYNESTH_DB may point at real work.
    ours += ["--db", str(project.folder / "synesth.db")]
    done = subprocess.run([*ours, "--project", project.folder], capture_output=True, check=True)
    return json.loads(done.stdout)


def fill(project: workflows.Project, items: int) -> None:
    sample = islice(cycle(read_known_items(SAMPLE_ANSWERS, default_lexicon())), items)
    records = (
        {"text": f"{k.text}{n}", "start": k.start, "end": k.end, "before": k.text, "after": k.text}
        for n, k in enumerate(sample)
    )
    file = project.folder / "records.jsonl"
    file.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    workflows.import_records(project, file)


def measure(project: workflows.Project, studio: Studio, token: str, items: int) -> None:
    accounts = workflows.add_annotators(project)
    ids = [int(str(account.link).split("/")[-2]) for account in accounts]
    with timed("push"):
        assert command(project, "push", "--size", str(items))["items"] == items

    tasks = [{"data": task["data"]} for task in studio.tasks(ids[0])]
    config = screen.label_config(
        Role.ANNOTATOR, screen.default_guidelines(Wording.BILINGUAL), Wording.BILINGUAL
    )
    bare = [
        studio.call("POST", "/api/projects/", {"title": "Bare", "label_config": config})
        for _ in ids
    ]
    with timed("bare import"):
        for each in bare:
            studio.call("POST", f"/api/projects/{each['id']}/import", tasks)

    # Answering one by one would take an hour, so the same tasks go in again with their answers.
    for account, remote_id in zip(accounts, ids, strict=True):
        listed = studio.tasks(remote_id)
        answer = {
            "result": screen.result_for("touch"),
            "completed_by": studio.user_ids()[account.login],
        }
        studio.call("DELETE", f"/api/projects/{remote_id}/tasks/")
        answered = [{"data": task["data"], "annotations": [answer]} for task in listed]
        studio.call("POST", f"/api/projects/{remote_id}/import", answered)

    sdk = LabelStudio(base_url=studio.url, api_key=token, timeout=600)
    with timed("SDK tasks.list"):
        pages = (sdk.tasks.list(project=i, fields="all", page_size=1000) for i in ids)
        assert sum(len(task.annotations) for listing in pages for task in listing) == 3 * items
    with timed("full pull"):
        assert command(project, "pull", "--full")["votes"] == 3 * items
    with timed("pull with nothing new"):
        assert command(project, "pull")["votes"] == 0
    print(f"push takes {seconds['push'] / seconds['bare import']:.2f} times the bare import")
    print(
        f"a full pull is {seconds['SDK tasks.list'] / seconds['full pull']:.2f} times as fast as the SDK"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=10_000)
    items = parser.parse_args().items
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as scratch:
        project = workflows.Project(scratch, db=str(Path(scratch, "synesth.db")))
        try:
            workflows.studio_up(project, port=port)
            fill(project, items)
            credentials = Credentials.load(project.folder / "studio")
            with Studio(str(credentials.url), credentials.token) as studio:
                measure(project, studio, credentials.token, items)
        finally:
            workflows.studio_down(project)


if __name__ == "__main__":
    main()
