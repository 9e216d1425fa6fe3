"""What an adjudicator is shown of an item, and whether a ruling made on that still counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy import Connection

from ...corpus.decisions import FILE, Ballot, locate_standing
from ...corpus.questions import FurtherQuestion
from ...corpus.scheme import Answer
from ...db.annotation import ballots, questions, rounds, votes
from ..studio.guard.conventions import SKIPPED, vote_line
from ..studio.guard.wording import Wording
from ..studio.screen import caption, wording_of


class Refusal(StrEnum):
    """Why an answer that is in order does not count. It is kept aside, for good."""

    STALE = "given before the votes changed"
    ALREADY_RULED = "on an item that someone else had ruled on"
    RETIRED = "changed after retiring"


@dataclass(frozen=True)
class Brief:
    wording: Wording
    panel: Ballot
    """The occurrence's standing ballot."""
    is_in_panel: bool
    """False once a later asking has taken this item's place."""
    skips: Sequence[tuple[str, str | None]] = ()
    """Who skipped, each with their comment."""
    doubt: str | None = None
    further: FurtherQuestion | None = None
    """The question, if it is not the main one."""

    @property
    def text(self) -> str:
        wording = self.wording
        skips = [vote_line(name, wording(SKIPPED), said, wording) for name, said in self.skips]
        nobody = wording("<zh>沒有人對這一題作答。 </zh>Nobody has voted on this one.")
        lines = self._votes + skips or [nobody]
        if decision := self.panel.decision:
            standing = wording("<zh>目前的答案 </zh>Standing answer")
            lines.append(vote_line(standing, self._caption(decision.answer), None, wording))
        if self.doubt:
            why = wording("<zh>送審原因 </zh>Why you are asked")
            lines.append(vote_line(why, self.doubt, None, wording))
        return "\n".join(lines)

    def refusal(self, adjudicator: str, answer: Answer, shown: str) -> Refusal | None:
        """A ruling overrides neither another's ruling nor a majority that was not in `shown`."""
        if self._is_anothers(adjudicator):
            return Refusal.ALREADY_RULED
        decision = self.panel.decision
        if decision and decision.answer != answer and not self.is_in_panel:
            return Refusal.STALE
        seen = all(f"\n{line}" in f"\n{shown}" for line in self._votes)
        return Refusal.STALE if self.panel.majority not in (None, answer) and not seen else None

    def is_closed(self, adjudicator: str) -> bool:
        """Whether no correction of theirs could change the decision."""
        return self._is_anothers(adjudicator) or bool(self.panel.decision and not self.is_in_panel)

    def _is_anothers(self, adjudicator: str) -> bool:
        return self.panel.ruled_by not in (None, FILE, adjudicator)

    def _caption(self, answer: Answer) -> str:
        return self.further.caption(answer) if self.further else caption(answer, self.wording)

    @property
    def _votes(self) -> list[str]:
        return [
            vote_line(v.annotator, self._caption(v.answer), v.comment, self.wording)
            for v in self.panel.votes
        ]


def load(connection: Connection, item_ids: Sequence[int]) -> dict[int, Brief]:
    """By item."""
    if not item_ids:
        return {}
    use_of = rounds.uses_of(connection, item_ids)
    asked = ballots.load(connection, set(use_of.values()))
    skips = votes.skips(connection, [item_id for by_item in asked.values() for item_id in by_item])
    doubts, wording, found = rounds.doubts(connection), wording_of(connection), {}
    further = questions.asked_in(connection, item_ids)
    for item_id, use_id in use_of.items():
        panel, members = panel_of(asked.get(use_id, {}))
        voters = {vote.annotator for vote in panel.votes}
        skipped = {name: said for i in members for name, said in skips[i] if name not in voters}
        found[item_id] = Brief(
            wording,
            panel,
            item_id in members,
            [*skipped.items()],
            doubts.get(item_id),
            further.get(item_id),
        )
    return found


def panel_of(by_item: Mapping[int, Ballot]) -> tuple[Ballot, list[int]]:
    """The standing ballot, and the items that it is made of."""
    askings = list(by_item.values())
    last, panel = locate_standing(askings)
    first = max((n for n, ballot in enumerate(askings[: last + 1]) if not ballot.joins), default=0)
    return panel, list(by_item)[first : last + 1]
