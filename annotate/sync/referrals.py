"""The adjudicators' queues. A use waits with one of them at a time, and only while it must."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from ...corpus.decisions import FILE, OccurrenceState
from ...db.annotation import ballots, question_outcomes, rounds, votes
from ...db.annotation.annotators import Annotator
from ...db.annotation.rounds import State
from ...db.annotation.standings import Standings
from ...db.texts import uses
from . import briefs


@dataclass(frozen=True)
class Case:
    """A use that wants a ruling."""

    use_id: int
    item_id: int
    """The item that a ruling on it belongs to."""
    waiting: Sequence[tuple[int, int]]
    """The adjudicator in whose queue it is, and as which item."""
    skipped_by: frozenset[int]

    def is_stuck(self, adjudicators: Sequence[Annotator]) -> bool:
        """Whether all of them have skipped it."""
        everyone = {person.id for person in adjudicators}
        return bool(everyone) and not self.waiting and everyone <= self.skipped_by


def disputes(connection: Connection, asked: Standings) -> list[Case]:
    """On the main question, and then on the further ones."""
    further = question_outcomes.open_follow_ups(connection).items()
    disputed = asked.in_state(OccurrenceState.DISPUTED)
    disputed += [n for n, outcome in further if outcome.state is OccurrenceState.DISPUTED]
    found = ballots.load(connection, disputed)
    return cases(connection, {use_id: found[use_id] for use_id in disputed})


def cases(connection: Connection, asked: ballots.Ballots) -> list[Case]:
    waiting, skipped = defaultdict(list), defaultdict(set)
    for referral in votes.referrals(connection):
        if referral.skipped:
            skipped[referral.item_id].add(referral.annotator_id)
        else:
            waiting[referral.use_id].append((referral.annotator_id, referral.item_id))
    last = {use_id: briefs.panel_of(by_item)[1][-1] for use_id, by_item in asked.items()}
    return [Case(n, item, waiting[n], frozenset(skipped[item])) for n, item in last.items()]


def refer(
    connection: Connection,
    wanted: Iterable[Case],
    adjudicators: Sequence[Annotator],
    take_over: bool = False,
    doubts: Mapping[int, str] | None = None,
) -> int:
    """Give each case to the last of `adjudicators` who has not skipped it. Returns how many moved.

    One that waits with someone else stays there, unless `take_over`. `doubts` gives, by
    use, why a decision is questioned.
    """
    given = defaultdict(list)
    for case in wanted:
        able = [person.id for person in adjudicators if person.id not in case.skipped_by]
        holders = [person for person, _ in case.waiting]
        if able and (not holders or (take_over and holders != able[-1:])):
            for person, item_id in case.waiting:
                rounds.set_state(connection, person, [item_id], State.PASSED_ON)
            given[able[-1]].append(case)
    for person, their_cases in given.items():
        reasons = {case.item_id: (doubts or {}).get(case.use_id) for case in their_cases}
        rounds.reopen(connection, person, reasons)
    return sum(map(len, given.values()))


def retract(connection: Connection) -> None:
    """Take out of the queues whatever no longer needs a ruling."""
    waiting = [referral for referral in votes.referrals(connection) if not referral.skipped]
    if not waiting:
        return
    known = briefs.load(connection, [referral.item_id for referral in waiting])
    counting = uses.counting(connection, [referral.use_id for referral in waiting])
    if len(counting) < len(waiting):
        counting.update(question_outcomes.open_follow_ups(connection))
    needless = defaultdict(list)
    # Someone who deletes their skip must not take back a case that has gone to another.
    last = {referral.use_id: referral for referral in waiting}
    for referral in waiting:
        brief = known[referral.item_id]
        doubted = brief.doubt and brief.is_in_panel and brief.panel.ruled_by in (None, FILE)
        is_needed = referral.use_id in counting and (brief.panel.disputed or doubted)
        if not is_needed or referral is not last[referral.use_id]:
            needless[referral.annotator_id].append(referral.item_id)
    for person, item_ids in needless.items():
        rounds.set_state(connection, person, item_ids, State.CANCELLED)
