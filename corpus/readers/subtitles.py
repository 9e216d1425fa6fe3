"""Subtitles (SRT, WebVTT, ASS) and timed lyrics (LRC), without their times and styling."""

import re
import warnings
from collections.abc import Iterator
from typing import TextIO

from ...files.errors import SynesthError
from ...files.limits import MAX_TABLE
from .base import Block, Reader, split_lines
from .raw_text import Cue, Cues

_TIME = r"((?:\d{1,9}+:)?\d{1,9}+:\d\d?(?:[.,]\d{1,9}+)?)"
_TIMES = re.compile(rf"^[^\S\n]*+{_TIME} *+--> *+{_TIME}", re.M)
_ASS_EVENT = re.compile(r"^[^\S\n]*+(?:Dialogue|Comment):", re.M)
_PLACE = re.compile(r"\\(?:pos|move)\( *(-?\d+(?:\.\d+)?) *, *(-?\d+(?:\.\d+)?)")
_LYRIC = re.compile(r"^(?:\[\d++:\d\d(?:[.:]\d++)?\])++(.*)", re.M)
_WORD_TIME = re.compile(r"<\d++:[\d:.]++>")
_VOICE = re.compile(r"<v[ .][^<>]*+>")
# Ruby is left for the cleaning step, which takes its text too.
_STYLING = re.compile(r"<(?!/?(?:r[tp]|ruby|br)\b) */? *(?:[A-Za-z]|\d++:)[^<>]*+>|\{[^{}]*+\}")
_MOST_STYLE_CHANGES = 2000
_LONGEST_PAUSE = 10


def _recognises(head: str) -> bool:
    timed = _TIMES.search(head) or 2 * len(_LYRIC.findall(head)) > head.count("\n")
    return head.lstrip().startswith("[Script Info]") or bool(timed)


def _split(stream: TextIO) -> Iterator[Block]:
    # Drawings and fonts make a file many times longer than its text.
    return split_lines(stream, lambda *_: False, MAX_TABLE)


def _take_apart(block: Block) -> Cues:
    if _ASS_EVENT.search(block.text):
        cues = _ass_cues(block)
    elif _TIMES.search(block.text):
        cues = list(_timed_cues(block))
    else:
        # A line that is sung again counts again, so its number serves as its time.
        lyrics = ((n, found[1]) for n, line in block.lines() if (found := _LYRIC.match(line)))
        cues = [Cue(n, _STYLING.sub("", text), n, n) for n, text in lyrics]
    if not cues:
        raise SynesthError("it holds no subtitles in SRT, WebVTT, ASS or LRC. Check the file.")
    return cues


def _timed_cues(block: Block) -> Iterator[Cue]:
    """Not with pysubs2, which keeps no line numbers and takes WebVTT's notes and names for text."""
    is_vtt = block.text.lstrip().startswith("WEBVTT")
    # Automatic captions, which time each word, show the last line again after a pause too.
    pause = _LONGEST_PAUSE if _WORD_TIME.search(block.text) else 0
    cues: list[tuple[int, re.Match[str], list[str]]] = []
    ended = True
    for number, line in enumerate(block.text.split("\n"), block.line):
        if times := _TIMES.match(line):
            if cues and cues[-1][2] and cues[-1][2][-1].strip().isdecimal():
                cues[-1][2].pop()
            cues.append((number + 1, times, []))
            ended = False
        elif not (ended := ended or (is_vtt and not line)):
            cues[-1][2].append(line)
    for number, times, lines in cues:
        text = _VOICE.sub("\n- ", "\n".join(filter(str.strip, lines)).replace("\\N", "\n"))
        yield Cue(
            number, _STYLING.sub("", text).strip(), _seconds(times[1]), _seconds(times[2]) + pause
        )


def _seconds(time: str) -> float:
    parts = reversed(time.replace(",", ".").split(":"))
    return sum(float(part) * 60.0**place for place, part in enumerate(parts))


def _ass_cues(block: Block) -> Cues:
    from pysubs2 import SSAFile

    events = []
    for number, line in block.lines():
        if not _ASS_EVENT.match(line):
            continue
        if line.count("{") > _MOST_STYLE_CHANGES:
            raise SynesthError(f"line {number}: this subtitle is too long to be one. Delete it.")
        try:
            with warnings.catch_warnings(action="ignore"):
                file = SSAFile.from_string(f"[Events]\n{line}\n", "ass")
        except Exception as error:  # pysubs2 lets through whatever a field's conversion raises
            raise SynesthError(f"line {number} is not a subtitle ({error}). Mend it.") from None
        events += [(number, event) for event in file.events]
    # Aegisub's karaoke keeps each line as a comment, and draws it with events marked fx.
    sung = {event.style for _, event in events if event.is_comment and event.effect == "karaoke"}
    return [
        Cue(
            number,
            event.plaintext,
            event.start / 1000,
            event.end / 1000,
            event.style,
            _place(event.text),
        )
        for number, event in events
        if (
            event.effect == "karaoke"
            if event.is_comment
            else event.effect != "fx" or event.style not in sung
        )
    ]


def _place(text: str) -> tuple[float, float] | None:
    return (float(found[1]), float(found[2])) if (found := _PLACE.search(text)) else None


READER = Reader("subtitles", _split, _take_apart, _recognises, tagged=False)
