"""The `sample` command."""

from pathlib import Path

from typer import Argument, Option

from .shared.command import Call, command
from .shared.output import say


@command(json=False)
def sample(
    call: Call,
    destination: Path = Argument(metavar="FOLDER", help="Where to write them."),
    language: str | None = Option(None, help="zh or en; by default the project's."),
) -> None:
    """Write the bundled corpus and some model-labelled answers, to try the commands on.

    Example: synesth-corpus sample sample
    """
    from ..corpus.languages import language_named
    from ..workflows.project import language_of
    from ..workflows.sample import write_sample

    chosen = language_named(language) if language else language_of(call.project)
    say(
        f"Wrote {' and '.join(map(str, write_sample(destination, chosen)))}. A model wrote and labelled them."
    )
