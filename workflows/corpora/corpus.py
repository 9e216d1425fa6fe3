"""Listing, renaming and removing corpora."""

from dataclasses import dataclass

from sqlalchemy import Connection

from ...corpus.names import corpus_name
from ...db.annotation import ballots, outcomes, questions, votes
from ...db.texts import corpora, removal, search, uses
from ...db.texts.filters import choose_corpus
from ...files.errors import SynesthError
from ..project import Project, open_database
from ..teamwork.collecting import Pull
from ..teamwork.undoing import backed_up, cancel, clearing_screens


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
    """Occurrences that went, less those set aside."""
    set_aside: int
    """Asked uses that no other corpus has. They count nowhere, until a text brings them again."""
    votes: int
    """On those, all kept."""
    cancelled: int
    """Unanswered tasks."""
    screens_stale: bool
    """Label Studio could not be reached, and shows those tasks until the next push."""
    pull: Pull | None
    shared: int = 0
    """Documents that stay, since another corpus holds them too."""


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
        gone_before, (held, _) = (
            uses.without_occurrence(connection),
            search.size_of(connection, [corpus.id]),
        )
        documents, _ = search.size_of(connection)
        deleted = removal.remove_corpus(connection, corpus.id)
        shared = held - (documents - search.size_of(connection)[0])
        aside = uses.without_occurrence(connection) - gone_before
        needless = {*aside, *questions.follow_ups_on(connection, aside)}
        tasks = [task for task in votes.unanswered(connection) if task.use_id in needless]
        cancel(connection, tasks)
        asked = ballots.load(connection, aside)
    return Removal(
        corpus=corpus.name,
        deleted=deleted - len(asked),
        set_aside=len(asked),
        votes=sum(len(ballot.votes) for by_item in asked.values() for ballot in by_item.values()),
        cancelled=len(tasks),
        screens_stale=screens.stale,
        pull=screens.pull,
        shared=shared,
    )


def _describe(connection: Connection) -> list[Corpus]:
    decided, found = outcomes.decided(connection), []
    for corpus in corpora.load_all(connection):
        ids, size = (
            search.matching(connection, corpora=[corpus.id]),
            search.size_of(connection, [corpus.id]),
        )
        found.append(Corpus(corpus.name, *size, len(ids), len(decided.keys() & ids)))
    return found
