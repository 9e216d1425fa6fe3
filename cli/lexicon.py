"""The `lexicon` commands."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from .. import workflows
from .shared import options
from .shared.command import Call, command, group
from .shared.output import count, say, say_json, some, table

app = group("Show, review and replace the sensory words.")

Table = Annotated[Path, Argument(help="A .xlsx, .csv or .tsv file.")]
WordList = Annotated[
    Path, Argument(help="A .xlsx, .csv or .tsv file, or the name `default`, `chen` or `lynott`.")
]
Merge = Annotated[
    bool, Option("--merge", help="Keep the words that the file lacks, instead of retiring them.")
]


@command(app, "show")
def show_words(
    call: Call, words: options.Words = None, modalities: options.Modalities = None
) -> None:
    """List the words and their original modalities.

    Example: synesth-corpus lexicon show --modality smell
    """
    entries = call.forward(workflows.show_lexicon)
    if call.as_json:
        say_json({"words": entries})
        return
    states = ("retired" if e.retired else "reviewed" if e.reviewed else "" for e in entries)
    rows = (
        [e.word, e.modality, " ".join(e.variants), " ".join(e.exclude), e.gloss, s]
        for e, s in zip(entries, states, strict=True)
    )
    table(["Word", "Modality", "Variants", "Not in", "Gloss", "State"], rows)
    active = [entry for entry in entries if not entry.retired]
    say(f"\n{count(len(active), 'word')}, {sum(entry.reviewed for entry in active):,} reviewed.")


@command(app, json=False)
def export(call: Call, file: Table) -> None:
    """Write the lexicon as a table that `load` reads back.

    Example: synesth-corpus lexicon export words.xlsx
    """
    say(f"Wrote {count(workflows.export_lexicon(call.project, file), 'word')} to {file}.")


@command(app, json=False)
def review(call: Call, file: Table, seed: options.Seed = 0) -> None:
    """Write a review sheet with examples and people's ratings, the disagreements first.

    Example: synesth-corpus lexicon review review.xlsx
    """
    say(
        f"Wrote {count(workflows.write_review_sheet(call.project, file, seed=seed), 'word')} to {file}."
    )
    say(
        "Correct `modality`, write yes under `reviewed` (or `retired`), then run `lexicon load` on it."
    )


@command(app)
def suggest(
    call: Call,
    file: Path = Argument(help="The sheet to write: .xlsx, .csv or .tsv."),
    texts: list[Path] | None = Argument(
        None, help="Corpus files or folders; by default those that were extracted."
    ),
    format: str | None = Option(None, help="Of the texts, as for `extract`."),
    encoding: str | None = Option(None, help="Of the texts, as for `extract`."),
    text_column: str | None = Option(None, help="Of the texts, as for `extract`."),
    limit: int = Option(100, help="The most words of each of the four shapes."),
    seed: options.Seed = 0,
) -> None:
    """Write a review sheet of frequent words that the lexicon lacks.

    Example: synesth-corpus lexicon suggest new-words.xlsx
    """
    result = call.forward(workflows.suggest_words, path=file)
    if call.as_json:
        say_json(result)
        return
    say(
        f"Searched {count(result.documents, 'document')}. Wrote {count(len(result.words), 'word')} to {file}."
    )
    if result.partly_searched:
        say(
            f"Warning: {some(result.partly_searched, 3)} could not be read again, so only the "
            "stored sentences were searched and the counts are too low. Name the texts after the sheet."
        )
    if result.words:
        say(f"Commonest: {some([f'{w.word}×{w.occurrences:,}' for w in result.words])}")
        say(
            "Delete the rows that you do not want, correct `modality`, then run "
            f"`synesth-corpus lexicon load {file} --merge`."
        )


@command(app)
def check(call: Call, file: WordList, merge: Merge = False) -> None:
    """Check a word list, and say what loading it would change.

    Example: synesth-corpus lexicon check words.xlsx
    """
    call.show(workflows.check_lexicon(call.project, file, merge=merge), _describe)


@command(app)
def load(call: Call, file: WordList, merge: Merge = False) -> None:
    """Make a word list the lexicon. No vote is ever deleted.

    Example: synesth-corpus lexicon load words.xlsx
    """
    call.show(workflows.load_lexicon(call.project, file, merge=merge), _describe)


def _describe(change: "workflows.LexiconChange") -> None:
    stored = f"Stored as version {change.version}" if change.version else "Nothing was stored"
    say(f"{count(change.words, 'word')}, {change.reviewed:,} reviewed. {stored}.")
    if change.added:
        say(f"Added: {some(change.added)}")
    if change.retired:
        say(f"Retired, with their votes kept: {some(change.retired)}")
    if change.remodelled:
        say(f"New original modality: {some([f'{w}→{m}' for w, m in change.remodelled.items()])}")
    say(f"Decided occurrences whose usage changes: {change.usages_changed:,}")
    if change.excluded or change.excluded_but_kept:
        say(
            f"Occurrences in an excluded phrase: {change.excluded:,} "
            f"{'were' if change.version else 'would be'} removed, and "
            f"{change.excluded_but_kept:,} stay as they were asked or imported."
        )
    if change.needs_extract and change.version:
        say(
            "There is more to look for: run `synesth-corpus extract` on your corpus again, with "
            "--reread if it is prose."
        )
