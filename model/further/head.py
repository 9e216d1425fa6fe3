"""Logistic regression from a quick model's features to the answers of a further question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...files.errors import SynesthError
from ..metrics.measures import Floats as Probabilities
from ..quick.features import Floats
from ..quick.quick_head import FROM_HINTS, MIN_EXAMPLES


@dataclass(frozen=True)
class QuestionHead:
    """A row for each of the question's answers, in their order."""

    weight: Floats
    bias: Floats

    def probabilities(self, features: Floats) -> Probabilities:
        from scipy.special import softmax

        if features.shape[1] != self.weight.shape[1]:
            raise SynesthError("The encoder is not the one this model was trained on. Train again.")
        found: Probabilities = softmax((features @ self.weight.T + self.bias).astype(float), axis=1)
        return found


def is_trainable(given: Sequence[str]) -> bool:
    return len(given) >= MIN_EXAMPLES and len(set(given)) >= 2


def fit(features: Floats, given: Sequence[str], answers: Sequence[str]) -> QuestionHead:
    """The penalty is the main question's. One of `answers` that was never given has no chance."""
    from sklearn.linear_model import LogisticRegression

    mean, scale = features.mean(axis=0), features.std(axis=0)
    scale[scale < 1e-6] = 1
    fitted = LogisticRegression(C=FROM_HINTS.inverse_penalty, max_iter=1000).fit(
        (features - mean) / scale, [answers.index(answer) for answer in given]
    )
    weight = np.zeros((len(answers), features.shape[1]), dtype=np.float32)
    bias = np.full(len(answers), -np.inf, dtype=np.float32)
    bias[fitted.classes_] = 0
    # Of two answers, only the second has a row: its log odds against the first.
    rows = fitted.classes_[-len(fitted.coef_) :]
    weight[rows] = fitted.coef_ / scale
    bias[rows] = fitted.intercept_ - weight[rows] @ mean
    return QuestionHead(weight, bias)
