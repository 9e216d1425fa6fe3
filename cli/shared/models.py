"""What several commands print about models."""

from typing import TYPE_CHECKING

from .output import say

if TYPE_CHECKING:
    from ...workflows import Training


def describe_adoption(result: "Training") -> None:
    if result.adopted:
        say(f"It is now the current model. {result.reason}".strip())
    else:
        say(f"It does not become the current model. {result.reason}")
        say(f"To use it all the same: synesth-corpus model use {result.model}")


UNTRAINED = (
    "No model is trained yet, so the scores come from the bundled, model-labelled starter set "
    "or, with another --encoder, from cue words."
)
