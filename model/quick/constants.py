"""Every constant that a quick model's answers depend on. Its folder keeps a copy."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pathlib import Path

from ...files.json_values import parse_json
from ..units import words_and_marks


@dataclass(frozen=True)
class QuickConstants:
    """The defaults are those of releases 0.1 and 0.2, whose folders have no copy: never edit one.

    A tuple of five is in the order of `Modality`.
    """

    # Characters read on each side: what a word describes is nearly always this close.
    before: int = 16
    after: int = 12
    longest_word: int = 32
    # How far up the layers the word is read besides the top; and the same for the next few tokens.
    word_depth: float = 2 / 3
    following_depth: float = 5 / 6
    following_tokens: int = 3
    prompt: tuple[str, ...] = ("，", "起來很", "。")
    """What stands before its mask, between that and the word, and last."""
    verbs: tuple[str, ...] = ("摸", "吃喝", "聞", "看", "聽")
    qualities: tuple[str, ...] = (
        "冷熱涼暖硬軟濕滑痛燙",
        "甜酸苦辣鹹鮮膩",
        "香臭腥芳馨",
        "紅綠藍白黑亮暗色",
        "響聲吵啞鳴音",
    )
    cues: tuple[str, ...] = (
        "摸撫觸膚" "抚触肤",
        "吃喝嚐嘗味舌飲湯茶酒菜食" "尝饮汤",
        "聞嗅香臭鼻味" "闻",
        "色光眼目臉容影顏望" "脸颜",
        "聲音響叫喊唱歌聽耳鳴嗓吼嚷哭曲笑說道問答罵" "声响听鸣说问骂",
    )  # fmt: skip
    """Characters that name what each sense perceives, Traditional and then Simplified."""
    # A cue counts half at the first distance. A punctuation mark is as wide as the second.
    half_distance: int = 3
    punctuation_width: int = 5
    # These come from the bundled sample alone, with its synesthetic uses weighted down to 6.5%:
    # each hint's mean, and the weights of a conditional logit.
    usual_verbs: tuple[float, ...] = (0.049, 0.145, 0.056, 0.498, 0.252)
    usual_qualities: tuple[float, ...] = (-5.54, -6.78, -8.11, -6.03, -8.65)
    verb_weight: float = 0.49
    quality_weight: float = 0.55
    cue_weight: float = 3.3
    original_weight: float = 3.28
    answer_bias: tuple[float, ...] = (1.08, -1.01, -1.13, 0.74, 0.32, 3.71, 2.57)
    sharing: float = 0.25
    """The scale of the two rows of the head that all modalities share."""
    spaced: bool = False
    """Whether words are written apart. Then verbs, qualities, cues and distances are in words."""

    def units(self, text: str) -> Sequence[str]:
        return words_and_marks(text) if self.spaced else text

    @cached_property
    def cue_sets(self) -> list[frozenset[str]]:
        return [frozenset(self.units(cues)) for cues in self.cues]

    @property
    def changed(self) -> list[tuple[str, object]]:
        return [(n, value) for n, value in asdict(self).items() if value != getattr(DEFAULTS, n)]

    def write(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), ensure_ascii=False, indent=1), encoding="utf-8")

    @classmethod
    def read(cls, path: Path) -> "QuickConstants":
        stored = dict(parse_json(path.read_bytes())) if path.exists() else {}
        return cls(**{n: tuple(v) if isinstance(v, list) else v for n, v in stored.items()})  # type: ignore[arg-type]


DEFAULTS = QuickConstants()

ENGLISH = QuickConstants(
    spaced=True,
    before=50,
    after=44,
    prompt=(". It", "", "."),
    verbs=("feels felt", "tastes tasted", "smells smelled", "looks looked", "sounds sounded"),
    qualities=(
        "cold hot warm cool hard soft wet dry smooth rough",
        "sweet sour bitter salty spicy delicious tasty",
        "fragrant scented foul pungent smelly",
        "red green blue white black bright dark yellow",
        "loud noisy quiet hoarse shrill silent",
    ),
    cues=(
        "touch touched felt skin fingers hand hands pain ache wind breeze grip",
        "taste tastes tasted flavour flavor tongue sauce soup wine tea coffee food drink",
        "smell smells smelled smelt scent odour odor perfume fragrance aroma stench whiff",
        "colour color colours colors light glow eyes face smile look glance gaze expression",
        "voice voices sound sounds sounded tone tones noise music note notes cry laugh laughter "
        "whisper sigh song said",
    ),
    half_distance=2,
    punctuation_width=3,
    # From the English development set, and not to be edited either: the head start depends on them.
    usual_verbs=(0.398, 0.032, 0.052, 0.404, 0.113),
    usual_qualities=(-6.69, -9.69, -12.45, -6.32, -9.16),
    verb_weight=0.64,
    quality_weight=0.36,
    cue_weight=3.24,
    original_weight=2.71,
    answer_bias=(-0.74, -4.17, -1.51, 1.5, 0.38, 3.07, 1.48),
)
# The prompt stays in English, which a multilingual encoder reads beside any language. English cues
# and qualities would say nothing there.
MULTILINGUAL = replace(
    ENGLISH,
    verbs=("feel felt", "taste", "smell", "looks looked", "sound sounds"),
    cues=("",) * 5,
    usual_verbs=(0.255, 0.001, 0.003, 0.624, 0.118),
    verb_weight=0.88,
    quality_weight=0,
    original_weight=2.67,
    answer_bias=(-0.29, -4.21, -1.34, 1.13, 0.73, 2.82, 1.15),
)
