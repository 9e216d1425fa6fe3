"""How often the intervals of `rates` hold the truth, and how many labels `--select estimate` saves.

python benchmarks/rates.py RECORDS.jsonl [--replications N]

The records' decisions stand in for annotators. Scores are the sieve's, with no labels, as in a
large pool, and stay the same from round to round. Without records, the pool is an invented one.
"""

import argparse
import random
import time
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np
from scipy.stats import hypergeom
from statsmodels.stats.proportion import proportion_confint

from synesth_corpus.annotate.selection import drawing, neyman
from synesth_corpus.corpus import intervals
from synesth_corpus.corpus.labelled.record_files import read_records
from synesth_corpus.corpus.lexicon import deferring_lexicon
from synesth_corpus.corpus.scheme import Answer, Modality
from synesth_corpus.db.annotation.frames import Frame
from synesth_corpus.db.columns import Flags, Floats, Integers
from synesth_corpus.findings.sampling.estimator import Answers, Estimator, Total
from synesth_corpus.findings.sampling.weights import Design, Sample
from synesth_corpus.model.sieve.model import Sieve
from synesth_corpus.workflows.learning.decisions import labelled

SENSES = np.eye(len(Modality), dtype=bool)
# The estimator's thresholds were chosen on draws with lower seeds.
FIRST_SEED = 10_000
# How a round is drawn, its size, and the only corpus that it may reach.
Round = tuple[str, int, int | None]
LOOP: list[Round] = [("unscored", 100, None), *[("likeliest", 100, None)] * 3]
CASES: dict[str, tuple[list[Round], bool]] = {
    "200 at random, no model": ([("unscored", 200, None)], True),
    "200 by `estimate`": ([("estimate", 200, None)], True),
    "4 rounds of 100 by `estimate`": ([("estimate", 100, None)] * 4, True),
    "100 at random, 300 likeliest": (LOOP, True),
    "100 at random, 100 likeliest": (LOOP[:2], True),
    "100 at random, 300 likeliest, 200 by `estimate`": ([*LOOP, ("estimate", 200, None)], True),
    "150 in one corpus, then 200 by `estimate`": (
        [("unscored", 150, 0), ("estimate", 200, None)],
        True,
    ),
    "Useless model: 200 by `estimate`": ([("estimate", 200, None)], False),
    "Useless model: 100, 300 likeliest": (LOOP, False),
    "Useless model: 100, 300 likeliest, 200 by `estimate`": (
        [*LOOP, ("estimate", 200, None)],
        False,
    ),
}


@dataclass(frozen=True, eq=False)
class Pool:
    original: Integers
    corpus: Integers
    word: Integers
    uses: Floats
    scores: Floats

    def repeated(self, times: int) -> "Pool":
        return Pool(*(np.concatenate([column] * times) for column in vars(self).values()))

    def with_useless_model(self) -> "Pool":
        """As sure of itself as the real one, about the wrong sentences."""
        shuffled = np.random.default_rng(0).permutation(self.scores)
        return replace(self, scores=shuffled * ~SENSES[self.original])


def labelled_pool(path: Path) -> Pool:
    uses, answers = zip(*labelled(read_records(path, deferring_lexicon()).distinct()), strict=True)
    odds = Sieve("zh").probabilities(uses)
    original = np.array([list(Modality).index(use.original) for use in uses])
    transfers = ~SENSES[original]
    return Pool(
        original,
        # Reviews and the rest or, in a file with no corpora, the tagged sentences and the rest.
        np.array([int(use.corpus == "reviews" or use.pos is None) for use in uses]),
        np.unique([use.word for use in uses], return_inverse=True)[1],
        transfers * np.array([[float(a == m) for m in Modality] for a in answers]),
        transfers * np.array([[chances[Answer(m)] for m in Modality] for chances in odds]),
    )


