"""The `extract` command."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, fail, group
from .shared.corpora import IntoCorpus
from .shared.options import Json
from .shared.output import count, progress_bar, say, show, some, table

if TYPE_CHECKING:
    from ..workflows import Extraction

app = group("")


@command(app)
def extract(
    project: "workflows.Project",
    paths: Annotated[
        list[Path], typer.Argument(help="Corpus files, folders, zip or gzip archives.")
    ],
    corpus: IntoCorpus = None,
    format: Annotated[
        str | None,
        typer.Option(
            help="xml, balanced-text, treebank, tagged, conllu, segmented or prose; by default recognised."
        ),
    ] = None,
    encoding: Annotated[
        str | None, typer.Option(help="utf-8, utf-16, cp950 or gb18030; by default detected.")
    ] = None,
    pos: Annotated[
        str,
        typer.Option(
            help="Tags to keep: `all`, only `VH,A`, or the default adjusted, as in `+Nb,-D`."
        ),
    ] = "",
    as_json: Json = False,
) -> None:
    """Find the sensory words in a corpus and store them.

    Example: synesth-corpus extract my-corpus/
    """
    with progress_bar() as progress:
        result = workflows.extract(
            project,
            paths,
            corpus=corpus,
            format=format,
            encoding=encoding,
            pos=pos,
            progress=progress,
        )
    show(result, as_json, describe_extraction)
    if result.failed:
        reasons = "".join(f"\n  {unread.file}: {unread.reason}" for unread in result.failed)
        fail(
            f"{count(len(result.failed), 'file')} could not be read; the others were stored.{reasons}"
        )


def describe_extraction(result: "Extraction") -> None:
    kinds = Counter(f"{file.format}, {file.encoding}" for file in result.files)
    files = "; ".join(f"{count(number, 'file')} ({kind})" for kind, number in kinds.items())
    say(
        f"Read {files}: {count(result.documents, 'document')}, "
        f"{count(result.sentences, 'sentence')}, {count(result.tokens, 'token')}."
    )
    held = [f"{name} ({count(number, 'document')})" for name, number in result.corpora.items()]
    say(f"{'Corpus' if len(held) == 1 else 'Corpora'}: {some(held)}.")
    say(f"Found {count(result.occurrences, 'occurrence')}, {result.new:,} of them new.\n")
    table(["Original modality", "Occurrences"], result.by_modality.items())
    say()
    if known := result.documents - result.new_documents:
        say(f"Documents already stored, or copies of another: {known:,}")
    if dropped := result.dropped_by_pos:
        commonest = some([f"{token}×{number}" for token, number in dropped.items()], 6)
        say(f"Left out by part of speech (see --pos): {sum(dropped.values()):,}, as {commonest}")
    for fault, number in result.malformed_tokens.items():
        say(f"Tokens with {fault}: {number:,}")
    if absent := result.never_occurred:
        say(f"Words that never occurred (--json lists all): {some(absent)}")
    for unread in result.passed_over:
        say(f"Passed over {unread.file}: {unread.reason}")
