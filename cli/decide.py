"""The `decide` command."""

from typer import Argument, Option

from .. import workflows
from ..files.errors import SynesthError
from .shared import options
from .shared.command import Call, command
from .shared.output import say, say_json
from .shared.rounds import whose


@command()
def decide(
    call: Call,
    occurrence: str | None = Argument(
        None,
        metavar="[ID]",
        help="The occurrence. Without it, list disputes, your decisions and overruled majorities.",
    ),
    answer: str | None = Argument(
        None, help="One of the seven answers, or of the question's. Without it, show the votes."
    ),
    why: str | None = Option(None, help="Your reason, which is kept."),
    undo: bool = Option(False, "--undo", help="Take your decision back."),
    question: options.Question = None,
) -> None:
    """Settle or correct one decision yourself, or take that back.

    Example: synesth-corpus decide 3f2a9c41d07be856 hearing --why "It describes the voice"
    """
    if occurrence and undo and answer is None and why is None:
        call.show(
            workflows.undo_decision(call.project, occurrence, question=question),
            _describe_correction,
        )
    elif undo:
        raise SynesthError("To take a decision back, give only its id: `decide ID --undo`.")
    elif occurrence and answer is not None:
        corrected = workflows.decide(
            call.project, occurrence, answer, why=why or "", question=question
        )
        call.show(corrected, _describe_correction)
    elif why is not None or answer is not None:
        raise SynesthError("Give the id and the answer too: `decide ID ANSWER --why TEXT`.")
    else:
        found = workflows.review_decisions(call.project, occurrence, question=question)
        if call.as_json:
            say_json({"occurrences": found})
        else:
            nothing = "Nothing is disputed, decided by you, or ruled against the votes."
            say("\n\n".join(map(_describe, found)) or nothing)


def _describe_correction(result: "workflows.Correction") -> None:
    say(_describe(result.after))
    unchanged = result.before == result.after
    say("  Nothing changed." if unchanged else f"  Before: {_outcome(result.before)}")


def _describe(found: "workflows.Standing") -> str:
    said = {**found.votes, **dict.fromkeys(found.skipped, "skipped")}
    votes = ", ".join(f"{name} {answer}" for name, answer in said.items())
    about = f" --question {found.question}" if found.question else ""
    lines = [f"{found.id}{about}  {found.sentence}", f"  Votes:  {votes or 'none'}"]
    lines += [f"    {name}: “{comment}”" for name, comment in found.comments.items()]
    lines += [f"  Copies: asked apart, and decided {' and '.join(found.copies)}"] * bool(
        found.copies
    )
    lines += [f"  Now:    {_outcome(found)}"] + [f"  Why:    {found.why}"] * bool(found.why)
    return "\n".join(lines)


def _outcome(found: "workflows.Standing") -> str:
    if found.answer is None:
        return str(found.state)
    against = f", against a majority for {found.overruled}" * bool(found.overruled)
    return f"{found.answer}, by {whose(found.ruled_by)}{against}"
