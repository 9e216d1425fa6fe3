"""How many occurrences are in each state. `status` and the report both print this."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
from sqlalchemy import Connection

from ..corpus.decisions import OccurrenceState
from . import ballots, pool
from .standings import Standings


@dataclass(frozen=True)
class Census:
    """The six counts after `occurrences` add up to it."""

    occurrences: int = 0
    decided: int = 0
    disputed: int = 0
    awaited: int = 0
    unasked: int = 0
    repeats: int = 0
    """They repeat another occurrence's sentence or a known item's, and so are never asked."""
    set_aside: int = 0
    overruled: int = 0
    """Those of the decided whose ruling goes against a majority of the votes."""


def take(connection: Connection, asked: Standings, among: set[int] | None = None) -> Census:
    kinds = asked.kinds if among is None else asked.kinds[np.isin(asked.ids, list(among))]
    states, overruled = Counter[OccurrenceState](), 0
    for kind, size in Counter(kinds.tolist()).items():
        states[asked.outcomes[kind].state] += size
        overruled += size * asked.outcomes[kind].overruled
    aside = sum(among is None or row_id in among for row_id in ballots.set_aside(connection))
    total = len(asked.population.ids) + aside if among is None else len(among)
    unasked = pool.size(connection, asked, among)
    return Census(
        occurrences=total,
        decided=states[OccurrenceState.DECIDED],
        disputed=states[OccurrenceState.DISPUTED],
        awaited=states[OccurrenceState.AWAITED],
        unasked=unasked,
        repeats=total - aside - len(kinds) - unasked,
        set_aside=aside,
        overruled=overruled,
    )
