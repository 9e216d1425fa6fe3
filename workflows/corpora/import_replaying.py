"""Bringing the log in line with what the standing imports say, taken in their order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection

from ...corpus import precedence
from ...corpus.decisions import FILE, Ballot
from ...db.annotation import annotators, ballots, importing, imports, votes
from ...db.annotation.annotators import Role
from ...db.annotation.claims import Asking, Claim
from ...db.annotation.votes import VoteRow, VoteStatus

# An item and a person.
_Key = tuple[int, int]
# A row in the log, and then an import: several may have added no row.
_Position = tuple[int, int]
_Rows = dict[_Key, tuple[_Position, VoteRow]]


class _Ruling(NamedTuple):
    answer: str
    position: _Position


class _History(NamedTuple):
    """The log as it would be had no withdrawn import been made."""

    rows: _Rows
    """Those that stand. Of the files' rulings, only those that follow from no claim."""
    changed: set[tuple[int, int]]
    """Each import with each item on which it changes a vote."""


class Replay:
    """`claims` are by use and then by import."""

    def __init__(
        self,
        connection: Connection,
        claims: Mapping[int, Mapping[int, Claim]],
        under_way: Mapping[int, range] | None = None,
    ) -> None:
        """`under_way` gives the rows in the log of an import that is not recorded yet."""
        self.connection, self.claims = connection, claims
        entries = imports.load_all(connection)
        self.withdrawn = {entry.id for entry in entries if entry.withdrawn_at}
        self.void = {n for e in entries if e.withdrawn_at for n in (*e.added, *e.undoing)}
        self.added = {entry.id: entry.added for entry in entries if entry.path} | {
            **(under_way or {})
        }
        people = annotators.load_all(connection)
        self.annotator_ids = {person.id for person in people if person.role is Role.ANNOTATOR}
        self.file_id = next((person.id for person in people if person.name == FILE), 0)

    @cached_property
    def log(self) -> dict[int, VoteRow]:
        return votes.by_id(self.connection)

    @cached_property
    def importer(self) -> dict[int, int]:
        """By row, the import that logged it."""
        return {n: import_id for import_id, added in self.added.items() for n in added}

    @cached_property
    def brought_votes(self) -> set[tuple[int, int]]:
        """Each import, withdrawn or not, with each item on which it logged a vote."""
        logged = (
            (import_id, self.log[n]) for n, import_id in self.importer.items() if n in self.log
        )
        return {(n, row.item_id) for n, row in logged if row.annotator_id != self.file_id}

    @cached_property
    def history(self) -> _History:
        importer = self.importer
        events = [
            ((n, importer.get(n, 0)), row)
            for n, row in self.log.items()
            if n not in self.void and not (n in importer and row.annotator_id == self.file_id)
        ]
        for use_id in self.claims:
            events += [(at, row) for at, said in self._askings(use_id) for row in said.repeated]
        found = _History({}, set())
        for position, row in sorted(events, key=itemgetter(0)):
            _, before = found.rows.get(row[:2], (position, None))
            import_id = position[1]
            if not (import_id and before and before.answer == row.answer):
                found.rows[row[:2]] = position, row
                found.changed.add((import_id, row.item_id))
        return found

    def set_back_votes(self, item_ids: set[int]) -> int:
        """Returns how many answers changed."""
        rows, changed = [], 0
        for key, (_, last) in _latest(self.log).items():
            if key[0] in item_ids and key[1] in self.annotator_ids:
                _, row = self.history.rows.get(key, (0, VoteRow(*key, 0, VoteStatus.WITHDRAWN)))
                if row._replace(revision=last.revision) != last:
                    rows.append(row._replace(revision=last.revision + 1))
                    changed += row.answer != last.answer
        votes.append(self.connection, rows)
        return changed

    def count_seats(self) -> None:
        """Teams that answered one item make one panel, with a seat for everyone who was asked."""
        seats = {}
        for use_id, by_import in self.claims.items():
            made = {a.item_id for claim in by_import.values() for a in claim.askings if a.made_item}
            for item_id in made:
                teams: dict[frozenset[str], int] = {}
                for said in (a for _, a in self._askings(use_id) if a.item_id == item_id):
                    same = [team for team in teams if not team.isdisjoint(said.voters)]
                    most = max([said.seats, *map(teams.pop, same)])
                    teams[frozenset(said.voters).union(*same)] = most
                seats[item_id] = sum(teams.values())
        importing.set_asked(self.connection, seats)

    def settle_rulings(self) -> list[tuple[str | None, str | None]]:
        """Returns each of the files' rulings that changed, as it was and as it is."""
        asked = ballots.load(self.connection, self.claims.keys())
        # Read again, with the votes that have just been set back.
        latest = _latest(votes.by_id(self.connection))
        rows, changes = [], []
        for use_id in self.claims:
            by_item, askings = asked.get(use_id, {}), list(self._askings(use_id))
            if not self.file_id and not any(said.ruling for _, said in askings):
                continue
            by_item = by_item | {a.item_id: by_item.get(a.item_id, Ballot()) for _, a in askings}
            last = {n: latest[n, self.file_id] for n in by_item if (n, self.file_id) in latest}
            logged = [
                (
                    n,
                    row.answer,
                    self._voters(latest, by_item, at) | {*(row.voted_since or "").split()},
                )
                for n, (at, row) in sorted(last.items(), key=itemgetter(1))
                if row.answer
            ]
            rulings = self._rulings(use_id, dict(sorted(by_item.items())), askings)
            due = [
                (n, answer, self._voters(self.history.rows, by_item, at))
                for n, (answer, at) in sorted(rulings.items(), key=lambda pair: pair[1].position)
            ]
            if logged == due:
                continue
            # All are logged anew, since their order says which is the latest.
            gone = [(n, None, set[str]()) for n, _, _ in logged if n not in rulings]
            for item_id, answer, since in (*gone, *due):
                status = VoteStatus.ANSWERED if answer else VoteStatus.WITHDRAWN
                _, old = last.get(item_id, (None, VoteRow(item_id, 0, 0, status)))
                voters = " ".join(sorted(since)) or None
                rows.append(
                    VoteRow(item_id, 0, old.revision + 1, status, answer, voted_since=voters)
                )
                changes += [(old.answer, answer)] * (old.answer != answer)
        if rows:
            file = annotators.find_or_add(self.connection, FILE, Role.ADJUDICATOR)
            votes.append(self.connection, [row._replace(annotator_id=file.id) for row in rows])
        return changes

    def _askings(self, use_id: int) -> Iterator[tuple[_Position, Asking]]:
        for import_id, claim in self.claims[use_id].items():
            if import_id not in self.withdrawn:
                position = self.added[import_id].stop - 1, import_id
                yield from ((position, asking) for asking in claim.askings)

    def _rulings(
        self,
        use_id: int,
        by_item: Mapping[int, Ballot],
        askings: Sequence[tuple[_Position, Asking]],
    ) -> dict[int, _Ruling]:
        """By item. One that votes have overturned is among them, in case those are deleted."""
        by_votes = precedence.by_votes(by_item.values())
        logged = (self.history.rows.get((item_id, self.file_id)) for item_id in by_item)
        found = {r.item_id: _Ruling(r.answer, n) for n, r in filter(None, logged) if r.answer}
        teams: dict[int, list[tuple[_Position, Asking]]] = defaultdict(list)
        for position, said in askings:
            item_id, answer = said.item_id, said.ruling or said.answer
            earlier = found.get(item_id)
            has_new_votes = any((position[1], n) in self.history.changed for n in by_item)
            teams[item_id] = [t for t in teams[item_id] if set(said.voters).isdisjoint(t[1].voters)]
            repeats_votes = said.repeats_votes
            if repeats_votes is None or self._had_other_votes(use_id, position[1]):
                repeats_votes = answer == by_votes
            if said.exported and any(
                v.annotator not in said.voters for v in by_item[item_id].votes
            ):
                teams[item_id].append((position, said))
            elif not answer or not (said.ruling or earlier):
                continue
            # An answer that repeats the team's decision must not turn it into a ruling.
            elif repeats_votes and said.is_bare:
                found.clear()
            elif repeats_votes and not said.ruling:
                found.pop(item_id, None)
            elif said.is_bare and found and answer == found[max(found)].answer:
                continue
            elif has_new_votes or not earlier or answer != earlier.answer:
                found[item_id] = _Ruling(answer, position)
        for item_id, ballot in by_item.items():
            # One team's ruling goes neither before the votes of all, nor before another's answer.
            answers = {said.ruling or said.answer for _, said in teams[item_id]} - {None}
            ruled = [said.ruling for _, said in teams[item_id] if said.ruling]
            is_open = ballot.votes and not replace(ballot, ruling=None).decision
            if ruled and len(answers) == 1 and is_open:
                found.setdefault(item_id, _Ruling(ruled[-1], teams[item_id][-1][0]))
        return found

    def _had_other_votes(self, use_id: int, import_id: int) -> bool:
        """Whether the files' votes were others when it was imported: later, or since withdrawn."""
        return any(
            said.repeated or (other, said.item_id) in self.brought_votes
            for other, claim in self.claims[use_id].items()
            if other != import_id and (other < import_id) == (other in self.withdrawn)
            for said in claim.askings
        )

    def _voters(self, rows: _Rows, item_ids: Iterable[int], after: _Position) -> set[str]:
        """The ids of those whose vote on one of the items was cast after that."""
        cast = (rows.get(key) for key in product(item_ids, self.annotator_ids))
        return {
            str(row.annotator_id) for at, row in filter(None, cast) if row.answer and at > after
        }


def _latest(log: Mapping[int, VoteRow]) -> _Rows:
    return {row[:2]: ((n, 0), row) for n, row in log.items()}
