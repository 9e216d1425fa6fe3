"""Splitting a balanced dataset so that no sentence, and by default no word, is in two splits."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import Generic

from ..lexicon import Lexicon
from ..occurrences import characters
from ..records import LabelledUse, Record, Use, in_order
from ..scheme import Modality, Usage
from .allotting import TRAIN, ItemGroup, allot
from .balancing import Balanced

SPLITS = ("train", "dev", "test")

_USAGES = (Usage.SYNESTHETIC, Usage.ORIGINAL)
# In tenths of an item. A synesthetic use cannot be replaced; an original one often can.
_LOSS = {Usage.SYNESTHETIC: 40, Usage.ORIGINAL: 10}


@dataclass(frozen=True)
class Division(Generic[Use]):
    splits: dict[str, list[Use]]
    dropped: list[Use]
    redrawn: int
    """Original uses that gave way to another of the same modality."""


def family_of(word: str, lexicon: Lexicon) -> str:
    """The word that `word` reduplicates: 冷 for 冷冷 and 冷冰冰, 甜蜜 for 甜蜜蜜 and 甜甜蜜蜜.

    A compound such as 冰冷 is its own family: shared characters would chain most words together.
    """
    if lexicon.language.spaced:
        return word
    if repeated := re.fullmatch(r"(.+)\1", word) or re.fullmatch(r"(.)\1(.)\2", word):
        base = "".join(repeated.groups())
    elif re.fullmatch(r".(.)\1", word):
        base = word[:2] if lexicon.find(word[:2]) else word[0]
    else:
        return word
    entry = lexicon.find(base)
    return entry.word if entry else base


def is_random_and_blind(record: Record) -> bool:
    ballot = record.ballot
    return ballot.selection.by_chance and all(vote.blind for vote in ballot.votes)


def split_uses(
    balanced: Balanced[Use],
    lexicon: Lexicon,
    seed: int,
    by_sentence: bool = False,
    may_be_held_out: Callable[[Use], bool] = lambda _: True,
) -> Division[Use]:
    """Dev and test take only the uses that `may_be_held_out`."""
    family = cache(lambda word: family_of(word, lexicon))

    def group_of(record: Use) -> str:
        return _sentence(record) if by_sentence else family(record.occurrence.word)

    records = in_order(balanced.synesthetic + balanced.original)
    members = _grouped(records, group_of)
    groups = _groups(list(members.values()), may_be_held_out)
    split_of = dict(zip(members, allot(groups, random.Random(seed)), strict=True))
    admissible = [r for r in records if split_of[group_of(r)] == TRAIN or may_be_held_out(r)]
    split_of_sentence = {
        sentence: _neediest_split((split_of[group_of(record)], record) for record in in_sentence)
        for sentence, in_sentence in _grouped(admissible, _sentence).items()
    }
    splits: list[list[Use]] = [[] for _ in SPLITS]

    def admit(record: Use, split: int) -> bool:
        group, sentence = group_of(record), _sentence(record)
        fits = split_of.get(group, split) == split_of_sentence.get(sentence, split) == split
        if fits := fits and (split == TRAIN or may_be_held_out(record)):
            split_of[group] = split_of_sentence[sentence] = split
            splits[split].append(record)
        return fits

    spare = _grouped(balanced.spare, lambda record: record.occurrence.original)
    refused = [record for record in records if not admit(record, split_of[group_of(record)])]
    dropped = []
    for record in refused:
        pool = spare.get(record.occurrence.original, []) if record.usage is Usage.ORIGINAL else []
        split = split_of[group_of(record)]
        # The spare uses come in random order, so the first that fits is a random draw.
        found = next((n for n, other in enumerate(pool) if admit(other, split)), None)
        if found is None:
            dropped.append(record)
        else:
            del pool[found]
    named = dict(zip(SPLITS, map(in_order, splits), strict=True))
    return Division(named, dropped, len(refused) - len(dropped))


def _sentence(record: LabelledUse) -> str:
    return characters(record.occurrence.text)


def _loss(records: Iterable[LabelledUse]) -> int:
    return sum(_LOSS[usage] for record in records if (usage := record.usage))


def _grouped(records: list[Use], key: Callable[[Use], str]) -> dict[str, list[Use]]:
    found = defaultdict(list)
    for record in records:
        found[key(record)].append(record)
    return dict(found)


def _groups(members: list[list[Use]], may_be_held_out: Callable[[Use], bool]) -> list[ItemGroup]:
    groups = []
    losses: dict[str, Counter[int]] = defaultdict(Counter)
    for index, records in enumerate(members):
        held_out = list(filter(may_be_held_out, records))
        loss = _loss(records) - _loss(held_out)
        groups.append(ItemGroup(_counts(records), _counts(held_out), loss))
        for record in records:
            losses[_sentence(record)][index] += _loss([record])
    for by_group in losses.values():
        for one, other in combinations(by_group, 2):
            cost = min(by_group[one], by_group[other])
            groups[one].separation_costs[other] += cost
            groups[other].separation_costs[one] += cost
    return groups


def _counts(records: Sequence[LabelledUse]) -> list[int]:
    usages = Counter(record.usage for record in records)
    modalities = Counter(record.occurrence.original for record in records)
    return [len(records), *(usages[u] for u in _USAGES), *(modalities[m] for m in Modality)]


def _neediest_split(wanted_in: Iterable[tuple[int, LabelledUse]]) -> int:
    """The split that would lose most without the sentence; in a tie, not train, which is largest."""
    losses: Counter[int] = Counter()
    for split, record in wanted_in:
        losses[split] += _loss([record])
    return max(losses, key=lambda split: (losses[split], split))
