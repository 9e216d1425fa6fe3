"""Splitting a balanced dataset so that no sentence, and by default no word, is in two splits."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from ..decisions import Selection
from ..lexicon import Lexicon
from ..occurrences import characters
from ..records import Record, in_order
from ..scheme import Modality, Usage
from .allotting import TRAIN, Group, allot
from .balancing import Balanced

SPLITS = ("train", "dev", "test")

_USAGES = (Usage.SYNESTHETIC, Usage.ORIGINAL)
# In tenths of an item. A synesthetic use cannot be replaced; an original one often can.
_LOSS = {Usage.SYNESTHETIC: 40, Usage.ORIGINAL: 10}


@dataclass(frozen=True)
class Division:
    splits: dict[str, list[Record]]
    dropped: list[Record]
    redrawn: int
    """Original uses that gave way to another of the same modality."""


def family_of(word: str, lexicon: Lexicon) -> str:
    """The word that `word` reduplicates: 冷 for 冷冷 and 冷冰冰, 甜蜜 for 甜蜜蜜 and 甜甜蜜蜜.

    A compound such as 冰冷 is its own family: shared characters would chain most words together.
    """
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
    return ballot.selection is Selection.RANDOM and all(vote.blind for vote in ballot.votes)


def split_uses(
    balanced: Balanced,
    lexicon: Lexicon,
    seed: int,
    by_sentence: bool = False,
    blind_eval: bool = False,
) -> Division:
    """With `blind_eval`, dev and test take only what was drawn at random and answered blind."""
    family = cache(lambda word: family_of(word, lexicon))

    def group_of(record: Record) -> str:
        return _sentence(record) if by_sentence else family(record.occurrence.word)

    def may_be_held_out(record: Record) -> bool:
        return not blind_eval or is_random_and_blind(record)

    records = in_order(balanced.synesthetic + balanced.original)
    members = _grouped(records, group_of)
    groups = _groups(list(members.values()), may_be_held_out)
    homes = dict(zip(members, allot(groups, random.Random(seed)), strict=True))
    welcome = [r for r in records if homes[group_of(r)] == TRAIN or may_be_held_out(r)]
    sentence_homes = {
        sentence: _strongest_claim((homes[group_of(record)], record) for record in own)
        for sentence, own in _grouped(welcome, _sentence).items()
    }
    splits: list[list[Record]] = [[] for _ in SPLITS]

    def admit(record: Record, split: int) -> bool:
        group, sentence = group_of(record), _sentence(record)
        fits = homes.get(group, split) == sentence_homes.get(sentence, split) == split
        if fits := fits and (split == TRAIN or may_be_held_out(record)):
            homes[group] = sentence_homes[sentence] = split
            splits[split].append(record)
        return fits

    spare = _grouped(balanced.spare, lambda record: record.occurrence.original)
    refused = [record for record in records if not admit(record, homes[group_of(record)])]
    dropped = []
    for record in refused:
        pool = spare.get(record.occurrence.original, []) if record.usage is Usage.ORIGINAL else []
        split = homes[group_of(record)]
        # The spare uses come in random order, so the first that fits is a random draw.
        found = next((n for n, other in enumerate(pool) if admit(other, split)), None)
        if found is None:
            dropped.append(record)
        else:
            del pool[found]
    named = dict(zip(SPLITS, map(in_order, splits), strict=True))
    return Division(named, dropped, len(refused) - len(dropped))


def _sentence(record: Record) -> str:
    return characters(record.occurrence.text)


def _loss(records: Iterable[Record]) -> int:
    return sum(_LOSS[usage] for record in records if (usage := record.usage))


def _grouped(records: list[Record], key: Callable[[Record], str]) -> dict[str, list[Record]]:
    found = defaultdict(list)
    for record in records:
        found[key(record)].append(record)
    return dict(found)


def _groups(members: list[list[Record]], may_be_held_out: Callable[[Record], bool]) -> list[Group]:
    groups = []
    stakes: dict[str, Counter[int]] = defaultdict(Counter)
    for index, own in enumerate(members):
        held_out = list(filter(may_be_held_out, own))
        groups.append(Group(_counts(own), _counts(held_out), _loss(own) - _loss(held_out)))
        for record in own:
            stakes[_sentence(record)][index] += _loss([record])
    for stake in stakes.values():
        for one, other in combinations(stake, 2):
            cost = min(stake[one], stake[other])
            groups[one].ties[other] += cost
            groups[other].ties[one] += cost
    return groups


def _counts(records: list[Record]) -> list[int]:
    usages = Counter(record.usage for record in records)
    modalities = Counter(record.occurrence.original for record in records)
    return [len(records), *(usages[u] for u in _USAGES), *(modalities[m] for m in Modality)]


def _strongest_claim(claims: Iterable[tuple[int, Record]]) -> int:
    """The split that would lose most without the sentence; in a tie, not train, which is largest."""
    stakes: Counter[int] = Counter()
    for split, record in claims:
        stakes[split] += _loss([record])
    return max(stakes, key=lambda split: (stakes[split], split))
