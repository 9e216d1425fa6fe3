"""Where each use stands. It is worked out from its ballots whenever they change, and stored.

Whatever changes a ballot deletes its use's outcome, and the transaction stores it anew before it
ends. One that is missing is worked out on reading, so the table can be emptied at any time.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, exists, insert, select

from ...corpus.decisions import Ballot, Basis, OccurrenceState, standing, state_of
from ...corpus.occurrences import Occurrence
from ...corpus.scheme import SENSORY, Answer, Usage, usage_of
from .. import columns
from ..engine import rows_among
from ..tables import follow_ups, occurrences, outcomes, uses
from ..texts import lexicons
from ..texts.uses import counting, load as load_uses
from . import ballots

_MISSING = select(uses.c.id).where(~exists().where(outcomes.c.use_id == uses.c.id))


class Outcome(NamedTuple):
    state: OccurrenceState
    answer: Answer | None
    basis: Basis | None
    votes: tuple[Answer, ...]
    """Those of the standing ballot."""
    disputed: bool
    """Whether that ballot is, even if the use is being asked again."""
    overruled: bool

    @classmethod
    def of(cls, askings: Sequence[Ballot]) -> "Outcome":
        panel = standing(askings)
        decision = panel.decision
        return cls(
            state_of(askings),
            decision.answer if decision else None,
            decision.basis if decision else None,
            tuple(sorted(vote.answer for vote in panel.votes)),
            panel.disputed,
            panel.overruled is not None,
        )


class Decided(NamedTuple):
    use_id: int
    answer: Answer
    usage: Usage


class SensoryUse(NamedTuple):
    use_id: int
    occurrence: Occurrence
    """A brief one."""
    usage: Usage


def load(connection: Connection) -> dict[int, tuple[int, Outcome]]:
    """By use, its first item and its outcome. None is given for one whose every task was cancelled."""
    query = select(outcomes).where(outcomes.c.first_item_id.is_not(None))
    stored = zip(*columns.read(connection, query), strict=True)
    found = {row[0]: (row[1], _parsed(row[2:])) for row in stored}
    return found | _worked_out(connection, connection.scalars(_MISSING).all())


def store_missing(connection: Connection) -> None:
    if missing := connection.scalars(_MISSING).all():
        found, never_asked = _worked_out(connection, missing), (None, Outcome.of(()))
        connection.execute(insert(outcomes), [_row(n, *found.get(n, never_asked)) for n in missing])


def decided(connection: Connection) -> dict[int, Decided]:
    """By occurrence, every copy of each decided use that counts, under the current lexicon."""
    lexicon, asked = lexicons.load(connection), load(connection)
    query = select(*occurrences.c["id", "use_id", "word"]).where(
        occurrences.c.use_id.in_(select(uses.c.id)), lexicons.COUNTS
    )
    return {
        row_id: Decided(use_id, answer, usage_of(answer, lexicon[word].modality))
        for row_id, use_id, word in connection.execute(query).all()
        if use_id in asked and (answer := asked[use_id][1].answer)
    }


def disputed(connection: Connection) -> list[int]:
    """Those uses in the order of asking, whether or not they count."""
    state = OccurrenceState.DISPUTED
    query = select(outcomes.c.first_item_id, outcomes.c.use_id).where(outcomes.c.state == state)
    missing = _worked_out(connection, connection.scalars(_MISSING).all())
    found = [(first, n) for n, (first, outcome) in missing.items() if outcome.state is state]
    return [n for _, n in sorted([*map(tuple, connection.execute(query)), *found])]


def sensory(connection: Connection) -> list[SensoryUse]:
    """The uses that count and were decided as original or synesthetic."""
    answers = {n: o.answer for n, (_, o) in load(connection).items() if o.answer in SENSORY}
    found = load_uses(connection, counting(connection, answers), lexicons.load(connection), True)
    return [SensoryUse(n, use, usage_of(answers[n], use.original)) for n, use in found.items()]


def _worked_out(connection: Connection, use_ids: Sequence[int]) -> dict[int, tuple[int, Outcome]]:
    """A follow-up is given none, so that no count of uses takes it in."""
    follow_up = follow_ups.c.follow_up_id
    further = rows_among(connection, select(follow_up), follow_up, use_ids)
    main = set(use_ids).difference(n for (n,) in further)
    return {
        use_id: (min(by_item), Outcome.of(list(by_item.values())))
        for use_id, by_item in ballots.load(connection, main).items()
    }


def _row(use_id: int, first_item_id: int | None, outcome: Outcome) -> dict[str, object]:
    stored = outcome._asdict() | {"votes": " ".join(outcome.votes)}
    return {"use_id": use_id, "first_item_id": first_item_id, **stored}


@cache
def _parsed(row: tuple[Any, ...]) -> Outcome:
    """A project has only a few hundred different ones."""
    state, answer, basis, votes, disputed, overruled = row
    return Outcome(
        OccurrenceState(state),
        Answer(answer) if answer else None,
        Basis(basis) if basis else None,
        tuple(map(Answer, votes.split())),
        bool(disputed),
        bool(overruled),
    )
