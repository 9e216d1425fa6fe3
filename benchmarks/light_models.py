"""The sieve, the head start and the quick model, on text that none of them learned from.

python benchmarks/light_models.py TRAIN.jsonl RECORDS.jsonl... [--language en] [--models FOLDER]

Each file of records is scored with no labels; after learning from four fifths of its own sentences,
in five folds; and after learning from TRAIN, which stands for labels on another kind of text.
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from open_texts import read_labelled

from synesth_corpus.corpus.scheme import Usage, usage_of
from synesth_corpus.model.bundles import bundle_for
from synesth_corpus.model.interface import Model
from synesth_corpus.model.metrics import bootstrap, measures
from synesth_corpus.model.metrics.scoring import Labelled, Prediction, score
from synesth_corpus.model.quick.model import HeadStart
from synesth_corpus.model.sieve.model import Sieve
from synesth_corpus.model.starter import key_of

FOLDS = 5


def out_of_fold(model: Model, items: Sequence[Labelled]) -> list[Prediction]:
    folds = [int(key_of(use.text), 16) % FOLDS for use, _ in items]
    found = {}
    for fold in range(FOLDS):
        taught = model.taught([item for item, its in zip(items, folds, strict=True) if its != fold])
        rows = [row for row, its in enumerate(folds) if its == fold]
        found.update(zip(rows, taught.predictions([items[row][0] for row in rows]), strict=True))
    return [found[row] for row in range(len(items))]


def report(name: str, items: Sequence[Labelled], predictions: Sequence[Prediction]) -> None:
    truth = [usage_of(answer, use.original) is Usage.SYNESTHETIC for use, answer in items]
    weights = bootstrap.resample([use.text for use, _ in items], seed=0)
    resampled = measures.average_precision(weights, truth, [p.p_synesthetic for p in predictions])
    low, high = np.nanpercentile(resampled[1:], [2.5, 97.5])
    found = score(predictions, [answer for _, answer in items])
    figures = f"{found.accuracy:.3f} | {found.f1:.3f} | {found.average_precision:.3f}"
    print(f"| {name} | {figures} ({low:.2f}–{high:.2f}) |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("records", type=Path, nargs="+")
    parser.add_argument("--models", type=Path, help="where the vectors are cached")
    parser.add_argument("--language", default="zh")
    options = parser.parse_args()
    language = options.language
    starts = Sieve(language), HeadStart(language, bundle_for(language).encoder, options.models)
    elsewhere = [item for item in read_labelled(options.train, language) if not item[0].held_out]
    taught = [start.taught(elsewhere) for start in starts]
    for path in options.records:
        items = read_labelled(path, language)
        uses = [use for use, _ in items]
        print(
            f"{path.name}: {len(items):,}, of which {sum(map(starts[0].has_seen, uses))} were seen"
        )
        for start, after in zip(starts, taught, strict=True):
            report(f"{start.name}, no labels", items, start.predictions(uses))
            report(f"{start.name}, its own labels", items, out_of_fold(start, items))
            if path != options.train:
                report(f"{start.name}, other labels", items, after.predictions(uses))
    began = time.perf_counter()
    count = len(starts[0].probabilities((uses * 100)[:20_000]))
    print(f"The sieve scores {count / (time.perf_counter() - began):,.0f} a second.")


if __name__ == "__main__":
    main()
