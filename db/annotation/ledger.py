"""Every item, and what each person was dealt and last said on it, in columns."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import BigInteger, ColumnElement, Connection, Table, cast, func, select

from .. import columns
from ..columns import Integers, integers, positions
from ..tables import assignments, items, votes
from .rounds import Reason, State
from .votes import VoteStatus

# Codes, which are never stored.
ANSWERED, SKIPPED, NOTHING = range(3)
REASONS = {reason: code for code, reason in enumerate(Reason)}
STATES = {state: code for code, state in enumerate(State)}
NOT_DEALT = len(State)

_MOST_PEOPLE = 2**31
_SAID = {VoteStatus.ANSWERED: ANSWERED, VoteStatus.SKIPPED: SKIPPED, VoteStatus.WITHDRAWN: NOTHING}


@dataclass(frozen=True)
class Items:
    """Oldest first."""

    ids: Integers
    uses: Integers
    """0 for a known item."""
    rounds: Integers
    reasons: Integers


@dataclass(frozen=True)
class Seats:
    """One for each person and item that they were ever dealt, or have a standing vote or skip on."""

    items: Integers
    """Positions in `Items`."""
    people: Integers
    states: Integers
    said: Integers
    seconds: NDArray[np.float64]
    """NaN where it was not timed."""


@dataclass(frozen=True)
class Ledger:
    items: Items
    seats: Seats


def load(connection: Connection, all_items: Items) -> Ledger:
    return Ledger(all_items, _seats(connection, all_items.ids))


def load_items(connection: Connection) -> Items:
    item = items.c
    query = select(item.id, func.coalesce(item.use_id, 0), item.round_id, item.reason)
    *numbers, reasons = columns.read(connection, query)
    found = [*map(integers, numbers), integers(reasons, REASONS)]
    order = np.argsort(found[0])
    return Items(*(column[order] for column in found))


def _seats(connection: Connection, item_ids: Integers) -> Seats:
    dealt, log = assignments.c, votes.c
    dealt_to, states = columns.read(connection, select(_seat(assignments), dealt.state))
    ids, said_by, words = columns.read(connection, select(log.id, _seat(votes), log.status))
    times = connection.scalars(select(log.seconds).order_by(log.id)).all()

    oldest_first = np.argsort(integers(ids))
    both = np.concatenate([integers(dealt_to), integers(said_by)[oldest_first]])
    keys, seat = np.unique(both, return_inverse=True)
    state, last = np.full(len(keys), NOT_DEALT), np.full(len(keys), -1)
    state[seat[: len(states)]] = integers(states, STATES)
    np.maximum.at(last, seat[len(states) :], np.arange(len(ids)))
    said = np.append(integers(words, _SAID)[oldest_first], NOTHING)[last]
    seconds = np.array([*times, None], float)[last]

    taken = (state != NOT_DEALT) | (said != NOTHING)
    item, person = np.divmod(keys[taken], _MOST_PEOPLE)
    return Seats(positions(item_ids, item), person, state[taken], said[taken], seconds[taken])


def _seat(table: Table) -> ColumnElement[int]:
    """The item and the person, as one number."""
    return cast(table.c.item_id, BigInteger) * _MOST_PEOPLE + table.c.annotator_id
