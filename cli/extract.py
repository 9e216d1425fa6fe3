"""The `extract` command."""

from collections import Counter
from pathlib import Path

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, fail
from .shared.output import count, say, say_json, some, table


@command()
def extract(
    call: Call,
    paths: list[Path] = Argument(help="Corpus files, folders, zip or gzip archives."),
    corpus: options.IntoCorpus = None,
    genre: str | None = Option(
        None, help="The genre of every document, such as reviews. Remembered."
    ),
    format: str | None = Option(
        None,
        help="Such as prose, tagged, table or html; by default known by the ending or the content.",
    ),
    encoding: str | None = Option(
        None, help="utf-8, utf-16, cp950, gb18030 or cp1252; by default detected."
    ),
    text_column: str | None = Option(
        None,
        help="In a table or JSON, the column that holds the text; by default the one that plainly does.",
    ),
    pos: str = Option(
        "", help="Tags to keep: `all`, only `VH,A`, or the default adjusted, as in `+Nb,-D`."
    ),
    reread: bool = Option(
        False,
        "--reread",
        help="Replace the stored reading of these texts. What annotators were asked stays.",
    ),
    force: bool = Option(
        False,
        "--force",
        help="Store a file even if it seems to be misread, as when full of markup.",
    ),
    dry_run: bool = Option(False, "--dry-run", help="Show the reading, and store nothing."),
) -> None:
    """Find the sensory words in a corpus and store them.

    Example: synesth-corpus extract my-corpus/
    """
    try:
        result = call.forward(workflows.extract)
    except workflows.NothingReadError as error:
        if call.as_json:
            say_json(error.result)
        raise
    call.show(result, describe_extraction)
    if result.failed:
        reasons = "".join(f"\n  {unread.file}: {unread.reason}" for unread in result.failed)
        others = "" if dry_run else "; the others were stored"
        fail(f"{count(len(result.failed), 'file')} could not be read{others}.{reasons}")


def describe_extraction(result: "workflows.Extraction") -> None:
    kinds = Counter(f"{file.format}, {file.encoding}" for file in result.files)
    files = "; ".join(f"{count(number, 'file')} ({kind})" for kind, number in kinds.items())
    say(
        f"Read {files}: {count(result.documents, 'document')}, "
        f"{count(result.sentences, 'sentence')}, {count(result.tokens, 'token')}."
    )
    for note in list(dict.fromkeys(file.note for file in result.files if file.note))[:5]:
        say(note)
    held = [f"{name} ({count(number, 'document')})" for name, number in result.corpora.items()]
    say(f"{'Corpus' if len(held) == 1 else 'Corpora'}: {some(held)}.")
    say(f"Found {count(result.occurrences, 'occurrence')}, {result.new:,} of them new.\n")
    table(["Original modality", "Occurrences"], result.by_modality.items())
    say()
    if result.samples:
        say("Sentences as stored:\n" + "".join(f"  {text}\n" for text in result.samples))
    if result.commonest:
        say(f"Commonest words: {_counted(result.commonest, 10)}")
    _describe_left_out(result)
    if result.replaced:
        say(
            f"Replaced the earlier version of {some(result.replaced)}. Votes stay with their sentences."
        )
    if result.set_aside:
        say(
            f"Set aside {count(result.set_aside, 'asked occurrence')} whose sentence has changed or "
            "gone. The votes are kept, and count again if the sentence comes back."
        )
    if result.reread:
        say(
            f"Of the stored occurrences, {result.no_longer_found:,} were removed and "
            f"{result.recut:,} got another sentence."
        )
    if result.kept:
        say(f"Not found now, but kept as they were asked or imported: {result.kept:,}")
    for warning in result.warnings:
        say(f"Warning: {warning}")
    if result.dry_run:
        say("This was a dry run: nothing was stored or changed.")


def _describe_left_out(result: "workflows.Extraction") -> None:
    if known := result.documents - result.new_documents:
        say(f"Documents already stored: {known:,}")
    if result.copies:
        say(f"Documents that repeat another file's, and count once: {result.copies:,}")
    if result.repeats:
        say(f"Occurrences that repeat a sentence, each counted but asked once: {result.repeats:,}")
    if dropped := result.dropped_by_pos:
        say(
            f"Left out by part of speech (see --pos): {sum(dropped.values()):,}, as {_counted(dropped)}"
        )
    if excluded := result.excluded:
        say(f"Left out by the lexicon: {sum(excluded.values()):,}, in {_counted(excluded)}")
    for kind, number in result.left_out.items():
        say(f"Left out {kind}: {number:,}")
    for fault, number in result.malformed_tokens.items():
        say(f"Tokens with {fault}: {number:,}")
    for unread in result.passed_over:
        say(f"Passed over {unread.file}: {unread.reason}")


def _counted(numbers: dict[str, int], most: int = 6) -> str:
    return some([f"{name}×{number:,}" for name, number in numbers.items()], most)
