"""The `concordance` command."""

import re
import shutil
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from .. import workflows
from .shared.command import command, fail, group
from .shared.corpora import Corpora
from .shared.options import Genres, Json, Modalities, Output, Seed, Words
from .shared.output import count, note, say, say_json, show, width
from .shared.readings import AUTOMATIC, Constructions, Described, Targets, Usages

if TYPE_CHECKING:
    from ..corpus.records import Record


app = group("")

_SCREENFUL = 50
_HEAD_WIDTH, _LABEL_WIDTH = 9, 32


@command(app)
def concordance(
    project: "workflows.Project",
    words: Words = None,
    modalities: Modalities = None,
    pos: Annotated[
        list[str] | None, typer.Option(help="Simplified tag, such as VH; may be repeated.")
    ] = None,
    genres: Genres = None,
    corpora: Corpora = None,
    usages: Usages = None,
    targets: Targets = None,
    described: Described = None,
    constructions: Constructions = None,
    near: Annotated[
        str | None, typer.Option(help="A word within five tokens on either side.")
    ] = None,
    dataset: Annotated[
        str | None, typer.Option(help="Only the members of this balanced dataset.")
    ] = None,
    sort: Annotated[
        Literal["left", "right"] | None, typer.Option(help="Sort by this context.")
    ] = None,
    sample: Annotated[int | None, typer.Option(min=1, help="Draw this many at random.")] = None,
    seed: Seed = 0,
    limit: Annotated[
        int | None,
        typer.Option(min=1, help="At most this many; by default 50 on screen and all otherwise."),
    ] = None,
    output: Output = None,
    correct: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Store the described words that you corrected in a sheet from -o."
        ),
    ] = None,
    as_json: Json = False,
) -> None:
    """Show words in their context.

    Example: synesth-corpus concordance 甜 --near 聲音 --sort right
    """
    if correct:
        filters = (
            words,
            modalities,
            pos,
            genres,
            corpora,
            usages,
            targets,
            described,
            constructions,
        )
        if any((*filters, near, dataset, sort, sample, limit, output)):
            fail("--correct reads the whole sheet. Give it with no words, filters or --output.")
        show(workflows.correct_descriptions(project, correct), as_json, _describe_corrections)
        return
    found = workflows.concordance(
        project,
        words or (),
        modalities=modalities or (),
        pos=[tag for given in pos or () for tag in given.split(",")],
        genres=genres or (),
        corpora=corpora or (),
        usages=usages or (),
        targets=targets or (),
        described=described or (),
        constructions=constructions or (),
        near=near,
        dataset=dataset,
        sort=sort,
        sample=sample,
        seed=seed,
        limit=limit or (None if as_json or output or sample else _SCREENFUL),
    )
    if output:
        found.save(output)
        note(f"Wrote {count(len(found), 'row')} to {output}.")
    if as_json:
        for record in found:
            say_json(record.to_json())
    elif not output:
        _print_in_context(records := list(found))
        if any(record.description.by == "automatic" for record in records):
            note("* The described word, found automatically.")
        more = "; --limit or --output gives more" if len(found) < found.total and not sample else ""
        note(f"{len(found):,} of {count(found.total, 'occurrence')}{more}.")
    if described or constructions:
        note(AUTOMATIC)


def _describe_corrections(done: "workflows.Corrections") -> None:
    say(f"Stored {count(done.stored, 'correction')}.")
    for line in done.replaced:
        say(f"An earlier correction gave way in {line}.")
    for line in done.not_in_text:
        say(f"Check this, since the word is not in the text: {line}")


def _print_in_context(records: list["Record"]) -> None:
    widest = max((width(record.occurrence.spelling) for record in records), default=0)
    side = max(16, (shutil.get_terminal_size((100, 24)).columns - widest - _LABEL_WIDTH - 6) // 2)
    for record in records:
        use = record.occurrence
        left = _fitting((use.before + use.left)[::-1], side)[::-1]
        right = _fitting(use.right + use.after, side)
        middle = f"【{use.spelling}】{right}"
        label = f"{use.original} → {record.answer}" if record.answer else use.original
        found = record.description
        head = f"{found.word}{'' if found.corrected else '*'}" if found.word else ""
        label = f"{head}{' ' * max(1, _HEAD_WIDTH - width(head))}{label}"
        say(
            f"{' ' * (side - width(left))}{left}{middle}{' ' * (side + widest + 6 - width(middle))}{label}"
        )


def _fitting(text: str, cells: int) -> str:
    text = re.sub("[\x00-\x1f\x7f-\x9f]", " ", text[:cells])
    return text[: sum(used <= cells for used in accumulate(map(width, text)))]
