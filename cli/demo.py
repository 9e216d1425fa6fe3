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
from .models import Encoder, describe_training
from .output import progress_bar, say
from .predicting import describe_predictions, summarise
from .pushing import describe_push
from .rounds import describe_pull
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
    "push --assist": describe_push,
    "try it": describe_account,
}
_SCRIPTED = (
    "The three annotators are scripted. They replay the sample's model-labelled answers, with "
    "random slips, so these figures say nothing of people."
)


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
            if name in ("pull", "kappa"):
                say(_SCRIPTED)
            _DESCRIBE[name](result)
    say(
        "\nA pre-annotated round is waiting at that link: Enter accepts a suggestion, and 1 to 7 change it."
    )
    say(f'Store your answers:  synesth-corpus pull --project "{folder}"')
    say(f'Stop the server:     synesth-corpus studio down --project "{folder}"')
