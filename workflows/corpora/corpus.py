"""Listing, renaming and removing corpora."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ...annotate.sync import workloads
from ...corpus.errors import SynesthError
from ...corpus.names import corpus_name
from ...db import ballots, corpora, removal
from ..shared.collecting import Pull
from ..shared.filters import choose_corpus
from ..shared.project import Project, open_database
from ..shared.undoing import backed_up, cancel, clearing_screens


@dataclass(frozen=True)
class Corpus:
    name: str
    documents: int
    tokens: int
    """Of its documents, punctuation included. Imported sentences have none."""
    occurrences: int
    decided: int


@dataclass(frozen=True)
class Removal:
    corpus: str
    deleted: int
    """Occurrences that were never asked."""
    set_aside: int
    """Occurrences that were. They count nowhere, until their texts are extracted again."""
    votes: int
    """On those, all kept."""
    cancelled: int
    """Unanswered tasks."""
    screens_stale: bool
    """Label Studio could not be reached, and shows those tasks until the next push."""
    pull: Pull | None


def list_corpora(project: Project) -> list[Corpus]:
    """Oldest first."""
    with open_database(project).read() as connection:
        return _describe(connection)


def rename_corpus(project: Project, name: str, new_name: str, *, merge: bool = False) -> Corpus:
    """With `merge`, the new name may be another corpus's, which this one then joins."""
    new_name, database = corpus_name(new_name), open_database(project)
    with backed_up(project, database) as connection:
        corpus, other = choose_corpus(connection, name), corpora.find(connection, new_name)
        if other is None or other == corpus:
            corpora.rename(connection, corpus, new_name)
        elif merge:
            corpora.merge(connection, corpus, other)
        else:
            raise SynesthError(
                f"There is a corpus named {other.name} already. Give another name, or add --merge "
                "to make the two one."
            )
        return next(c for c in _describe(connection) if c.name.casefold() == new_name.casefold())


def remove_corpus(project: Project, name: str) -> Removal:
    """Take a corpus out of every count and round. What was asked is set aside with its votes."""
    with open_database(project).read() as connection:
        choose_corpus(connection, name)
    with clearing_screens(project) as screens, backed_up(project, screens.database) as connection:
        corpus = choose_corpus(connection, name)
        deleted = removal.remove_corpus(connection, corpus.id)
        aside = corpora.members(connection, corpus.id)
        tasks = [task for task in workloads.unanswered(connection) if task.occurrence_id in aside]
        cancel(connection, tasks)
        asked = ballots.load(connection, aside)
    return Removal(
        corpus=corpus.name,
        deleted=deleted + len(aside) - len(asked),
        set_aside=len(asked),
        votes=sum(len(ballot.votes) for own in asked.values() for ballot in own.values()),
        cancelled=len(tasks),
        screens_stale=screens.stale,
        pull=screens.pull,
    )


def _describe(connection: Connection) -> list[Corpus]:
    sizes = corpora.sizes(connection)
    decided = corpora.count_among(connection, list(ballots.usages(connection)))
    return [Corpus(c.name, *sizes[c.id], decided[c.id]) for c in corpora.in_use(connection)]
