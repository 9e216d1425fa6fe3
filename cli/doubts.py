"""The `doubts` command."""

from typer import Option

from .. import workflows
from .shared import options
from .shared.command import Call, command
from .shared.output import count, say, table
from .shared.rounds import describe_account


@command(runs_model=True)
def doubts(
    call: Call,
    confidence: float = Option(
        0.9, min=0.5, max=1, help="How sure of another answer the model must be."
    ),
    send: bool = Option(False, "--send", help="Send them to the adjudicator."),
    encoder: options.Encoder = None,
) -> None:
    """List decisions that a model trained without them confidently disagrees with.

    Example: synesth-corpus doubts --send
    """
    call.show(call.forward(workflows.doubts), _describe_doubts)


def _describe_doubts(result: "workflows.Doubts") -> None:
    say(f"The model doubts {len(result.doubts):,} of {count(result.checked, 'decision')}.")
    if result.doubts:
        rows = ([f"{d.probability:.2f}", d.decided, d.predicted, d.sentence] for d in result.doubts)
        table(["P", "Decided", "Model", "Sentence"], rows)
    if result.account:
        say(f"{result.sent:,} sent now. Each decision stands until a ruling is pulled.")
        describe_account(result.account)
    elif result.doubts:
        say("The model is often the one that is wrong. --send lets the adjudicator judge.")
