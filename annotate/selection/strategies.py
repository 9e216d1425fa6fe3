"""The ways of choosing a batch from the pool. `push` and `simulate` both use these."""

import heapq
import math
import random
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...corpus.scheme import Answer, Modality, p_synesthetic
from ...db.annotation.rounds import NewItem, Reason
from ...db.columns import Floats
from ...files.errors import SynesthError
from . import neyman

STRATEGIES = (
    Reason.RANDOM,
    Reason.SYNESTHETIC,
    Reason.UNCERTAIN,
    Reason.SHORTFALL,
    Reason.ESTIMATE,
)
BY_MODEL = (Reason.SYNESTHETIC, Reason.UNCERTAIN)
SCORED = (*BY_MODEL, Reason.ESTIMATE)
DEFAULT_RANDOM_SHARE, DEFAULT_BLIND_SHARE = 0.1, 0.2

# A word that holds a fifth of the batch already must be 2.4 times as promising as a new one.
_REPEAT_PENALTY = 4
# Of the uses that the sieve puts first, a second reading finds some to be worth less. So one that it
# alone has scored counts for this much, and a model that has confirmed a round need read no further.
_UNREAD_WORTH = {Reason.SYNESTHETIC: 0.85, Reason.UNCERTAIN: 0.6}
# A use with less chance than this of being drawn, or so small a part of a round, is not worth reading.
_NEGLIGIBLE = 0.05
_TARGETS = {source: [Answer(m) for m in Modality if m is not source] for source in Modality}


class ScoredUse(NamedTuple):
    id: int
    word: str
    original: Modality
    probabilities: Mapping[Answer, float]
    is_sieved: bool = False
    """Whether no slower model has read it."""


@dataclass(frozen=True)
class Batch:
    """What to ask for."""

    size: int
    strategy: Reason = Reason.RANDOM
    random_share: float = DEFAULT_RANDOM_SHARE
    per_word: int | None = None

    def __post_init__(self) -> None:
        if self.size < 1 or (self.per_word is not None and self.per_word < 1):
            raise SynesthError("A round needs a size, and a cap per word, of 1 or more.")
        check_share(self.random_share)
        if self.strategy is Reason.ESTIMATE and self.per_word:
            raise SynesthError(
                "A cap per word would widen the intervals that `--select estimate` narrows. "
                "Leave one of the two out."
            )


@dataclass(frozen=True)
class Pool:
    """The uses that may be drawn. Its arrays are in the order of `words`."""

    words: Mapping[int, str]
    """Each use's, by id."""
    scored: Sequence[ScoredUse] = ()
    filtered: bool = False
    """Whether it is only a part of what is unasked."""
    importance: Floats | float = 1
    sampled_before: Floats | float = 0
    """These two are as `neyman.inclusion_probabilities` takes them."""

    @cached_property
    def scores(self) -> Floats:
        """The model's probability that each is synesthetic; NaN for a use with no score."""
        known = {use.id: p_synesthetic(use.probabilities, use.original) for use in self.scored}
        return np.array([known.get(row_id, np.nan) for row_id in self.words], float)


class Draw(NamedTuple):
    items: list[NewItem]
    """The model's choices, best first, and then the random ones."""
    inclusion_probabilities: Floats
    """For each use of the pool, its chance of being among the random ones."""


def parse_strategy(name: str, among: Sequence[Reason] = STRATEGIES) -> Reason:
    if name.strip().casefold() not in among:
        raise SynesthError(f"Cannot select by {name!r}. Use one of: {', '.join(among)}.")
    return Reason(name.strip().casefold())


def check_share(share: float) -> None:
    if not 0 <= share <= 1:
        raise SynesthError(f"A share is from 0 to 1, such as 0.2 for a fifth; {share} is not.")


def share_of(size: int, share: float) -> int:
    """At least one, unless none is wanted or it would be the whole batch."""
    return max(round(size * share), int(share > 0 and size > 1))


def draw(batch: Batch, pool: Pool, rng: random.Random) -> Draw:
    """Every strategy draws a probability sample. Those `BY_MODEL` then fill up the batch.

    The sample comes first and from the whole pool, scored or not, so that it stands for all that
    was unasked before this round.
    """
    ids, size = list(pool.words), min(batch.size, len(pool.words))
    sample_size = share_of(size, batch.random_share) if batch.strategy in BY_MODEL else size
    drawn, probabilities = _sample(batch, pool, sample_size, rng)
    if batch.strategy in (Reason.SHORTFALL, Reason.ESTIMATE):
        reason: Reason = batch.strategy
    else:
        is_even = all(math.isclose(p, len(drawn) / len(ids)) for p in probabilities[drawn])
        reason = Reason.RANDOM if is_even and not pool.filtered else Reason.FILTERED
    items = [NewItem(reason, ids[n], None, float(probabilities[n]), len(ids)) for n in drawn]
    if batch.strategy in BY_MODEL:
        taken = {ids[n] for n in drawn}
        rest = [use for use in pool.scored if use.id not in taken]
        best = _best(batch, rest, size - len(drawn), Counter(pool.words[i] for i in taken))
        items[:0] = [NewItem(batch.strategy, i, probability=1, pool_size=len(rest)) for i in best]
    return Draw(items, probabilities)


