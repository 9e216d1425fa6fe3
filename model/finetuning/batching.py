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


def for_reading(lengths: Sequence[int], tokens: int) -> list[list[int]]:
    """Batches of at most so many tokens, padding included. The longest come first."""
    batches: list[list[int]] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        if batches and lengths[batches[-1][0]] * (len(batches[-1]) + 1) <= tokens:
            batches[-1].append(index)
        else:
            batches.append([index])
    return batches
