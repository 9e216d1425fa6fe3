"""The `question` commands."""

from typer import Argument, Option

from .. import workflows
from .shared.command import Call, command, group
from .shared.output import count, say, say_json
from .shared.rounds import STALE_SCREENS, describe_question, describe_surprises

app = group("Ask further questions of your own, beside the main one.")


@command(app)
def add(
    call: Call,
    name: str = Argument(help="One word, which names its column. Ready-made: kind and likeness."),
    answers: list[str] | None = Option(None, "--answer", help="One of its answers; repeat it."),
    text: str | None = Option(None, help="What annotators read; by default the name."),
    when: list[str] | None = Option(
        None,
        metavar="USAGE",
        help="Ask it only of original, synesthetic, not-sensory or another-word uses; may be repeated.",
    ),
) -> None:
    """Ask a single-choice question from the next round on, or ask a retired one again.

    Example: synesth-corpus question add valence --answer pleasant --answer unpleasant
    """
    call.show(call.forward(workflows.add_question), _describe_added)


@command(app, "list")
def list_questions(call: Call) -> None:
    """Show each question, and how far it has been answered.

    Example: synesth-corpus question list
    """
    found = workflows.list_questions(call.project)
    if call.as_json:
        say_json({"questions": found})
        return
    for question in found:
        describe_question(question)
        say(f"  {question.text}")
    if not found:
        say("There is no further question. `synesth-corpus question add` makes one.")


@command(app)
def retire(call: Call, name: str = Argument(help="The question.")) -> None:
    """Stop asking a question. Its votes and decisions are kept.

    Example: synesth-corpus question retire valence
    """
    call.show(workflows.retire_question(call.project, name), _describe_retired)


def _describe_added(question: "workflows.QuestionProgress") -> None:
    uses = f"{' and '.join(question.when)} uses" if question.when else "every item"
    say(f"From the next round on, {question.name} is asked of {uses}:")
    say(f"  {question.text}\n  Answers: {', '.join(question.answers)}")
    say(
        "Tasks that are out stay as they are. To ask it of what is decided without it "
        f"({count(question.unasked, 'item')} now), run "
        f"`synesth-corpus ask-again --question {question.name}`."
    )


def _describe_retired(result: "workflows.RetiredQuestion") -> None:
    describe_surprises(result.pull)
    say(f"{result.name} is left out of later rounds. Its votes and decisions are kept.")
    if result.cancelled:
        say(f"Cancelled {count(result.cancelled, 'task')} that asked nothing else.")
        if result.screens_stale:
            say(STALE_SCREENS)
