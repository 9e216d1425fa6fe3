"""Whether a file's voters are people whom the project knows by other names.

An export that comes home under pseudonyms would count each annotator twice, and inflate kappa.
"""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import dataclass

from ..decisions import Ballot
from ..errors import SynesthError
from .pseudonyms import is_pseudonym

# By occurrence, each answer with the time that it was cast, if that is known.
Cast = dict[int, set[tuple[str, str | None]]]


@dataclass(frozen=True)
class _Overlap:
    given: int
    shared: int
    same: int
    same_time: bool

    @property
    def suspect(self) -> bool:
        return self.same_time or self.same >= 0.9 * self.shared > 0

    @property
    def certain(self) -> bool:
        """Without times it takes more agreement than two people reach."""
        return self.same_time or self.same == self.given or self.same >= max(50, 0.98 * self.shared)


def recognise(
    judged: Mapping[int, list[Ballot]],
    logged: Mapping[str, Cast],
    pseudonyms: Mapping[str, str],
    stated: Mapping[str, str],
    dealt: Container[tuple[str, int, int | None]] = (),
) -> dict[str, str]:
    """The name here of each voter who has another in the file.

    `judged` is the file's, `logged` and `pseudonyms` the project's, and `stated` the user's word.
    `dealt` holds who was given which occurrence in which round here.
    """
    given: dict[str, Cast] = defaultdict(lambda: defaultdict(set))
    for row_id, ballots in judged.items():
        for vote in (vote for ballot in ballots for vote in ballot.votes):
            given[vote.annotator][row_id].add((vote.answer, vote.cast_at))
    if unknown := sorted(stated.keys() - given.keys()):
        raise SynesthError(
            f"The file has no vote by {', '.join(unknown)}. Its voters are: "
            f"{', '.join(sorted(given)) or 'none'}."
        )
    owners = {alias: name for name, alias in pseudonyms.items() if alias in given.keys() - {name}}
    owners = {alias: name for alias, name in sorted(owners.items()) if alias not in stated}
    overlaps = [_overlap(given[alias], logged.get(name, {})) for alias, name in owners.items()]
    evidence = [overlap for overlap in overlaps if overlap.shared]
    is_ours = any(o.certain for o in evidence) and all(o.suspect for o in evidence)
    if not evidence:
        _refuse_unpulled(judged, owners, dealt)
    names = (owners if is_ours else {}) | dict(stated)

    taken = [names.get(voter, voter).casefold() for voter in given]
    if len(set(taken)) < len(set(map(str.casefold, given))):
        raise SynesthError(
            "Two of the file's voters would be one person. Give each a --voter name."
        )
    known = {name.casefold() for name in pseudonyms}
    for voter in sorted(given.keys() - names.keys()):
        absent = (
            [] if voter.casefold() in known else [n for n in logged if n.casefold() not in taken]
        )
        _refuse_double(voter, given[voter], {name: logged[name] for name in absent})
    return {voter: name for voter, name in names.items() if voter != name}


def _refuse_unpulled(
    judged: Mapping[int, list[Ballot]],
    owners: Mapping[str, str],
    dealt: Container[tuple[str, int, int | None]],
) -> None:
    """After a restore, an export may hold only votes that the next pull will bring again.

    Another team may have drawn the same rounds from the same corpus, so the user must say.
    """
    ours = {
        vote.annotator: owners[vote.annotator]
        for row_id, ballots in judged.items()
        for ballot in ballots
        for vote in ballot.votes
        if (owners.get(vote.annotator), row_id, vote.round) in dealt
    }
    if ours:
        same = " ".join(f'--voter "{alias}={name}"' for alias, name in sorted(ours.items()))
        raise SynesthError(
            "The file answers this project's own rounds, so it may be its own export, and one "
            f"person must not count twice. Nothing was stored. If it is, add {same}. If it is "
            f'another team\'s, name each voter as themselves, as in --voter "{min(ours)}={min(ours)}".'
        )


def _refuse_double(voter: str, cast: Cast, others: dict[str, Cast]) -> None:
    suspects = {
        name: overlap
        for name, theirs in others.items()
        if is_pseudonym(name) != is_pseudonym(voter) and (overlap := _overlap(cast, theirs)).suspect
    }
    if suspects:
        name = max(suspects, key=lambda name: suspects[name].same / suspects[name].shared)
        raise SynesthError(
            f"{voter} in the file votes as {name} does here, on {suspects[name].same:,} of "
            f"{suspects[name].shared:,} items, and one person must not count twice. Nothing was "
            f'stored. Add --voter "{voter}={name}" if they are one person, or '
            f'--voter "{voter}={voter}" if they are two.'
        )


def _overlap(given: Cast, logged: Cast) -> _Overlap:
    # A table gives no times, so its votes go by their answers alone.
    common = [
        given[row_id] & (logged[row_id] | {(answer, None) for answer, _ in logged[row_id]})
        for row_id in given.keys() & logged.keys()
    ]
    same_time = any(time for both in common for _, time in both)
    return _Overlap(len(given), len(common), sum(map(bool, common)), same_time)
