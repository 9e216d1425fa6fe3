"""How soon the desk's pages come on a large project, and how soon their figures follow.

python benchmarks/desk_speed.py PROJECT [--build release CORPUS] [--items 50000]

--build makes PROJECT as `project_speed.py` does, with two against one counted as disputed. Rulings
are stored in PROJECT, since each page is asked for just after one: use a scratch project.
"""

import argparse
import json
import sqlite3
import subprocess
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median

import httpx
from extraction_speed import COMMAND
from lxml import html
from project_speed import build, command

PAGES = {
    "Today": "",
    "Review": "review",
    "Concordance": "concordance",
    "Concordance, one word": "concordance?word=甜&sort=right",
    "Concordance, all sorted": "concordance?sort=left&page=1000",
    "Concordance, synesthetic": "concordance?usage=synesthetic",
    "Team": "team",
    "Findings": "findings",
}
# As the pages' own script does.
ASKING_AGAIN_SECONDS = 0.3


def make(project: Path, release: Path, corpus: Path, items: int) -> None:
    build(project, release.resolve(), corpus.resolve(), items)
    with closing(sqlite3.connect(project / "synesth.db")) as sql, sql:
        sql.execute("INSERT INTO settings VALUES ('majority', 'adjudicated')")
        sql.execute("UPDATE annotators SET offline = true")
    command(project, None, "corpus", "list")


def until_whole(client: httpx.Client, address: str) -> tuple[list[float], str]:
    """The seconds of the first reply, of the slowest, and until one had every figure."""
    began, replies = time.perf_counter(), []
    while True:
        reply = client.get(address).raise_for_status()
        replies.append(reply.elapsed.total_seconds())
        if "data-waiting" not in reply.text:
            assert 'role="alert"' not in reply.text
            return [replies[0], max(replies), time.perf_counter() - began], reply.text
        time.sleep(ASKING_AGAIN_SECONDS)


def rule(client: httpx.Client) -> float:
    """The seconds until it is stored."""
    form = html.fromstring(until_whole(client, "review")[1]).xpath("//form[@class='ruling']")[0]
    fields = dict(form.form_values()) | {"answer": "touch", "why": "For the timing"}
    began, reply = time.perf_counter(), client.post("review/rule", data=fields)
    while "done=" not in reply.headers.get("Location", ""):
        time.sleep(ASKING_AGAIN_SECONDS)
        reply = client.send(reply.next_request or reply.request)
    return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("project", type=Path)
    parser.add_argument("--build", nargs=2, type=Path, metavar=("RELEASE", "CORPUS"))
    parser.add_argument("--items", type=int, default=50_000)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if options.build:
        make(options.project, *options.build, options.items)
    times, rulings = defaultdict(list), []
    opening = [*COMMAND, "desk", "--json", "--project", options.project]
    with subprocess.Popen(opening, stdout=subprocess.PIPE) as desk:
        try:
            link = json.loads(desk.stdout.readline())["link"]
            origin = {"Origin": link.rsplit("/", 2)[0]}
            with httpx.Client(base_url=f"{link}en/", headers=origin, trust_env=False) as client:
                for name, address in list(PAGES.items()) * options.repeats:
                    rulings.append(rule(client))
                    fresh, kept = (until_whole(client, address)[0] for _ in range(2))
                    times[name].append([*fresh, kept[-1]])
        finally:
            desk.terminate()
    print(f"Storing a ruling: {median(rulings):.2f} s, and at most {max(rulings):.2f} s")
    print("Seconds: the page, the slowest reply of all, with every figure, and when seen again")
    for name, runs in times.items():
        first, slowest, whole, again = zip(*runs, strict=True)
        figures = median(first), max(slowest), median(whole), median(again)
        print(f"{name:32}", *(f"{seconds:6.2f}" for seconds in figures))


if __name__ == "__main__":
    main()
