"""Putting back the spaces of a text that its file gives word by word."""

import re
from collections.abc import Iterator, Sequence

from ...documents import Token

# As the Penn Treebank writes them.
ESCAPED = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
           "``": "“", "''": "”"}  # fmt: skip

_CLOSING = re.compile(r"[.,;:?!…%)\]}”’»]+|n['’]t|['’](?:s|d|m|ll|re|ve)", re.I)
_OPENING = re.compile(r"[(\[{“‘„«¿¡$£#]|\w+['’]")
# An apostrophe that ends these stands for a letter, and joins nothing.
_CLIPPED = re.compile(r"(?:\w+in|\w+s|an|po|o)['’]", re.I)


def spaces_before(tokens: Sequence[Token]) -> Iterator[bool]:
    """For each token, whether print would have a space before it."""
    is_open = dict.fromkeys("\"'", False)
    joins_next, previous = True, ""
    for word, tag in tokens:
        closes = bool(_CLOSING.fullmatch(word))
        opens = bool(_OPENING.fullmatch(word) and not _CLIPPED.fullmatch(word))
        if word in is_open:
            closes = is_open[word] or (word == "'" and previous.endswith("s"))
            opens = is_open[word] = not closes
        elif tag == "HYPH":
            closes = opens = True
        yield not (closes or joins_next)
        joins_next, previous = opens, word
