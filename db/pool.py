"""The occurrences that nobody has been asked about."""

from collections.abc import Collection

import numpy as np
from sqlalchemy import Connection, select

from . import columns, known, population, votes
from .columns import Flags, Integers, integers
from .population import Population
from .standings import Standings
from .tables import items, occurrences


def unasked(connection: Connection, among: Collection[int] | None = None) -> dict[int, str]:
    """Each one's word by row id, in the order of their public ids. A repeated sentence counts once."""
    own = population.load(connection)
    query = select(items.c.occurrence_id).where(items.c.occurrence_id.is_not(None), ~votes.VOID)
    [asked] = columns.read(connection, query)
    ids, public_ids = columns.read(connection, select(occurrences.c.id, occurrences.c.public_id))
    in_order = integers(ids)[sorted(range(len(ids)), key=public_ids.__getitem__)]
    free = _is_free(connection, own, integers(asked), among)
    rows = np.searchsorted(own.ids, in_order[np.isin(in_order, own.ids[free])])
    rows = rows[np.sort(np.unique(own.keys[rows], return_index=True)[1])]
    return dict(zip(own.ids[rows].tolist(), own.words[rows].tolist(), strict=True))


def size(connection: Connection, asked: Standings, among: Collection[int] | None = None) -> int:
    """How many `unasked` gives."""
    own = asked.population
    return len(set(own.keys[_is_free(connection, own, asked.ids, among)].tolist()))


def _is_free(
    connection: Connection, own: Population, asked: Integers, among: Collection[int] | None
) -> Flags:
    told = population.keys_of_marked(known.told(connection))
    free: Flags = ~np.isin(own.keys, np.append(own.keys[np.isin(own.ids, asked)], told))
    return free if among is None else free & np.isin(own.ids, list(among))
