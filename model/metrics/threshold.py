"""From what probability a model calls a use synesthetic."""

from collections.abc import Sequence

import numpy as np

from ...corpus.scheme import Answer
from .scoring import Prediction

MIN_SYNESTHETIC = 10


def choose_threshold(predictions: Sequence[Prediction], answers: Sequence[Answer]) -> float | None:
    """Half of the best F1 that any threshold gives these; None if too few are synesthetic.

    Calling one more use synesthetic raises the expected F1 just when its probability is above half
    of that F1. The threshold that happens to score best on so few items is far noisier.
    """
    from sklearn.metrics import precision_recall_curve

    truth = [p.would_be_synesthetic(answer) for p, answer in zip(predictions, answers, strict=True)]
    if sum(truth) < MIN_SYNESTHETIC:
        return None
    precision, recall, _ = precision_recall_curve(truth, [p.p_synesthetic for p in predictions])
    f1 = 2 * precision * recall / np.maximum(precision + recall, 1e-12)
    return round(float(f1.max()) / 2, 3)
