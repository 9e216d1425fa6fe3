"""Speed and memory of `extract`, side by side with the script a linguist would write instead.

python benchmarks/extraction_speed.py --make-corpus make_corpus.py --plain plain_extract.py \\
    --treebank sinica_treebank.zip [--parts speed scale treebank help concordance]

Every command runs in a process of its own, so the times include Python's start. The `treebank`
part needs nltk, which may stand in a folder of its own (--nltk). `scale` needs 5 GB of disk.
"""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import psutil

PARTS = ("speed", "scale", "treebank", "help", "concordance")
COMMAND = (sys.executable, "-m", "synesth_corpus.cli")
QUERIES = ("甜", "大", "大 --sort left", "大 --near 聲音", "--modality touch --sample 50", "")

NLTK_READER = """
import os, sys
sys.path[:0] = sys.argv[2:]
import nltk
from nltk.corpus.reader import SinicaTreebankCorpusReader
nltk.data.path.append(os.path.dirname(sys.argv[1]))
root = nltk.data.ZipFilePathPointer(sys.argv[1], "sinica_treebank/")
print(sum(1 for _ in SinicaTreebankCorpusReader(root, ["parsed"], encoding="utf-8").tagged_words()))
"""
OUR_READER = """
import sys, contextlib, pathlib
from synesth_corpus.corpus.extraction.survey import survey
with contextlib.ExitStack() as stack:
    [file] = survey([pathlib.Path(sys.argv[1])], stack).files
    print(sum(file.reader.parse(b).size for b, _ in file.source.blocks(file.reader, file.codec)))
"""


@dataclass(frozen=True)
class Run:
    wall: float
    cpu: float
    """Zero on Windows, which does not count a child's time."""
    megabytes: float
    """The largest resident size of any one process, sampled every 50 ms."""
    output: str


def run(*command: object, folder: Path | None = None, package: Path | None = None) -> Run:
    """`package` is a folder that holds another version of synesth_corpus."""
    peak, finished = 0, threading.Event()

    def watch(process: psutil.Process) -> None:
        nonlocal peak
        family, ticks = [process], 0
        while not finished.wait(0.05):
            with suppress(psutil.NoSuchProcess):
                if (ticks := ticks + 1) % 10 == 0:  # listing processes is slow
                    family = [process, *process.children(recursive=True)]
                peak = max(peak, *(each.memory_info().rss for each in family))

    cpu, start = sum(os.times()[2:4]), time.perf_counter()
    with psutil.Popen(
        list(map(str, command)),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        cwd=folder,
        env=os.environ | ({"PYTHONPATH": str(package)} if package else {}),
    ) as process:
        threading.Thread(target=watch, args=(process,), daemon=True).start()
        output, errors = process.communicate()
    wall = time.perf_counter() - start
    finished.set()
    if process.returncode:
        sys.exit(errors)
    return Run(wall, sum(os.times()[2:4]) - cpu, peak / 1e6, output)


def report(name: str, runs: list[Run]) -> float:
    walls = [each.wall for each in runs]
    wall, cpu = statistics.median(walls), statistics.median(each.cpu for each in runs)
    print(
        f"{name:44} {wall:6.2f} s ({min(walls):.2f} to {max(walls):.2f})  CPU {cpu:6.2f} s  "
        f"{max(each.megabytes for each in runs):4.0f} MB",
        flush=True,
    )
    return wall


@cache
def corpus(generator: Path, scratch: Path, millions: float) -> Path:
    folder = scratch / f"corpus-{millions:g}"
    tokens = int(run(sys.executable, generator, folder, millions).output)
    print(f"Generated {tokens:,} tokens in {len(list(folder.iterdir())):,} files.")
    return folder


def as_one_file(folder: Path) -> Path:
    """Each file is deleted once it is copied, to spare the disk."""
    joined = folder.with_suffix(".xml")
    with joined.open("wb") as output:
        output.write(b'<?xml version="1.0" encoding="UTF-8"?>\r\n<corpus>')
        for path in sorted(folder.iterdir()):
            output.write(path.read_bytes().partition(b"<corpus>")[2].rpartition(b"</corpus>")[0])
            path.unlink()
        output.write(b"</corpus>\r\n")
    return joined


