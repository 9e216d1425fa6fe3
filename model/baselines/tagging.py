"""What the systems that find words share: a tag for each token, and the way back to spans."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from ..detector.passages import Passage, Span
from ..finetuning.backbone import Backbone
from ..finetuning.fitting import Trainable
from .crf import UNKNOWN, Crf
from .recurrent import BiLstm

OUTSIDE, BEGIN, INSIDE = range(3)
# Few tokens are in a sensory word, and the taggers start out knowing it, as the detector does.
_PRIOR = (0.0, -3.0, -3.0)


@dataclass
class Tagged:
    passage: Passage
    tags: list[int]
    """A lexicon word that nobody has judged is `UNKNOWN`, and not outside."""
    labels: list[int]


class Tagger(Trainable[Tagged]):
    """Unless a system says otherwise, each token's tag is chosen by itself."""

    def __init__(self, backbone: Backbone | BiLstm) -> None:
        super().__init__()
        self.backbone = backbone

    def emissions(self, batch: Sequence[Tagged]) -> tuple[Tensor, Tensor]:
        """Each token's score for each tag, and which positions are not padding."""
        raise NotImplementedError

    def example(self, passage: Passage) -> Tagged:
        tags = [OUTSIDE] * len(passage.offsets)
        for first, end in passage.unjudged:
            tags[first:end] = [UNKNOWN] * (end - first)
        for first, end in (mark.tokens for mark in passage.marks):
            tags[first:end] = [BEGIN, *[INSIDE] * (end - first - 1)]
        return Tagged(passage, tags, [tag for tag in tags if tag != UNKNOWN])

    def spans(self, batch: Sequence[Tagged]) -> list[list[Span]]:
        """The tokens of the words that it finds in each."""
        paths = self.emissions(batch)[0].argmax(2).tolist()
        return [spans_of(path[: len(e.tags)]) for path, e in zip(paths, batch, strict=True)]

    def length(self, example: Tagged) -> int:
        return len(example.tags)

    def precompute(self, batch: Sequence[Tagged]) -> None:
        self.backbone.remember([example.passage.reading for example in batch])

    def read(self, batch: Sequence[Tagged]) -> tuple[Tensor, Tensor]:
        states, mask = self.backbone([example.passage.reading for example in batch])
        return states, mask

    def logits(self, batch: Sequence[Tagged]) -> Tensor:
        return where_known(self.emissions(batch)[0], batch)

    def forward(self, batch: Sequence[Tagged]) -> Tensor:
        logits = self.logits(batch)
        labels = torch.tensor([label for e in batch for label in e.labels], device=logits.device)
        return cross_entropy(logits, labels, reduction="sum") / len(batch)


class CrfTagger(Tagger):
    """[CLS] and [SEP] are tagged as outside, so the field needs no scores for its two ends."""

    def __init__(self, backbone: Backbone | BiLstm) -> None:
        super().__init__(backbone)
        self.output = tag_layer(backbone.width)
        allowed = torch.ones(3, 3, dtype=torch.bool)
        allowed[OUTSIDE, INSIDE] = False
        self.crf = Crf(allowed)

    def emissions(self, batch: Sequence[Tagged]) -> tuple[Tensor, Tensor]:
        states, mask = self.read(batch)
        return self.output(states).float(), mask

    def spans(self, batch: Sequence[Tagged]) -> list[list[Span]]:
        return list(map(spans_of, self.crf.best_paths(*self.emissions(batch))))

    def logits(self, batch: Sequence[Tagged]) -> Tensor:
        return where_known(self.crf.marginals(*self.emissions(batch)).clamp_min(1e-12).log(), batch)

    def forward(self, batch: Sequence[Tagged]) -> Tensor:
        emissions, mask = self.emissions(batch)
        return -self.crf.log_likelihood(emissions, _tags(batch).to(mask.device), mask).mean()


def tag_layer(width: int) -> nn.Linear:
    layer = nn.Linear(width, len(_PRIOR))
    layer.bias = nn.Parameter(torch.tensor(_PRIOR))
    return layer


def where_known(scores: Tensor, batch: Sequence[Tagged]) -> Tensor:
    return scores[(_tags(batch) != UNKNOWN).to(scores.device)]


def spans_of(tags: Sequence[int]) -> list[Span]:
    """An inside tag that follows no word begins one, as in seqeval. The two ends are no text."""
    spans: list[Span] = []
    for at, tag in enumerate(tags[1:-1], 1):
        if tag == INSIDE and spans and spans[-1][1] == at:
            spans[-1] = spans[-1][0], at + 1
        elif tag != OUTSIDE:
            spans.append((at, at + 1))
    return spans


def _tags(batch: Sequence[Tagged]) -> Tensor:
    return pad_sequence([torch.tensor(e.tags) for e in batch], True, UNKNOWN)
