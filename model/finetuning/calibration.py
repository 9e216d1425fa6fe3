"""Temperature scaling (Guo et al. 2017): one number that makes probabilities mean what they say."""

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy


def fit_temperature(logits: Tensor, labels: Tensor) -> tuple[float, float]:
    """The temperature, and the mean log loss that it gives."""
    candidates = torch.linspace(-1.5, 2.5, 161).exp()
    losses = torch.stack([cross_entropy(logits / t, labels, reduction="sum") for t in candidates])
    # A log-normal prior about 1: a few items that are all right must not drive it to nothing.
    best = (losses + 2 * candidates.log() ** 2).argmin()
    return float(candidates[best]), float(losses[best]) / len(labels)
