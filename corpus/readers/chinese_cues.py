"""Picking the Chinese from bilingual subtitles."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from ..languages.chinese.foreign import JAPANESE, NOT_CHINESE, only_chinese, other_language
from ..languages.chinese.scripts import han_characters
from .raw_text import Cue, Cues, Track


def rows_of(text: str) -> Iterator[str]:
    """A translation may stand on the same row as its Japanese."""
    for row in text.split("\n"):
        sides = [" ".join(side) for _, side in groupby(row.split(), other_language)]
        is_pair = len(sides) == 2 and any(
            only_chinese(s) > 1 and not other_language(s) for s in sides
        )
        yield from sides if is_pair else [row]


def in_chinese(parts: list[tuple[Cue, Track]], left_out: Counter[str]) -> Cues:
    """A line such as 大丈夫 could be in either language, so it goes with the rest of its track."""
    judged = [(cue, track, other_language(cue.text)) for cue, track in parts]
    japanese = Counter(track for _, track, language in judged if language == JAPANESE)
    chinese = Counter(
        track for cue, track, language in judged if not language and only_chinese(cue.text)
    )
    kept = []
    for cue, track, language in judged:
        if language == JAPANESE or japanese[track] > max(2 * chinese[track], not chinese):
            left_out[JAPANESE] += 1
        elif han_characters(cue.text):
            kept.append(cue)
        else:
            left_out[NOT_CHINESE] += 1
    return kept
