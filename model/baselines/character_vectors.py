"""The vectors that the LSTMs start from: a row for each token of the encoder's tokenizer."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from ...corpus.errors import SynesthError
from ..finetuning.backbone import Backbone

# Section 5.1.
_DIMENSIONS = 50


def reduced(backbone: Backbone) -> Tensor:
    """The leading principal components of the encoder's own embeddings."""
    table = backbone.embeddings.weight.detach().cpu().float()
    table = table - table.mean(0)
    components = table @ torch.linalg.eigh(table.T @ table).eigenvectors[:, -_DIMENSIONS:]
    scaled: Tensor = components / components.std()
    return scaled


def from_word2vec(backbone: Backbone, given: Mapping[str, Sequence[float]]) -> Tensor:
    """A token that `given` lacks starts at random. All are scaled alike, to a spread of 1."""
    ids = backbone.tokenizer.get_vocab()
    known = {ids[token]: vector for token, vector in given.items() if token in ids}
    if not known:
        raise SynesthError("The encoder knows none of the characters that have a vector.")
    rows = torch.tensor(list(known.values()))
    size = backbone.embeddings.num_embeddings, rows.shape[1]
    table = torch.randn(size, generator=torch.Generator().manual_seed(0))
    table[list(known)] = rows / rows.square().mean().sqrt().clamp_min(1e-8)
    return table
