"""The `synesth-corpus` command."""

import io
import sys
from typing import Annotated

import typer

from . import (
    backups,
    concordance,
    datasets,
    demo,
    detection,
    evaluation,
    exporting,
    extraction,
    importing,
    kappa,
    lexicon,
    looping,
    model_registry,
    models,
    predicting,
    probe,
    pushing,
    report,
    rounds,
    simulating,
    studio,
    teaching,
    team,
)
from .command import Db, Folder, group

app = group(
    "Build a corpus of linguistic synesthesia in Mandarin.\n\n"
    "The loop is extract, push, pull, kappa, balance, train, predict. To see it all, run `demo`."
)
for module in (
    demo,
    extraction,
    importing,
    concordance,
    pushing,
    rounds,
    looping,
    kappa,
    datasets,
    exporting,
    report,
    models,
    evaluation,
    predicting,
    detection,
    simulating,
    probe,
):
    app.add_typer(module.app)
app.add_typer(lexicon.app, name="lexicon")
app.add_typer(studio.app, name="studio")
app.add_typer(team.app, name="annotator")
app.add_typer(teaching.guidelines_app, name="guidelines")
app.add_typer(teaching.qualify_app, name="qualify")
app.add_typer(model_registry.app, name="model")
app.add_typer(backups.app, name="backup")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(version("synesth-corpus"))
        raise typer.Exit


@app.callback()
def shared_options(
    folder: Folder = None,
    db: Db = None,
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    # Redirected output on Windows would otherwise be in a code page that lacks most Chinese.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    app(prog_name="synesth-corpus")
