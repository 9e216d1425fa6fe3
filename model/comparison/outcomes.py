"""A run, and what it said of each test item. It needs no torch."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from ..metrics.spans import Match
from .settings import System


class Run(NamedTuple):
    system: System
    seed: int
    share: float = 1.0
    """Of the training sentences."""


class Said(NamedTuple):
    """None counts as wrong."""

    original: str | None = None
    target: str | None = None


@dataclass(frozen=True)
class Outcome:
    """Each list has an entry for each test item."""

    matches: list[Match] | None
    """The system's own spans, or those that it was lent."""
    given: list[Said] | None
    predicted: list[Said] | None
    cpu_seconds: float

    def to_json(self) -> dict[str, Any]:
        """As a run's file keeps it. The keys never change."""
        return {
            "matches": self.matches and [(m.claimed, m.exact, m.span) for m in self.matches],
            "given": self.given,
            "predicted": self.predicted,
            "cpu_seconds": self.cpu_seconds,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Outcome":
        matches = stored["matches"] and [
            Match(claimed, exact, span and (span[0], span[1]))
            for claimed, exact, span in stored["matches"]
        ]
        given, predicted = (
            stored[key] and [Said(*said) for said in stored[key]] for key in ("given", "predicted")
        )
        return cls(matches, given, predicted, stored["cpu_seconds"])
