"""Setting predicted spans against the words that were to be found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from ...corpus.occurrences import Marked

Span = tuple[int, int]


@dataclass
class Match:
    claimed: int = 0
    """How many predicted spans are counted with this word, right or wrong."""
    exact: bool = False
    span: Span | None = None
    """The predicted span that overlaps it most."""


def match_spans(
    uses: Sequence[Marked],
    predicted: Mapping[str, Sequence[Span]],
    candidates: Mapping[str, Sequence[Span]],
) -> list[Match]:
    """Both mappings are by sentence. `candidates` are the spans that are there to be judged.

    A span on a candidate that is not among `uses` is neither right nor wrong. One on no candidate
    at all is counted wrong, though it may be a sensory word that the lexicon lacks.
    """
    matches = [Match() for _ in uses]
    by_sentence: dict[str, list[tuple[Span, Match]]] = {}
    for use, match in zip(uses, matches, strict=True):
        by_sentence.setdefault(use.text, []).append(((use.start, use.end), match))
    for text, words in by_sentence.items():
        for span in predicted[text]:
            touched = [(own, match) for own, match in words if _shared(span, own)]
            if touched or not any(_shared(span, other) for other in candidates[text]):
                (touched or words)[0][1].claimed += 1
            for own, match in touched:
                match.exact |= span == own
                match.span = max(match.span or span, span, key=partial(_shared, own))
    return matches


def _shared(one: Span, other: Span) -> int:
    return max(min(one[1], other[1]) - max(one[0], other[0]), 0)
