"""Whose word counts when an occurrence has several ballots or rulings.

The lead's ruling goes before an adjudicator's, and that before a file's. Nobody is outvoted by
fewer people.
"""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from .decisions import FILE, LEAD, Ballot, locate_standing, standing
from .scheme import Answer

# One person is no panel: alone they undo no ruling, nor decide for colleagues who have left.
SMALLEST_PANEL = 2


@dataclass(frozen=True, slots=True)
class Ruling:
    answer: Answer
    by: str
    ballot: int
    """The index of the ballot that it was given on."""
    opened: int
    """How many ballots had been opened when it arrived."""
    voted_since: Container[str] = ()


def seats(asked: int, cancelled: int) -> int:
    """Those whose task was cancelled do not count, so long as a panel is left."""
    return max(asked, min(SMALLEST_PANEL, asked + cancelled)) if asked else 0


def settle(ballots: Sequence[Ballot], rulings: Sequence[Ruling]) -> list[Ballot]:
    """The ballots, each with the ruling that applies to it and marked if it `joins`.

    Both come oldest first.
    """
    ruled_here = [ruling for ruling in rulings if ruling.by not in (FILE, LEAD)]
    labels = [ruling for ruling in rulings if ruling.by == FILE]
    settled = _attach_rulings(ballots, ruled_here, labels)
    if labels and _outvotes(standing(settled), labels[-1]):
        settled = _attach_rulings(ballots, ruled_here, [])
    for ruling in rulings:
        if ruling.by == LEAD:
            last, _ = locate_standing(settled)
            settled[last] = _ruled(settled[last], ruling)
    return settled


def by_votes(ballots: Iterable[Ballot]) -> Answer | None:
    """The decision that the votes would make with no ruling."""
    unruled = [replace(ballot, ruling=None, ruled_by=None, joins=False) for ballot in ballots]
    decision = standing(settle(unruled, [])).decision
    return decision.answer if decision else None


def _attach_rulings(
    ballots: Sequence[Ballot], ruled_here: Sequence[Ruling], labels: Sequence[Ruling]
) -> list[Ballot]:
    settled: list[Ballot] = []
    for index, ballot in enumerate(ballots):
        panel = standing(settled)
        if settled and _is_too_small(ballot, panel):
            ballot = replace(ballot, joins=True)
        rulings = [ruling for ruling in ruled_here if ruling.ballot == index]
        # An answer to the old dispute also answers the same dispute, asked again meanwhile.
        if not rulings and not ballot.joins and ballot.votes and ballot.disputed:
            rulings = [ruling for ruling in ruled_here if ruling.ballot < index < ruling.opened]
        if not rulings and not (ballot.joins and panel.ruled_by not in (None, FILE)):
            rulings = [label for label in labels if label.ballot == index]
        settled.append(_ruled(ballot, rulings[-1]) if rulings else ballot)
    return settled


def _is_too_small(later: Ballot, panel: Ballot) -> bool:
    """To take the panel's place it must be as large, or already have most of both on its side."""
    if later.seats < panel.seats:
        return True
    if not later.votes:
        return False
    least = SMALLEST_PANEL if panel.ruling else 1
    if not later.pending and len(later.votes) >= max(least, len(panel.votes)):
        return False
    everyone = {vote.annotator for vote in (*panel.votes, *later.votes)}
    _, support = later.leading
    return support < least or 2 * support <= max(panel.seats, len(everyone))


def _outvotes(panel: Ballot, label: Ruling) -> bool:
    """Whether the panel has reached an outcome of its own, mostly since the file was imported."""
    later = sum(vote.annotator in label.voted_since for vote in panel.votes)
    is_later = later >= SMALLEST_PANEL and 2 * later > len(panel.votes)
    return panel.ruled_by == FILE and is_later and replace(panel, ruling=None).has_outcome


def _ruled(ballot: Ballot, ruling: Ruling) -> Ballot:
    return replace(ballot, ruling=ruling.answer, ruled_by=ruling.by)
