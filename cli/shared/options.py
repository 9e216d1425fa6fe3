"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

# Not imported from the model layer, which is slow to load.

Format = Annotated[
    Literal["table", "json", "csv", "markdown", "latex"], Option(help="How to print it.")
]
Question = Annotated[
    str | None, Option(metavar="NAME", help="A further question, instead of the main one.")
]
Annotators = Annotated[
    list[str] | None, Option("--annotator", help="Only this annotator; may be repeated.")
]
Sheets = Annotated[
    Path | None,
    Option(metavar="DIR", help="The folder for offline people's workbooks. Remembered."),
]
Seed = Annotated[int, Option(min=0, max=2**31 - 1, help="Seed of the random draw.")]
RoundSeed = Annotated[
    int | None,
    Option(min=0, max=2**31 - 1, help="Seed of the draw; by default the round's number."),
]

Words = Annotated[list[str] | None, Argument(help="Lexicon words; by default all.")]
Modalities = Annotated[
    list[str] | None, Option("--modality", help="Original modality; may be repeated.")
]
Genres = Annotated[
    list[str] | None, Option("--genre", help="The document's genre; may be repeated.")
]
Corpora = Annotated[list[str] | None, Option("--corpus", help="Only this corpus; may be repeated.")]
Without = Annotated[
    list[str] | None, Option(metavar="WORD", help="Leave this word out; may be repeated.")
]
OtherLexicon = Annotated[
    str | None,
    Option(
        metavar="NAME_OR_FILE",
        help="Count only the words of a file, default, chen (Mandarin) or lynott (English), with "
        "its modalities. Stores nothing.",
    ),
]
IntoCorpus = Annotated[
    str | None, Option("--corpus", help="The corpus to add to; by default one named for the path.")
]
Usages = Annotated[
    list[str] | None,
    Option("--usage", help="original, synesthetic, not-sensory, another-word or undecided."),
]
Targets = Annotated[
    list[str] | None,
    Option("--target", help="The sense that it was decided to describe; may be repeated."),
]
Described = Annotated[
    list[str] | None,
    Option("--described", help="The word that it describes, or (none); may be repeated."),
]
Constructions = Annotated[
    list[str] | None,
    Option("--construction", help="attributive, predicative, adverbial or complement."),
]
Output = Annotated[Path | None, Option("--output", "-o", help="Write a .xlsx, .csv or .tsv file.")]

Records = Annotated[
    Path | None, Argument(help="Occurrence records to use instead of the database.")
]
Encoder = Annotated[
    str | None,
    Option(
        help="A masked language model's Hugging Face name or folder; by default the language's."
    ),
]
Model = Annotated[
    str | None,
    Option(
        help="A name from `model list`, a kind such as detector (the latest), imported "
        "suggestions, sieve or untrained."
    ),
]
MAX_REQUESTS = 1000
MaxRequests = Annotated[int, Option(min=0, help="The most requests to send to a language model.")]
DryRun = Annotated[
    bool, Option("--dry-run", help="Only count a language model's requests and tokens.")
]

Dataset = Annotated[
    str | None, Option(help="The version that `balance` made; by default the latest.")
]
Epochs = Annotated[int | None, Option(min=1, help="At most so many; 4 or, on few data, more.")]
BatchSize = Annotated[int | None, Option(min=1, help="Sentences a step; 16 by default.")]
FrozenLayers = Annotated[
    int | None, Option(min=0, help="By default half of them on a CPU, and none on a GPU.")
]
FirstEncoder = Annotated[
    str | None, Option(help="The masked language model to rank with until a model is trained.")
]

Size = Annotated[int, Option("--size", "-n", min=1, help="Occurrences in a round.")]
Select = Annotated[
    Literal["random", "synesthetic", "uncertain", "shortfall", "estimate"],
    Option(
        case_sensitive=False,
        help="At random, the likeliest to be synesthetic, those that the model is unsure of, "
        "words whose original uses `balance` lacks, or the sample that `rates` gains most from.",
    ),
]
OnlyWords = Annotated[list[str] | None, Option("--word", help="Only this word; may be repeated.")]
PerWord = Annotated[int | None, Option(min=1, help="At most so many of one word in a round.")]
RandomShare = Annotated[
    float, Option(min=0, max=1, help="The part of a model-selected round drawn at random.")
]
BlindShare = Annotated[
    float, Option(min=0, max=1, help="The part of an assisted round with no suggestion.")
]
Checks = Annotated[int, Option(min=0, help="Items with known answers to mix in.")]
Budget = Annotated[float, Option(min=0, help="The most seconds to spend on scoring the pool.")]

Port = Annotated[
    int | None, Option(min=1, max=65535, help="By default the first free one from 8080.")
]

# Said wherever --described or --construction is used.
AUTOMATIC = (
    "Described words and constructions are automatic unless corrected, and some are wrong. "
    "`synesth-corpus concordance --correct` stores corrections."
)
