"""What every reader produces."""

from collections import Counter
from dataclasses import dataclass, field

Token = tuple[str, str | None]
"""A word and its POS tag as the file gives it, if it gives one."""


@dataclass(frozen=True)
class Document:
    tokens: list[Token]
    sentence_ends: list[int]
    """For each sentence, the index after its last token."""
    metadata: dict[str, str] = field(default_factory=dict)
    gaps: frozenset[int] = frozenset()
    """Token indices before which the file leaves text out, so that no context reaches across."""
    faults: Counter[str] = field(default_factory=Counter)
    """Malformed tokens, counted by what was wrong."""
