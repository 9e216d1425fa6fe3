"""The quick model: logistic regression on the frozen encoder's vectors.

It learns a correction to a first guess, so that even fifty labels give a fair model.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...corpus.scheme import Answer, Modality, Probabilities
from ...files.errors import SynesthError
from .constants import QuickConstants
from .features import Floats, hinted_logits

MIN_EXAMPLES = 20
# How much more freely the weights of the few hints may move than those of a vector's dimensions.
_EMPHASIS = 4
_SENSES, _ROWS = len(Modality), len(Answer) + 2


class Restraint(NamedTuple):
    """How closely a fit keeps to its first guess. docs/benchmarks.md says how these were chosen."""

    inverse_penalty: float
    half_trust: float
    """With so many labels, the first guess counts half."""
    allowance: float
    """In log odds. With more dimensions than labels, a free fit gives a rare class too little."""


FROM_HINTS = Restraint(0.02, 1500, 0.75)
# A head knows more kinds of text than a project's labels cover, and a freer fit would forget them.
FROM_A_HEAD = Restraint(0.001, math.inf, 0)


@dataclass(frozen=True)
class QuickHead:
    """A row for each of the seven answers, then one for the word's own sense and one for any other.

    Through those two, what is learned of one modality's words carries over to the rest.
    """

    weight: Floats
    bias: Floats
    trust: Floats
    """How much the hints count by themselves: one number."""
    constants: QuickConstants

    @property
    def tensors(self) -> dict[str, Floats]:
        return {"weight": self.weight, "bias": self.bias, "trust": self.trust}

    def logits(self, features: Floats) -> Floats:
        if (_ROWS, features.shape[1]) != self.weight.shape:
            raise SynesthError("The encoder is not the one this model was trained on. Train again.")
        rows, shares = features @ self.weight.T + self.bias, _shares(features, self.constants)
        evidence, originals = np.split(features[:, -2 * _SENSES :], 2, axis=1)
        hinted = hinted_logits(evidence, originals, self.constants)
        logits: Floats = self.trust * hinted + np.einsum("nr,nra->na", rows, shares)
        return logits

    def probabilities(self, features: Floats) -> NDArray[np.float64]:
        return _softmax(self.logits(features))

    def by_answer(self, features: Floats) -> list[Probabilities]:
        return [
            dict(zip(Answer, row, strict=True)) for row in self.probabilities(features).tolist()
        ]


def blank_head(features: Floats, constants: QuickConstants) -> QuickHead:
    """It corrects nothing, and so answers from the hints alone."""
    weight = np.zeros((_ROWS, features.shape[1]), dtype=np.float32)
    return QuickHead(weight, weight[:, 0], np.ones(1, dtype=np.float32), constants)


def is_trainable(answers: Sequence[Answer]) -> bool:
    return len(answers) >= MIN_EXAMPLES and len(set(answers)) >= 2


def check_trainable(answers: Sequence[Answer]) -> None:
    if not is_trainable(answers):
        raise SynesthError(
            f"Training needs {MIN_EXAMPLES} decided occurrences outside the held-out sentences, "
            f"with two different answers; there are {len(answers)}, with {len(set(answers))}. "
            "Push and pull another round, or import some."
        )


def fit(
    features: Floats,
    answers: Sequence[Answer],
    start: QuickHead | QuickConstants,
    restraint: Restraint | None = None,
) -> QuickHead:
    """The first guess is a head, or else the hints by these constants.

    Written out, since scikit-learn's logistic regression has no offset or shared rows.
    """
    from scipy.optimize import minimize

    check_trainable(answers)
    if isinstance(start, QuickConstants):
        start, restraint = blank_head(features, start), restraint or FROM_HINTS
    freedom, half_trust, allowance = restraint or FROM_A_HEAD
    mean, scale = features.mean(axis=0), features.std(axis=0)
    # Where few labels leave a column nearly constant, dividing by its spread would blow it up.
    scale[-2 * _SENSES :] = np.maximum(scale[-2 * _SENSES :], 0.2) / _EMPHASIS
    scale[scale < 1e-6] = 1
    # The last column is the intercept, held so lightly that it only keeps an unseen answer finite.
    inputs = np.hstack(
        [(features - mean) / scale, np.full((len(answers), 1), 10)], dtype=np.float32
    )
    trust = np.array([1 / (1 + len(answers) / half_trust)], dtype=np.float32)
    offset, shares = trust * start.logits(features), _shares(features, start.constants)
    truth = np.array([[given is answer for answer in Answer] for given in answers])

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        weight = flat.reshape(_ROWS, -1)
        rows = inputs @ weight.astype(np.float32).T
        probabilities = _softmax(offset + np.einsum("nr,nra->na", rows, shares))
        errors = np.einsum("na,nra->rn", (probabilities - truth).astype(np.float32), shares)
        gradient = errors @ inputs + weight / freedom
        value = -np.log(probabilities[truth] + 1e-300).sum() + flat @ flat / (2 * freedom)
        return value / len(answers), gradient.ravel() / len(answers)

    zeros = np.zeros(_ROWS * inputs.shape[1])
    options = {"gtol": 1e-4, "ftol": 1e-7, "maxiter": 1000}
    fitted = minimize(loss, zeros, jac=True, method="L-BFGS-B", options=options).x
    fitted = fitted.reshape(_ROWS, -1).astype(np.float32)
    weight = fitted[:, :-1] / scale
    bias = 10 * fitted[:, -1] - weight @ mean
    bias[-1] += allowance / start.constants.sharing
    weight, bias = weight + trust * start.weight, bias + trust * start.bias
    return QuickHead(weight, bias, trust * start.trust, start.constants)


def out_of_fold(
    features: Floats,
    answers: Sequence[Answer],
    groups: Sequence[str],
    start: QuickHead | QuickConstants,
    seed: int = 0,
) -> list[Probabilities]:
    """Each row's probabilities from a head that saw nothing of its group, in five folds."""
    from sklearn.model_selection import GroupKFold

    found: dict[int, Probabilities] = {}
    for train, test in GroupKFold(5, shuffle=True, random_state=seed).split(
        features, groups=groups
    ):
        head = fit(features[train], [answers[index] for index in train], start)
        found.update(zip(test, head.by_answer(features[test]), strict=True))
    return [found[index] for index in range(len(answers))]


def _shares(features: Floats, constants: QuickConstants) -> Floats:
    """For each use, how much each row of the head adds to each answer."""
    is_original = features[:, -_SENSES:]
    shares = np.tile(np.eye(_ROWS, len(Answer), dtype=np.float32), (len(features), 1, 1))
    shares[:, -2, :_SENSES] = constants.sharing * is_original
    shares[:, -1, :_SENSES] = constants.sharing * (1 - is_original)
    return shares


def _softmax(logits: Floats) -> NDArray[np.float64]:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True), dtype=np.float64)
    probabilities: NDArray[np.float64] = odds / odds.sum(axis=1, keepdims=True)
    return probabilities
