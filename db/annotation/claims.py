"""What each imported file said of each use, including what the project had already.

The log of votes has only what a file changed, which is not enough once another is withdrawn.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, insert, select

from ...corpus.descriptions import Construction, Description
from ..engine import rows_among
from ..tables import import_claims
from .votes import VoteRow


class Asking(NamedTuple):
    """One of a file's ballots. The fields' names are stored."""

    item_id: int
    made_item: bool
    seats: int
    voters: list[str]
    exported: bool
    """Whether it is a team's own panel, so that its ruling settles that team's dispute alone."""
    ruling: str | None
    answer: str | None
    """The answer that the file states, if its own votes explain it."""
    is_bare: bool
    """Whether the file has nothing on the use but this ruling."""
    repeated: list[VoteRow]
    """The votes that were not logged, since an earlier file had brought them."""
    repeats_votes: bool | None = None
    """Whether a bare ruling was what the votes had decided when the file was imported."""


class Claim(NamedTuple):
    """The fields' names are stored."""

    askings: tuple[Asking, ...] = ()
    aliases: tuple[str, ...] = ()
    new_aliases: tuple[str, ...] = ()
    correction: Description | None = None
    made_correction: bool = False


def store(connection: Connection, import_id: int, by_use: Mapping[int, Claim]) -> None:
    if rows := [{"use_id": use_id, "claim": _to_stored(c)} for use_id, c in by_use.items()]:
        connection.execute(insert(import_claims).values(import_id=import_id), rows)


def load(connection: Connection, use_ids: Iterable[int]) -> dict[int, dict[int, Claim]]:
    """By use and then by import, oldest first, withdrawn or not."""
    query = select(import_claims).order_by(import_claims.c.import_id)
    found: dict[int, dict[int, Claim]] = defaultdict(dict)
    for row in rows_among(connection, query, import_claims.c.use_id, use_ids):
        found[row.use_id][row.import_id] = _from_stored(row.claim)
    return found


def uses_of(connection: Connection, import_id: int) -> set[int]:
    query = select(import_claims.c.use_id).where(import_claims.c.import_id == import_id)
    return set(connection.scalars(query))


def _to_stored(claim: Claim) -> dict[str, Any]:
    def brief(fields: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in fields.items() if value is not None}

    askings = [
        asking._asdict() | {"repeated": [brief(row._asdict()) for row in asking.repeated]}
        for asking in claim.askings
    ]
    correction = claim.correction and [claim.correction.word, claim.correction.construction]
    return claim._asdict() | {"askings": askings, "correction": correction}


def _from_stored(stored: dict[str, Any]) -> Claim:
    askings = tuple(
        Asking(**asking | {"repeated": [VoteRow(**row) for row in asking["repeated"]]})
        for asking in stored["askings"]
    )
    if correction := stored["correction"]:
        word, construction = correction
        correction = Description(word, construction and Construction(construction), corrected=True)
    return Claim(**stored)._replace(askings=askings, correction=correction)
