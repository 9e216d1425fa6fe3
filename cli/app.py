"""The `synesth-corpus` command."""

import atexit
import gc
import io
import keyword
import sys
from importlib import import_module

import typer

from .shared.command import Db, Folder, group

# Every command, as --help lists it. Each has a module of its name, which holds a function of
# that name or, for a group of commands, an `app`.
STAGES = {
    "Every day": ("desk", "status", "pull", "push", "loop", "kappa", "adjudicate", "decide"),
    "Trying it out": ("demo", "sample"),
    "Texts and words": (
        "init",
        "extract",
        "import",
        "corpus",
        "concordance",
        "frequency",
        "lexicon",
    ),
    "The team": (
        "studio",
        "annotator",
        "guidelines",
        "question",
        "qualify",
        "ask-again",
        "pilot",
        "cancel",
    ),
    "Findings and datasets": ("rates", "regress", "transfers", "report", "balance", "export"),
    "Models": ("train", "evaluate", "predict", "detect", "doubts", "model", "simulate"),
    "The papers' experiments": ("compare", "probe"),
    "Safekeeping": ("backup",),
}


def module_name(command: str) -> str:
    return command.replace("-", "_") + "_" * keyword.iskeyword(command)


app = group(
    "Build a corpus of linguistic synesthesia in Mandarin, English or another language.\n\n"
    "The loop is extract, push, pull, kappa, balance, train, predict. To see it all, run `demo`. "
    "In a project, `status` says what to do next, and `desk` does the daily work in a browser.",
    STAGES,
)
for name in (name for names in STAGES.values() for name in names):
    module = import_module(f".{module_name(name)}", __package__)
    if hasattr(module, "app"):
        app.add_typer(module.app, name=name)
    else:
        app.command(name)(getattr(module, module_name(name)))


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("synesth-corpus"))
        raise typer.Exit


@app.callback()
def shared_options(
    folder: Folder = None,
    db: Db = None,
    version: bool = typer.Option(
        False, "--version", callback=_print_version, is_eager=True, help="Print the version."
    ),
) -> None:
    pass


def main() -> None:
    # Redirected output on Windows would otherwise be in a code page that lacks most Chinese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Python would otherwise search every library's objects for garbage as it exits.
    atexit.register(gc.freeze)
    app(prog_name="synesth-corpus")
