"""The `loop` command."""

import sys
import time
from datetime import datetime

from typer import Option

from .. import workflows
from ..files.errors import SynesthError
from .pull import describe_pull
from .shared import options
from .shared.command import Call, command
from .shared.output import note, say
from .shared.rounds import describe_coverage, describe_push
from .train import describe_training


@command(runs_model=True)
def loop(
    call: Call,
    size: options.Size = 100,
    low: int | None = Option(
        None, min=0, help="Push when so few tasks are left; by default a quarter of --size."
    ),
    select: options.Select = "synesthetic",
    per_word: options.PerWord = None,
    random_share: options.RandomShare = 0.1,
    assist: bool = Option(True, help="Show the model's guess, once there is one."),
    blind_share: options.BlindShare = 0.2,
    checks: options.Checks = 0,
    retrain: str = Option(
        "auto",
        help="quick, full (the detector), another architecture of `train`, never, or auto, "
        "which on a GPU tries the first two and keeps the better.",
    ),
    retrain_after: int = Option(50, min=1, help="New decisions that it takes."),
    model: options.Model = None,
    encoder: str | None = Option(None, help="By default the latest model's, or the language's."),
    budget: options.Budget = 300,
    sheets: options.Sheets = None,
    max_requests: options.MaxRequests = options.MAX_REQUESTS,
    watch: bool = Option(False, "--watch", help="Keep going until Ctrl-C."),
    every: float = Option(10, min=0, help="With --watch: minutes between turns."),
) -> None:
    """Pull, retrain if enough is new, score the pool, and push when annotators run low.

    Example: synesth-corpus loop --watch
    """

    def take_turn() -> None:
        turn = call.forward(workflows.loop)
        call.show(turn, describe_turn)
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


def describe_turn(turn: "workflows.Turn") -> None:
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
