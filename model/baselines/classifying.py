"""What the systems that give a marked word's two modalities share."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from ..detector.passages import MODALITIES
from ..finetuning.fitting import Trainable
from ..realization.examples import Example

_DROPOUT = 0.1


class Classifier(Trainable[Example]):
    """An example's two labels, and its two rows of logits, are the original and the target."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.output = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, 2 * len(MODALITIES)))

    def represent(self, batch: Sequence[Example]) -> Tensor:
        """A vector of `width` for each."""
        raise NotImplementedError

    def length(self, example: Example) -> int:
        return len(example.realized.reading.ids)

    def logits(self, batch: Sequence[Example]) -> Tensor:
        logits: Tensor = self.output(self.represent(batch))
        return logits.float().view(-1, len(MODALITIES))

    def forward(self, batch: Sequence[Example]) -> Tensor:
        logits = self.logits(batch)
        labels = [label for example in batch for label in example.labels]
        return cross_entropy(logits, torch.tensor(labels, device=logits.device))


def within(spans: Sequence[range], mask: Tensor) -> Tensor:
    """Which positions of each row are in its span."""
    starts, stops = torch.tensor([(span.start, span.stop) for span in spans], device=mask.device).T
    positions = torch.arange(mask.shape[1], device=mask.device)
    return (starts[:, None] <= positions) & (positions < stops[:, None])


def mean_over(states: Tensor, chosen: Tensor) -> Tensor:
    """Zero where none is chosen."""
    return (states * chosen[..., None]).sum(1) / chosen.sum(1, keepdim=True).clamp_min(1)
