"""Replaying ways of selecting on records whose answers are known."""

import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, compress, repeat
from pathlib import Path
from statistics import fmean
from typing import Any

from ...annotate.selection import strategies
from ...annotate.selection.strategies import BY_MODEL, Batch, Pool, ScoredUse
from ...corpus.records import Record
from ...corpus.scheme import Probabilities, Usage
from ...db.annotation.rounds import Reason
from ...files.display.results import Tabular, fields_of, table_of
from ...files.display.table import Table
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.metrics.scoring import Prediction, score
from ...model.registry import HEAD_START
from ...model.remote.model import DEFAULT_MAX_REQUESTS, LanguageModel
from ..arguments import lenient
from ..project import Project
from .choosing_model import choose_model
from .decisions import labelled, read_decisions

_REPLAYED = (Reason.RANDOM, *BY_MODEL)
_GOAL = 0.8


@dataclass(frozen=True)
class Point:
    """Means over the seeds."""

    labels: int
    found: float
    f1: float | None
    """Synesthetic F1 on the held-out sentences; None if they have no synesthetic use."""
    average_precision: float | None = None
    """On the same sentences."""


def curves_table(curves: Mapping[str, Sequence[Point]], sought: int, occurrences: int) -> Table:
    rows = ({"strategy": name, **fields_of(point)} for name in curves for point in curves[name])
    return table_of(f"Finding {sought:,} among {occurrences:,}", rows)


@dataclass(frozen=True)
class Simulation(Tabular):
    occurrences: int
    synesthetic: int
    held_out_synesthetic: int
    seeds: int
    labels_to_find_80_percent: dict[str, float]
    """The mean over the seeds, counting item by item."""
    labels_by_seed: dict[str, list[int]]
    order: dict[str, list[str]]
    """The ids in the order asked, for the first seed."""
    found: dict[str, list[float]]
    """The mean number of synesthetic uses found after each label."""
    curves: dict[str, list[Point]]
    """After one batch, two, four and so on."""
    left_out: int = 0
    """Records that the model has learned from already, or does not cover."""

    def _table(self) -> Table:
        return curves_table(self.curves, self.synesthetic, self.occurrences)

    @lenient
    def plot(self, path: str | Path) -> None:
        """Draw both curves as PNG, SVG or PDF, as the name ends."""
        from .simulate_plot import plot

        totals = self.synesthetic, self.held_out_synesthetic
        plot(self.found, self.labels_to_find_80_percent, self.curves, *totals, Path(path))


@lenient
def simulate(
    project: Project,
    path: str | Path,
    *,
    select: Sequence[str] = (),
    batch_size: int = 50,
    seeds: int = 5,
    random_share: float = 0,
    per_word: int | None = None,
    model: str | None = None,
    encoder: str | None = None,
    max_requests: int = DEFAULT_MAX_REQUESTS,
    progress: Progress = silent,
) -> Simulation:
    """Ask for the decided records of `path` batch by batch, as `loop` would with the quick model.

    `select` names the strategies; by default all three. `model` is the one to begin from, by
    default the head start. The sieve and quick models learn from each batch, and others stay as
    they are.
    """
    chosen = [strategies.parse_strategy(name, _REPLAYED) for name in select] or _REPLAYED
    batches = {s.value: Batch(batch_size, s, random_share, per_word) for s in chosen}
    if seeds < 1:
        raise SynesthError("A simulation needs 1 or more seeds.")
    decided = read_decisions(project, path)
    # Taught nothing, the sieve forgets the project's decisions.
    start = choose_model(
        project, model or HEAD_START, encoder, path=path, max_requests=max_requests
    ).taught([])
    records = [
        r for r in decided if start.covers(r.occurrence) and not start.has_seen(r.occurrence)
    ]
    if isinstance(start, LanguageModel):
        answers = start.attempt([record.occurrence for record in records], progress)
        records = list(compress(records, answers))
    hits = [record.usage is Usage.SYNESTHETIC for record in records]
    if not any(hits):
        usable = f" that {start.name} covers and has not learned from" * (records != decided)
        raise SynesthError(
            f"{path} has no record decided as synesthetic{usable}, so none can be found."
        )
    uses = [record.occurrence for record in records]
    replay = _Replay(records, start, progress)

    runs = {
        name: [replay.order(batch, seed, progress) for seed in range(seeds)]
        for name, batch in batches.items()
    }
    return Simulation(
        occurrences=len(uses),
        synesthetic=sum(hits),
        held_out_synesthetic=sum(hit and use.held_out for hit, use in zip(hits, uses, strict=True)),
        seeds=seeds,
        **tallied(runs, hits, [use.id for use in uses], batch_size, replay.scores),
        left_out=len(decided) - len(records),
    )


