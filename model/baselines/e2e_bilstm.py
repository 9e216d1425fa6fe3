"""E2E-BiLSTM (Gao et al. 2018): one LSTM, whose states give the tags and both modalities."""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from ..detector.passages import MODALITIES, Passage
from .crf import IMPOSSIBLE
from .recurrent import BiLstm
from .tagging import Tagged, Tagger, tag_layer, where_known


class E2eBiLstm(Tagger):
    def __init__(self, vectors: Tensor) -> None:
        super().__init__(BiLstm(vectors))
        self.output = tag_layer(BiLstm.width)
        self.modalities = nn.Linear(BiLstm.width, 2 * len(MODALITIES))

    def example(self, passage: Passage) -> Tagged:
        """After the tags' labels come each word's original and target modality."""
        tagged = super().example(passage)
        senses = [sense or 0 for mark in passage.marks for sense in (mark.original, mark.answer)]
        return replace(tagged, labels=tagged.labels + senses)

    def emissions(self, batch: Sequence[Tagged]) -> tuple[Tensor, Tensor]:
        states, mask = self.read(batch)
        return self.output(states).float(), mask

    def logits(self, batch: Sequence[Tagged]) -> Tensor:
        states, _ = self.read(batch)
        tags = self.output(states).float()
        # All rows must be equally wide, and there are fewer tags than modalities.
        tags = pad(tags, (0, len(MODALITIES) - tags.shape[2]), value=IMPOSSIBLE)
        rows = []
        for own, scores, example in zip(states, tags, batch, strict=True):
            words = torch.stack([own[slice(*m.tokens)].mean(0) for m in example.passage.marks])
            rows.append(where_known(scores[None, : len(example.tags)], [example]))
            rows.append(self.modalities(words).float().view(-1, len(MODALITIES)))
        return torch.cat(rows)
