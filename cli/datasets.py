"""The `balance` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .command import Json, Seed, command, group
from .output import count, say, show, some, table

if TYPE_CHECKING:
    from ..workflows.balancing import Balance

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
    as_json: Json = False,
) -> None:
    """Freeze a dataset with as many original uses as synesthetic ones.

    Example: synesth-corpus balance --seed 1
    """
    show(
        workflows.balance(project, name, seed=seed, all_words=all_words), as_json, describe_balance
    )


def describe_balance(result: "Balance") -> None:
    say(
        f"Dataset {result.name}: {count(len(result.words), 'word')}, seed {result.seed}, hash {result.content_hash}.\n"
    )
    counts = (result.synesthetic, result.original, result.shortfall)
    rows: list[list[object]] = [[m, *(own.get(m, 0) for own in counts)] for m in result.synesthetic]
    rows.append(["all", *(sum(own.values()) for own in counts)])
    table(["Original modality", "Synesthetic", "Original", "Shortfall"], rows)
    say()
    if result.without_original:
        say(
            f"Left out, with no original use (--all-words takes them): {' '.join(result.without_original)}"
        )
    if result.without_synesthetic:
        say(
            f"Left out, with no synesthetic use (--json lists all): {some(result.without_synesthetic, 20)}"
        )
    say(f"`synesth-corpus concordance --dataset {result.name} --json` gives its records.")
