"""Training the detector."""

from dataclasses import replace
from pathlib import Path

from ...corpus.errors import SynesthError
from ...corpus.progress import Progress, silent
from ...model import store
from ...model.detector.radicals import read_table
from ...model.detector.settings import (
    PAPER_SCHEDULE,
    SCHEDULE,
    Features,
    Layout,
    Settings,
    departures,
)
from ...model.finetuning.schedule import Precision, Schedule, parse_choice
from ...model.quick.encoder import DEFAULT_ENCODER, FrozenEncoder
from ...model.realization import settings as realization
from ...model.realization.settings import Architecture
from ..shared.arguments import lenient
from ..shared.decisions import labelled, read_decisions
from ..shared.models import Training, keep, score_probabilities
from ..shared.project import Project, lexicon_of, models_folder
from ..shared.versions import load_version


@lenient
def train(
    project: Project,
    path: str | Path | None = None,
    *,
    architecture: str = "detector",
    runs: int = 1,
    dataset: str | None = None,
    encoder: str = DEFAULT_ENCODER,
    features: str = "pos",
    radicals: str | Path | None = None,
    paper: bool = False,
    layout: str | None = None,
    epochs: int | None = None,
    batch_size: int | None = None,
    learning_rate: float | None = None,
    frozen_layers: int | None = None,
    precision: str | None = None,
    seed: int = 0,
    starter: bool = True,
    progress: Progress = silent,
) -> Training:
    """Fine-tune the detector. It becomes the current model unless it is worse.

    It learns from every decision, from the records in `path`, which needs no database, or from a
    dataset version. With `paper`, whatever is not given is as in the paper. A run that is cut off
    goes on from its last checkpoint when it is called again with the same data and settings.

    With the default encoder and layout it learns from the bundled, model-labelled starter set first,
    unless `starter` is false or it is trained on a dataset version.

    `architecture` may also be `er`, `r-spv` or `melbert`; `runs` of those are trained and averaged.
    """
    if path is not None and dataset is not None:
        raise SynesthError("Give a file or --dataset, not both.")
    kind = parse_choice(Architecture, architecture.replace("_", "-"))
    if kind is Architecture.DETECTOR and runs != 1:
        raise SynesthError("--runs needs --architecture er, r-spv or melbert.")
    if kind is not Architecture.DETECTOR and (paper or layout or radicals or features != "pos"):
        raise SynesthError(
            f"--paper, --layout, --features and --radicals are not for --architecture {kind}."
        )
    chosen = {
        "epochs": epochs,
        "batch_size": batch_size,
        "learning_rate": learning_rate,
        "precision": parse_choice(Precision, precision) if precision else None,
        "seed": seed,
    }
    settings = Settings(
        FrozenEncoder(encoder).name,
        parse_choice(Features, features),
        parse_choice(Layout, layout or (Layout.PAPER if paper else Layout.SUMMED)),
        0 if paper and frozen_layers is None else frozen_layers,
        replace(
            PAPER_SCHEDULE if paper else SCHEDULE if kind is Architecture.DETECTOR else Schedule(),
            **{name: value for name, value in chosen.items() if value is not None},  # type: ignore[arg-type]
        ),
    )
    pre_annotator = dataset is None and not paper and settings.layout is Layout.SUMMED
    settings = replace(settings, starter=starter and pre_annotator and encoder == DEFAULT_ENCODER)
    if radicals is not None and settings.features is Features.CHARACTER:
        raise SynesthError("--features character uses no radicals. Leave out one of the two.")
    table = {} if radicals is None else read_table(Path(radicals))
    other = realization.Settings(
        settings.encoder, kind, settings.frozen_layers, settings.schedule, runs
    )
    return _train(project, path, dataset, settings, other, table, paper, progress)


def _train(
    project: Project,
    path: str | Path | None,
    dataset: str | None,
    settings: Settings,
    other: realization.Settings,
    radicals: dict[str, str],
    paper: bool,
    progress: Progress,
) -> Training:
    version = None if dataset is None else load_version(project, dataset)
    if version:
        lexicon, decided, held_out = version.lexicon, labelled(version.records), []
        items, dev = labelled(version.splits["train"]), labelled(version.splits["dev"])
    else:
        lexicon = lexicon_of(project)
        decided, dev = labelled(read_decisions(project, path, lexicon)), []
        items = [pair for pair in decided if not pair[0].held_out]
        held_out = [pair for pair in decided if pair[0].held_out]

    # Only now, so that a mistake in the arguments or the file does not wait for torch.
    from ...model.detector import training
    from ...model.finetuning import hardware
    from ...model.realization.answering import TrainedAnswerer, train_answerer

    training.check_trainable(items)
    if not dev:
        items, dev = training.split_off_dev(items, settings.schedule.seed)
    checkpoints = models_folder(project) / "unfinished"
    trained: training.Trained | TrainedAnswerer
    if other.architecture is Architecture.DETECTOR:
        trained = training.train_detector(
            items, dev, settings, lexicon, radicals, checkpoints, progress
        )
    else:
        trained = train_answerer(items, dev, other, checkpoints.with_suffix(".runs"), progress)

    def finish() -> Training:
        probabilities = trained.detector.as_loaded().probabilities(
            [o for o, _ in held_out], progress
        )
        scores = score_probabilities(held_out, probabilities)
        description = replace(
            store.describe(
                other.architecture.value,
                settings.encoder,
                lexicon.content_hash,
                items + dev,
                scores,
            ),
            decisions=len(decided),
            dataset=version.name if version else None,
            run=trained.run,
        )
        result = keep(project, description, trained.detector.save, decided, progress)
        if trained.checkpoint:
            trained.checkpoint.remove()
        return result

    by_word = not version.options.by_sentence if version else None
    differences = departures(settings, bool(radicals), by_word) if paper else []
    return replace(hardware.once(finish), departures=differences)
