"""From subtitles as they are drawn to what a viewer reads: each line of the language once."""

import math
from collections import Counter

from ..documents import Line
from ..languages import Language
from .chinese_cues import in_chinese, rows_of
from .raw_text import Cue, Cues, RawText, Track
from .residue import without_residue

NO_WORDS = "subtitles with no word of the language"
REPEATED = "subtitles that are already on the screen"

# A frame lasts about 0.04 seconds, and times are rounded.
_NEXT_FRAME = 0.06
_LONGEST_PAUSE = 3
_DASHES = "-－– "


def spoken_text(cues: Cues, language: Language) -> RawText:
    left_out: Counter[str] = Counter()
    rows = str.splitlines if language.spaced else rows_of
    parts = [
        (cue._replace(text=text.strip()), (cue.style, row))
        for cue in _whole_lines(cues)
        for row, text in enumerate(rows(without_residue(cue.text, left_out)))
        if text.strip()
    ]
    own = _spaced(parts, language, left_out) if language.spaced else in_chinese(parts, left_out)
    shown = _once(own, left_out)
    lines: list[Line] = []
    for last, cue in zip([None, *shown], shown, strict=False):
        text = cue.text.lstrip(_DASHES)
        # The lines of a cue are one utterance, unless a dash gives each a speaker. No word
        # reaches across the ideographic space.
        if last and text == cue.text and (last.line == cue.line or _continues(last, cue, language)):
            lines[-1] = (lines[-1][0], f"{lines[-1][1]}\u3000{text}")
        else:
            lines.append((cue.line, text))
    return RawText(lines, may_be_wrapped=False, left_out=left_out)


def _whole_lines(cues: Cues) -> Cues:
    """Karaoke draws a line as one cue, or several, for each character."""
    lines: Cues = []
    for last, cue in zip([None, *cues], cues, strict=False):
        if not (last and len(last.text) == len(cue.text) == 1 and _stands_beside(last, cue)):
            lines.append(cue)
            continue
        line = lines[-1]
        is_drawn_again = cue.text == last.text and (
            (cue.place and cue.place == last.place) or line.text.endswith(2 * cue.text)
        )
        text = line.text if is_drawn_again else line.text + cue.text
        lines[-1] = line._replace(text=text, end=max(line.end, cue.end))
    return lines


def _stands_beside(last: Cue, cue: Cue) -> bool:
    if cue.style != last.style or cue.start > last.end + _NEXT_FRAME:
        return False
    if cue.place and last.place:
        return cue.place > last.place or cue.text == last.text
    return (cue.start, cue.end) == (last.start, last.end)


def _spaced(parts: list[tuple[Cue, Track]], language: Language, left_out: Counter[str]) -> Cues:
    kept = [cue for cue, _ in parts if language.amount(cue.text)]
    left_out[NO_WORDS] += len(parts) - len(kept)
    return kept


def _continues(last: Cue, cue: Cue, language: Language) -> bool:
    """With spaces, a sentence often takes several cues."""
    is_open = last.text[-1].isalnum() or last.text.endswith((",", ";", "...", "…"))
    goes_on = cue.text.lstrip(".… ")[:1].islower() or last.text.endswith(",")
    return language.spaced and is_open and goes_on and cue.start - last.end < _LONGEST_PAUSE


def _once(cues: Cues, left_out: Counter[str]) -> Cues:
    """Layers, frames and scrolling captions repeat a line while it stays on the screen."""
    shown: dict[str, tuple[int, float]] = {}
    repeats = set()
    for index, cue in sorted(enumerate(cues), key=lambda pair: pair[1].start):
        line, until = shown.get(text := cue.text.lstrip(_DASHES), (0, -math.inf))
        if line != cue.line and cue.start <= until + _NEXT_FRAME:
            repeats.add(index)
            shown[text] = line, max(until, cue.end)
        else:
            shown[text] = cue.line, cue.end
    left_out[REPEATED] += len(repeats)
    return [cue for index, cue in enumerate(cues) if index not in repeats]
