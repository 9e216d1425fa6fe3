"""The `ask-again` command."""

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.rounds import describe_push


@command()
def ask_again(
    call: Call,
    words: options.OnlyWords = None,
    round_numbers: list[int] | None = Option(
        None, "--round", help="A round's number; may be repeated."
    ),
    question: str | None = Option(
        None,
        metavar="NAME",
        help="Ask only this further question, by default of each decided item that lacks it.",
    ),
    annotators: options.Annotators = None,
    seed: options.RoundSeed = None,
    sheets: options.Sheets = None,
) -> None:
    """Ask words or rounds again, as after revising the guidelines or adding a question.

    Example: synesth-corpus ask-again --word 大 --word 小
    """
    call.show(call.forward(workflows.ask_again), describe_push)
