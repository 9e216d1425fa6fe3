"""The direction of transfer, measured as in chapter 17 of Winter's Sensory Linguistics (2019)."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations

from ...corpus.scheme import Modality
from .by_word import ByWord, Congruency, congruency
from .sensory_uses import Use

Cell = tuple[Modality, Modality]

_TOUCH, _TASTE, _SMELL = Modality.TOUCH, Modality.TASTE, Modality.SMELL
_HEARING, _VISION = Modality.HEARING, Modality.VISION
SENSES = tuple(Modality)
"""In the order of every table and figure, which is that of the annotators' keys."""
_UPWARD = tuple(combinations((_TOUCH, _TASTE, _SMELL, _HEARING, _VISION), 2))
"""Each pair of senses, with the one that Ullmann ranks lower first."""
UNITS = ("tokens", "types", "hapaxes")
CROSSING = tuple(permutations(SENSES, 2))
HIERARCHIES: dict[str, frozenset[Cell]] = {
    "ullmann": frozenset(_UPWARD),
    "shen": frozenset({*_UPWARD, (_VISION, _HEARING)}),
    "williams": frozenset({
        (_TOUCH, _TASTE), (_TOUCH, _HEARING), (_TOUCH, _VISION), (_TASTE, _SMELL),
        (_TASTE, _HEARING), (_HEARING, _VISION), (_VISION, _HEARING),
    }),
}  # fmt: skip


@dataclass(frozen=True)
class SourceToTarget:
    as_source: int
    as_target: int
    ratio: float | None
    """None for a sense that is never a target."""
    low: float | None
    high: float | None
    """The 95% interval from resampling words. None where it has no bound."""
    rests_on: tuple[str, ...]


@dataclass(frozen=True)
class Reach:
    words: int
    """Those of this sense that have any sensory use."""
    reaching: dict[Modality, int]
    shares: dict[Modality, float | None]


@dataclass(frozen=True)
class Asymmetry:
    """Congruent are the transfers from the lower sense to the higher."""

    lower: Modality
    higher: Modality
    tokens: Congruency
    types: Congruency
    hapaxes: Congruency


@dataclass(frozen=True)
class Dominance:
    """One word that is more than half of a cell's tokens."""

    source: Modality
    target: Modality
    word: str
    tokens: int
    of: int


@dataclass(frozen=True)
class Direction:
    counts: dict[str, dict[Modality, dict[Modality, int]]]
    """By unit, source and target. The diagonal holds the original uses."""
    hierarchies: dict[str, dict[str, Congruency]]
    ratios: dict[Modality, dict[str, SourceToTarget]]
    reach: dict[Modality, Reach]
    pairs: list[Asymmetry]
    dominated: list[Dominance]
    undescribed: int
    """Synesthetic tokens with no described word, which are no type."""
    automatic: int
    """Synesthetic tokens whose described word no person has given."""
    is_weighted: bool
    """Whether the shares, ratios and findings by tokens are those of a weighted sample."""


def measure(
    uses: Mapping[Use, int],
    seed: int = 0,
    automatic: int = 0,
    weighted: Mapping[Use, float] | None = None,
    counts_hold: bool = True,
) -> Direction:
    """The last two are as for `congruency`. Only tokens can be weighted."""
    by_unit = _by_unit(uses)
    cells = {unit: _by_cell(counted) for unit, counted in by_unit.items()}

    def against_chance(forward: Collection[Cell], among: Collection[Cell]) -> dict[str, Congruency]:
        return {
            unit: share_of(
                counted, forward, among, seed, weighted if unit == "tokens" else None, counts_hold
            )
            for unit, counted in by_unit.items()
        }

    def ratios(sense: Modality) -> dict[str, SourceToTarget]:
        involving = [cell for cell in CROSSING if sense in cell]
        found = against_chance([cell for cell in involving if cell[0] is sense], involving)
        return {unit: _as_ratio(found[unit]) for unit in UNITS}

    tokens = cells["tokens"]
    return Direction(
        counts={
            unit: {a: {b: cells[unit][a, b].total() for b in SENSES} for a in SENSES}
            for unit in UNITS
        },
        hierarchies={name: against_chance(HIERARCHIES[name], CROSSING) for name in HIERARCHIES},
        ratios={sense: ratios(sense) for sense in SENSES},
        reach={sense: _reach(tokens, sense) for sense in SENSES},
        pairs=[Asymmetry(a, b, **against_chance([(a, b)], [(a, b), (b, a)])) for a, b in _UPWARD],
        dominated=[
            Dominance(*cell, word, size, tokens[cell].total())
            for cell in CROSSING
            for word, size in tokens[cell].most_common(1)
            if 2 * size > tokens[cell].total()
        ],
        undescribed=sum(n for u, n in uses.items() if not u.described and u.source is not u.target),
        automatic=automatic,
        is_weighted=weighted is not None,
    )


def share_of(
    uses: Mapping[Use, float],
    forward: Collection[Cell],
    among: Collection[Cell],
    seed: int,
    weighted: Mapping[Use, float] | None,
    counts_hold: bool,
) -> Congruency:
    """The transfers that are `forward`, against the share that chance would give those cells."""
    estimated = None if weighted is None else per_word(weighted, forward, among)
    chance = len(forward) / len(among)
    return congruency(per_word(uses, forward, among), chance, seed, estimated, counts_hold)


def _by_unit(uses: Mapping[Use, int]) -> dict[str, Counter[Use]]:
    """A type is a distinct word and described word within a cell; a hapax is one seen once."""
    found = {unit: Counter[Use]() for unit in UNITS}
    for use, size in uses.items():
        is_type = bool(use.described)
        for unit, number in zip(UNITS, (size, is_type, is_type and size == 1), strict=True):
            if number:
                found[unit][use._replace(described="")] += number
    return found


def _by_cell(uses: Mapping[Use, int]) -> dict[Cell, Counter[str]]:
    cells = defaultdict[Cell, Counter[str]](Counter)
    for use, size in uses.items():
        cells[use.source, use.target][use.word] += size
    return cells


def per_word(
    uses: Mapping[Use, float], forward: Collection[Cell], among: Collection[Cell]
) -> ByWord:
    found, tested = dict[str, tuple[float, float]](), set(among)
    for (word, _, source, target), size in uses.items():
        if (source, target) in tested:
            hits, total = found.get(word, (0, 0))
            found[word] = hits + size * ((source, target) in forward), total + size
    return found


def _as_ratio(found: Congruency) -> SourceToTarget:
    def odds(share: float | None) -> float | None:
        return None if share is None or share == 1 else share / (1 - share)

    out, into = found.congruent, found.total - found.congruent
    ratio, low, high = map(odds, (found.share, found.low, found.high))
    return SourceToTarget(out, into, ratio, low, high, found.rests_on)


def _reach(tokens: dict[Cell, Counter[str]], sense: Modality) -> Reach:
    words = len({word for target in SENSES for word in tokens[sense, target]})
    reaching = {target: len(tokens[sense, target]) for target in SENSES if target is not sense}
    return Reach(words, reaching, {t: n / words if words else None for t, n in reaching.items()})
