"""The `detect` command."""

import os.path
import re
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from ..corpus.occurrences import mark
from .shared.command import command, group
from .shared.models import UNTRAINED
from .shared.options import FirstEncoder, Json, Model
from .shared.output import count, progress_bar, say, show, table

if TYPE_CHECKING:
    from ..workflows import Detections

app = group("")

# A mistyped path must not be searched for synesthesia as if it were a sentence.
_LIKE_A_PATH = re.compile(r"[ -~]+|.*\.[A-Za-z]{2,6}")


@command(app, runs_model=True)
def detect(
    project: "workflows.Project",
    source: Annotated[
        str, typer.Argument(metavar="TEXT-OR-FILE", help="Chinese text, or a plain text file.")
    ],
    model: Model = None,
    threshold: Annotated[
        float, typer.Option(min=0, max=1, help="Report a use that is at least this likely.")
    ] = 0.5,
    candidates: Annotated[
        bool, typer.Option("--candidates", help="List the sensory words that the lexicon lacks.")
    ] = False,
    encoder: FirstEncoder = "google-bert/bert-base-chinese",
    as_json: Json = False,
) -> None:
    """Find synesthetic words in raw text, with their original and target modalities.

    Example: synesth-corpus detect "她用冰冷的聲音回答。"
    """
    # Not Path.exists, which raises if a sentence is too long to be a name.
    is_path = os.path.exists(source) or _LIKE_A_PATH.fullmatch(source)  # noqa: PTH110
    with progress_bar() as progress:
        result = workflows.detect(
            project,
            Path(source) if is_path else source,
            model=model,
            threshold=threshold,
            encoder=encoder,
            progress=progress,
        )
    show(result, as_json, partial(describe_detections, candidates=candidates))


def describe_detections(result: "Detections", candidates: bool = False) -> None:
    found = count(len(result.detections), "synesthetic use")
    found += f" in {count(result.sentences, 'sentence')}."
    say(
        f"Found {found} {UNTRAINED}"
        if result.model == "untrained"
        else f"{result.model} found {found}"
    )
    if result.detections:
        say()
        rows = (
            [
                each.line,
                each.word + ("" if each.in_lexicon else "*"),
                f"{each.original} → {each.target}",
                f"{each.p_synesthetic:.2f}",
                mark(each.text, each.start, each.end),
            ]
            for each in result.detections
        )
        table(["Line", "Word", "Transfer", "P", "Sentence"], rows)
    if not all(each.in_lexicon for each in result.detections):
        say("* Not in the lexicon: its original modality too is the model's guess.")
    if candidates and not result.beyond_lexicon:
        say(
            "\nOnly a detector finds words that the lexicon lacks. Run `train`, or `lexicon suggest`."
        )
    elif candidates:
        say(f"\n{count(len(result.candidates), 'candidate')} for the lexicon.")
        if result.candidates:
            words = ([c.word, c.modality, c.uses, c.example] for c in result.candidates)
            table(["Word", "Modality", "Uses", "Example"], words)
