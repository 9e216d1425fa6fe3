"""Listing imports, and taking one back."""

from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.datasets.exports.manifest import MANIFEST
from ...corpus.decisions import standing
from ...corpus.errors import SynesthError
from ...corpus.names import printable
from ...db import annotators, ballots, corpora, imports, overturned, removal, votes
from ...db.annotators import Role
from ...db.imports import Entry
from ...db.overturned import Overturned
from ...db.votes import Status, VoteRow
from ..shared.arguments import lenient
from ..shared.project import Project, locked, open_database
from ..shared.undoing import backed_up


@dataclass(frozen=True)
class PastImport:
    number: int
    file: str
    imported_at: str
    votes: int
    """New and changed votes, and rulings."""
    suggestions_of: str | None
    withdrawn: bool


@dataclass(frozen=True)
class Withdrawal:
    withdrawn: PastImport
    votes: int
    rulings: int
    """Both were taken back, or set back to what they were before."""
    occurrences: int
    """Those that only withdrawn imports had brought, and that nobody else has judged."""
    undecided: int
    """Occurrences that had a decision, and now have none."""
    overturned: list[Overturned]
    """Those that now have another."""
    earlier: int
    """Imports of a file of the same name that still stand."""


def list_imports(project: Project) -> list[PastImport]:
    """The imports that changed anything, oldest first."""
    with open_database(project).read() as connection:
        return list(map(_described, imports.load_all(connection)))


@lenient
def withdraw_import(project: Project, which: str | Path) -> Withdrawal:
    """Take back the latest import of a file, or the one with this number.

    The log keeps its votes, and each is as it would be had the file never been imported.
    """
    database = open_database(project)
    with locked(project), backed_up(project, database) as connection:
        entry = _find(imports.load_all(connection), Path(str(which)))
        mark = votes.mark(connection)
        taken, rulings = _take_back(connection, entry)
        imports.mark_withdrawn(connection, entry.id, mark)
        changed = overturned.since(connection, mark)
        brought = set(imports.left_by_withdrawn(connection)) - corpora.set_aside(connection)
        unwanted = sorted(brought - ballots.load(connection, brought).keys())
        removal.remove_imported(connection, unwanted)
        after = imports.load_all(connection)
    return Withdrawal(
        withdrawn=next(_described(each) for each in after if each.id == entry.id),
        votes=taken,
        rulings=rulings,
        occurrences=len(unwanted),
        undecided=sum(change.after is None for change in changed),
        overturned=[change for change in changed if change.after],
        earlier=sum(each.source == entry.source and not each.withdrawn_at for each in after),
    )


def _described(entry: Entry) -> PastImport:
    gone = entry.withdrawn_at is not None
    return PastImport(entry.id, entry.source, entry.created_at, len(entry.added), entry.model, gone)


def _find(entries: list[Entry], which: Path) -> Entry:
    name = printable((which.parent if which.name == MANIFEST else which).resolve().name)
    meant = [e for e in entries if e.source == name] or [
        e for e in entries if str(e.id) == str(which)
    ]
    if still := [entry for entry in meant if not entry.withdrawn_at]:
        return still[-1]
    if meant:
        raise SynesthError(f"The import of {meant[-1].source} is withdrawn already.")
    raise SynesthError(
        f"Nothing was imported from {which}. `synesth-corpus corpus list` shows the imports: name "
        "one by its file or its number."
    )


def _take_back(connection: Connection, entry: Entry) -> tuple[int, int]:
    """Returns the numbers of votes and of rulings that changed."""
    rulers = {p.id for p in annotators.load_all(connection) if p.role is Role.ADJUDICATOR}
    entries = imports.load_all(connection)
    void = {n for each in entries if each.withdrawn_at or each == entry for n in each.added}
    void |= {n for each in entries for n in each.undoing}
    log = votes.by_id(connection)
    last = {(row.item_id, row.annotator_id): n for n, row in log.items()}
    valid = {(row.item_id, row.annotator_id): n for n, row in log.items() if n not in void}
    touched = {(row.item_id, row.annotator_id) for n, row in log.items() if n in entry.added}
    # Whatever was said later stands.
    keys = [key for key in sorted(touched) if valid.get(key, 0) < entry.added.start]
    keys = [key for key in keys if log[last[key]].status != Status.WITHDRAWN]
    cast, ruled = ([key for key in keys if (key[1] in rulers) is own] for own in (False, True))

    def set_back(key: tuple[int, int], earlier: int | None, steps: int = 1) -> VoteRow:
        row = log[earlier] if earlier else VoteRow(*key, 0, Status.WITHDRAWN)
        return row._replace(revision=log[last[key]].revision + steps)

    votes.append(connection, [set_back(key, valid.get(key)) for key in cast])
    votes.append(connection, [set_back(key, None) for key in ruled])
    # An earlier file's answer returns as the newest word, and so must not if people spoke after it.
    labels = {key: valid[key] for key in ruled if key in valid}
    in_order = sorted(valid.items(), key=lambda pair: pair[1])
    last_vote = {item: n for (item, voter), n in in_order if voter not in rulers and log[n].answer}
    outvoted = _outvoted(connection, {item: n for (item, _), n in labels.items()}, last_vote)
    votes.append(
        connection, [set_back(key, n, 2) for key, n in labels.items() if key[0] not in outvoted]
    )
    return len(cast), len(ruled)


def _outvoted(
    connection: Connection, labels: dict[int, int], last_vote: dict[int, int]
) -> set[int]:
    """The items whose occurrence the votes decide, some of them cast after its label.

    Both arguments give, by item, an id in the log.
    """
    return {
        item
        for own in (ballots.load(connection).values() if labels else ())
        if standing(list(own.values())).decision
        for item in labels.keys() & own.keys()
        if any(last_vote.get(each, 0) > labels[item] for each in own)
    }
