"""The `import` command."""

import shlex
from pathlib import Path

from typer import Argument, Option

from .. import workflows
from ..files.errors import SynesthError
from .shared import options
from .shared.command import Call, command, fail
from .shared.output import count, say, some
from .shared.rounds import describe_overturned


@command()
def import_(
    call: Call,
    path: Path = Argument(
        help="Records (JSONL), labelled sentences (CSV, xlsx), or a folder that `export` wrote."
    ),
    corpus: options.IntoCorpus = None,
    voters: list[str] | None = Option(
        None,
        "--voter",
        help="THERE=HERE: a voter's name in the file and in this project; may be repeated.",
    ),
    suggestions: str | None = Option(
        None, metavar="NAME", help="Take the answers as this model's guesses, not as votes."
    ),
    withdraw: bool = Option(
        False, "--withdraw", help="Take back the import of this file, or this number."
    ),
) -> None:
    """Add occurrences with votes or answers made elsewhere.

    Example: synesth-corpus import labelled.csv
    """
    if withdraw:
        call.show(workflows.withdraw_import(call.project, path), _describe_withdrawal)
        return
    result: workflows.Import | workflows.SuggestionImport
    if suggestions is not None:
        if voters:
            raise SynesthError("Suggestions have no voters. Leave out --voter or --suggestions.")
        result = workflows.import_suggestions(call.project, path, suggestions, corpus=corpus)
        call.show(result, _describe_suggestions)
    else:
        result = workflows.import_records(
            call.project, path, corpus=corpus, voters=dict(map(_two_names, voters or []))
        )
        call.show(result, _describe)
    if result.left_out:
        fail("\n  ".join(["These were left out; the rest was stored.", *result.left_out]))


def _two_names(option: str) -> tuple[str, str]:
    there, _, here = map(str.strip, option.partition("="))
    if not (there and here):
        raise SynesthError(f"--voter {option} needs two names, as in --voter annotator-1=mei.")
    return there, here


def _describe(result: "workflows.Import") -> None:
    say(
        f"Read {count(result.occurrences, 'occurrence')} ({result.new_occurrences:,} new) and "
        f"{count(result.votes, 'vote')} ({result.new_votes:,} new, {result.changed_votes:,} changed)."
    )
    for name, number in result.questions.items():
        say(f"With votes or an answer on {name}: {count(number, 'occurrence')}.")
    if result.new_rulings:
        say(
            f"Took {count(result.new_rulings, 'answer')} as the file's rulings, with no majority of votes behind them."
        )
    describe_overturned(result.overturned)
    if result.overruled_rulings:
        say(
            f"Left out {count(result.overruled_rulings, 'answer')}: a ruling or a later panel here says otherwise."
        )
    if result.unlabelled:
        say(f"With neither a vote nor an answer: {count(result.unlabelled, 'occurrence')}.")
    for votes, reason in (
        (result.overruled_votes, "the annotator said otherwise in Label Studio or their workbook"),
        (result.unfinished_votes, "the item was being asked again, and not everyone had answered"),
    ):
        if votes:
            say(f"Left out {count(votes, 'vote')}: {reason}.")
    if result.recognised:
        people = ", ".join(
            f"{pseudonym} is {name}" for pseudonym, name in result.recognised.items()
        )
        say(f"Voters who have another name here: {people}.")
    if result.voter_columns:
        say(f"Columns read as one person's votes each: {', '.join(result.voter_columns)}")
    if result.ignored_columns:
        say(f"Columns not read: {', '.join(result.ignored_columns)}")
        say(
            "If one holds a question's answers, run `synesth-corpus question add` and import again."
        )
    if result.new_words:
        say(f"Added to the lexicon: {some(result.new_words)}")
    if differing := [f"{word} ({there})" for word, there in result.original_differs.items()]:
        say(
            f"The file gives another original modality than the lexicon to: {', '.join(differing)}. "
            f"The lexicon was followed, which changes the usage of {count(result.usages_changed, 'occurrence')}. "
            "To follow the file, list those words and modalities in a table, and run "
            "`synesth-corpus lexicon load TABLE --merge`; the answers stay as they are."
        )
    for note in result.notes:
        say(note)
    if result.dataset:
        say(f"The dataset is here as {result.dataset}, with the same splits and hash.")


def _describe_suggestions(result: "workflows.SuggestionImport") -> None:
    say(
        f"Read {count(result.suggestions, 'suggestion')} of {result.model} ({result.new:,} new, "
        f"{result.changed:,} changed). They decide nothing."
    )
    if result.unanswered:
        say(f"Passed over {count(result.unanswered, 'row')} with no answer.")
    if result.new_occurrences:
        say(f"Added {count(result.new_occurrences, 'occurrence')} that the project did not have.")
    if result.new_words:
        say(f"Added to the lexicon: {some(result.new_words)}")
    say(f"Give `push` or `evaluate` the option --model {shlex.quote(result.model)} to use them.")


def _describe_withdrawal(result: "workflows.Withdrawal") -> None:
    past = result.withdrawn
    taken = f"{count(result.votes, 'vote')} and {count(result.rulings, 'ruling')}"
    taken = f"its suggestions of {past.suggestions_of}" if past.suggestions_of else taken
    say(f"Withdrew import {past.number}, of {past.file}: {taken}.")
    if result.occurrences:
        say(f"Took out {count(result.occurrences, 'occurrence')} that it had brought.")
    if result.undecided:
        say(f"No longer decided: {count(result.undecided, 'occurrence')}.")
    describe_overturned(result.overturned)
    if result.earlier:
        say(f"Still standing: {count(result.earlier, 'other import')} of {past.file}.")
