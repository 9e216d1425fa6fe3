"""What it costs in labels that the encoder reads only what may be in a round.

python benchmarks/cascade.py RECORDS.jsonl [--models FOLDER]     # where the vectors are cached

The `synesthetic` rounds of `simulate` are replayed, with the sieve's scores for all that is unread.
"""

import argparse
import math
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from open_texts import read_labelled

from synesth_corpus.annotate.selection.strategies import Batch, Pool, ScoredUse, draw, worth_reading
from synesth_corpus.corpus.scheme import Usage, usage_of
from synesth_corpus.db.annotation.rounds import Reason
from synesth_corpus.model.bundles import MANDARIN
from synesth_corpus.model.interface import Model
from synesth_corpus.model.metrics.scoring import Labelled
from synesth_corpus.model.quick.model import HeadStart
from synesth_corpus.model.sieve.model import Sieve

BATCH = Batch(50, Reason.SYNESTHETIC, random_share=0)
Choice = Callable[[Pool, set[int]], list[int]]
TO_READ: dict[str, Choice] = {
    "All": lambda pool, read: [index for index in pool.words if index not in read],
    "What may be in the round": lambda pool, read: worth_reading(BATCH, pool, read),
    "Nothing": lambda pool, read: [],
}


def replay(items: list[Labelled], start: Model, to_read: Choice) -> tuple[int, int]:
    """The labels that found 80% of the synesthetic uses, and how many the encoder read."""
    uses = [use for use, _ in items]
    hits = np.array([usage_of(answer, use.original) is Usage.SYNESTHETIC for use, answer in items])
    goal, asked, read = math.ceil(0.8 * hits.sum()), list[int](), set[int]()
    words, fine = {index: use.word for index, use in enumerate(uses)}, start.probabilities(uses)
    while hits[asked].sum() < goal:
        decided = [items[index] for index in asked if not uses[index].held_out]
        readings = [(uses[index], fine[index]) for index in sorted(read & words.keys())]
        rough = Sieve("zh", decided, readings).probabilities(uses)
        fine = start.taught(decided).probabilities(uses)
        while True:
            scored = [
                ScoredUse(
                    i, word, uses[i].original, (fine if i in read else rough)[i], i not in read
                )
                for i, word in words.items()
            ]
            if not (more := to_read(pool := Pool(words, scored), read)):
                break
            read.update(more)
        for item in draw(BATCH, pool, random.Random(0)).items:
            asked.append(item.occurrence_id)
            del words[item.occurrence_id]
    return hits[asked].cumsum().tolist().index(goal) + 1, len(read)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path)
    parser.add_argument("--models", type=Path)
    options = parser.parse_args()
    items, start = read_labelled(options.records), HeadStart("zh", MANDARIN.encoder, options.models)
    for name, to_read in TO_READ.items():
        labels, read = replay(items, start, to_read)
        print(f"{name}: {labels} labels, with {read} of {len(items)} read", flush=True)


if __name__ == "__main__":
    main()
