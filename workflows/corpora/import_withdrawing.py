"""Listing imports, and taking one back."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.datasets.exports.manifest import MANIFEST
from ...corpus.names import file_name, printable
from ...db.annotation import ballots, claims, imports, overturned, questions, rounds, votes
from ...db.annotation.claims import Claim
from ...db.annotation.imports import ImportRow
from ...db.annotation.overturned import Overturned
from ...db.texts import corrections, removal, uses
from ...files.errors import SynesthError
from ..arguments import lenient
from ..project import Project, locked, open_database
from ..teamwork.undoing import backed_up
from .import_replaying import Replay


@dataclass(frozen=True)
class PastImport:
    number: int
    file: str
    imported_at: str
    votes: int
    """New and changed votes, and rulings."""
    suggestions_of: str | None
    withdrawn: bool
    path: str | None = None
    """In full. Release 0.2 kept only the file's name."""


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
    """Other imports of the same file that still stand."""


def list_imports(project: Project) -> list[PastImport]:
    """Oldest first."""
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
        # Twice: first so that it counts no longer, then to cover the rows that follow from that.
        imports.mark_withdrawn(connection, entry.id, mark)
        taken, rulings = _take_back(connection, entry)
        imports.mark_withdrawn(connection, entry.id, mark)
        changed = overturned.since(connection, mark)
        unwanted = _remove_what_it_brought(connection)
        after = imports.load_all(connection)
    return Withdrawal(
        withdrawn=next(_described(each) for each in after if each.id == entry.id),
        votes=taken,
        rulings=rulings,
        occurrences=unwanted,
        undecided=sum(not (change.after or change.question) for change in changed),
        overturned=[change for change in changed if change.after],
        earlier=sum(_file(each) == _file(entry) and not each.withdrawn_at for each in after),
    )


def _remove_what_it_brought(connection: Connection) -> int:
    """Returns how many uses left the project. One that others have judged keeps an occurrence."""
    brought = imports.left_by_withdrawn(connection)
    use_ids = set(brought.values())
    copies = uses.occurrences_of(connection, use_ids)
    elsewhere = {use_id for row_id, use_id in copies.items() if row_id not in brought}
    further = questions.follow_ups_on(connection, use_ids)
    judged = ballots.load(connection, [*use_ids, *further])
    needed = {further[n].use_id if n in further else n for n in judged} - elsewhere
    removal.remove_imported(
        connection, [n for n, use_id in brought.items() if use_id not in needed]
    )
    return len(use_ids - elsewhere - needed)


def _described(entry: ImportRow) -> PastImport:
    gone = entry.withdrawn_at is not None
    return PastImport(
        entry.id, entry.source, entry.created_at, len(entry.added), entry.model, gone, entry.path
    )


def _file(entry: ImportRow) -> str:
    return entry.path or entry.source


def _find(entries: list[ImportRow], which: Path) -> ImportRow:
    """By its path or its number, or else by a name that only one import can have meant."""
    named = which.parent if which.name == MANIFEST else which
    meant = [entry for entry in entries if entry.path == printable(named.resolve())]
    meant = meant or [entry for entry in entries if str(entry.id) == str(which)]
    if not meant:
        namesakes = [entry for entry in entries if entry.source == file_name(named)]
        is_only_a_name = len(which.parts) == 1 and not which.exists()
        meant = [entry for entry in namesakes if is_only_a_name or not entry.path]
        # Those with no path may each be another file, and so may one that is withdrawn.
        is_certain = len({entry.path or entry.id for entry in namesakes}) == 1 and meant
        if not is_certain and (still := [e for e in namesakes if not e.withdrawn_at]):
            choices = "".join(
                f"\n  synesth-corpus import {e.id} --withdraw  # {_file(e)}, {e.created_at[:10]}"
                for e in still
            )
            raise SynesthError(
                f"{which} does not say for certain which import you mean, so nothing was "
                f"withdrawn. Name it by its number:{choices}"
            )
    if still := [entry for entry in meant if not entry.withdrawn_at]:
        return still[-1]
    if meant:
        raise SynesthError(f"The import of {meant[-1].source} is withdrawn already.")
    raise SynesthError(
        f"Nothing was imported from {which}. `synesth-corpus corpus list` shows the imports: name "
        "one by its file or its number."
    )


def _take_back(connection: Connection, entry: ImportRow) -> tuple[int, int]:
    """Returns the numbers of votes and of rulings that changed."""
    item_ids = {row.item_id for n, row in votes.by_id(connection).items() if n in entry.added}
    use_ids = {
        *claims.uses_of(connection, entry.id),
        *rounds.uses_of(connection, [*item_ids]).values(),
    }
    found = claims.load(connection, use_ids)
    claimed = {use_id: found[use_id] for use_id in use_ids}
    own = [by_import[entry.id] for by_import in claimed.values() if entry.id in by_import]
    item_ids |= {asking.item_id for claim in own for asking in claim.askings}
    replay = Replay(connection, claimed)
    taken = replay.set_back_votes(item_ids)
    replay.count_seats()
    _take_back_notes(connection, claimed, entry.id, replay.withdrawn)
    return taken, len(replay.settle_rulings())


def _take_back_notes(
    connection: Connection,
    claimed: Mapping[int, Mapping[int, Claim]],
    import_id: int,
    withdrawn: Container[int],
) -> None:
    """Its ids and its corrections, unless another file or the lead has given them too."""
    aliases, corrected = set[tuple[int, str]](), {}
    here = corrections.latest(connection, list(claimed))
    for use_id, by_import in claimed.items():
        others = [claim for n, claim in by_import.items() if n not in withdrawn]
        brought = {alias for claim in by_import.values() for alias in claim.new_aliases}
        aliases |= {(use_id, a) for a in brought.difference(*(claim.aliases for claim in others))}
        own = by_import.get(import_id, Claim()).correction
        if own and own == here.get(use_id) and any(c.made_correction for c in by_import.values()):
            corrected[use_id] = next((c.correction for c in others if c.correction), None)
    uses.remove_aliases(connection, aliases)
    corrections.append(connection, {n: new for n, new in corrected.items() if new != here[n]})
