"""The first paper's experiments: training every system on one dataset, and scoring them alike."""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from ...corpus.datasets.versions import hash_splits
from ...corpus.scheme import Usage
from ...files.display.table import Table
from ...files.errors import SynesthError
from ...files.progress import Progress, prefixed, silent
from ...model.detector.settings import PAPER_SCHEDULE, SCHEDULE
from ...model.experiments.baselines.word2vec import read_character_vectors
from ...model.experiments.comparison import publishing
from ...model.experiments.comparison.results import (
    CurvePoint,
    PairScore,
    Results,
    Run,
    RunOutcome,
    SystemScores,
)
from ...model.experiments.comparison.settings import (
    EXTRACTION,
    ComparisonSettings,
    Data,
    System,
    parse_systems,
    reference_for,
)
from ...model.quick import quick_head
from ..arguments import lenient
from ..learning.choosing_model import choose_encoder
from ..learning.decisions import labelled
from ..project import Project, comparisons_folder, models_folder
from .compare_data import Dataset, load_dataset
from .compare_tables import describe_setting, tables_of

if TYPE_CHECKING:
    from ...model.experiments.comparison.runs import Runner

_SHARES = (0.2, 0.4, 0.6, 0.8, 1.0)


@dataclass(frozen=True)
class ComparisonPlan:
    dataset: str
    content_hash: str
    items: dict[str, int]
    """By split."""
    test_synesthetic: int
    test_words: int
    """In families: 冷 and 冷冷 are one."""
    by_word: bool
    """Whether no test word was trained on."""
    notes: list[str]
    device: str
    frozen_layers: int
    seeds: int
    runs: int
    kept_runs: int
    """Those made before, which are not made again."""
    seconds: int
    """An estimate for the rest, if none stops early."""


@dataclass(frozen=True)
class SystemComparison:
    plan: ComparisonPlan
    setting: str = ""
    """The data and the training, in a paragraph."""
    systems: list[SystemScores] = field(default_factory=list)
    pairs: list[PairScore] = field(default_factory=list)
    curve: list[CurvePoint] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)


@lenient
def compare(
    project: Project,
    path: str | Path | None = None,
    *,
    dataset: str | None = None,
    systems: Sequence[str] = (),
    seeds: int = 1,
    curve: bool = False,
    encoder: str | None = None,
    vectors: str | Path | None = None,
    paper: bool = False,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    frozen_layers: int | None = None,
    output: str | Path | None = None,
    dry_run: bool = False,
    announce: Callable[[ComparisonPlan], None] | None = None,
    progress: Progress = silent,
) -> SystemComparison:
    """Train `systems`, by default all, and score them on the test split. No model is stored.

    The data is a dataset version, by default the latest, or else `path`, which needs no database:
    an exported folder, a folder with a file for each split, or one file that `import` would take.
    `announce` is told the cost before anything is trained, and with `dry_run` nothing is. Finished
    runs are kept, so the same call goes on from where it was cut off.
    """
    chosen = parse_systems(systems)
    if seeds < 1:
        raise SynesthError(f"--seeds is {seeds}. Give 1 or more.")
    if int(os.environ.get("WORLD_SIZE", "1")) > 1:
        raise SynesthError("`compare` uses one device. Run it without `accelerate launch`.")
    if vectors is not None and all(system.passes for system in chosen):
        raise SynesthError("--vectors is for the LSTMs, and none was chosen. Leave it out.")
    given = {"epochs": epochs, "batch_size": batch_size, "learning_rate": learning_rate}
    source = load_dataset(project, None if path is None else Path(path), dataset)
    settings = ComparisonSettings(
        choose_encoder(encoder, source.lexicon.language),
        0 if paper and frozen_layers is None else frozen_layers,
        (PAPER_SCHEDULE if paper else SCHEDULE).with_options(given),
        {} if vectors is None else read_character_vectors(Path(vectors)),
    )
    shares = _SHARES if curve else (1.0,)
    runs = [Run(s, seed, share) for s in chosen for share in shares for seed in range(seeds)]

    progress("Loading the encoder", 0, 0)
    runner = _runner(project, source, settings)
    plan = _plan(runner, source, runs, chosen, seeds)
    if announce:
        announce(plan)
    if dry_run:
        return SystemComparison(plan)
    home = comparisons_folder(project) / re.sub(r"[^\w-]", "_", source.name)
    folder = Path(output) if output else home
    # Now, so that a folder that cannot be made does not show only after hours.
    folder.mkdir(parents=True, exist_ok=True)

    test = runner.data.test
    clusters = source.test_families if source.by_word else [use.text for use, _ in test]
    results = Results(test, clusters, _outcomes(runner, runs, chosen, progress))
    scores, pairs, points = list(map(results.of, chosen)), results.pairs(), results.curve()
    tables = tables_of(results, scores, pairs, points, "word" if source.by_word else "sentence")
    setting = describe_setting(source, settings, plan.frozen_layers, seeds)
    files = publishing.publish(
        comparisons_folder(project), publishing.Published(setting, tables, points), folder
    )
    return SystemComparison(plan, setting, scores, pairs, points, tables, files)


