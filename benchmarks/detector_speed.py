"""The default detector's speed against the paper's recipe and the transformers pipeline.

python benchmarks/detector_speed.py RECORDS.jsonl
python benchmarks/detector_speed.py --random-weights     # needs no network and no file

All run in one process, on the same sentences and encoder. Loading is not timed; tokenising is.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, BertTokenizer, pipeline

from synesth_corpus.corpus.bundled_sample import SAMPLE_ANSWERS
from synesth_corpus.corpus.labelled.known_items import read_known_items
from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.detector import training
from synesth_corpus.model.detector.settings import PAPER_SCHEDULE, DetectorSettings, Layout
from synesth_corpus.model.finetuning import fitting
from synesth_corpus.model.finetuning.hardware import Hardware
from synesth_corpus.model.finetuning.schedule import Precision, Schedule
from synesth_corpus.model.metrics.scoring import Labelled

BATCH = 16


def read(path: Path | None) -> list[Labelled]:
    lexicon = default_lexicon()
    if path:
        records = read_records(path, lexicon).distinct()
        return [(record.occurrence, record.answer) for record in records if record.answer]
    items = read_known_items(SAMPLE_ANSWERS, lexicon)
    return [(use, item.answer) for item in items if (use := item.as_occurrence(lexicon))]


def sample(items: list[Labelled], sentences: int) -> list[Labelled]:
    """Every occurrence of so many sentences, in a random order of sentences."""
    texts = sorted({use.text for use, _ in items})
    random.Random(0).shuffle(texts)
    return [item for text in texts[:sentences] for item in items if item[0].text == text]


def random_encoder(folder: str) -> str:
    """The shape of bert-base-chinese, with a token for each of the commoner characters."""
    codes = [
        *range(0x21, 0x7F),
        *range(0x3001, 0x3020),
        *range(0xFF01, 0xFF5F),
        *range(0x4E00, 0x9FA6),
    ]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *map(chr, codes)]
    BertTokenizer(vocab={token: n for n, token in enumerate(tokens)}).save_pretrained(folder)
    BertModel(BertConfig(vocab_size=21128)).save_pretrained(folder)
    return folder


def seconds(work: Callable[[], object], clock: Callable[[], float]) -> float:
    started = clock()
    work()
    if torch.accelerator.is_available():
        torch.accelerator.synchronize()
    return clock() - started


def predicting(
    settings: DetectorSettings, items: list[Labelled], clock: Callable[[], float]
) -> float:
    detector, uses = training.untrained_detector(settings, items, {}), [use for use, _ in items]
    detector.settle()

    def as_they_come() -> None:
        # Only the second pass: the word is given, so the paper's recipe is spared the first.
        for start in range(0, len(uses), BATCH):
            with torch.no_grad():
                detector.network.logits(detector.cutter.around(uses[start : start + BATCH])).cpu()

    detector.probabilities(uses[:4])
    return seconds(
        as_they_come if settings.schedule.plain else lambda: detector.probabilities(uses), clock
    )


def piping(encoder: str, items: list[Labelled], clock: Callable[[], float], order: bool) -> float:
    classify = pipeline("text-classification", encoder, device=Hardware.choose().device)
    rows = [{"text": use.text, "text_pair": use.spelling} for use, _ in items]
    if order:
        rows.sort(key=lambda row: len(row["text"]))
    classify(rows[:4], batch_size=4)
    return seconds(lambda: classify(rows, batch_size=BATCH), clock)


def one_epoch(
    settings: DetectorSettings, items: list[Labelled], clock: Callable[[], float]
) -> float:
    """A run of one epoch, which bears the whole cost of the frozen layers."""
    detector = training.untrained_detector(settings, items, {})
    schedule = replace(settings.schedule, epochs=1)

    def work() -> None:
        passages = training.passages_of(detector, items, default_lexicon())
        shortest = min(passages, key=detector.network.length)
        fitting.fit(detector.network, passages, [shortest], schedule)

    return seconds(work, clock)


def report(title: str, amount: int, timings: dict[str, float]) -> None:
    print(f"\n{title}")
    for name, taken in timings.items():
        rivals = {key: other for key, other in timings.items() if key[0] == "("}
        times = ", ".join(
            f"{other / taken:.1f} x {key.split()[0]}" for key, other in rivals.items()
        )
        print(
            f"  {name:38} {amount / taken:8.1f} a second   {'' if name in rivals else times}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, nargs="?", help="by default the bundled sample")
    parser.add_argument("--random-weights", action="store_true")
    parser.add_argument("--predict", type=int, help="sentences; 192 on a CPU, and all on a GPU")
    parser.add_argument("--train", type=int, help="sentences; 80 on a CPU, and all on a GPU")
    parser.add_argument("--processor-time", action="store_true", help="for a busy computer")
    options = parser.parse_args()
    clock = time.process_time if options.processor_time else time.perf_counter
    hardware, items = Hardware.choose(), read(options.records)
    print(f"{hardware.device}, {hardware.precision}, {torch.get_num_threads()} threads")

    with tempfile.TemporaryDirectory() as scratch:
        encoder = random_encoder(scratch) if options.random_weights else MANDARIN.encoder
        recipes = {
            "default": DetectorSettings(encoder),
            "default in fp32": DetectorSettings(
                encoder, schedule=Schedule(precision=Precision.FP32)
            ),
            "(a) the paper's recipe": DetectorSettings(
                encoder, layout=Layout.PAPER, frozen_layers=0, schedule=PAPER_SCHEDULE
            ),
        }
        some = sample(items, options.predict or (192 if hardware.is_cpu else len(items)))
        timings = {name: predicting(recipe, some, clock) for name, recipe in recipes.items()}
        timings["(b) the pipeline"] = piping(encoder, some, clock, order=False)
        timings["(c) the pipeline, sorted by length"] = piping(encoder, some, clock, order=True)
        report(f"Predicting {len(some)} occurrences", len(some), timings)

        size = min(options.train or (80 if hardware.is_cpu else len(items)), len(items))
        some = sample(items, size)
        timings = {name: one_epoch(recipe, some, clock) for name, recipe in recipes.items()}
        size = len({use.text for use, _ in some})
        report(f"Training one epoch on {size} sentences", size, timings)


if __name__ == "__main__":
    main()
