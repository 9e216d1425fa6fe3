"""The `export` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json
from .shared.output import count, say, show

if TYPE_CHECKING:
    from ..workflows import Export

app = group("")


@command(app)
def export(
    project: "workflows.Project",
    destination: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write.")],
    dataset: Annotated[
        str | None, typer.Option(help="The version that `balance` made; by default the latest.")
    ] = None,
    everything: Annotated[
        bool, typer.Option("--all", help="Every occurrence with a vote, instead of a version.")
    ] = False,
    standoff: Annotated[
        bool, typer.Option("--standoff", help="Positions and labels only, for a licensed corpus.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Write a dataset as JSONL, CSV, xlsx and BIO, with its votes and a dataset card.

    Example: synesth-corpus export my-dataset --standoff
    """
    result = workflows.export(
        project, destination, dataset=dataset, everything=everything, standoff=standoff
    )
    show(result, as_json, _describe)


def _describe(result: "Export") -> None:
    what = f"{result.dataset} (hash {result.content_hash})" if result.dataset else "every vote"
    splits = ", ".join(f"{split} {size:,}" for split, size in result.splits.items())
    say(
        f"Wrote {what} to {result.folder}: {count(sum(result.splits.values()), 'occurrence')}"
        f"{f' ({splits})' if result.dataset else ''} and {count(result.votes, 'vote')}."
    )
    say(f"Files: {' '.join(result.files)}")
    if result.pseudonyms:
        people = ", ".join(
            f"{name} is {pseudonym}" for name, pseudonym in result.pseudonyms.items()
        )
        say(f"Pseudonyms, which no file explains: {people}.")
    if not result.standoff:
        say("The files hold corpus text. If its licence forbids sharing that, add --standoff.")
    elif result.without_document:
        say(
            f"{count(result.without_document, 'occurrence')} came from an import, not from a corpus "
            "extracted here. Only someone who has the very same sentences can restore those."
        )
    say("Before publishing, add the authors, annotators and licence to README.md.")
