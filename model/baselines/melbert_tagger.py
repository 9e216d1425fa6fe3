"""MelBERT (Choi et al. 2021) as a finder of words: its two layers, applied to every token.

Its modalities come from `realization.networks.MelBert`, which must be told where the word is.
"""

from collections.abc import Sequence

import torch
from torch import Tensor

from ..finetuning.backbone import Backbone, Reading
from ..realization.examples import View
from ..realization.networks import HIDDEN, interaction
from ..realization.vectors import vectors_of
from .tagging import Tagged, Tagger, tag_layer


class MelBertTagger(Tagger):
    backbone: Backbone

    def __init__(self, backbone: Backbone) -> None:
        super().__init__(backbone)
        self.spv, self.mip = interaction(backbone.width), interaction(backbone.width)
        self.output = tag_layer(2 * HIDDEN)

    def precompute(self, batch: Sequence[Tagged]) -> None:
        super().precompute(batch)
        self.backbone.remember([view.reading for view in self._alone(batch)[0]])

    def emissions(self, batch: Sequence[Tagged]) -> tuple[Tensor, Tensor]:
        states, mask = self.read(batch)
        views, which = self._alone(batch)
        alone = vectors_of(self.backbone, views)[:, 1][which]
        sentence = states[:, :1].expand_as(states)
        spv = self.spv(torch.cat([sentence, states], 2))
        mip = self.mip(torch.cat([states, alone], 2))
        return self.output(torch.cat([spv, mip], 2)).float(), mask

    def _alone(self, batch: Sequence[Tagged]) -> tuple[list[View], Tensor]:
        """Each distinct token as a sentence of its own, and which of them is at each position."""
        ids = self.backbone.padded([example.passage.reading.ids for example in batch])
        distinct, which = torch.unique(ids, return_inverse=True)
        first, last = self.backbone.tokenizer.cls_token_id, self.backbone.tokenizer.sep_token_id
        return [View(Reading([first, n, last]), range(1, 2)) for n in distinct.tolist()], which
