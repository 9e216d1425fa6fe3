"""Replaying ways of selecting, to find the uses that have one answer to a further question."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ...files.display.results import Tabular
from ...files.display.table import Table
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.further.replay import STRATEGIES, Replay
from ..arguments import lenient
from ..project import Project
from .further_questions import question_named, read_answered, reader_for
from .simulate import Point, curves_table, tallied


@dataclass(frozen=True)
class QuestionSimulation(Tabular):
    """As a `Simulation`, with the uses that have `answer` in place of the synesthetic ones."""

    question: str
    answer: str
    occurrences: int
    sought: int
    held_out_sought: int
    seeds: int
    labels_to_find_80_percent: dict[str, float]
    labels_by_seed: dict[str, list[int]]
    order: dict[str, list[str]]
    found: dict[str, list[float]]
    curves: dict[str, list[Point]]

    def _table(self) -> Table:
        return curves_table(self.curves, self.sought, self.occurrences)

    @lenient
    def plot(self, path: str | Path) -> None:
        """Draw both curves as PNG, SVG or PDF, as the name ends."""
        from .simulate_plot import plot

        totals = self.sought, self.held_out_sought
        plot(self.found, self.labels_to_find_80_percent, self.curves, *totals, Path(path), "sought")


@lenient
def simulate_question(
    project: Project,
    question: str,
    path: str | Path,
    *,
    answer: str,
    select: Sequence[str] = (),
    batch_size: int = 50,
    seeds: int = 5,
    encoder: str | None = None,
    progress: Progress = silent,
) -> QuestionSimulation:
    """Ask a further question of the records in `path` batch by batch, to find those with `answer`.

    `select` names any of `random`, `likeliest` and `uncertain`; by default all three. Each begins
    at random, since no model knows the question until some answers are in.
    """
    asked = question_named(project, question)
    sought = asked.parse(answer)
    chosen = [name.strip().casefold() for name in select] or STRATEGIES
    if unknown := [name for name in chosen if name not in STRATEGIES]:
        raise SynesthError(f"Cannot select by {unknown[0]!r}. Use one of: {', '.join(STRATEGIES)}.")
    if min(seeds, batch_size) < 1:
        raise SynesthError("A simulation needs a batch size, and seeds, of 1 or more.")
    items = read_answered(project, asked, path)
    hits = [int(given == sought) for _, given in items]
    if not any(hits):
        raise SynesthError(
            f"{path} has no record whose {asked.name} is decided as {sought}, so none can be found."
        )
    features = reader_for(project, encoder).features([use for use, _ in items], progress)
    replay = Replay(items, features, asked.answers, sought)

    runs: dict[str, list[list[int]]] = {name: [] for name in chosen}
    for name, orders in runs.items():
        for seed in range(seeds):
            progress(f"Replaying {name}", seed, seeds)
            orders.append(replay.order(name, batch_size, seed))
    return QuestionSimulation(
        asked.name,
        sought,
        occurrences=len(items),
        sought=sum(hits),
        held_out_sought=sum(hits[row] for row in replay.held_out),
        seeds=seeds,
        **tallied(runs, hits, [use.id for use, _ in items], batch_size, replay.scores),
    )
