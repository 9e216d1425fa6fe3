"""The `loop` command."""

import sys
import time
from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from ..corpus.errors import SynesthError
from .pull import describe_pull
from .shared.command import command, group
from .shared.options import (
    BlindShare,
    Budget,
    Checks,
    Json,
    PerWord,
    RandomShare,
    Select,
    Sheets,
    Size,
)
from .shared.output import note, progress_bar, say, show
from .shared.rounds import describe_coverage, describe_push
from .train import describe_training

if TYPE_CHECKING:
    from ..workflows import Turn

app = group("")


@command(app, runs_model=True)
def loop(
    project: "workflows.Project",
    size: Size = 100,
    low: Annotated[
        int | None,
        typer.Option(
            min=0, help="Push when so few tasks are left; by default a quarter of --size."
        ),
    ] = None,
    select: Select = "synesthetic",
    per_word: PerWord = None,
    random_share: RandomShare = 0.1,
    assist: Annotated[bool, typer.Option(help="Show the model's guess, once there is one.")] = True,
    blind_share: BlindShare = 0.2,
    checks: Checks = 0,
    retrain: Annotated[
        Literal["auto", "quick", "full", "never"],
        typer.Option(help="Which model to train; auto tries both on a GPU, and keeps the better."),
    ] = "auto",
    retrain_after: Annotated[int, typer.Option(min=1, help="New decisions that it takes.")] = 50,
    encoder: Annotated[
        str | None, typer.Option(help="By default the latest model's, or bert-base-chinese.")
    ] = None,
    budget: Budget = 300,
    sheets: Sheets = None,
    watch: Annotated[bool, typer.Option("--watch", help="Keep going until Ctrl-C.")] = False,
    every: Annotated[float, typer.Option(min=0, help="With --watch: minutes between turns.")] = 10,
    as_json: Json = False,
) -> None:
    """Pull, retrain if enough is new, score the pool, and push when annotators run low.

    Example: synesth-corpus loop --watch
    """

    def take_turn() -> None:
        with progress_bar() as progress:
            turn = workflows.loop(
                project,
                size,
                low=low,
                select=select,
                per_word=per_word,
                random_share=random_share,
                assist=assist,
                blind_share=blind_share,
                checks=checks,
                retrain=retrain,
                retrain_after=retrain_after,
                encoder=encoder,
                budget=budget,
                sheets=sheets,
                progress=progress,
            )
        show(turn, as_json, describe_turn)
        if turn.problems:
            raise SynesthError(" ".join(turn.problems))

    if not watch:
        return take_turn()
    while True:
        note(f"\n{datetime.now():%Y-%m-%d %H:%M}")
        try:
            take_turn()
        except SynesthError as error:
            # A server that is down now may be back by the next turn.
            note(f"Error: {error}")
        sys.stdout.flush()
        time.sleep(60 * every)


def describe_turn(turn: "Turn") -> None:
    if turn.pull:
        describe_pull(turn.pull)
    if turn.training:
        describe_training(turn.training)
    if turn.coverage:
        describe_coverage(turn.coverage)
    for text in turn.notes:
        say(text)
    if turn.push:
        describe_push(turn.push)
