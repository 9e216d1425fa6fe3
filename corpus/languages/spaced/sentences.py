"""Where a paragraph's sentences end, as sentencex finds them."""

import re
from collections.abc import Iterator

# sentencex would keep a whole speech together, however many sentences it has. It also crashes
# on a no-break space before an initial.
_HIDDEN = re.compile(r"[^\S ]|[\"“”„«»‹›‘_*]|--+|(?<=[.?!\"”’'])—+|(?<!\w)['’]|['’](?!\w)")
_CLOSERS, _DASH = r"[\"'”’“‘»«)\]_*]*+", "(?:--++|—++)"
# Older books may have a dash between two sentences, and no space.
_TO_THE_NEXT = re.compile(rf"{_CLOSERS}(?:{_DASH}?{_CLOSERS}(?: [»”](?= ))?(?= )|{_DASH})")
_INITIAL = re.compile(r"(?<!\S)\w\.")
_NEXT_LETTER = re.compile(r"[^\W_]")
# In characters. A longer sentence is cut at its strongest pause.
_LONGEST = 1200


def sentence_spans(text: str, code: str) -> Iterator[tuple[int, int]]:
    """The text has single spaces. One between two sentences belongs to neither."""
    start = 0
    for end in [*_ends(text, code), len(text)]:
        while end - start > _LONGEST and (cut := _last_pause(text, start)):
            yield start, cut
            start = cut + 1
        if start < end:
            yield start, end
            start = end + text.startswith(" ", end)


def _ends(text: str, code: str) -> Iterator[int]:
    from sentencex import segment

    shown, end = _HIDDEN.sub(lambda mark: " " * len(mark[0]), text), 0
    for sentence in filter(None, map(str.strip, segment(code, shown))):
        end = shown.index(sentence, end) + len(sentence)
        closing, following = _TO_THE_NEXT.match(text, end), _NEXT_LETTER.search(text, end)
        # “How sweet!” she said.
        if closing and following and not (following[0].islower() or _is_initial(text, end)):
            yield closing.end()


def _is_initial(text: str, end: int) -> bool:
    """As in M. Martin, but not in So did I."""
    found = _INITIAL.search(text, max(end - 2, 0), end)
    return bool(found and found[0].isupper() and found[0] != "I.")


def _last_pause(text: str, start: int) -> int | None:
    for pause in ("; ", ": ", ", ", " "):
        if (found := text.rfind(pause, start + _LONGEST // 4, start + _LONGEST)) >= 0:
            return found + len(pause) - 1
    return None
