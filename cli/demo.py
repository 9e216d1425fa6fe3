"""The `demo` command."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

import typer

from .command import command, group
from .datasets import describe_balance
from .extraction import describe_extraction
from .kappa import describe_agreement
from .looping import describe_turn
from .models import Encoder, describe_training
from .output import progress_bar, say
from .predicting import describe_predictions, summarise
from .pushing import describe_push
from .rounds import describe_pull, describe_status
from .studio import Port, describe_studio
from .team import describe_account

app = group("")

_DESCRIBE: dict[str, Callable[[Any], None]] = {
    "extract": describe_extraction,
    "studio up": describe_studio,
    "push": describe_push,
    "pull": describe_pull,
    "kappa": describe_agreement,
    "balance": describe_balance,
    "train --quick": describe_training,
    "predict": lambda predictions: describe_predictions(summarise(predictions)),
    "push --select synesthetic --assist": describe_push,
    "loop": describe_turn,
    "status": describe_status,
    "report": lambda written: say(f"Open {written.path} in a browser."),
    "try it": describe_account,
}


@command(app)
def demo(
    folder: Annotated[Path, typer.Argument(help="A folder for the demo alone.")] = Path(
        "synesth-demo"
    ),
    port: Port = None,
    encoder: Encoder = "google-bert/bert-base-chinese",
) -> None:
    """Run the whole loop on a bundled sample, with scripted annotators.

    Example: synesth-corpus demo
    """
    from ..workflows import demonstration

    # Each step has a bar of its own, which is gone before its result is printed.
    current = [lambda *_: None]
    steps = demonstration.demo(
        folder, port=port, encoder=encoder, progress=lambda *state: current[0](*state)
    )
    with closing(steps):
        while True:
            with progress_bar() as current[0]:
                step = next(steps, None)
            if step is None:
                break
            name, result = step
            say(f"\n== {name} ==")
            if name in ("pull", "kappa", "loop"):
                say(demonstration.SCRIPTED)
            _DESCRIBE[name](result)
    say(
        "\nA pre-annotated round is waiting at that link: Enter accepts a suggestion, and 1 to 7 "
        "change it. A fifth of the items carry none, which keeps a blind kappa."
    )
    say(f'Store your answers:  synesth-corpus pull --project "{folder}"')
    say(f'Stop the server:     synesth-corpus studio down --project "{folder}"')


@command(app)
def sample(folder: Annotated[Path, typer.Argument(help="Where to write them.")]) -> None:
    """Write the bundled corpus and some model-labelled answers, to try the commands on.

    Example: synesth-corpus sample sample
    """
    from ..workflows.bundled import write_sample

    say(f"Wrote {' and '.join(map(str, write_sample(folder)))}. A model wrote and labelled them.")
