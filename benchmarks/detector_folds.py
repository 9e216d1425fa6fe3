"""The detector against the quick model, cross-validated by sentence.

python benchmarks/detector_folds.py RECORDS.jsonl --keep FOLDER [--folds 3] [--models FOLDER]

Each fold is trained as `train` would, but all share one run on the starter set. Finished folds are
kept in FOLDER, so a run that is cut off goes on. The other options each change one thing about the
detector, and need a FOLDER of their own.
"""

import argparse
import time
from copy import deepcopy
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score

from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.lexicon import default_lexicon, deferring_lexicon
from synesth_corpus.corpus.occurrences import text_hash
from synesth_corpus.corpus.scheme import Answer, Usage, usage_of
from synesth_corpus.files.progress import silent
from synesth_corpus.model.detector import layouts, training
from synesth_corpus.model.detector.running import Detector
from synesth_corpus.model.detector.settings import SCHEDULE, DetectorSettings
from synesth_corpus.model.finetuning.fitting import fit
from synesth_corpus.model.finetuning.schedule import Schedule
from synesth_corpus.model.finetuning.splits import split_off_dev
from synesth_corpus.model.metrics import bootstrap, measures
from synesth_corpus.model.metrics.scoring import Labelled, Prediction, score
from synesth_corpus.model.quick import quick_head
from synesth_corpus.model.quick.encoder import DEFAULT_ENCODER
from synesth_corpus.model.quick.features import FeatureReader
from synesth_corpus.model.quick.model import bundled_head
from synesth_corpus.workflows.learning.decisions import labelled

THRESHOLDS = (0.3, 0.4, 0.5, 0.6)


def fine_tuned(start: Detector, items: list[Labelled], schedule: Schedule) -> Detector:
    detector = deepcopy(start)
    train, dev = (
        training.passages_of(detector, part, default_lexicon())
        for part in split_off_dev(items, SCHEDULE.seed)
    )
    run = fit(detector.network, train, dev, schedule)
    detector.temperature = run.temperature
    print(run.scores(), flush=True)
    return detector


def report(items: list[Labelled], models: dict[str, measures.Floats]) -> None:
    uses, answers = zip(*items, strict=True)
    truth = [usage_of(answer, use.original) is Usage.SYNESTHETIC for use, answer in items]
    weights = bootstrap.resample([use.text for use in uses], seed=0)
    precisions = {}
    for name, rows in models.items():
        odds = (dict(zip(Answer, row, strict=True)) for row in rows.tolist())
        predictions = list(map(Prediction, uses, odds))
        chances = [prediction.p_synesthetic for prediction in predictions]
        precisions[name] = measures.average_precision(weights, truth, chances)
        gain = precisions[name] - precisions["quick"]
        low, high = np.nanpercentile(gain[1:], [2.5, 97.5])
        print(f"{name}: {score(predictions, answers)}")
        by_threshold = (f"{t}: {f1_score(truth, np.array(chances) > t):.3f}" for t in THRESHOLDS)
        print(f"  F1 by a threshold, in place of the likeliest answer: {', '.join(by_threshold)}")
        print(
            f"  AP less the quick model's: {gain[0]:+.3f} ({low:+.3f} to {high:+.3f})", flush=True
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--keep", type=Path, required=True)
    parser.add_argument("--folds", type=int, default=3)
    parser.add_argument("--models", type=Path, help="where the quick model's vectors are cached")
    parser.add_argument("--no-starter", action="store_true")
    parser.add_argument("--no-boundary-loss", action="store_true")
    parser.add_argument("--window", type=int, default=training.WINDOW)
    parser.add_argument("--learning-rate", type=float, default=SCHEDULE.learning_rate)
    options = parser.parse_args()
    schedule = replace(SCHEDULE, learning_rate=options.learning_rate)
    if options.no_boundary_loss:
        layouts.SPAN_SCALE = 0.0
    options.keep.mkdir(parents=True, exist_ok=True)
    items = labelled(read_records(options.records, deferring_lexicon()).distinct())
    uses = [use for use, _ in items]
    folds = np.array([int(text_hash(use.text), 16) % options.folds for use in uses])

    @cache
    def start() -> Detector:
        settings = DetectorSettings(
            DEFAULT_ENCODER, schedule=SCHEDULE, starter=not options.no_starter
        )
        detector = training.untrained_detector(settings, items, {})
        detector.cutter.window = options.window
        if settings.starter:
            training.prime(detector, settings, options.keep / "starter", silent)
        return detector

    models = {name: np.zeros((len(items), len(Answer))) for name in ("quick", "detector")}
    for fold in range(options.folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        if not (kept := options.keep / f"fold-{fold}.npy").exists():
            began = time.process_time()
            detector = fine_tuned(start(), [items[index] for index in train], schedule).as_loaded()
            odds = detector.probabilities([uses[index] for index in test])
            np.save(kept, [list(row.values()) for row in odds])
            print(f"Fold {fold + 1}: {time.process_time() - began:.0f} s of processor time")
        models["detector"][test] = np.load(kept)
        features = FeatureReader(DEFAULT_ENCODER, options.models).features(uses)
        answers = [items[i][1] for i in train]
        head = quick_head.fit(features[train], answers, bundled_head(DEFAULT_ENCODER))
        models["quick"][test] = head.probabilities(features[test])
        models["mean of both"] = (models["quick"] + models["detector"]) / 2
        done = np.flatnonzero(folds <= fold)
        print(f"\nAfter {fold + 1} of {options.folds} folds")
        report([items[index] for index in done], {k: rows[done] for k, rows in models.items()})


if __name__ == "__main__":
    main()
