"""The systems that give a marked word's two modalities."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import layer_norm

from ....corpus.descriptions import Construction
from ....corpus.languages import language_named
from ....corpus.occurrences import Occurrence
from ...detector.passages import MODALITIES
from ...finetuning.backbone import Backbone, EncoderInput, mean_over, within
from ...finetuning.fitting import Trainable
from ..realization.examples import Example, View
from ..realization.networks import vectors_of
from .recurrent import BiLstm

_DROPOUT = 0.1
_RANK = 256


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


class SrBiLstm(Classifier):
    """SR-BiLSTM: LSTMs read the word and its sentence, and the word attends to the sentence.

    The attention is that of Wang et al. (2016), with the sensory word as the aspect.
    """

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


class PfBert(Classifier):
    """PF-BERT: one encoder reads the preceding context and the word, another the word and what follows.

    Each side gives its vectors of [CLS] and of the word.
    """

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
            preceding.append(View(EncoderInput([*ids[: word.stop], ids[-1]]), word))
            following.append(
                View(EncoderInput([ids[0], *ids[word.start :]]), range(1, 1 + len(word)))
            )
        return [(self.preceding_backbone, preceding), (self.following_backbone, following)]


class MrBert(Classifier):
    """MrBERT (Song et al. 2021): the relation between the word and its contexts.

    A verb's subject and object give way to the word that the sensory word describes.
    The context is the mean of three: the described word, the sentence, and the basic meaning.
    """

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
    """The described word's nearest occurrence, on the side that the construction puts it.

    Empty if it is not in view.
    """
    description = language_named(use.language).describe(use.text, use.start, use.end, use.tokens)
    options = {"add_special_tokens": False, "split_special_tokens": True}
    wanted, ids = tokenizer(description.word or "", **options).input_ids, view.reading.ids
    if description.construction in (Construction.ATTRIBUTIVE, Construction.ADVERBIAL):
        starts = range(view.word.stop, len(ids))
    else:
        starts = range(view.word.start - len(wanted), 0, -1)
    spans = (range(at, at + len(wanted)) for at in starts if ids[at : at + len(wanted)] == wanted)
    return next(spans, range(0))
