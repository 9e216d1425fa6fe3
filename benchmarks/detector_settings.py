"""The detector under other settings: trained on one file of records, and scored on others.

python benchmarks/detector_settings.py labelled.jsonl scoring.jsonl --keep full
python benchmarks/detector_settings.py labelled.jsonl development.jsonl --keep short \\
    --sentences 700 --epochs 2 --try window=48 window=32 window=32,rate=1e-4

Each is trained as by `train`, from the same run on the starter set, and compared with the first.
Models and their probabilities stay in the folder, so a run that is cut off goes on.
"""

import argparse
import json
import time
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np

from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.lexicon import default_lexicon, deferring_lexicon
from synesth_corpus.corpus.occurrences import text_hash
from synesth_corpus.corpus.scheme import Answer
from synesth_corpus.files.progress import silent
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.card import count_synesthetic
from synesth_corpus.model.detector import layouts, training
from synesth_corpus.model.detector.running import Detector
from synesth_corpus.model.detector.settings import SCHEDULE, DetectorSettings
from synesth_corpus.model.finetuning.backbone import FrozenOutputs
from synesth_corpus.model.finetuning.fitting import fit, precompute
from synesth_corpus.model.finetuning.splits import split_off_dev
from synesth_corpus.model.metrics import bootstrap, measures
from synesth_corpus.model.metrics.scoring import Labelled, Prediction, score
from synesth_corpus.model.metrics.threshold import choose_threshold
from synesth_corpus.workflows.learning.decisions import labelled

# The frozen layers are the same in every model, so they read each window once.
IN_TRAINING, IN_SCORING = FrozenOutputs(), FrozenOutputs()


@dataclass(frozen=True)
class Variant:
    window: float = training.WINDOW
    rate: float = SCHEDULE.learning_rate
    boundary: float = layouts.SPAN_SCALE
    """The scale of the loss for word boundaries."""
    rare: float = 1
    """How often a window with a synesthetic use is shown in an epoch."""
    seed: float = 0

    @classmethod
    def parse(cls, text: str) -> "Variant":
        pairs = (part.split("=") for part in text.split(","))
        return cls(**{name: float(value) for name, value in pairs})

    def __str__(self) -> str:
        return ",".join(f"{name}={value:g}" for name, value in vars(self).items())


def train(variant: Variant, items: list[Labelled], epochs: int | None, folder: Path) -> None:
    began = time.process_time()
    schedule = replace(SCHEDULE, epochs=epochs, learning_rate=variant.rate, seed=int(variant.seed))
    settings = DetectorSettings(MANDARIN.encoder, schedule=schedule, starter=True)
    detector = training.untrained_detector(settings, items, {})
    training.prime(detector, settings, folder.with_name("starter"))
    primed = time.process_time()

    detector.cutter.window, detector.network.backbone.shared = int(variant.window), IN_TRAINING
    learned, dev = split_off_dev(items, SCHEDULE.seed)
    splits = [training.passages_of(detector, part, default_lexicon()) for part in (learned, dev)]
    rare = [p for p in splits[0] if any(m.original != m.answer < 5 for m in p.marks)]
    with patch.object(layouts, "SPAN_SCALE", variant.boundary):
        run = fit(detector.network, splits[0] + rare * int(variant.rare - 1), splits[1], schedule)
    detector.temperature = run.temperature
    record = {
        "development": f"{len(dev)} items, {count_synesthetic(dev)} synesthetic",
        "best epoch": f"{run.best} of {len(run.epochs)}",
        "processor minutes to start": round((primed - began) / 60, 1),
        "processor minutes to train": round((time.process_time() - primed) / 60, 1),
    }
    folder.mkdir(parents=True, exist_ok=True)
    detector.save(folder)
    (folder / "run.json").write_text(json.dumps(record), encoding="utf-8")


def predictions(folder: Path, name: str, items: list[Labelled]) -> list[Prediction]:
    uses = [use for use, _ in items]
    if not (kept := folder / f"{name}.npy").exists():
        detector = Detector.load(folder)
        detector.network.backbone.shared, began = IN_SCORING, time.process_time()
        precompute(detector.network, detector.cutter.around(uses), detector.hardware, silent)
        np.save(kept, [list(row.values()) for row in detector.probabilities(uses)])
        print(f"  Read {name} in {time.process_time() - began:.0f} processor seconds")
    odds = (dict(zip(Answer, row, strict=True)) for row in np.load(kept).tolist())
    return list(map(Prediction, uses, odds))


def report(
    guesses: list[Prediction], items: list[Labelled], threshold: float | None
) -> dict[str, measures.Floats]:
    """Prints the scores, and gives some on resamples that are the same for every model."""
    uses, answers = zip(*items, strict=True)
    scores, by_threshold = (
        score([replace(guess, threshold=t) for guess in guesses], answers)
        for t in (None, threshold)
    )
    print(
        f"  {scores.items} items, {scores.synesthetic} synesthetic. By the likeliest answer: "
        f"accuracy {scores.accuracy:.3f}, F1 {scores.f1:.3f}. By the threshold: "
        f"accuracy {by_threshold.accuracy:.3f}, F1 {by_threshold.f1:.3f}."
    )
    truth = [guess.would_be_synesthetic(a) for guess, a in zip(guesses, answers, strict=True)]
    weights = bootstrap.resample([use.text for use in uses], seed=0)
    chances = [guess.p_synesthetic for guess in guesses]
    losses = [-np.log(guess.probabilities[a]) for guess, a in zip(guesses, answers, strict=True)]
    return {
        "AP": measures.average_precision(weights, truth, chances),
        "log loss": measures.mean(weights, losses),
    }


def with_interval(values: measures.Floats) -> str:
    low, high = np.nanpercentile(values[1:], [2.5, 97.5])
    return f"{values[0]:.3f} ({low:.3f} to {high:.3f})"


def read(path: Path) -> list[Labelled]:
    return labelled(read_records(path, deferring_lexicon()).distinct())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("scored", type=Path, nargs="*")
    parser.add_argument("--keep", type=Path, required=True, help="one for each size of run")
    parser.add_argument(
        "--try", dest="variants", type=Variant.parse, nargs="+", default=[Variant()]
    )
    parser.add_argument("--sentences", type=int, help="train on only so many")
    parser.add_argument("--epochs", type=int)
    options = parser.parse_args()
    items = [item for item in read(options.records) if not item[0].held_out]
    subset = set(sorted({use.text for use, _ in items}, key=text_hash)[: options.sentences])
    items = [item for item in items if item[0].text in subset]
    print(f"Training on {len(items)} items, {count_synesthetic(items)} synesthetic")
    dev = split_off_dev(items, SCHEDULE.seed)[1]
    sets = {path.stem: read(path) for path in options.scored}

    first: dict[str, dict[str, measures.Floats]] = {}
    for variant in options.variants:
        if not (finished := options.keep / str(variant) / "run.json").exists():
            train(variant, items, options.epochs, finished.parent)
        run = json.loads(finished.read_text(encoding="utf-8"))
        guesses = predictions(finished.parent, "own-split", dev)
        threshold = choose_threshold(guesses, [answer for _, answer in dev])
        print(f"\n{variant}: {run}, threshold {threshold}", flush=True)
        for name, scored in sets.items():
            ours = report(predictions(finished.parent, name, scored), scored, threshold)
            for figure, theirs in first.setdefault(name, ours).items():
                line = f"  {name}, {figure}: {with_interval(ours[figure])}"
                print(
                    f"{line}; less the first's: {with_interval(ours[figure] - theirs)}", flush=True
                )


if __name__ == "__main__":
    main()
