"""Commands on a large project, side by side with release 90fef7f.

mkdir -p release/synesth_corpus && git archive 90fef7f | tar -x -C release/synesth_corpus
python benchmarks/project_speed.py release CORPUS [--items 30000] [--commands status export]

The release extracts CORPUS, and made-up votes are written into its database. In each repeat, each
version gets a fresh copy of that project. They take turns, and every command is its own process.
"""

import argparse
import os
import random
import shutil
import sqlite3
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from statistics import median

from extraction_speed import COMMAND, Run, run

COMMANDS = {
    "status": ("status",),
    "kappa": ("kappa", "--details"),
    "balance": ("balance",),
    "report": ("report",),
    "export": ("export", "export", "--all"),
}
SENSES = ("touch", "taste", "smell", "vision", "hearing")
CHECKOUT = Path(__file__).resolve().parents[1]
ANNOTATORS, VOTES, ROUND = 8, 3, 1000
ADJUDICATOR = ANNOTATORS + 1


class Term:
    """Random rounds, in which each vote is right nine times in ten, and ties are ruled on."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self.sql, self.rng, self.clock = sql, random.Random(0), datetime(2026, 2, 16)
        self.votes = 0

    def add(self, table: str, **values: object) -> int | None:
        marks = ", ".join("?" * len(values))
        statement = f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})"
        return self.sql.execute(statement, tuple(values.values())).lastrowid

    def key(self) -> str:
        return self.rng.randbytes(8).hex()

    def later(self, seconds: float = 1) -> str:
        self.clock += timedelta(seconds=seconds + self.rng.random())
        return f"{self.clock:%Y-%m-%dT%H:%M:%S.%fZ}"

    def play(self, items: int) -> None:
        for n in range(1, ADJUDICATOR + 1):
            role = "adjudicator" if n == ADJUDICATOR else "annotator"
            self.add("annotators", name=f"scripted-{n}", key=self.key(), role=role, active=True)
            remote = {"remote_id": n, "remote_user_id": n, "remote_created_at": self.later()}
            self.add("studio_projects", annotator_id=n, **remote)
        pool = self.sql.execute(
            "SELECT min(id), modality FROM occurrences JOIN lexicon_entries USING (word) "
            'GROUP BY sentence_hash, start, "end"'
        ).fetchall()
        drawn = self.rng.sample(pool, items)
        for start in range(0, items, ROUND):
            self.play_round(start // ROUND + 1, drawn[start : start + ROUND], len(pool) - start)

    def play_round(self, number: int, drawn: list[tuple[int, str]], pool: int) -> None:
        times = {"created_at": self.later(), "delivered_at": self.later()}
        round_id = self.add("rounds", number=number, kind="labelling", pilot=False, **times)
        draw = {"reason": "random", "probability": len(drawn) / pool, "pool_size": pool}
        draw |= {"round_id": round_id, "prediction_shown": False}
        work: dict[int, list[tuple[int | None, str]]] = {}
        for row_id, original in drawn:
            item = self.add("items", key=self.key(), occurrence_id=row_id, **draw)
            answers = (original, self.rng.choice(SENSES), "not-sensory", "another-word")
            [right] = self.rng.choices(answers, (45, 16, 35, 4))
            said = [
                right if self.rng.random() < 0.9 else self.rng.choice(answers) for _ in range(VOTES)
            ]
            people = self.rng.sample(range(1, ADJUDICATOR), VOTES)
            ruling = [(ADJUDICATOR, right)] if len(set(said)) == VOTES else []
            for person, answer in [*zip(people, said, strict=True), *ruling]:
                work.setdefault(person, []).append((item, answer))
        pulled = f"{self.clock + timedelta(days=1):%Y-%m-%dT%H:%M:%S.%fZ}"
        for person, tasks in sorted(work.items()):
            for item, answer in tasks:
                self.vote(person, item, answer, pulled)
        self.clock += timedelta(days=1)

    def vote(self, person: int, item: int | None, answer: str, pulled: str) -> None:
        self.votes += 1
        seconds = round(self.rng.lognormvariate(1.7, 0.5), 3)
        self.add("assignments", annotator_id=person, item_id=item, state="open")
        self.add(
            "votes",
            item_id=item,
            annotator_id=person,
            revision=1,
            status="answered",
            answer=answer,
            guidelines="8a6629a3",
            seconds=seconds,
            studio_project_id=person,
            task_id=self.votes,
            annotation_id=self.votes,
            cast_at=self.later(seconds),
            recorded_at=pulled,
        )


def command(project: Path, release: Path | None, *arguments: object) -> Run:
    return run(*COMMAND, *arguments, folder=project, package=release)


def build(project: Path, release: Path, corpus: Path, items: int) -> None:
    project.mkdir()
    command(project, release, "extract", corpus)
    with closing(sqlite3.connect(project / "synesth.db")) as sql, sql:
        Term(sql).play(items)


def compare(name: str, old: list[Run], new: list[Run]) -> None:
    waits = [median(each.wall for each in runs) for runs in (old, new)]
    figures = (
        f"{wait:5.1f} s {median(each.cpu for each in runs):5.1f} s "
        f"{max(each.megabytes for each in runs):4.0f} MB"
        for wait, runs in zip(waits, (old, new), strict=True)
    )
    print(f"{name:20}", *figures, f"{waits[0] / waits[1]:5.2f} times as fast", sep="   ")


def together(runs: tuple[Run, ...]) -> Run:
    wall, cpu = sum(each.wall for each in runs), sum(each.cpu for each in runs)
    return Run(wall, cpu, max(each.megabytes for each in runs), "")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("release", type=Path, help="the folder that holds its synesth_corpus")
    parser.add_argument("corpus", type=Path, help="a tagged corpus with enough occurrences")
    parser.add_argument("--items", type=int, default=30_000)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--commands", nargs="+", choices=COMMANDS, default=COMMANDS)
    options = parser.parse_args()
    release = options.release.resolve()
    # An installed package has its bytecode; a checkout may not.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    run(sys.executable, "-m", "compileall", "-q", "-x", "venv|tests", release, CHECKOUT)
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "release"), Path(scratch, "now")
        build(old, release, options.corpus.resolve(), options.items)
        shutil.copytree(old, new)
        migration = command(new, None, "corpus", "list")
        print(f"Migrating took {migration.cpu:.1f} s and {migration.megabytes:.0f} MB.", flush=True)
        sizes = [(each / "synesth.db").stat().st_size / 1e6 for each in (old, new)]
        print(f"The database: {sizes[0]:.0f} MB and {sizes[1]:.0f} MB.")
        runs: dict[Path, dict[str, list[Run]]] = {old: defaultdict(list), new: defaultdict(list)}
        for repeat in range(options.repeats):
            copies = {each: shutil.copytree(each, Path(f"{each}-{repeat}")) for each in runs}
            for name in options.commands:
                for project, package in ((old, release), (new, None)):
                    runs[project][name].append(command(copies[project], package, *COMMANDS[name]))
        print(
            "Median wall time, processor time and peak memory, of the release and then of this version:"
        )
        for name in options.commands:
            compare(" ".join(COMMANDS[name]), runs[old][name], runs[new][name])
        totals = (list(map(together, zip(*each.values(), strict=True))) for each in runs.values())
        compare("together", *totals)
        if "balance" in options.commands:
            sizes = [max(c.glob("backups/*.gz")).stat().st_size / 1e6 for c in copies.values()]
            print(f"The latest backup: {sizes[0]:.1f} MB and {sizes[1]:.1f} MB.")


if __name__ == "__main__":
    main()
