"""The options that narrow occurrences by how they are read."""

from typing import Annotated

import typer

Usages = Annotated[
    list[str] | None,
    typer.Option("--usage", help="original, synesthetic, not-sensory, another-word or undecided."),
]
Targets = Annotated[
    list[str] | None,
    typer.Option("--target", help="The sense that it was decided to describe; may be repeated."),
]
Described = Annotated[
    list[str] | None,
    typer.Option("--described", help="The word that it describes, or (none); may be repeated."),
]
Constructions = Annotated[
    list[str] | None,
    typer.Option("--construction", help="attributive, predicative, adverbial or complement."),
]

AUTOMATIC = (
    "Described words and constructions are automatic unless corrected, and some are wrong. "
    "`synesth-corpus concordance --correct` stores corrections."
)
