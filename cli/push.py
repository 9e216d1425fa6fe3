"""The `push` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.corpora import Corpora
from .shared.options import (
    Annotators,
    BlindShare,
    Budget,
    Checks,
    FirstEncoder,
    Json,
    OnlyWords,
    PerWord,
    RandomShare,
    RoundSeed,
    Select,
    Sheets,
    Size,
)
from .shared.output import progress_bar, show
from .shared.rounds import describe_push

if TYPE_CHECKING:
    pass


app = group("")


@command(app, runs_model=True)
def push(
    project: "workflows.Project",
    size: Size = 100,
    select: Select = "random",
    words: OnlyWords = None,
    modalities: Annotated[
        list[str] | None,
        typer.Option("--modality", help="Only words of this original modality; may be repeated."),
    ] = None,
    genres: Annotated[
        list[str] | None, typer.Option("--genre", help="Only this genre; may be repeated.")
    ] = None,
    corpora: Corpora = None,
    per_word: PerWord = None,
    random_share: RandomShare = 0.1,
    assist: Annotated[bool, typer.Option("--assist", help="Show the model's guess.")] = False,
    blind_share: BlindShare = 0.2,
    pilot: Annotated[
        bool, typer.Option("--pilot", help="Leave this round out of the headline kappa.")
    ] = False,
    checks: Checks = 0,
    annotators: Annotators = None,
    seed: RoundSeed = None,
    model: Annotated[
        str | None,
        typer.Option(help="A stored model, or imported suggestions, to rank and assist by."),
    ] = None,
    encoder: FirstEncoder = "google-bert/bert-base-chinese",
    budget: Budget = 120,
    sheets: Sheets = None,
    resend: Annotated[
        bool, typer.Option("--resend", help="Start no round; send again what is unanswered.")
    ] = False,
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
            corpora=corpora or (),
            per_word=per_word,
            random_share=random_share,
            assist=assist,
            blind_share=blind_share,
            pilot=pilot,
            checks=checks,
            annotators=annotators or (),
            seed=seed,
            model=model,
            encoder=encoder,
            budget=budget,
            sheets=sheets,
            resend=resend,
            progress=progress,
        )
    show(result, as_json, describe_push)
