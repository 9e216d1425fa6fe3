"""Play random histories of a project against a plain model of the rules, and stop at a difference.

Run from the repository's root: python -m benchmarks.random_histories [--histories 1000]
"""

import argparse
import gc
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.support.histories.playing import stage


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--histories", type=int, default=1000)
    parser.add_argument("--steps", type=int, default=8, help="commands in each history")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--questions", action="store_true", help="ask further questions too")
    given = parser.parse_args()
    events, started = Counter[str](), time.process_time()
    with tempfile.TemporaryDirectory() as folder, stage(Path(folder)) as play:
        # The collector would otherwise walk through every loaded library again and again.
        gc.freeze()
        for seed in range(given.first_seed, given.first_seed + given.histories):
            events += play(seed, given.steps, given.questions)
    seconds = time.process_time() - started
    print(
        f"{given.histories:,} histories of {given.steps} commands agreed, in {seconds:.0f} CPU seconds."
    )
    for event, times in events.most_common():
        print(f"{times:8,} {event}")


if __name__ == "__main__":
    main()
