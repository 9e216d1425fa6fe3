"""ER and its two baselines against the default detector, on the split of `detector.py`.

python benchmarks/architectures.py RECORDS.jsonl
python benchmarks/architectures.py RECORDS.jsonl --by word --architectures er --runs 3
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from detector import resampled, split, write

from synesth_corpus import workflows
from synesth_corpus.cli.evaluation import describe_evaluation
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.corpus.record_files import read_records
from synesth_corpus.model import bootstrap
from synesth_corpus.model.realization.settings import Architecture
from synesth_corpus.workflows.modelling import Predictor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = [architecture.value for architecture in Architecture]
    parser.add_argument("records", type=Path)
    parser.add_argument("--by", choices=["sentence", "word"], default="sentence")
    parser.add_argument("--architectures", nargs="+", choices=names, default=names)
    parser.add_argument("--runs", type=int, default=1, help="of each but the detector")
    parser.add_argument("--keep", type=Path, help="a folder in which to leave the models")
    options = parser.parse_args()

    decided = [r for r in read_records(options.records, default_lexicon()).distinct() if r.answer]
    train, aside = split(decided, options.by)
    print(f"{len(train)} occurrences to train on, {len(aside)} set aside")
    scored: dict[str, dict[str, bootstrap.Floats]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        source = write(Path(scratch, "train.jsonl"), train)
        test = write(Path(scratch, "aside.jsonl"), aside)
        for name in options.architectures:
            # A project each, so that no time goes on comparing it with the current model.
            project = workflows.Project(Path(options.keep or scratch, name))
            runs = 1 if name == Architecture.DETECTOR else options.runs
            started = time.process_time()
            model = workflows.train(project, source, architecture=name, runs=runs).model
            print(f"\n== {name}: {time.process_time() - started:.0f} s of processor time")
            describe_evaluation(workflows.evaluate(project, test, model=model))
            ours = resampled(Predictor(project, model), aside, options.by)
            for other, theirs in scored.items():
                for figure, values in ours.items():
                    gain = values - theirs[figure]
                    low, high = np.nanpercentile(gain[1:], [2.5, 97.5])
                    line = f"{gain[0]:+.3f} ({low:+.3f} to {high:+.3f})"
                    print(f"{name} minus {other}, {figure}: {line}", flush=True)
            scored[name] = ours


if __name__ == "__main__":
    main()