def tallied(
    runs: Mapping[str, Sequence[Sequence[int]]],
    hits: Sequence[int],
    ids: Sequence[str],
    batch_size: int,
    scores: Callable[[Sequence[Sequence[int]]], tuple[float | None, float | None]],
) -> dict[str, Any]:
    """A simulation's results by their fields' names, from each strategy's order for each seed."""
    goal = math.ceil(round(_GOAL * sum(hits), 9))
    spent = [min(batch_size << n, len(ids)) for n in range(len(ids).bit_length() + 1)]
    found, curves, needed = {}, {}, {}
    for name, orders in runs.items():
        totals = [list(accumulate(int(hits[row]) for row in order)) for order in orders]
        found[name] = [fmean(column) for column in zip(*totals, strict=True)]
        needed[name] = [total.index(goal) + 1 for total in totals]
        curves[name] = [
            Point(labels, found[name][labels - 1], *scores([order[:labels] for order in orders]))
            for labels in dict.fromkeys(spent)
        ]
    return {
        "labels_to_find_80_percent": {name: fmean(labels) for name, labels in needed.items()},
        "labels_by_seed": needed,
        "order": {name: [ids[row] for row in orders[0]] for name, orders in runs.items()},
        "found": found,
        "curves": curves,
    }


class _Replay:
    """An answer reaches the model only once its record has been asked."""

    def __init__(self, records: Sequence[Record], start: Model, progress: Progress) -> None:
        self._uses, self._answers = zip(*labelled(records), strict=True)
        self._start, self._at_start = start, start.probabilities(self._uses, progress)
        self._held_out = {index for index, use in enumerate(self._uses) if use.held_out}
        # With no random share every seed asks the same, and need not fit again.
        self._model_after = cache(self._teach)

    def order(self, batch: Batch, seed: int, progress: Progress) -> list[int]:
        rng, asked = random.Random(seed), list[int]()
        pool = {index: use.word for index, use in enumerate(self._uses)}
        while pool:
            progress(f"Replaying {batch.strategy}", len(asked), len(self._uses))
            candidates = self._candidates(pool, asked) if batch.strategy in BY_MODEL else []
            for item in strategies.draw(batch, Pool(pool, candidates), rng).items:
                asked.append(item.occurrence_id or 0)
                del pool[asked[-1]]
        return asked

    def scores(self, runs: Sequence[Sequence[int]]) -> tuple[float | None, float | None]:
        """The mean F1 and average precision of the models that the runs have taught."""
        rows = sorted(self._held_out)
        uses, answers = [self._uses[i] for i in rows], [self._answers[i] for i in rows]
        scores = []
        for run in runs:
            threshold = repeat(self._model_after(frozenset(run)).threshold)
            predicted = map(Prediction, uses, self._predict(rows, run), threshold)
            scores.append(score(list(predicted), answers))
        if not scores[0].synesthetic:
            return None, None
        return fmean(s.f1 or 0 for s in scores), fmean(s.average_precision or 0 for s in scores)

    def _candidates(self, pool: dict[int, str], asked: list[int]) -> list[ScoredUse]:
        predicted = self._predict(list(pool), asked)
        return [
            ScoredUse(index, word, self._uses[index].original, odds)
            for (index, word), odds in zip(pool.items(), predicted, strict=True)
        ]

    def _predict(self, rows: list[int], asked: Sequence[int]) -> list[Probabilities]:
        model = self._model_after(frozenset(asked))
        if model is self._start:
            return [self._at_start[row] for row in rows]
        return model.probabilities([self._uses[row] for row in rows])

    def _teach(self, asked: frozenset[int]) -> Model:
        rows = sorted(asked - self._held_out)
        return self._start.taught([(self._uses[row], self._answers[row]) for row in rows])
