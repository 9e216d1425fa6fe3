"""Asking a further question batch by batch, of uses whose answers are known."""

import random
from collections.abc import Sequence
from functools import cache
from statistics import fmean

import numpy as np

from ..metrics.measures import Floats as Probabilities
from ..quick.features import Floats
from . import head
from .model import Answered

RANDOM, LIKELIEST, UNCERTAIN = STRATEGIES = ("random", "likeliest", "uncertain")


class Replay:
    """An answer reaches the model only once it has been asked, and a held-out one never does."""

    def __init__(
        self, items: Sequence[Answered], features: Floats, answers: Sequence[str], sought: str
    ) -> None:
        self._items, self._features, self._answers = items, features, answers
        self._sought = answers.index(sought)
        self.held_out = [row for row, (use, _) in enumerate(items) if use.held_out]
        self._after = cache(self._probabilities_after)

    def order(self, strategy: str, batch_size: int, seed: int) -> list[int]:
        """The rows as they are asked. It is at random until there is enough to train on."""
        order = random.Random(seed).sample(range(len(self._items)), len(self._items))
        if strategy == RANDOM:
            return order
        for done in range(batch_size, len(order), batch_size):
            if (probabilities := self._after(frozenset(order[:done]))) is not None:
                p = probabilities[:, self._sought]
                merit = p if strategy == LIKELIEST else np.minimum(p, 1 - p)
                order[done:] = sorted(order[done:], key=merit.item, reverse=True)
        return order

    def scores(self, runs: Sequence[Sequence[int]]) -> tuple[float | None, float | None]:
        """The mean held-out F1 and average precision, if every run has taught a model."""
        from sklearn.metrics import average_precision_score, f1_score

        truth = [self._items[row][1] == self._answers[self._sought] for row in self.held_out]
        after = (self._after(frozenset(run)) for run in runs)
        taught = [odds[self.held_out] for odds in after if odds is not None]
        if len(taught) < len(runs) or not any(truth):
            return None, None
        return (
            fmean(f1_score(truth, odds.argmax(1) == self._sought) for odds in taught),
            fmean(average_precision_score(truth, odds[:, self._sought]) for odds in taught),
        )

    def _probabilities_after(self, asked: frozenset[int]) -> Probabilities | None:
        rows = sorted(asked.difference(self.held_out))
        given = [self._items[row][1] for row in rows]
        if not head.is_trainable(given):
            return None
        return head.fit(self._features[rows], given, self._answers).probabilities(self._features)
