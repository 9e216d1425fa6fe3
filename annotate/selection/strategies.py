"""The ways of choosing a batch from the pool. `push` and `simulate` both use these."""

import heapq
import math
import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ...corpus.errors import SynesthError
from ...corpus.scheme import Answer, Modality
from ...db.rounds import NewItem, Reason

STRATEGIES = (
    Reason.RANDOM,
    Reason.SYNESTHETIC,
    Reason.UNCERTAIN,
    Reason.SHORTFALL,
    Reason.ESTIMATE,
)
BY_MODEL = (Reason.SYNESTHETIC, Reason.UNCERTAIN)
# `annotate/estimation/drawing.py` draws the one that `draw` does not.
SCORED = (*BY_MODEL, Reason.ESTIMATE)
DEFAULT_RANDOM_SHARE, DEFAULT_BLIND_SHARE = 0.1, 0.2

# A word that holds a fifth of the batch already must be 2.4 times as promising as a new one.
_WORD_AVERSION = 4
_TARGETS = {own: [Answer(m) for m in Modality if m is not own] for own in Modality}


class Candidate(NamedTuple):
    id: int
    word: str
    original: Modality
    probabilities: Mapping[Answer, float]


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


def draw(
    batch: Batch,
    pool: Mapping[int, str],
    candidates: Iterable[Candidate],
    rng: random.Random,
    filtered: bool = False,
) -> list[NewItem]:
    """The model's choices among `candidates`, best first, and then the random ones.

    `pool` gives each occurrence's word. The random share is drawn first and from all of it,
    scored or not, so that it is a fair sample of what was unasked before this round.
    """
    by_model = batch.strategy in BY_MODEL
    size = min(batch.size, len(pool))
    drawn = _at_random(pool, _random_count(batch, pool), batch.per_word, rng)
    fair = not filtered and all(math.isclose(p, len(drawn) / len(pool)) for p in drawn.values())
    reason = Reason.RANDOM if fair else Reason.FILTERED
    reason = Reason.SHORTFALL if batch.strategy is Reason.SHORTFALL else reason
    items = [NewItem(reason, i, probability=p, pool_size=len(pool)) for i, p in drawn.items()]
    if not by_model:
        return items
    rest = [candidate for candidate in candidates if candidate.id not in drawn]
    best = _best(batch, rest, size - len(drawn), Counter(pool[i] for i in drawn))
    return [NewItem(batch.strategy, i, probability=1, pool_size=len(rest)) for i in best] + items


def probabilities(batch: Batch, pool: Mapping[int, str]) -> dict[int, float]:
    """Each one's chance of being among the random items that `draw` takes."""
    size = _random_count(batch, pool)
    if batch.per_word is None or not size:
        return dict.fromkeys(pool, size / len(pool))
    sizes = Counter(pool.values())
    quotas = _quotas(sizes, size, batch.per_word)
    return {row_id: quotas[word] / sizes[word] for row_id, word in pool.items()}


def _random_count(batch: Batch, pool: Mapping[int, str]) -> int:
    size = min(batch.size, len(pool))
    return share_of(size, batch.random_share) if batch.strategy in BY_MODEL else size


def _quotas(sizes: Counter[str], size: int, cap: int) -> dict[str, float]:
    quotas, seats, left = {}, float(size), sizes.total()
    for word, own in sizes.most_common():
        quotas[word] = min(cap, own, seats * own / left)
        seats, left = seats - quotas[word], left - own
    return quotas


def _at_random(
    pool: Mapping[int, str], size: int, cap: int | None, rng: random.Random
) -> dict[int, float]:
    """Each id drawn, with the probability that it had."""
    if cap is None or not size:
        return dict.fromkeys(rng.sample(list(pool), size), size / max(len(pool), 1))
    by_word: dict[str, list[int]] = defaultdict(list)
    for row_id, word in pool.items():
        by_word[word].append(row_id)
    quotas = _quotas(Counter(pool.values()), size, cap)
    # Systematic sampling: a word gets its quota rounded up or down, so the cap holds and every
    # probability is still exact.
    drawn, position = dict[int, float](), rng.random()
    for word in rng.sample(list(by_word), len(by_word)):
        ids, position = by_word[word], position + quotas[word]
        drawn |= dict.fromkeys(rng.sample(ids, int(position)), quotas[word] / len(ids))
        position %= 1
    return drawn


def _best(
    batch: Batch, candidates: Sequence[Candidate], size: int, words: Counter[str]
) -> list[int]:
    """Greedily, each choice making its word and its pair of modalities less attractive."""
    groups: dict[tuple[str, Modality, Answer], list[tuple[float, int]]] = defaultdict(list)
    for row_id, word, original, probabilities in candidates:
        targets = _TARGETS[original]
        p = sum(probabilities[target] for target in targets)
        merit = p if batch.strategy is Reason.SYNESTHETIC else min(p, 1 - p)
        groups[word, original, max(targets, key=probabilities.__getitem__)].append((merit, row_id))
    for members in groups.values():
        members.sort(key=lambda member: member[0])
    pairs = Counter[tuple[Modality, Answer]]()

    def priority(key: tuple[str, Modality, Answer]) -> float:
        spread = (1 - words[key[0]] / batch.size) ** _WORD_AVERSION
        return -groups[key][-1][0] * spread * (1 - pairs[key[1:]] / batch.size)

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
