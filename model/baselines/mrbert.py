"""MrBERT (Song et al. 2021): the relation between the word and its contexts.

A verb's subject and object give way to the word that the sensory word describes.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from ...corpus.analysis.describing import describe
from ...corpus.descriptions import Construction
from ...corpus.occurrences import Occurrence
from ..finetuning.backbone import Backbone
from ..realization.examples import Example, View
from .classifying import Classifier, mean_over, within

_RANK = 256


class MrBert(Classifier):
    """The context is the mean of three: the described word, the sentence, and the basic meaning."""

    def __init__(self, backbone: Backbone) -> None:
        super().__init__(3 * _RANK)
        self.backbone = backbone
        self.markers = nn.Parameter(
            0.1 * backbone.lower_scale * torch.randn(2, backbone.lower_width)
        )
        self.word, self.context = (nn.Linear(backbone.width, _RANK) for _ in range(2))
        self.basic = nn.Linear(backbone.embeddings.embedding_dim, _RANK)

    def precompute(self, batch: Sequence[Example]) -> None:
        self.backbone.remember([example.realized.reading for example in batch])

    def represent(self, batch: Sequence[Example]) -> Tensor:
        backbone, readings = self.backbone, [example.realized.reading for example in batch]
        states, mask = backbone.lower(readings)
        in_word = within([example.realized.word for example in batch], mask)
        in_described = within([example.described for example in batch], mask)
        marks = torch.stack([in_word, in_described], 2).float() @ self.markers
        states = backbone.upper(states + marks, mask)
        embedded = backbone.embeddings(backbone.padded([reading.ids for reading in readings]))
        basic = layer_norm(mean_over(embedded, in_word), embedded.shape[2:])
        near, whole = (self.context(mean_over(states, part)) for part in (in_described, mask))
        word = self.word(mean_over(states, in_word))
        context = (near + whole + self.basic(basic)) / 3
        # A linear layer over these is a bilinear relation of low rank, with its linear terms.
        return torch.cat([word * context, word, context], 1)


def described_tokens(tokenizer: Any, use: Occurrence, view: View) -> range:
    """The described word's nearest place, on the side that the construction puts it.

    Empty if it is not in view.
    """
    description = describe(use.text, use.start, use.end, use.tokens)
    options = {"add_special_tokens": False, "split_special_tokens": True}
    wanted, ids = tokenizer(description.word or "", **options).input_ids, view.reading.ids
    if description.construction in (Construction.ATTRIBUTIVE, Construction.ADVERBIAL):
        starts = range(view.word.stop, len(ids))
    else:
        starts = range(view.word.start - len(wanted), 0, -1)
    places = (range(at, at + len(wanted)) for at in starts if ids[at : at + len(wanted)] == wanted)
    return next(places, range(0))
