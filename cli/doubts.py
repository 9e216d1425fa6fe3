"""The `doubts` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Encoder, Json
from .shared.output import count, progress_bar, say, show, table
from .shared.rounds import describe_account

if TYPE_CHECKING:
    from ..workflows import Doubts


app = group("")


@command(app, runs_model=True)
def doubts(
    project: "workflows.Project",
    confidence: Annotated[
        float, typer.Option(min=0.5, max=1, help="How sure of another answer the model must be.")
    ] = 0.9,
    send: Annotated[bool, typer.Option("--send", help="Send them to the adjudicator.")] = False,
    encoder: Encoder = "google-bert/bert-base-chinese",
    as_json: Json = False,
) -> None:
    """List decisions that a model trained without them confidently disagrees with.

    Example: synesth-corpus doubts --send
    """
    with progress_bar() as progress:
        result = workflows.doubts(
            project, confidence=confidence, send=send, encoder=encoder, progress=progress
        )
    show(result, as_json, _describe_doubts)


def _describe_doubts(result: "Doubts") -> None:
    say(f"The model doubts {len(result.doubts):,} of {count(result.checked, 'decision')}.")
    if result.doubts:
        rows = ([f"{d.probability:.2f}", d.decided, d.predicted, d.sentence] for d in result.doubts)
        table(["P", "Decided", "Model", "Sentence"], rows)
    if result.account:
        say(f"{result.sent:,} sent now. Each decision stands until a ruling is pulled.")
        describe_account(result.account)
    elif result.doubts:
        say("The model is often the one that is wrong. --send lets the adjudicator judge.")