def worth_reading(batch: Batch, pool: Pool, read: Container[int]) -> list[int]:
    """The unread uses that may be in the round, first things first. None, if they hardly matter."""
    if batch.strategy in BY_MODEL:
        contenders = _best(batch, pool.scored, batch.size, Counter())
    else:
        ones, ids = np.ones(len(pool.words)), list(pool.words)
        chances = neyman.inclusion_probabilities(batch.size, pool.scores, ones, 0 * ones)
        likeliest = np.argsort(-chances, kind="stable")[: (chances >= _NEGLIGIBLE).sum()]
        contenders = [ids[position] for position in likeliest]
    unread = [row_id for row_id in contenders if row_id not in read]
    return unread if len(unread) > _NEGLIGIBLE * min(batch.size, len(pool.words)) else []


def _sample(batch: Batch, pool: Pool, size: int, rng: random.Random) -> tuple[list[int], Floats]:
    """The positions drawn, and every use's inclusion probability."""
    ones = np.ones(len(pool.words))
    if batch.strategy is Reason.ESTIMATE:
        probabilities = neyman.inclusion_probabilities(
            size, pool.scores, ones * pool.importance, ones * pool.sampled_before
        )
        return neyman.systematic_sample(probabilities, rng).tolist(), probabilities
    if batch.per_word and size:
        return _stratified_by_word(list(pool.words.values()), size, batch.per_word, rng)
    return rng.sample(range(len(ones)), size), ones * size / len(ones)


def _stratified_by_word(
    words: Sequence[str], size: int, cap: int, rng: random.Random
) -> tuple[list[int], Floats]:
    """Proportional allocation, in which what a word loses to the cap goes to the rarer ones."""
    strata: dict[str, list[int]] = defaultdict(list)
    for position, word in enumerate(words):
        strata[word].append(position)
    quotas, unallocated, uses_left = {}, float(size), len(words)
    for word, count in Counter(words).most_common():
        quotas[word] = min(cap, count, unallocated * count / uses_left)
        unallocated, uses_left = unallocated - quotas[word], uses_left - count
    # Systematic sampling: a word gets its quota rounded up or down, so the cap holds and every
    # probability is still exact.
    drawn, carried = list[int](), rng.random()
    for word in rng.sample(list(strata), len(strata)):
        count, carried = int(carried + quotas[word]), (carried + quotas[word]) % 1
        drawn += rng.sample(strata[word], count)
    return drawn, np.array([quotas[word] / len(strata[word]) for word in words])


def _best(
    batch: Batch, candidates: Sequence[ScoredUse], size: int, words: Counter[str]
) -> list[int]:
    """Greedily, each choice making its word and its pair of modalities less attractive."""
    groups: dict[tuple[str, Modality, Answer], list[tuple[float, int]]] = defaultdict(list)
    for row_id, word, original, probabilities, is_sieved in candidates:
        targets = _TARGETS[original]
        p = sum(probabilities[target] for target in targets)
        utility = p if batch.strategy is Reason.SYNESTHETIC else min(p, 1 - p)
        utility *= _UNREAD_WORTH[batch.strategy] if is_sieved else 1
        likeliest = max(targets, key=probabilities.__getitem__)
        groups[word, original, likeliest].append((utility, row_id))
    for members in groups.values():
        members.sort(key=lambda member: member[0])
    pairs = Counter[tuple[Modality, Answer]]()

    def priority(key: tuple[str, Modality, Answer]) -> float:
        novelty = (1 - words[key[0]] / batch.size) ** _REPEAT_PENALTY
        return -groups[key][-1][0] * novelty * (1 - pairs[key[1:]] / batch.size)

    # Priorities only ever worsen, so one needs updating only when it reaches the top.
    queue = sorted((priority(key), key) for key in groups)
    chosen: list[int] = []
    while queue and len(chosen) < size:
        was, key = heapq.heappop(queue)
        if batch.per_word and words[key[0]] >= batch.per_word:
            continue
        if was == priority(key):
            chosen.append(groups[key].pop()[1])
            words[key[0]] += 1
            pairs[key[1:]] += 1
        if groups[key]:
            heapq.heappush(queue, (priority(key), key))
    return chosen
