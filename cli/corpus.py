"""The `corpus` commands."""

from dataclasses import astuple
from typing import TYPE_CHECKING, Annotated

import typer

from .. import workflows
from .shared.command import command, group
from .shared.options import Json
from .shared.output import count, say, say_json, show, table
from .shared.rounds import STALE_SCREENS, describe_surprises

if TYPE_CHECKING:
    from ..workflows import PastImport, Removal

app = group("List, rename and remove corpora.")

Name = Annotated[str, typer.Argument(help="A corpus's name, from `corpus list`.")]


@command(app, "list")
def list_corpora(project: "workflows.Project", as_json: Json = False) -> None:
    """List the corpora, and the files that were imported.

    Example: synesth-corpus corpus list
    """
    corpora, imports = workflows.list_corpora(project), workflows.list_imports(project)
    if as_json:
        say_json({"corpora": corpora, "imports": imports})
        return
    if corpora:
        table(["Corpus", "Documents", "Tokens", "Occurrences", "Decided"], map(astuple, corpora))
    else:
        say("There is no corpus. Add one with `synesth-corpus extract`.")
    if imports:
        say()
        table(["Import", "File", "Day (UTC)", "Votes and rulings", ""], map(_import_row, imports))


def _import_row(past: "PastImport") -> list[object]:
    notes = [f"suggestions of {past.suggestions_of}"] * bool(past.suggestions_of)
    notes += ["withdrawn"] * past.withdrawn
    return [past.number, past.file, past.imported_at[:10], past.votes, ", ".join(notes)]


@command(app)
def rename(
    project: "workflows.Project",
    name: Name,
    new_name: Annotated[str, typer.Argument(help="What to call it.")],
    merge: Annotated[
        bool, typer.Option("--merge", help="Join the corpus that has the new name.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Give a corpus another name, or merge it into another.

    Example: synesth-corpus corpus rename asbc4 sinica
    """
    show(
        workflows.rename_corpus(project, name, new_name, merge=merge),
        as_json,
        lambda now: say(f"{name} is now {now.name}, with {count(now.occurrences, 'occurrence')}."),
    )


@command(app)
def remove(project: "workflows.Project", name: Name, as_json: Json = False) -> None:
    """Remove a corpus. What has votes is set aside, never deleted.

    Example: synesth-corpus corpus remove drafts
    """
    show(workflows.remove_corpus(project, name), as_json, _describe_removal)


def _describe_removal(result: "Removal") -> None:
    describe_surprises(result.pull)
    say(f"Removed {result.corpus}, and {count(result.deleted, 'occurrence')} with no answer.")
    if result.set_aside:
        say(
            f"Set aside {count(result.set_aside, 'occurrence')} with {count(result.votes, 'vote')}. "
            "They count nowhere now, and come back if you extract or import those texts again."
        )
        say("Dataset versions and models that were made from them are unchanged.")
    if result.cancelled:
        say(f"Cancelled {count(result.cancelled, 'unanswered task')}.")
        if result.screens_stale:
            say(STALE_SCREENS)
