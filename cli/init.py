"""The `init` command."""

from typer import Option

from .. import workflows
from .shared.command import Call, command
from .shared.output import count, say


@command()
def init(
    call: Call,
    language: str = Option(
        help="zh, en, or the ISO 639 code of any language written with spaces, such as it."
    ),
) -> None:
    """Make a project for texts in English or another language. Mandarin needs no `init`.

    Example: synesth-corpus init --language en
    """
    call.show(call.forward(workflows.init), _describe)


def _describe(result: "workflows.ProjectLanguage") -> None:
    say(f"This project is {'now' if result.changed else 'already'} in {result.name}.")
    if result.words:
        say(
            f"Its lexicon has {count(result.words, 'word')}. `synesth-corpus extract` finds them "
            "in your texts."
        )
    else:
        say(
            f"No lexicon of {result.name} comes with the program. Give a table with the columns "
            "`word` and `modality` to `synesth-corpus lexicon load`, and then run `extract`."
        )
