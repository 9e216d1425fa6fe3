"""The `ask-again` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Annotators, Json, OnlyWords, RoundSeed, Sheets
from .shared.output import progress_bar, show
from .shared.rounds import describe_push

if TYPE_CHECKING:
    pass


app = group("")


@command(app)
def ask_again(
    project: "workflows.Project",
    words: OnlyWords = None,
    numbers: Annotated[
        list[int] | None, typer.Option("--round", help="A round's number; may be repeated.")
    ] = None,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    sheets: Sheets = None,
    as_json: Json = False,
) -> None:
    """Ask words or rounds again, as after revising the guidelines.

    Example: synesth-corpus ask-again --word 大 --word 小
    """
    with progress_bar() as progress:
        result = workflows.ask_again(
            project,
            words=words or (),
            round_numbers=numbers or (),
            annotators=annotators or (),
            seed=seed,
            sheets=sheets,
            progress=progress,
        )
    show(result, as_json, describe_push)
