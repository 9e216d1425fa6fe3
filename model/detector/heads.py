"""The heads and the loss of Zhao et al. (2024), sections 4.3 to 4.5."""

import torch
from torch import Tensor, nn

from .passages import ANSWERS, MODALITIES

_HIDDEN = 256
# Few tokens open or close a sensory word, and the heads start out knowing it.
_PRIOR_LOG_ODDS = -3.0


class Boundaries(nn.Module):
    """Equations 1 and 2, before the sigmoid: whether each token starts, and ends, a sensory word."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.start, self.end = (
            nn.Sequential(nn.Linear(width, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1))
            for _ in range(2)
        )
        for head in (self.start, self.end):
            nn.init.constant_(head[-1].bias, _PRIOR_LOG_ODDS)

    def forward(self, states: Tensor) -> Tensor:
        return torch.cat([self.start(states), self.end(states)], dim=-1).float()


class Attending(nn.Module):
    """Equations 3 to 6, before the softmax. Equation 6 prints r_s where it means r_a."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.represent = nn.Sequential(nn.Linear(width, width), nn.Tanh())
        self.classify = nn.Sequential(nn.Dropout(0.1), nn.Linear(2 * width, classes))

    def forward(self, word: Tensor, states: Tensor, mask: Tensor) -> Tensor:
        r = self.represent(word)
        attended = nn.functional.scaled_dot_product_attention(
            r[:, None], states, states, mask[:, None]
        )
        return self.classify(torch.cat([r, attended[:, 0]], dim=-1)).float()


class Modalities(nn.Module):
    """The original modality, and the target among all seven answers.

    If `linked`, the target head is told the original modality: the lexicon's, or else the other
    head's. "Used in its own sense" is then one thing to learn, and carries over to unseen words.
    """

    def __init__(self, width: int, linked: bool) -> None:
        super().__init__()
        self.original = Attending(width, len(MODALITIES))
        self.target = Attending(width, len(ANSWERS) + linked)
        self.told = nn.Embedding(len(MODALITIES), width) if linked else None
        if self.told is not None:
            nn.init.zeros_(self.told.weight)
        self.register_buffer("seen", torch.ones(len(ANSWERS), dtype=torch.bool))

    def forward(
        self, word: Tensor, states: Tensor, mask: Tensor, known: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`known` is each word's original modality, or -1."""
        original = self.original(word, states, mask)
        if self.told is None:
            target = self.target(word, states, mask)
        else:
            known = torch.where(known < 0, original.argmax(1), known)
            both = self.target(word + self.told(known), states, mask)
            # The five senses come first among the answers, in the modalities' order.
            target = both[:, :-1] + both[:, -1:] * nn.functional.one_hot(known, len(ANSWERS))
        return original, target.masked_fill(~self.seen, -torch.inf)


class LossWeights(nn.Module):
    """Equation 9: two learned weights that sum to 1.

    Left free, all the weight would go to the smaller loss. The logarithm holds both above 0.
    """

    def __init__(self) -> None:
        super().__init__()
        self.logits = nn.Parameter(torch.zeros(2))

    def forward(self, extraction: Tensor, modality: Tensor) -> Tensor:
        weights = self.logits.softmax(0)
        return weights[0] * extraction + weights[1] * modality - (2 * weights).log().mean()
