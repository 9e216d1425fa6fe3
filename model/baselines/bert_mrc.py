"""BERT+MRC (Li et al. 2020): two feed-forward layers say where a word starts and where it ends."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor

from ..detector.finding import decode
from ..detector.heads import Boundaries
from ..detector.passages import Passage, Span
from ..finetuning.backbone import Backbone
from .crf import UNKNOWN
from .tagging import BEGIN, INSIDE, OUTSIDE, Tagged, Tagger, where_known


class BertMrc(Tagger):
    """The sentence alone is the passage, with no question before it, as section 5.2 has it."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__(backbone)
        self.boundaries = Boundaries(backbone.width)

    def example(self, passage: Passage) -> Tagged:
        """Each known token has two labels: whether it starts a word, and whether it ends one."""
        tagged = super().example(passage)
        labels = [
            int(truth)
            for tag, following in zip(tagged.tags, [*tagged.tags[1:], OUTSIDE], strict=True)
            if tag != UNKNOWN
            for truth in (tag == BEGIN, tag != OUTSIDE and following != INSIDE)
        ]
        return replace(tagged, labels=labels)

    def logits(self, batch: Sequence[Tagged]) -> Tensor:
        odds = where_known(self.boundaries(self.read(batch)[0]), batch).flatten()
        return torch.stack([torch.zeros_like(odds), odds], dim=1)

    def spans(self, batch: Sequence[Tagged]) -> list[list[Span]]:
        chances = self.boundaries(self.read(batch)[0]).sigmoid().tolist()
        return [decode(own, example.passage) for own, example in zip(chances, batch, strict=True)]
