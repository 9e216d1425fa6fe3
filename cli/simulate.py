"""The `simulate` command."""

from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, fail
from .shared.models import check_question_options
from .shared.output import count, note, say, table


@command(runs_model=True)
def simulate(
    call: Call,
    file: Path = Argument(help="Occurrence records with votes or answers."),
    select: list[str] | None = Option(
        None,
        help="random, synesthetic (with --question, likeliest) or uncertain; may be repeated. "
        "By default all.",
    ),
    question: options.Question = None,
    answer: str | None = Option(None, help="With --question, the answer to be found."),
    batch_size: int = Option(50, min=1, help="Labels between retrainings."),
    seeds: int = Option(5, min=1, help="Replays of each strategy."),
    random_share: options.RandomShare = 0,
    per_word: options.PerWord = None,
    plot: Path | None = Option(
        None, help="A .png, .svg or .pdf; by default simulation.png in the project."
    ),
    model: options.Model = None,
    encoder: options.Encoder = None,
    max_requests: options.MaxRequests = options.MAX_REQUESTS,
) -> None:
    """Replay the ways of selecting on labelled records, to see how many labels each would take.

    Example: synesth-corpus simulate labelled.jsonl --random-share 0.1
    """
    from ..files.display.plots import check_name

    plot = plot or call.project.folder / "simulation.png"
    check_name(plot)
    if (question is None) != (answer is None):
        fail("Give --question and --answer together, as in --question novelty --answer novel.")
    result: workflows.Simulation | workflows.QuestionSimulation
    if question is None:
        result = call.forward(workflows.simulate, path=file)
        call.show(result, _describe)
    else:
        check_question_options(
            call.options, "answer", "select", "batch_size", "seeds", "plot", "encoder"
        )
        result = call.forward(workflows.simulate_question, path=file)
        call.show(result, _describe_question)
    result.plot(plot)
    note(f"The plot is {plot}.")


def _describe(result: "workflows.Simulation") -> None:
    if result.left_out:
        records = count(result.left_out, "record")
        say(f"Left out: {records} that the model has learned from, or does not cover.")
    _describe_replays(result, "synesthetic uses", result.synesthetic, result.held_out_synesthetic)


def _describe_question(result: "workflows.QuestionSimulation") -> None:
    uses = f"uses whose {result.question} is {result.answer}"
    _describe_replays(result, uses, result.sought, result.held_out_sought)


def _describe_replays(
    result: "workflows.Simulation | workflows.QuestionSimulation",
    uses: str,
    sought: int,
    held_out: int,
) -> None:
    needed = result.labels_to_find_80_percent
    say(
        f"Labels to find 80% of the {sought:,} {uses} among "
        f"{count(result.occurrences, 'occurrence')}, over {count(result.seeds, 'seed')}:\n"
    )
    rows = (
        [name, needed[name], min(runs), max(runs), needed.get("random", 0) / needed[name] or None]
        for name, runs in result.labels_by_seed.items()
    )
    table(["Strategy", "Mean", "Least", "Most", "Times fewer than random"], rows)
    if "uncertain" in needed:
        say(
            "\n`uncertain` passes over the uses that the model is sure of, so a better model finds "
            "fewer by it. Judge it by the scores below."
        )
    say(f"\nThe model's scores are on the held-out sentences, with {held_out:,} {uses}:\n")
    points = (
        [name, point.labels, point.found]
        + [
            None if score is None else f"{score:.2f}"
            for score in (point.f1, point.average_precision)
        ]
        for name, curve in result.curves.items()
        for point in curve
    )
    table(["Strategy", "Labels", "Found", "F1", "Average precision"], points)
