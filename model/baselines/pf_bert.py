"""PF-BERT: one encoder reads the preceding context and the word, another the word and what follows."""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..finetuning.backbone import Backbone, Reading
from ..realization.examples import Example, View
from ..realization.vectors import vectors_of
from .classifying import Classifier


class PfBert(Classifier):
    """Each side gives its vectors of [CLS] and of the word."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__(4 * backbone.width)
        self.preceding_backbone, self.following_backbone = backbone, backbone.twin()

    def precompute(self, batch: Sequence[Example]) -> None:
        for backbone, views in self._sides(batch):
            backbone.remember([view.reading for view in views])

    def represent(self, batch: Sequence[Example]) -> Tensor:
        return torch.cat([vectors_of(*side).flatten(1) for side in self._sides(batch)], 1)

    def _sides(self, batch: Sequence[Example]) -> list[tuple[Backbone, list[View]]]:
        preceding, following = [], []
        for example in batch:
            ids, word = example.realized.reading.ids, example.realized.word
            preceding.append(View(Reading([*ids[: word.stop], ids[-1]]), word))
            following.append(View(Reading([ids[0], *ids[word.start :]]), range(1, 1 + len(word))))
        return [(self.preceding_backbone, preceding), (self.following_backbone, following)]
