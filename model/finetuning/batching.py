"""Batches of like length, so that little of the work is padding."""

import random
from collections.abc import Sequence

# Lengths are blurred by this share, so that an example has other neighbours in each epoch.
_BLUR = 0.1


def for_training(
    lengths: Sequence[int], size: int, by_length: bool, rng: random.Random
) -> list[list[int]]:
    """The indices in each batch of one epoch."""
    order = list(range(len(lengths)))
    rng.shuffle(order)
    if by_length:
        order.sort(key=lambda index: lengths[index] * (1 + rng.uniform(-_BLUR, _BLUR)))
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    rng.shuffle(batches)
    return batches


def for_reading(lengths: Sequence[int], tokens: int, size: int | None = None) -> list[list[int]]:
    """Batches of at most so many tokens, padding included, and examples. The longest come first."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        last = batches[-1] if batches else []
        if last and len(last) != size and lengths[last[0]] * (len(last) + 1) <= tokens:
            last.append(index)
        else:
            batches.append([index])
    return batches
