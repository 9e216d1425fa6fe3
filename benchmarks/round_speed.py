"""How long a model-selected round from a large pool takes, side by side with release 90fef7f.

python benchmarks/round_speed.py release CORPUS

`release` is as for project_speed.py. Each row begins from a fresh copy of the extracted corpus, in
which nothing has a score, and its annotator works offline.
"""

import argparse
import json
import shutil
import tempfile
from pathlib import Path

from project_speed import command

PUSH = "push", "--select", "synesthetic", "--json"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release", type=Path)
    parser.add_argument("corpus", type=Path)
    options = parser.parse_args()
    release = options.release.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        old, new = Path(scratch, "release"), Path(scratch, "now")
        old.mkdir()
        command(old, release, "extract", options.corpus.resolve())
        command(old, release, "annotator", "add", "scripted-1", "--offline")
        command(shutil.copytree(old, new), None, "corpus", "list")
        with_encoder = shutil.copytree(new, Path(scratch, "encoder"))
        rows = {
            "The release": (old, release),
            "The sieve": (new, None),
            "The sieve, a second round": (new, None),
            "The head start": (with_encoder, None, "--model", "untrained"),
            "The head start, a second round": (with_encoder, None, "--model", "untrained"),
        }
        for name, (project, package, *more) in rows.items():
            done = command(project, package, *PUSH, *more)
            coverage = json.loads(done.output)["coverage"]
            figures = f"{done.wall:.1f} s, {done.megabytes:.0f} MB"
            print(
                f"{name}: {figures}, read {coverage['added']} of {coverage['pool']:,}", flush=True
            )


if __name__ == "__main__":
    main()
