"""Our pseudo-log-likelihood against minicons's: the largest difference, and processor time.

pip install minicons
python benchmarks/probe_speed.py
python benchmarks/probe_speed.py --sentences 48 --repeats 5
"""

import argparse
import time
from collections.abc import Callable
from statistics import median

import torch
from minicons.scorer import MaskedLMScorer

from synesth_corpus.corpus.bundled_sample import SAMPLE_ANSWERS
from synesth_corpus.corpus.labelled.known_items import read_known_items
from synesth_corpus.corpus.lexicon import default_lexicon
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.experiments.probe.likelihood import Scorer

# The two triples that the paper on Russian somatic idioms prints.
RUSSIAN = [
    "мне было очень стыдно за свой язык без костей",
    "мне было очень стыдно за свои языки без костей",
    "мне было очень стыдно за свое тело без костей",
    "но все это для отвода глаз",
    "но все это для отвода глаза",
    "но все это для отвода вод",
]


def compare(encoder: str, texts: list[str], repeats: int) -> None:
    ours, theirs = Scorer(encoder), MaskedLMScorer(encoder, "cpu")
    # minicons calls the tokenizer by a name that transformers 5 has dropped.
    theirs.tokenizer.batch_encode_plus = theirs.tokenizer.__call__

    def minicons(size: int) -> list[float]:
        """Sorted by length, which spares it most of its padding."""
        ordered, found = sorted(texts, key=len), []
        for start in range(0, len(ordered), size):
            batch = ordered[start : start + size]
            found += theirs.sequence_score(batch, reduction=lambda scores: scores.sum().item())
        return [found[ordered.index(text)] for text in texts]

    methods: dict[str, Callable[[], list[float]]] = {
        "ours": lambda: [likelihood.pll for likelihood in ours.score(texts)],
        "minicons, 1 sentence a batch": lambda: minicons(1),
        "minicons, 3 sentences a batch": lambda: minicons(3),
    }
    ours.score(texts[:1])
    theirs.sequence_score(texts[:1])
    seconds, scores = {name: list[float]() for name in methods}, {}
    # In turns, so that other work on the machine weighs on each alike.
    for _ in range(repeats):
        for name, method in methods.items():
            started = time.process_time()
            scores[name] = method()
            seconds[name].append(time.process_time() - started)
    print(f"\n{encoder}: {len(texts)} sentences, {sum(map(len, texts))} characters")
    for name, timings in seconds.items():
        gap = max(abs(a - b) for a, b in zip(scores[name], scores["ours"], strict=True))
        times = f"{median(timings):.2f} s ({min(timings):.2f} to {max(timings):.2f})"
        print(f"{name}: {times}, largest difference {gap:.5f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=12, help="of the bundled Chinese sample")
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    if torch.accelerator.is_available():
        parser.error("this compares processor time: hide the GPU with CUDA_VISIBLE_DEVICES=-1")
    items = read_known_items(SAMPLE_ANSWERS, default_lexicon())
    chinese = list(dict.fromkeys(item.text for item in items))[: options.sentences]
    print(f"Threads: {torch.get_num_threads()}")
    compare(MANDARIN.encoder, chinese, options.repeats)
    compare("google-bert/bert-base-multilingual-cased", RUSSIAN, options.repeats)


if __name__ == "__main__":
    main()
