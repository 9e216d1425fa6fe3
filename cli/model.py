"""The `model` commands."""

import sys
from pathlib import Path

from typer import Argument, Option, confirm

from .. import workflows
from .shared.command import Call, command, group
from .shared.models import describe_adoption
from .shared.output import count, note, say, table

_TRIALS = {
    "probabilities": "It answered a trial sentence, with probabilities.",
    "bare": "It answered a trial sentence. The server gives no probabilities.",
}

app = group("List the models, choose one, bring one in, or add a language model.")


@command(app, "list")
def list_models(call: Call) -> None:
    """List every model with its data, settings and scores.

    Example: synesth-corpus model list
    """
    call.show(workflows.list_models(call.project), _describe_models)


@command(app)
def use(call: Call, name: str = Argument(help="A model's name, from `model list`.")) -> None:
    """Make a model the current one, whatever its scores.

    Example: synesth-corpus model use detector-20250131-093000-000
    """
    chosen = workflows.use_model(call.project, name)
    call.show(chosen, lambda model: say(f"{model.name} is now the current model."))


@command(app, "import", runs_model=True)
def import_model(
    call: Call,
    source: Path = Argument(metavar="FOLDER", help="A model's folder, from another project."),
) -> None:
    """Copy in a model trained elsewhere. It becomes the current one unless it is worse.

    Example: synesth-corpus model import from-lab/detector-20250131-093000-000
    """
    call.show(call.forward(workflows.import_model, path=source), _describe_import)


@command(app)
def add(
    call: Call,
    name: str = Argument(help="What to call it after --model."),
    url: str = Option(help="The server's OpenAI-compatible address, which mostly ends in /v1."),
    served_as: str = Option(metavar="ID", help="The server's own name for the model."),
    key_env: str | None = Option(
        None,
        metavar="VARIABLE",
        help="The environment variable that holds the key, if it needs one.",
    ),
    agree: bool = Option(
        False, "--agree", help="Let this project's text go to that address, without being asked."
    ),
    parallel: int = Option(4, min=1, max=64, help="Requests at once."),
    examples: int = Option(16, min=0, max=200, help="Decided examples in the prompt."),
) -> None:
    """Add a language model that runs in Ollama, llama.cpp, vLLM or a hosted service.

    Example: synesth-corpus model add my-llm --url http://localhost:11434/v1 --served-as qwen3:8b
    """
    if not agree and _at_terminal():
        address = workflows.address_to_agree(call.project, url)
        agree = address is not None and _agrees(address)
    call.show(call.forward(workflows.add_model, agree=agree), _describe_added)


@command(app)
def remove(call: Call, name: str = Argument(help="A language model's name.")) -> None:
    """Remove a language model, and take back your consent to its address. Its replies are kept.

    Example: synesth-corpus model remove my-llm
    """
    removed = workflows.remove_model(call.project, name)
    call.show({"removed": removed}, lambda _: say(f"Removed {removed}."))


def _at_terminal() -> bool:
    return sys.stdin.isatty()


def _agrees(address: str) -> bool:
    plainly = ", unencrypted" * address.startswith("http:")
    note(
        f"{address} is another computer. Your guidelines, and sentences from any corpus in this "
        f"project, would be sent to it{plainly}."
    )
    return confirm("Do your corpora's licences allow that, and do you agree?", err=True)


def _describe_added(model: "workflows.AddedModel") -> None:
    say(f"Added {model.name}: {model.served_as} at {model.url}.")
    say(f"Its prompt has the guidelines and {count(model.examples, 'decided example')}.")
    if not model.may_send:
        say(
            "That is another computer, and no text goes there until you agree: run this command "
            "again with --agree. Until then, --dry-run tells you what it would cost."
        )
        return
    if model.leaves_computer:
        say(
            "You have agreed that this project's text may go there. `model remove` takes that back."
        )
    said = f": {model.trial_reply}" if model.trial_reply else "."
    say(_TRIALS.get(model.trial or "") or f"Its reply to a trial sentence was {model.trial}{said}")
    if model.reasons:
        say("It thinks before it answers, which takes more time and tokens.")
    say(f"To see how good it is: synesth-corpus evaluate --model {model.name}")


def _describe_import(result: "workflows.Training") -> None:
    say(f"Imported {result.model}.")
    describe_adoption(result)


def _describe_models(models: list["workflows.ModelInfo"]) -> None:
    if not models:
        say(
            "You have no model yet, so the bundled sieve answers. `synesth-corpus train --quick` makes one."
        )
        return
    header = ["", "Name", "Trained on", "Held out", "Accuracy", "F1", "AP", "Settings"]
    table(header, map(_row, models))
    say(
        "\n* is the current model. Scores are on the occurrences held out when each was trained: "
        "to compare two, run `evaluate --model` on both."
    )
    if any(model.kind == "language" for model in models):
        say("For a language model, “Trained on” counts the examples in its prompt.")


def _row(model: "workflows.ModelInfo") -> list[object]:
    scores, settings = model.held_out, model.run.get("settings", {})
    rates = (scores.accuracy, scores.f1, scores.average_precision)
    about = [
        *([f"question {model.run['question']}"] if "question" in model.run else []),
        model.encoder,
        *(f"{key} {settings[key]}" for key in ("layout", "features", "runs") if key in settings),
        *([model.run["url"]] if "url" in model.run else []),
        *(["not agreed to"] if model.run.get("may_send") is False else []),
        *([f"dataset {model.dataset}"] if model.dataset else []),
    ]
    return [
        "*" if model.current else "",
        model.name,
        model.trained_on,
        scores.items,
        *(None if rate is None else f"{rate:.2f}" for rate in rates),
        ", ".join(about),
    ]
