"""How many occurrences are in each state. `status` and the report both print this."""

from collections import Counter
from dataclasses import dataclass

from sqlalchemy import Connection

from ..corpus.decisions import OccurrenceState, standing, state_of
from . import ballots, search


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


def take(
    connection: Connection, counted: ballots.Ballots, unasked: int, among: set[int] | None = None
) -> Census:
    """`unasked` is the size of the pool. With `among`, it and `counted` must be narrowed already."""
    asked = [list(own.values()) for own in counted.values()]
    states = Counter(map(state_of, asked))
    total = search.counts_by_word(connection).total() if among is None else len(among)
    aside = sum(among is None or row_id in among for row_id in ballots.set_aside(connection))
    return Census(
        occurrences=total,
        decided=states[OccurrenceState.DECIDED],
        disputed=states[OccurrenceState.DISPUTED],
        awaited=states[OccurrenceState.AWAITED],
        unasked=unasked,
        repeats=total - aside - len(asked) - unasked,
        set_aside=aside,
        overruled=sum(standing(own).overruled is not None for own in asked),
    )