def invented_pool(size: int = 2500) -> Pool:
    rng = np.random.default_rng(0)
    original = rng.choice(5, size, p=[0.3, 0.1, 0.05, 0.45, 0.1])
    target = (original + rng.choice([1, 2, 3, 4], size, p=[0.1, 0.05, 0.35, 0.5])) % 5
    hit = rng.random(size) < np.array([0.12, 0.1, 0.02, 0.025, 0.03])[original]
    score = 1 / (1 + np.exp(2.75 - 3.2 * (rng.normal(size=size) + 3.2 * hit - 1.6)))
    uses, scores = (SENSES[target] * values[:, None].astype(float) for values in (hit, score))
    return Pool(original, rng.integers(2, size=size), rng.zipf(1.3, size), uses, scores)


def plan(
    pool: Pool, round_: Round, asked: Flags, earlier: Floats
) -> tuple[Integers, Floats, Frame]:
    way, size, corpus = round_
    eligible = np.ones(len(asked), bool) if corpus is None else pool.corpus == corpus
    left = np.flatnonzero(eligible & ~asked)
    scores = pool.scores[left].sum(axis=1) * (np.nan if way == "unscored" else 1)
    if way == "estimate":
        importance = neyman.importance_of(np.eye(2)[pool.corpus])
        chances = neyman.inclusion_probabilities(size, scores, importance[left], earlier[left])
    else:
        chances = np.full(len(left), (size // 10 if way == "likeliest" else size) / len(left))
    return left, chances, drawing.sampling_frame(eligible, left, chances, scores)


@lru_cache(1)
def first_plan(pool: Pool, round_: Round) -> tuple[Integers, Floats, Frame]:
    return plan(pool, round_, np.zeros(len(pool.word), bool), np.zeros(len(pool.word)))


def play(pool: Pool, rounds: Sequence[Round], rng: random.Random) -> Estimator:
    asked, earlier = np.zeros(len(pool.word), bool), np.zeros(len(pool.word))
    samples: list[Sample] = []
    for round_ in rounds:
        left, chances, frame = (
            plan(pool, round_, asked, earlier) if samples else first_plan(pool, round_)
        )
        drawn = left[neyman.systematic_sample(chances, rng)]
        samples.append(Sample(frame, drawn))
        asked[drawn], earlier = True, earlier + neyman.sampling_fraction(frame)
        if round_[0] == "likeliest":
            asked[np.argsort(asked - pool.scores.sum(axis=1))[: round_[1] - len(drawn)]] = True
    answers = Answers(asked, np.zeros_like(asked), pool.uses * asked[:, None])
    return Estimator(Design(samples, pool.corpus, asked), answers)


def total(
    pool: Pool, estimator: Estimator, members: Integers, targets: Flags | bool = True
) -> Total:
    wanted = ~SENSES[pool.original[members]] & targets
    return estimator.totals(members, np.ones(len(members)), [wanted])[0]


def groups(pool: Pool) -> Iterator[tuple[str, Flags, Flags]]:
    """Each with its kind. A cell with no use is left out, since no interval can miss it."""
    everything, any_target = np.ones(len(pool.word), bool), np.ones(5, bool)
    yield "Overall", everything, any_target
    for corpus in (0, 1):
        yield "Corpus", pool.corpus == corpus, any_target
    for sense in range(5):
        yield "Modality", pool.original == sense, any_target
        for target in np.flatnonzero(pool.uses[pool.original == sense].any(axis=0)):
            yield "Transfer", pool.original == sense, SENSES[target]
    for word, _ in Counter(pool.word[pool.uses.any(axis=1)].tolist()).most_common(5):
        yield "Word", pool.word == word, any_target


def coverage(pool: Pool, rounds: Sequence[Round], replications: int) -> list[str]:
    subgroups = [(kind, np.flatnonzero(mask), targets) for kind, mask, targets in groups(pool)]
    truths = [pool.uses[members][:, targets].sum() for _, members, targets in subgroups]
    sizes = [len(members) for _, members, _ in subgroups]
    held, values = np.full((replications, len(subgroups) + 1), np.nan), []
    for seed in range(replications):
        estimator = play(pool, rounds, random.Random(FIRST_SEED + seed))
        totals = [total(pool, estimator, members, t) for _, members, t in subgroups]
        for index, (its, truth) in enumerate(zip(totals, truths, strict=True)):
            if found := its.estimate:
                held[seed, index] = found.low <= truth <= found.high
        whole, first, second = (its.estimate for its in totals[:3])
        assert whole and first and second
        values.append(whole.value)
        gap = intervals.difference(first.scaled(1 / sizes[1]), second.scaled(1 / sizes[2]))
        held[seed, -1] = gap.low <= truths[1] / sizes[1] - truths[2] / sizes[2] <= gap.high
    kinds, given = np.array([kind for kind, *_ in subgroups] + ["Difference"]), ~np.isnan(held)
    rates = np.nansum(held, axis=0) / given.sum(axis=0).clip(1)
    # A group with too small a sample has no interval. Of a few intervals, no share can be told.
    often_given = given.mean(axis=0) >= 0.2
    cells = [f"{np.mean(values):.1f} ± {np.std(values) / replications**0.5:.1f}"]
    for kind in ("Overall", "Corpus", "Difference", "Modality", "Transfer", "Word"):
        its = 100 * rates[(kinds == kind) & often_given]
        cells.append(f"{its.min():.1f}")
    return cells


def random_width(count: int, uses: int, size: int) -> float:
    """The mean width of Wilson's interval on a simple random sample, without replacement."""
    hits, effective = np.arange(min(size, uses) + 1), size * (count - 1) / (count - size)
    low, high = proportion_confint(hits / size * effective, effective, method="wilson")
    return float(hypergeom.pmf(hits, count, uses, size) @ (high - low))


def saving(pool: Pool, size: int, replications: int) -> list[str]:
    """How many times as many random labels give the overall share the same width, or variance."""
    count, uses = len(pool.word), int(pool.uses.sum())
    seeds = range(FIRST_SEED, FIRST_SEED + replications)
    played = (play(pool, [("estimate", size, None)], random.Random(seed)) for seed in seeds)
    totals = (total(pool, estimator, np.arange(count)).estimate for estimator in played)
    values, lows, highs = np.array([astuple(interval) for interval in totals if interval]).T / count
    share, width = uses / count, np.mean(highs - lows)
    by_width = bisect(range(1, count), -width, key=lambda n: -random_width(count, uses, n))
    by_variance = 1 / (values.var() / (share * (1 - share)) + 1 / count)
    held = np.mean((lows <= share) & (share <= highs))
    widths = (f"{100 * half:.2f}" for half in (width, random_width(count, uses, size)))
    figures = (f"{ratio:.1f}" for ratio in (by_width / size, by_variance / size, 100 * held))
    return [f"{count:,}", f"{size:,}", *widths, *figures]


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", type=Path, nargs="?")
    parser.add_argument("--replications", type=int, default=600)
    options = parser.parse_args()
    pool = labelled_pool(options.records) if options.records else invented_pool()
    print(f"{len(pool.word):,} occurrences, {pool.uses.sum():.0f} synesthetic.")
    print("Groups:", dict(Counter(kind for kind, *_ in groups(pool))))
    row(
        "Rounds", "Mean estimate", "Overall", "Corpus", "Difference", "Modality", "Transfer", "Word"
    )
    for name, (rounds, useful) in CASES.items():
        variant = pool if useful else pool.with_useless_model()
        row(name, *coverage(variant, rounds, options.replications))
    row(
        "Pool",
        "Labels",
        "Width",
        "Width at random",
        "Saving in width",
        "Saving in variance",
        "Coverage",
    )
    for times, size in ((1, 200), (1, 400), (10, 200), (10, 500), (10, 1000), (10, 2000)):
        row(*saving(pool.repeated(times), size, options.replications // (1 if times == 1 else 2)))
    print(f"{time.process_time():.0f} CPU seconds")


if __name__ == "__main__":
    main()
