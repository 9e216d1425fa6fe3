"""The `balance` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json, Seed
from .shared.output import count, say, show, some, table

if TYPE_CHECKING:
    from ..workflows import Balance

app = group("")


@command(app)
def balance(
    project: "workflows.Project",
    name: Annotated[
        str | None, typer.Argument(help="The dataset's name; by default v1, v2 and so on.")
    ] = None,
    seed: Seed = 0,
    all_words: Annotated[
        bool, typer.Option("--all-words", help="Also take words with no original use.")
    ] = False,
    trim: Annotated[
        bool,
        typer.Option("--trim", help="Where original uses fall short, leave out synesthetic ones."),
    ] = False,
    by_sentence: Annotated[
        bool,
        typer.Option("--by-sentence", help="Split by sentence, so a word may be in every split."),
    ] = False,
    blind_eval: Annotated[
        bool,
        typer.Option("--blind-eval", help="Keep dev and test to randomly drawn, blind items."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Freeze a dataset with as many original uses as synesthetic ones, split 8:1:1 by word.

    Example: synesth-corpus balance --seed 1
    """
    result = workflows.balance(
        project,
        name,
        seed=seed,
        all_words=all_words,
        trim=trim,
        by_sentence=by_sentence,
        blind_eval=blind_eval,
    )
    show(result, as_json, describe_balance)


def describe_balance(result: "Balance") -> None:
    say(
        f"Dataset {result.name}, seed {result.seed}, hash {result.content_hash}. "
        f"Before splitting, {count(len(result.words), 'word')}:\n"
    )
    gap, gaps = ("Trimmed", result.trimmed) if result.trimmed else ("Shortfall", result.shortfall)
    counts = (result.synesthetic, result.original, gaps)
    rows: list[list[object]] = [[m, *(own.get(m, 0) for own in counts)] for m in result.synesthetic]
    rows.append(["all", *(sum(own.values()) for own in counts)])
    table(["Original modality", "Synesthetic", "Original", gap], rows)
    say()
    if result.shortfall:
        say(
            "To collect the missing original uses, run `synesth-corpus push --select shortfall`. "
            "To leave out as many synesthetic ones instead, add --trim."
        )
    if words := result.without_original:
        say(f"Left out, with no original use (--all-words takes them): {' '.join(words)}")
    if words := result.without_synesthetic:
        say(f"Left out, with no synesthetic use (--json lists all): {some(words, 20)}")
    if words := result.retired:
        say(f"Left out, as retired from the lexicon: {some(words, 20)}")
    _describe_splits(result)
    say(f"`synesth-corpus export FOLDER` writes {result.name} out.")


def _describe_splits(result: "Balance") -> None:
    ratio = " : ".join(f"{10 * split.share:.1f}" for split in result.splits.values())
    say(f"\nSplit by {'sentence' if result.options.by_sentence else 'word family'}, {ratio}:\n")
    table(
        ["Split", "Items", "Synesthetic", "Original", "Words", *result.synesthetic],
        [
            [name, s.items, s.synesthetic, s.original, s.words, *s.by_modality.values()]
            for name, s in result.splits.items()
        ],
    )
    say()
    if result.redrawn or any(result.dropped.values()):
        dropped = " and ".join(f"{number:,} {usage}" for usage, number in result.dropped.items())
        blind = ", and dev and test to random, blind items" if result.options.blind_eval else ""
        say(
            f"To keep each sentence in one split{blind}: {count(result.redrawn, 'original use')} "
            f"redrawn; {dropped} dropped."
        )
    for name, split in result.splits.items():
        if not split.items:
            say(f"There is too little data to put anything in {name}.")
        elif not (split.synesthetic and split.original):
            lacking = "original" if split.synesthetic else "synesthetic"
            say(f"{name} has no {lacking} use: collect more before scoring a model on this split.")
