"""The two meanings of `--corpus`."""

from typing import Annotated

import typer

Corpora = Annotated[
    list[str] | None, typer.Option("--corpus", help="Only this corpus; may be repeated.")
]
IntoCorpus = Annotated[
    str | None,
    typer.Option("--corpus", help="The corpus to add to; by default one named for the path."),
]
