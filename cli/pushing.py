"""The commands that start a round: `push` and `ask-again`."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from .command import Annotators, Json, RoundSeed, command, group
from .output import count, progress_bar, say, show, table
from .predicting import UNTRAINED, FirstEncoder

if TYPE_CHECKING:
    from ..workflows.predicting import Coverage
    from ..workflows.pushing import Push

app = group("")

Size = Annotated[int, typer.Option("--size", "-n", min=1, help="Occurrences in a round.")]
Select = Annotated[
    Literal["random", "synesthetic", "uncertain", "shortfall"],
    typer.Option(
        case_sensitive=False,
        help="At random, the likeliest to be synesthetic, those that the model is unsure of, or "
        "words whose original uses `balance` lacks.",
    ),
]
Words = Annotated[list[str] | None, typer.Option("--word", help="Only this word; may be repeated.")]
PerWord = Annotated[int | None, typer.Option(min=1, help="At most so many of one word in a round.")]
RandomShare = Annotated[
    float, typer.Option(min=0, max=1, help="The part of a model-selected round drawn at random.")
]
BlindShare = Annotated[
    float, typer.Option(min=0, max=1, help="The part of an assisted round with no suggestion.")
]
Checks = Annotated[int, typer.Option(min=0, help="Items with known answers to mix in.")]
Budget = Annotated[float, typer.Option(min=0, help="Seconds to spend on scoring the pool.")]


@command(app)
def push(
    project: "workflows.Project",
    size: Size = 100,
    select: Select = "random",
    words: Words = None,
    modalities: Annotated[
        list[str] | None,
        typer.Option("--modality", help="Only words of this original modality; may be repeated."),
    ] = None,
    genres: Annotated[
        list[str] | None, typer.Option("--genre", help="Only this genre; may be repeated.")
    ] = None,
    per_word: PerWord = None,
    random_share: RandomShare = 0.1,
    assist: Annotated[bool, typer.Option("--assist", help="Pre-fill the model's answer.")] = False,
    blind_share: BlindShare = 0.2,
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Leave this round out of the headline kappa.")
    ] = False,
    checks: Checks = 0,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    encoder: FirstEncoder = "google-bert/bert-base-chinese",
    budget: Budget = 120,
    as_json: Json = False,
) -> None:
    """Send a new round to the annotators, or finish one that was cut off.

    Example: synesth-corpus push --size 200 --select synesthetic
    """
    with progress_bar() as progress:
        result = workflows.push(
            project,
            size,
            select=select,
            words=words or (),
            modalities=modalities or (),
            genres=genres or (),
            per_word=per_word,
            random_share=random_share,
            assist=assist,
            blind_share=blind_share,
            pilot=pilot,
            checks=checks,
            annotators=annotators or (),
            seed=seed,
            encoder=encoder,
            budget=budget,
            progress=progress,
        )
    show(result, as_json, describe_push)


def describe_push(result: "Push") -> None:
    if result.coverage:
        describe_coverage(result.coverage)
    if result.round is None:
        say("Everything outstanding is now on the server. No new round was started.")
    else:
        reasons = ", ".join(f"{number:,} {reason}" for reason, number in result.reasons.items())
        extra = f", {result.suggestions:,} with a suggestion" if result.suggestions else ""
        say(f"Round {result.round}: {count(result.items, 'item')} ({reasons}){extra}.")
    table(
        ["Annotator", "Sent", "Link"],
        ([name, sent, result.links[name]] for name, sent in result.sent.items()),
    )


def describe_coverage(coverage: "Coverage") -> None:
    if coverage.model == "untrained":
        say(UNTRAINED)
    older = coverage.scored - coverage.current
    say(
        f"{coverage.scored:,} of the {coverage.pool:,} occurrences in the pool have a score "
        f"({coverage.added:,} scored now" + f", {older:,} by an earlier model" * bool(older) + ")."
    )


@command(app)
def ask_again(
    project: "workflows.Project",
    words: Words = None,
    numbers: Annotated[
        list[int] | None, typer.Option("--round", help="A round's number; may be repeated.")
    ] = None,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    as_json: Json = False,
) -> None:
    """Ask words or rounds again, as after revising the guidelines.

    Example: synesth-corpus ask-again --word 大 --word 小
    """
    with progress_bar() as progress:
        result = workflows.ask_again(
            project,
            words=words or (),
            round_numbers=numbers or (),
            annotators=annotators or (),
            seed=seed,
            progress=progress,
        )
    show(result, as_json, describe_push)
