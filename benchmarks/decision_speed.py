"""How long it takes to work out every occurrence's state in a large project.

Run from the repository's root: python benchmarks/decision_speed.py [--items 50000]
It runs on earlier releases too, for comparison.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

from synesth_corpus import workflows


def write_votes(path: Path, items: int) -> None:
    """Three votes on each occurrence. A tenth were asked again of a fourth person."""
    rng = random.Random(0)

    def asking(names: str) -> dict[str, object]:
        answers = rng.choices(["taste", "hearing", "vision"], [8, 1, 1], k=len(names))
        return {"votes": dict(zip(names, answers, strict=True))}

    with path.open("w", encoding="utf-8") as file:
        for number in range(items):
            first = asking("abc")
            again = {"askings": [first, asking("d")]} if number % 10 == 0 else {}
            record = {"text": f"甜的第{number}句。", "start": 0, "end": 1, **first, **again}
            file.write(json.dumps(record, ensure_ascii=False) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--items", type=int, default=50_000)
    with tempfile.TemporaryDirectory() as folder:
        project, votes = workflows.Project(folder), Path(folder, "votes.jsonl")
        write_votes(votes, parser.parse_args().items)
        for name, run in [
            ("import", lambda: workflows.import_records(project, votes)),
            ("status", lambda: workflows.status(project)),
        ]:
            started = time.process_time()
            run()
            print(f"{name}: {time.process_time() - started:.1f} CPU seconds")


if __name__ == "__main__":
    main()
