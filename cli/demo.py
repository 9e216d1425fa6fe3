"""The `demo` command."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any

from typer import Argument, Option

from .balance import describe_balance
from .extract import describe_extraction
from .kappa import describe_agreement
from .loop import describe_turn
from .predict import describe_predictions, summarise
from .pull import describe_pull
from .shared import options
from .shared.command import command
from .shared.output import progress_bar, say
from .shared.rounds import describe_account, describe_push
from .status import describe_status
from .studio import describe_studio
from .train import describe_training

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


@command(runs_model=True)
def demo(
    folder: Path = Argument(Path("synesth-demo"), help="A folder for the demo alone."),
    language: str | None = Option(
        None, help="Of the sample: zh (the default for a new demo) or en."
    ),
    port: options.Port = None,
    encoder: options.Encoder = None,
) -> None:
    """Run the whole loop on a bundled sample, with scripted annotators.

    Example: synesth-corpus demo --language en
    """
    from ..workflows import demo as scripted

    # Each step has a bar of its own, which is gone before its result is printed.
    current = [lambda *_: None]
    steps = scripted.demo(
        folder,
        language=language,
        port=port,
        encoder=encoder,
        progress=lambda *state: current[0](*state),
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
                say(scripted.SCRIPTED)
            _DESCRIBE[name](result)
    say(
        "\nA round is waiting at that link: press 1 to 7 to choose an answer, then Enter. Most "
        "items show the model's guess. A fifth show none, so that agreement can be measured without it."
    )
    say(f'See it as the lead:  synesth-corpus desk --project "{folder}"')
    say(f'Store your answers:  synesth-corpus pull --project "{folder}"')
    say(f'Stop the server:     synesth-corpus studio down --project "{folder}"')
