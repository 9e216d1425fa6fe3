"""The `decide` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from ..corpus.errors import SynesthError
from .shared.command import command, group
from .shared.options import Json
from .shared.output import say, say_json, show
from .shared.rounds import whose

if TYPE_CHECKING:
    from ..workflows import Correction, Standing


app = group("")


@command(app)
def decide(
    project: "workflows.Project",
    occurrence: Annotated[
        str | None,
        typer.Argument(
            metavar="[ID]",
            help="The occurrence. Without it, list disputes, your decisions and overruled majorities.",
        ),
    ] = None,
    answer: Annotated[
        str | None, typer.Argument(help="One of the seven answers. Without it, show the votes.")
    ] = None,
    why: Annotated[str | None, typer.Option(help="Your reason, which is kept.")] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take your decision back.")] = False,
    as_json: Json = False,
) -> None:
    """Settle or correct one decision yourself, or take that back.

    Example: synesth-corpus decide 3f2a9c41d07be856 hearing --why "It describes the voice"
    """
    if occurrence and undo and answer is None and why is None:
        show(workflows.undo_decision(project, occurrence), as_json, _describe_correction)
    elif undo:
        raise SynesthError("To take a decision back, give only its id: `decide ID --undo`.")
    elif occurrence and answer is not None:
        corrected = workflows.decide(project, occurrence, answer, why=why or "")
        show(corrected, as_json, _describe_correction)
    elif why is not None or answer is not None:
        raise SynesthError("Give the id and the answer too: `decide ID ANSWER --why TEXT`.")
    elif as_json:
        say_json({"occurrences": workflows.review_decisions(project, occurrence)})
    else:
        found = map(_describe, workflows.review_decisions(project, occurrence))
        say(
            "\n\n".join(found) or "Nothing is disputed, decided by you, or ruled against the votes."
        )


def _describe_correction(result: "Correction") -> None:
    say(_describe(result.after))
    unchanged = result.before == result.after
    say("  Nothing changed." if unchanged else f"  Before: {_outcome(result.before)}")


def _describe(found: "Standing") -> str:
    votes = ", ".join(f"{name} {answer}" for name, answer in found.votes.items())
    lines = [f"{found.id}  {found.sentence}", f"  Votes:  {votes or 'none'}"]
    lines += [f"  Now:    {_outcome(found)}"] + [f"  Why:    {found.why}"] * bool(found.why)
    return "\n".join(lines)


def _outcome(found: "Standing") -> str:
    if found.answer is None:
        return str(found.state)
    against = f", against a majority for {found.overruled}" * bool(found.overruled)
    return f"{found.answer}, by {whose(found.ruled_by)}{against}"
