"""Answers with no labels at all, from what the encoder expects and from cue characters nearby."""

import unicodedata
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Modality
from .encoder import Vectors, Window

NAME = "untrained"

Floats = NDArray[np.float32]

# Stored quick models build on everything here: changing a figure needs a new kind of model.
# For each sense, characters that name what it perceives, Traditional and then Simplified.
CUES = (
    "摸撫觸膚" "抚触肤",
    "吃喝嚐嘗味舌飲湯茶酒菜食" "尝饮汤",
    "聞嗅香臭鼻味" "闻",
    "色光眼目臉容影顏望" "脸颜",
    "聲音響叫喊唱歌聽耳鳴嗓吼嚷哭曲笑說道問答罵" "声响听鸣说问骂",
)  # fmt: skip
# The figures come from the bundled sample alone, with its synesthetic uses weighted down to 6.5%:
# each score's mean, and the weights of a conditional logit.
_USUAL_VERBS = np.log([0.049, 0.145, 0.056, 0.498, 0.252])
_USUAL_QUALITIES = np.array([-5.54, -6.78, -8.11, -6.03, -8.65])
_VERBS, _QUALITIES, _NEARNESS, _ORIGINAL = 0.49, 0.55, 3.3, 3.28
_BIAS = np.array([1.08, -1.01, -1.13, 0.74, 0.32, 3.71, 2.57], dtype=np.float32)

SCORES = 2 * len(Modality)
"""How many columns at the end of the encoder's rows are scores, and not vectors."""


def evidence(uses: Sequence[Occurrence], vectors: Vectors) -> Floats:
    """For each use, how strongly its context points to each sense."""
    verbs, qualities = np.split(vectors[:, -SCORES:].astype(np.float32), 2, axis=1)
    nearness = np.array([_cue_nearness(Window.around(use)) for use in uses])
    found: Floats = (
        _VERBS * (verbs - _USUAL_VERBS)
        + _QUALITIES * (qualities - _USUAL_QUALITIES)
        + _NEARNESS * nearness
    ).astype(np.float32)
    return found


def originals(uses: Sequence[Occurrence]) -> Floats:
    return np.array([[use.original is m for m in Modality] for use in uses], dtype=np.float32)


def logits(evidence: Floats, originals: Floats) -> Floats:
    """A column for each of the seven answers."""
    senses = evidence + _ORIGINAL * originals
    padded: Floats = np.pad(senses, ((0, 0), (0, len(_BIAS) - len(Modality)))) + _BIAS
    return padded


def _cue_nearness(window: Window) -> list[float]:
    """1 for a cue beside the word, falling with distance and more so across punctuation."""
    nearness = [0.0] * len(CUES)
    for side in (window.left[::-1], window.right):
        distance = 0
        for character in side:
            for sense, cues in enumerate(CUES):
                if character in cues:
                    nearness[sense] = max(nearness[sense], 1 / (1 + distance / 3))
            distance += 5 if unicodedata.category(character).startswith("P") else 1
    return nearness
