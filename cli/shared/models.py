"""What several commands print about models."""

from ... import workflows
from .output import say


def describe_adoption(result: "workflows.Training") -> None:
    if result.adopted:
        say(f"It is now the current model. {result.reason}".strip())
    else:
        say(f"It does not become the current model. {result.reason}")
        say(f"To use it all the same: synesth-corpus model use {result.model}")


BUNDLED = ("sieve", "untrained")
UNTRAINED = (
    "The scores come from no model of yours, but from a bundled one that learned from "
    "model-labelled sentences or, with another --encoder, from cue words."
)
