"""The `sample` command."""

from pathlib import Path
from typing import Annotated

import typer

from .shared.command import command, group
from .shared.output import say

app = group("")


@command(app)
def sample(folder: Annotated[Path, typer.Argument(help="Where to write them.")]) -> None:
    """Write the bundled corpus and some model-labelled answers, to try the commands on.

    Example: synesth-corpus sample sample
    """
    from ..workflows.sample import write_sample

    say(f"Wrote {' and '.join(map(str, write_sample(folder)))}. A model wrote and labelled them.")
