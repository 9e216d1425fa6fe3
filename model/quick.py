"""The quick model: logistic regression on the frozen encoder's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..corpus.errors import SynesthError
from ..corpus.scheme import Answer
from .encoder import Vectors

MIN_EXAMPLES = 20
# The inverse penalty with the least cross-validated log loss on the bundled sample.
REGULARISATION = 0.1

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class QuickHead:
    """A row for each of the seven answers. One that training never saw has probability 0."""

    weight: Floats
    bias: Floats

    def probabilities(self, vectors: Vectors) -> NDArray[np.float64]:
        if vectors.shape[1] != self.weight.shape[1]:
            raise SynesthError("The encoder is not the one this model was trained on. Train again.")
        logits = (vectors.astype(np.float32) @ self.weight.T + self.bias).astype(np.float64)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        probabilities: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
        return probabilities

    def by_answer(self, vectors: Vectors) -> list[dict[Answer, float]]:
        return [dict(zip(Answer, row, strict=True)) for row in self.probabilities(vectors).tolist()]


def check_trainable(answers: Sequence[Answer]) -> None:
    if len(answers) < MIN_EXAMPLES or len(set(answers)) < 2:
        raise SynesthError(
            f"Training needs {MIN_EXAMPLES} decided occurrences outside the held-out sentences, "
            f"with two different answers; there are {len(answers)}, with {len(set(answers))}. "
            "Push and pull another round, or import some."
        )


def fit(
    vectors: Vectors, answers: Sequence[Answer], regularisation: float = REGULARISATION
) -> QuickHead:
    from sklearn.linear_model import LogisticRegression
    from sklearn.preprocessing import StandardScaler

    check_trainable(answers)
    scaler = StandardScaler()
    features = scaler.fit_transform(vectors.astype(np.float32))
    labels = [list(Answer).index(answer) for answer in answers]
    fitted = LogisticRegression(C=regularisation, max_iter=1000).fit(features, labels)

    weight = np.zeros((len(Answer), vectors.shape[1]), dtype=np.float32)
    bias = np.full(len(Answer), -np.inf, dtype=np.float32)
    bias[fitted.classes_] = 0
    # With two classes scikit-learn gives one row: the second's odds against the first.
    rows = fitted.classes_[-len(fitted.coef_) :]
    weight[rows] = fitted.coef_ / scaler.scale_
    bias[rows] = fitted.intercept_ - weight[rows] @ scaler.mean_
    return QuickHead(weight, bias)
