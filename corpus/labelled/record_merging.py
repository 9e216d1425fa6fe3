"""Making one record of those that are about the same use."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import zip_longest

from ...files.errors import SynesthError
from ..decisions import Ballot, Vote
from ..precedence import settle
from ..records import Record


def as_one_use(copies: list[Record]) -> Record:
    """Release 0.2 could ask each copy of a sentence by itself. Those are askings of one use."""
    if len(copies) == 1:
        return copies[0]
    # Later releases repeat the use's askings with each copy.
    histories = dict.fromkeys(copy.ballots for copy in copies)
    askings = [ballot for each in histories for ballot in each if ballot.seats or ballot.ruling]
    if len(histories) > 1:
        askings.sort(key=lambda ballot: max((v.round or 0 for v in ballot.votes), default=0))
    aliases = tuple(dict.fromkeys(alias for copy in copies for alias in copy.aliases))
    weight = sum(copy.sampling.weight or 0 for copy in copies)
    sampling = copies[0].sampling._replace(weight=weight or copies[0].sampling.weight)
    ballots = tuple(settle(askings, [])) or (Ballot(),)
    further = reduce(_with_questions_of, copies)
    return replace(further, ballots=ballots, aliases=aliases, sampling=sampling)


def one_each(votes: list[Vote]) -> tuple[Vote, ...]:
    kept: dict[str, Vote] = {}
    for vote in votes:
        other = kept.setdefault(vote.annotator.casefold(), vote)
        if other.answer != vote.answer:
            raise SynesthError(
                f"{vote.annotator} votes both {other.answer} and {vote.answer} on one occurrence. "
                "Keep one."
            )
    return tuple(kept.values())


def merge(first: Record, second: Record) -> Record:
    aliases = tuple(dict.fromkeys(first.aliases + second.aliases))
    ballots = _merge_askings(first.ballots, second.ballots)
    return replace(_with_questions_of(first, second), ballots=ballots, aliases=aliases)


def _with_questions_of(first: Record, second: Record) -> Record:
    ours, theirs = first.question_ballots, second.question_ballots
    merged = {n: _merge_askings(ours.get(n, ()), theirs.get(n, ())) for n in {**ours, **theirs}}
    questions = {**second.questions, **first.questions}
    return replace(first, questions=questions, question_ballots=merged)


def _merge_askings(ones: Sequence[Ballot], others: Sequence[Ballot]) -> tuple[Ballot, ...]:
    return tuple(_merge_ballots(*pair) for pair in zip_longest(ones, others, fillvalue=Ballot()))


def _merge_ballots(one: Ballot, other: Ballot) -> Ballot:
    if one.ruling and other.ruling and one.ruling != other.ruling:
        raise SynesthError(f"one occurrence is both {one.ruling} and {other.ruling}. Keep one.")
    return Ballot(
        one_each([*one.votes, *other.votes]),
        max(one.asked, other.asked),
        max(one.pending, other.pending),
        one.ruling or other.ruling,
        pilot=one.pilot or other.pilot,
        selection=one.selection,
        joins=one.joins or other.joins,
        beside=one.beside or other.beside,
        uncounted=one_each([*one.uncounted, *other.uncounted]),
    )
