"""What several commands print about models."""

from collections.abc import Mapping

from ... import workflows
from ...files.errors import SynesthError
from .output import say


def check_question_options(options: Mapping[str, object], *taken: str) -> None:
    """Refuse any option but these, which a further question's model would ignore."""
    # The last two always have a value.
    allowed = {*taken, "file", "question", "allowance", "max_requests"}
    given = [name for name, value in options.items() if value and name not in allowed]
    if given:
        flags = " or ".join(f"--{name.replace('_', '-')}" for name in given)
        raise SynesthError(f"--question takes no {flags}. Leave that out.")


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
