"""SR-BiLSTM: LSTMs read the word and its sentence, and the word attends to the sentence.

The attention is that of Wang et al. (2016), with the sensory word as the aspect.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..realization.examples import Example
from .classifying import Classifier, mean_over, within
from .recurrent import BiLstm


class SrBiLstm(Classifier):
    def __init__(self, vectors: Tensor) -> None:
        width = BiLstm.width
        super().__init__(2 * width)
        self.backbone = BiLstm(vectors)
        self.attention = nn.Sequential(
            nn.Linear(2 * width, width), nn.Tanh(), nn.Linear(width, 1, bias=False)
        )

    def represent(self, batch: Sequence[Example]) -> Tensor:
        alone, mask = self.backbone([example.alone.reading for example in batch])
        word = mean_over(alone, within([example.alone.word for example in batch], mask))
        states, mask = self.backbone([example.realized.reading for example in batch])
        scores = self.attention(torch.cat([states, word[:, None].expand_as(states)], 2))
        weights = scores.float().masked_fill(~mask[..., None], -torch.inf).softmax(1)
        return torch.cat([word, (weights * states).sum(1)], 1)
