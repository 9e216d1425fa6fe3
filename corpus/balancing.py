"""Balancing original against synesthetic uses (Zhao et al. 2024, section 3.1)."""

import random
from collections.abc import Iterable
from dataclasses import dataclass

from .records import Record
from .scheme import Modality, Usage


@dataclass(frozen=True)
class Balanced:
    synesthetic: list[Record]
    original: list[Record]
    words: list[str]
    without_original: list[str]
    """Words left out because all their sensory uses are synesthetic."""
    without_synesthetic: list[str]


def count_by_modality(records: list[Record]) -> dict[Modality, int]:
    return {m: sum(record.occurrence.original is m for record in records) for m in Modality}


def balance_uses(records: Iterable[Record], seed: int, all_words: bool = False) -> Balanced:
    """Keep the synesthetic uses, and draw as many original ones for each original modality."""
    # Sorted, so that the draw depends on the seed and the decisions and not on their order.
    ordered = sorted(records, key=lambda record: record.occurrence.id)
    synesthetic = [record for record in ordered if record.usage is Usage.SYNESTHETIC]
    original = [record for record in ordered if record.usage is Usage.ORIGINAL]
    synesthetic_words = {record.occurrence.word for record in synesthetic}
    original_words = {record.occurrence.word for record in original}
    words = synesthetic_words if all_words else synesthetic_words & original_words

    kept = [record for record in synesthetic if record.occurrence.word in words]
    drawn: list[Record] = []
    rng = random.Random(seed)
    for modality, wanted in count_by_modality(kept).items():
        pool = [
            r for r in original if r.occurrence.word in words and r.occurrence.original is modality
        ]
        drawn += rng.sample(pool, min(wanted, len(pool)))
    return Balanced(
        synesthetic=kept,
        original=drawn,
        words=sorted(words),
        without_original=sorted(synesthetic_words - words),
        without_synesthetic=sorted(original_words - words),
    )
