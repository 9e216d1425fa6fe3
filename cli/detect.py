"""The `detect` command."""

import os.path
import re
from functools import partial
from pathlib import Path

from typer import Argument, Option

from .. import workflows
from ..corpus.occurrences import mark
from .shared import options
from .shared.command import Call, command
from .shared.models import BUNDLED, UNTRAINED
from .shared.output import count, say, table
from .shared.requests import describe_dry_run, describe_requests

# A mistyped path must not be searched for synesthesia as if it were a sentence.
_LIKE_A_PATH = re.compile(r"[!-~]+|.*[^.]\.[A-Za-z]{2,6}|(?:[.~]*/|[A-Za-z]:\\).*")


@command(runs_model=True)
def detect(
    call: Call,
    source: str = Argument(
        metavar="TEXT-OR-FILE", help="Text in the project's language, or a plain text file."
    ),
    model: options.Model = None,
    threshold: float | None = Option(
        None,
        min=0,
        max=1,
        help="Report a use that is at least this likely. By default the model's own, or 0.5.",
    ),
    candidates: bool = Option(
        False, "--candidates", help="List the sensory words that the lexicon lacks."
    ),
    encoder: options.FirstEncoder = None,
    max_requests: options.MaxRequests = options.MAX_REQUESTS,
    dry_run: options.DryRun = False,
) -> None:
    """Find synesthetic words in raw text, with their original and target modalities.

    Example: synesth-corpus detect "她用冰冷的聲音回答。"
    """
    # Not Path.exists, which raises if a sentence is too long to be a name.
    is_path = os.path.exists(source) or _LIKE_A_PATH.fullmatch(source)  # noqa: PTH110
    result = call.forward(workflows.detect, source=Path(source) if is_path else source)
    call.show(result, partial(describe_detections, candidates=candidates))


def describe_detections(result: "workflows.Detections", candidates: bool = False) -> None:
    if result.requests and result.requests.dry_run:
        describe_dry_run(result.requests)
        return
    describe_requests(result.requests)
    found = count(len(result.detections), "synesthetic use")
    found += f" in {count(result.sentences, 'sentence')}."
    say(
        f"Found {found} {UNTRAINED}" if result.model in BUNDLED else f"{result.model} found {found}"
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
            "\nOnly a detector finds words that the lexicon lacks. Run `train` and add "
            "`--model detector`, or run `lexicon suggest`."
        )
    elif candidates:
        say(f"\n{count(len(result.candidates), 'candidate')} for the lexicon.")
        if result.candidates:
            words = ([c.word, c.modality, c.uses, c.example] for c in result.candidates)
            table(["Word", "Modality", "Uses", "Example"], words)
