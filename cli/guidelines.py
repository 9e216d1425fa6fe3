"""The `guidelines` commands."""

from pathlib import Path
from typing import Annotated

import typer

from .. import workflows
from ..corpus.errors import SynesthError
from .shared.command import command, group
from .shared.options import Json
from .shared.output import say, show

app = group("Show and replace the annotators' guidelines.")

Markdown = Annotated[Path, typer.Argument(help="A Markdown or plain text file.")]


@command(app, "show")
def show_guidelines(project: "workflows.Project", as_json: Json = False) -> None:
    """Print the guidelines in force.

    Example: synesth-corpus guidelines show
    """
    show(
        workflows.show_guidelines(project),
        as_json,
        lambda found: say(f"{found.text}\nVersion {found.version}"),
    )


@command(app, "export")
def export_guidelines(project: "workflows.Project", file: Markdown) -> None:
    """Write the guidelines to a new file, for editing.

    Example: synesth-corpus guidelines export guidelines.md
    """
    from ..corpus.files.writing import write_text

    if file.exists():
        raise SynesthError(f"{file} exists already, and may hold your edits. Give another name.")
    write_text(file, workflows.show_guidelines(project).text)
    say(f"Wrote {file}. Edit it, then run `synesth-corpus guidelines load` on it.")


@command(app, "load")
def load_guidelines(project: "workflows.Project", file: Markdown) -> None:
    """Replace the guidelines. Each vote records the version that was showing.

    Example: synesth-corpus guidelines load guidelines.md
    """
    say(f"The guidelines are now version {workflows.load_guidelines(project, file).version}.")
    say("Screens show them from the next round, or at once after `synesth-corpus studio restore`.")
    say("`synesth-corpus ask-again` asks the words or rounds that they affect again.")