def _runner(project: Project, source: Dataset, settings: ComparisonSettings) -> "Runner":
    # Only now, so that a mistake in the arguments or the file does not wait for torch.
    from ...model.experiments.comparison.runs import Runner
    from ...model.experiments.comparison.training import Workbench

    train, dev, test = map(labelled, source.splits.values())
    bench = Workbench(settings, models_folder(project))
    return Runner(
        bench, Data(train, dev, test, source.lexicon), comparisons_folder(project) / "runs"
    )


def _plan(
    runner: "Runner", source: Dataset, runs: list[Run], systems: list[System], seeds: int
) -> ComparisonPlan:
    from ...model.experiments.comparison.cost import estimate_seconds

    for run in runs:
        answers = [answer for _, answer in runner.training_items(run)]
        if run.system.name == "quick" and not quick_head.is_trainable(answers):
            raise SynesthError(
                f"The quick model needs {quick_head.MIN_EXAMPLES} training items with two answers, "
                f"and would get {len(answers)} with {len(set(answers))}. Name the others with --system."
            )
    missing = [run for run in runs if not runner.kept(run, _finder(run, systems))]
    return ComparisonPlan(
        dataset=source.name,
        content_hash=hash_splits(source.splits),
        items={split: len(records) for split, records in source.splits.items()},
        test_synesthetic=sum(r.usage is Usage.SYNESTHETIC for r in source.splits["test"]),
        test_words=len(set(source.test_families)),
        by_word=source.by_word,
        notes=source.notes,
        device=runner.bench.hardware.device.type,
        frozen_layers=runner.bench.pretrained.frozen_layers,
        seeds=seeds,
        runs=len(runs),
        kept_runs=len(runs) - len(missing),
        seconds=round(estimate_seconds(runner.bench, runner.data, missing)),
    )


def _finder(run: Run, systems: list[System]) -> Run | None:
    """The run whose spans it is given. The curve needs none."""
    finder = reference_for(EXTRACTION, systems)
    needs_one = EXTRACTION not in run.system.tasks and run.share == 1
    return Run(finder, run.seed) if finder and needs_one else None


def _outcomes(
    runner: "Runner", runs: list[Run], systems: list[System], progress: Progress
) -> dict[Run, RunOutcome]:
    first = reference_for(EXTRACTION, systems)
    made = {}
    for number, run in enumerate(sorted(runs, key=lambda run: run.system != first), 1):
        finder, title = _finder(run, systems), f"Run {number} of {len(runs)}, {run.system.name}"
        made[run] = runner.kept(run, finder) or runner.make(run, finder, prefixed(progress, title))
    return {run: made[run] for run in runs}
