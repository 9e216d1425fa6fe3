"""What each run said of each test item, and from that the figures of the paper's tables."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ....corpus.scheme import Modality
from ...metrics.scoring import Labelled
from ...metrics.spans import Match
from . import scores
from .scores import Mean, Tallies
from .settings import EXTRACTION, ORIGINAL, TARGET, System, reference_for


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
class RunOutcome:
    """Each list has an entry for each test item."""

    matches: list[Match] | None
    """The system's own spans, or those that it was lent."""
    given: list[Said] | None
    predicted: list[Said] | None
    cpu_seconds: float
    seconds: float | None = None
    """By the clock. Release 0.2 did not keep it."""

    def to_json(self) -> dict[str, Any]:
        """As a run's file keeps it. The keys never change."""
        return {
            "matches": self.matches and [(m.claimed, m.exact, m.span) for m in self.matches],
            "given": self.given,
            "predicted": self.predicted,
            "cpu_seconds": self.cpu_seconds,
            "seconds": self.seconds,
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "RunOutcome":
        matches = stored["matches"] and [
            Match(claimed, exact, span and (span[0], span[1]))
            for claimed, exact, span in stored["matches"]
        ]
        given, predicted = (
            stored[key] and [Said(*said) for said in stored[key]] for key in ("given", "predicted")
        )
        return cls(matches, given, predicted, stored["cpu_seconds"], stored.get("seconds"))


@dataclass(frozen=True)
class ExtractionScores:
    """Of the exact span."""

    precision: Mean | None
    recall: Mean | None
    f1: Mean | None
    p: float | None
    """That its F1 differs so much from the reference system's by chance. That system has none."""


@dataclass(frozen=True)
class ModalityScores:
    f1: Mean | None
    """Weighted by each modality's test items."""
    by_modality: dict[Modality, Mean | None]
    p: float | None


@dataclass(frozen=True)
class SpanScores:
    predicted: ModalityScores | None
    """None if no system of the comparison finds words."""
    given: ModalityScores


@dataclass(frozen=True)
class SystemScores:
    """A task that the system does not do is None."""

    system: str
    extraction: ExtractionScores | None
    original: SpanScores | None
    target: SpanScores | None
    cpu_seconds: float
    """The processor's time over all its runs, whenever they were made. It omits a GPU's work."""
    seconds: float | None = None
    """How long those runs took by the clock; None if an earlier release made one of them."""


@dataclass(frozen=True)
class PairScore:
    original: Modality
    target: Modality
    items: int
    f1: Mean | None
    """Of that target, among the test items of that original modality."""


@dataclass(frozen=True)
class CurvePoint:
    """F1 after training on part of the data. That of the modalities is on given spans."""

    system: str
    share: float
    extraction: Mean | None
    original: Mean | None
    target: Mean | None


@dataclass(frozen=True)
class Results:
    test: Sequence[Labelled]
    clusters: Sequence[Hashable]
    """For each test item, what it is not independent of: its word, or its sentence."""
    outcomes: Mapping[Run, RunOutcome]

    @property
    def systems(self) -> list[System]:
        return list(dict.fromkeys(run.system for run in self.outcomes))

    def of(self, system: System) -> SystemScores:
        outcomes = [outcome for run, outcome in self.outcomes.items() if run.system == system]
        timed = [outcome.seconds for outcome in outcomes if outcome.seconds is not None]
        return SystemScores(
            system.name,
            self._extraction(system),
            self._modality(system, ORIGINAL),
            self._modality(system, TARGET),
            round(sum(outcome.cpu_seconds for outcome in outcomes), 1),
            round(sum(timed), 1) if len(timed) == len(outcomes) else None,
        )

    def pairs(self) -> list[PairScore]:
        """Table 7, of the reference system: on predicted spans, if there are any."""
        system = reference_for(TARGET, self.systems)
        spans = "predicted" if reference_for(EXTRACTION, self.systems) else "given"
        if system is None or (tallies := self._tallies(system, TARGET, spans)) is None:
            return []
        pairs = []
        for original in Modality:
            rows = [row for row, (use, _) in enumerate(self.test) if use.original is original]
            for target, f1 in scores.f1_by_modality(tallies[:, rows]).items():
                items = sum(self.test[row][1].value == target.value for row in rows)
                pairs.append(PairScore(original, target, items, f1))
        return pairs

    def curve(self) -> list[CurvePoint]:
        def f1(system: System, task: str, share: float) -> Mean | None:
            tallies = self._tallies(system, task, "given", share)
            return None if tallies is None else scores.f1(tallies)

        shares = sorted({run.share for run in self.outcomes})
        return [
            CurvePoint(s.name, share, *(f1(s, t, share) for t in (EXTRACTION, ORIGINAL, TARGET)))
            for s in self.systems
            for share in shares
            if len(shares) > 1
        ]

    def _extraction(self, system: System) -> ExtractionScores | None:
        if (tallies := self._tallies(system, EXTRACTION)) is None:
            return None
        p = self._p(system, tallies, EXTRACTION)
        return ExtractionScores(
            scores.precision(tallies), scores.recall(tallies), scores.f1(tallies), p
        )

    def _modality(self, system: System, task: str) -> SpanScores | None:
        def on(spans: str) -> ModalityScores | None:
            if (tallies := self._tallies(system, task, spans)) is None:
                return None
            p = self._p(system, tallies, task, spans)
            return ModalityScores(scores.f1(tallies), scores.f1_by_modality(tallies), p)

        return SpanScores(on("predicted"), given) if (given := on("given")) else None

    def _p(self, system: System, tallies: Tallies, task: str, spans: str = "") -> float | None:
        reference = reference_for(task, self.systems) or system
        other = None if reference == system else self._tallies(reference, task, spans)
        return None if other is None else scores.paired_p(tallies, other, self.clusters)

    def _tallies(
        self, system: System, task: str, spans: str = "", share: float = 1.0
    ) -> Tallies | None:
        if task not in system.tasks:
            return None
        outcomes = [
            o for run, o in self.outcomes.items() if (run.system, run.share) == (system, share)
        ]
        if task == EXTRACTION:
            return scores.span_tallies([outcome.matches or [] for outcome in outcomes])
        runs = [outcome.given if spans == "given" else outcome.predicted for outcome in outcomes]
        if None in runs:
            return None
        truth = [use.original if task == ORIGINAL else answer for use, answer in self.test]
        return scores.sense_tallies(truth, [[getattr(s, task) for s in run or []] for run in runs])
