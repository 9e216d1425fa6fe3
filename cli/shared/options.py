"""Arguments and options that several commands take."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    pass


Json = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
Format = Annotated[
    Literal["table", "json", "csv", "markdown", "latex"], typer.Option(help="How to print it.")
]
Annotators = Annotated[
    list[str] | None, typer.Option("--annotator", help="Only this annotator; may be repeated.")
]
Sheets = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder for offline people's workbooks. Remembered."),
]
Seed = Annotated[int, typer.Option(min=0, max=2**31 - 1, help="Seed of the random draw.")]
RoundSeed = Annotated[
    int | None,
    typer.Option(min=0, max=2**31 - 1, help="Seed of the draw; by default the round's number."),
]


Words = Annotated[list[str] | None, typer.Argument(help="Lexicon words; by default all.")]
Modalities = Annotated[
    list[str] | None, typer.Option("--modality", help="Original modality; may be repeated.")
]
Genres = Annotated[
    list[str] | None, typer.Option("--genre", help="The document's genre; may be repeated.")
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", help="Write a .xlsx, .csv or .tsv file.")
]


Records = Annotated[
    Path | None, typer.Argument(help="Occurrence records to use instead of the database.")
]
Encoder = Annotated[
    str, typer.Option(help="A masked language model's Hugging Face name or folder.")
]
Model = Annotated[str | None, typer.Option(help="A stored model's name, from `model list`.")]


FirstEncoder = Annotated[
    str, typer.Option(help="The masked language model to rank with until a model is trained.")
]


Size = Annotated[int, typer.Option("--size", "-n", min=1, help="Occurrences in a round.")]
Select = Annotated[
    Literal["random", "synesthetic", "uncertain", "shortfall", "estimate"],
    typer.Option(
        case_sensitive=False,
        help="At random, the likeliest to be synesthetic, those that the model is unsure of, "
        "words whose original uses `balance` lacks, or the sample that `rates` gains most from.",
    ),
]
OnlyWords = Annotated[
    list[str] | None, typer.Option("--word", help="Only this word; may be repeated.")
]
PerWord = Annotated[int | None, typer.Option(min=1, help="At most so many of one word in a round.")]
RandomShare = Annotated[
    float, typer.Option(min=0, max=1, help="The part of a model-selected round drawn at random.")
]
BlindShare = Annotated[
    float, typer.Option(min=0, max=1, help="The part of an assisted round with no suggestion.")
]
Checks = Annotated[int, typer.Option(min=0, help="Items with known answers to mix in.")]
Budget = Annotated[float, typer.Option(min=0, help="Seconds to spend on scoring the pool.")]


Port = Annotated[
    int | None, typer.Option(min=1, max=65535, help="By default the first free one from 8080.")
]