def extract(path: Path, project: Path) -> Run:
    shutil.rmtree(project, ignore_errors=True)
    return run(*COMMAND, "extract", path, "--project", project)


def speed(options: argparse.Namespace, scratch: Path) -> None:
    folder = corpus(options.make_corpus, scratch, options.millions)
    plain, ours = [], []
    for _ in range(options.repeats):
        (scratch / "plain.db").unlink(missing_ok=True)
        plain.append(run(sys.executable, options.plain, folder, scratch / "plain.db"))
        ours.append(extract(folder, scratch / "project"))
    ratio = report("plain script", plain) / report("extract", ours)
    stored = (scratch / "project" / "synesth.db").stat().st_size / 1e6
    print(f"extract is {ratio:.2f} times as fast, and stores {stored:.0f} MB.")
    print(f"The script found {int(plain[0].output):,}. {ours[0].output.splitlines()[1]}")


def scale(options: argparse.Namespace, scratch: Path) -> None:
    small, large, project = options.millions, 10 * options.millions, scratch / "large-project"
    for millions in (small, large):
        folder = corpus(options.make_corpus, scratch, millions)
        report(f"{millions:g} million tokens", [extract(folder, project)])
    joined = as_one_file(folder)
    report(f"{large:g} million tokens in one file", [extract(joined, project)])
    joined.unlink()
    shutil.rmtree(project)


def treebank(options: argparse.Namespace, scratch: Path) -> None:
    path, repeats = options.treebank.resolve(), range(options.repeats)
    for name, script in (("NLTK's reader", NLTK_READER), ("our reader", OUR_READER)):
        runs = [run(sys.executable, "-c", script, path, *options.nltk) for _ in repeats]
        report(f"{name}, {int(runs[0].output):,} tokens", runs)
    report("extract, into a new project", [extract(path, scratch / "treebank") for _ in repeats])


def help_page(options: argparse.Namespace, scratch: Path) -> None:
    report("--help", [run(*COMMAND, "--help") for _ in range(3 * options.repeats)])


def concordance(options: argparse.Namespace, scratch: Path) -> None:
    project = scratch / "project"
    if not project.exists():
        extract(corpus(options.make_corpus, scratch, options.millions), project)
    for query in QUERIES:
        command = (*COMMAND, "concordance", *query.split(), "--project", project)
        report(f"concordance {query}", [run(*command) for _ in range(options.repeats)])


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--make-corpus", type=Path, help="writes FOLDER MILLIONS of tokens as XML")
    parser.add_argument("--plain", type=Path, help="the baseline; takes FOLDER OUTPUT.db")
    parser.add_argument("--treebank", type=Path, help="sinica_treebank.zip from nltk_data")
    parser.add_argument("--nltk", nargs=1, default=[], help="a folder that holds nltk")
    parser.add_argument("--millions", type=float, default=10, help="`scale` also takes ten times")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--scratch", type=Path, help="where to put the temporary folder")
    options = parser.parse_args()
    parts = {
        "speed": (speed, "make_corpus", "plain"),
        "scale": (scale, "make_corpus"),
        "treebank": (treebank, "treebank"),
        "help": (help_page,),
        "concordance": (concordance, "make_corpus"),
    }
    for name in options.parts:
        for needed in parts[name][1:]:
            if not getattr(options, needed):
                parser.error(f"{name} needs --{needed.replace('_', '-')}")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print("Median wall time (range), CPU time of all processes, peak memory of the largest.")
    with tempfile.TemporaryDirectory(dir=options.scratch) as scratch:
        # An installed package has its bytecode; a checkout may not. The first run compiles it.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        run(
            sys.executable,
            "-c",
            "import synesth_corpus.cli.app, synesth_corpus.workflows.corpora.extract",
        )
        for name in options.parts:
            print(f"\n{name}")
            parts[name][0](options, Path(scratch))


if __name__ == "__main__":
    main()
