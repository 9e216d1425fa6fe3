"""The two vectors that every head takes from a reading: the sentence's and the word's."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from ..finetuning.backbone import Backbone, through
from .examples import View


def vectors_of(backbone: Backbone, views: Sequence[View], marker: Tensor | None = None) -> Tensor:
    """For each view, the last layer at [CLS] and its mean over the word: (views, 2, width).

    `marker` is added to the word's tokens where they enter the first trained layer.
    """
    states, mask = backbone.lower([view.reading for view in views])
    places = backbone.padded([[0, *view.word] for view in views])
    in_word = (places > 0)[..., None]
    rows = torch.arange(len(views), device=places.device)[:, None]
    if marker is not None:
        states = states.index_put((rows, places), in_word * marker, accumulate=True)
    if backbone.frozen_layers < backbone.freezable_layers:
        *layers, last = backbone.model.encoder.layer[backbone.frozen_layers :]
        states = through(layers, states, mask)
        read = _last_layer(last, states[rows, places], states, mask)
    else:
        read = backbone.upper(states, mask)[rows, places]
    return torch.stack([read[:, 0], (read * in_word).sum(1) / in_word.sum(1)], dim=1)


def _last_layer(layer: Any, wanted: Tensor, states: Tensor, mask: Tensor) -> Tensor:
    """A BERT layer's output at the wanted positions alone, for a quarter of the work."""
    attention = layer.attention.self

    def by_head(projected: Tensor) -> Tensor:
        return projected.unflatten(2, (attention.num_attention_heads, -1)).transpose(1, 2)

    attended = scaled_dot_product_attention(
        by_head(attention.query(wanted)),
        by_head(attention.key(states)),
        by_head(attention.value(states)),
        mask[:, None, None, :],
        dropout_p=attention.dropout.p if layer.training else 0.0,
    )
    mixed = layer.attention.output(attended.transpose(1, 2).flatten(2), wanted)
    output: Tensor = layer.feed_forward_chunk(mixed)
    return output
