"""The names under which annotators appear outside the project."""

import re
from collections.abc import Iterable, Mapping
from itertools import count

from ..decisions import Ballot, Vote, with_votes
from ..records import Record


def is_pseudonym(name: str) -> bool:
    """With the number of a team that was imported beside another."""
    return bool(re.fullmatch(r"(team\d+-)?annotator-\d+", name))


def assign_pseudonyms(
    names: Iterable[str], fixed: Mapping[str, str] | None = None
) -> dict[str, str]:
    """Number people in the order given, so that a newcomer changes nobody's pseudonym.

    A hash of the name would not do: anyone could try the names of the lab's students. Someone who
    came in under a pseudonym keeps it if it is free.
    """
    assigned = dict(fixed or {})
    for name in (name for name in names if name not in assigned):
        taken = set(assigned.values())
        free = next(f"annotator-{n}" for n in count(1) if f"annotator-{n}" not in taken)
        keeps = is_pseudonym(name) and not name.startswith("team") and name not in taken
        assigned[name] = name if keeps else free
    return assigned


def voters(records: Iterable[Record]) -> set[str]:
    return {v.annotator for r in records for ballot in r.every_ballot for v in ballot.every_vote}


def renamed(ballot: Ballot, names: Mapping[str, str]) -> Ballot:
    """With its votes under other names, and without comments, which may name anyone."""
    votes = [
        Vote(
            names[v.annotator],
            v.answer,
            v.round,
            v.suggestion,
            v.guidelines,
            v.seconds,
            None,
            v.cast_at,
        )
        for v in ballot.every_vote
    ]
    return with_votes(ballot, votes)
