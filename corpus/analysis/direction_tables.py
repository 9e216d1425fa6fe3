"""The direction of transfer as tables, which `transfers` and the report both show."""

from collections.abc import Sequence

from ..display.table import Rows, Table
from ..display.wording import UNDEFINED, count, decimal, percent
from .by_word import Congruency
from .direction import SENSES, UNITS, Direction

_MOST_WORDS = 3
_RESTS_ON = (
    "Under “Rests on” stand the words without any one of which the binomial test or the interval "
    "would conclude otherwise."
)
_UNITS = {
    "tokens": "Tokens: each use counts",
    "types": "Types: each pair of word and described word counts once",
    "hapaxes": "Hapaxes: the types that occur once",
}


def direction_tables(found: Direction) -> list[Table]:
    """Those that have any row."""
    units = [u for u in UNITS if any(any(row.values()) for row in found.counts[u].values())]
    tables = [
        *(_counts(found, unit) for unit in units),
        _hierarchies(found),
        _dominated(found),
        _ratios(found),
        _pairs(found),
        _reach(found),
    ]
    return [table for table in tables if table.rows]


def conclusions(found: Direction) -> list[str]:
    """A sentence on each hierarchy, by tokens."""
    sentences = []
    for name, by_unit in found.hierarchies.items():
        if (own := by_unit["tokens"]).total:
            verdict = "chance cannot be ruled out" if own.finding == "open" else own.finding
            sentences.append(
                f"{percent(own.share)} of the counted transfers follow {name.capitalize()}’s hierarchy "
                f"({_interval(own)} by word), against {own.chance:.0%} by chance: {verdict}."
            )
    return sentences


def _counts(found: Direction, unit: str) -> Table:
    rows: Rows = [[sense, *found.counts[unit][sense].values()] for sense in SENSES]
    notes = ["The diagonal holds the original uses, which no test counts."] * (unit == "tokens")
    if unit != "tokens" and found.undescribed:
        notes.append(f"Left out: {count(found.undescribed, 'transfer')} with no described word.")
    if unit != "tokens" and found.automatic:
        notes.append(f"The described word is automatic in {count(found.automatic, 'transfer')}.")
    header = ["From", *(f"to {sense}" for sense in SENSES)]
    return Table(f"direction-{unit}", _UNITS[unit], header, rows, notes)


def _hierarchies(found: Direction) -> Table:
    rows: Rows = [
        [
            *(name.capitalize(), unit, own.congruent, own.total, percent(own.share)),
            *(f"{own.chance:.0%}", _p(own.p), _interval(own), own.finding, _words(own.rests_on)),
        ]
        for name, by_unit in found.hierarchies.items()
        for unit, own in by_unit.items()
        if own.total
    ]
    header = ["Hierarchy", "By", "Congruent", "Of", "Share", "Chance", "Binomial p"]
    header += ["95% interval", "Finding", "Rests on"]
    notes = [
        "The binomial test is the conventional one. It takes each count for independent, so its p "
        "is too small. The interval resamples words, and the finding follows from it.",
        _RESTS_ON,
    ]
    caption = "Transfers that follow each hierarchy"
    return Table("hierarchies", caption, header, rows, notes, labels=2, remarks=2)


def _dominated(found: Direction) -> Table:
    ranked = sorted(found.dominated, key=lambda own: -own.of)
    rows: Rows = [[f"{o.source} to {o.target}", o.word, o.tokens, o.of] for o in ranked]
    caption = "Cells in which one word is more than half of the tokens"
    return Table("dominated-cells", caption, ["Cell", "Word", "Tokens", "Of"], rows, labels=2)


def _ratios(found: Direction) -> Table:
    rows: Rows = []
    for sense, by_unit in found.ratios.items():
        own = by_unit["tokens"]
        if own.as_source + own.as_target:
            high = "or more" if own.high is None else f"to {decimal(own.high, 2)}"
            rows.append(
                [
                    *(sense, own.as_source, own.as_target, decimal(own.ratio, 2)),
                    f"{decimal(own.low, 2)} {high}",
                    *(decimal(by_unit[unit].ratio, 2) for unit in UNITS[1:]),
                    _words(own.rests_on),
                ]
            )
    header = ["Sense", "As source", "As target", "Ratio", "95% interval", "By types", "By hapaxes"]
    notes = ["Above 1, a sense gives more than it takes. One that is never a target has no ratio."]
    caption = "Source-to-target ratios, by tokens"
    return Table("ratios", caption, [*header, "Rests on"], rows, notes, remarks=1)


def _pairs(found: Direction) -> Table:
    def both_ways(own: Congruency) -> tuple[int, int]:
        return own.congruent, own.total - own.congruent

    rows: Rows = [
        [
            *(f"{pair.lower} to {pair.higher}", *both_ways(own), percent(own.share), _p(own.p)),
            *(_interval(own), "{:,} and {:,}".format(*both_ways(pair.types)), _words(own.rests_on)),
        ]
        for pair in found.pairs
        if (own := pair.tokens).total
    ]
    header = ["Pair", "This way", "The other way", "Share", "Binomial p", "95% interval", "Types"]
    notes = ["A pair is asymmetric where the interval, which resamples words, leaves out 50%."]
    caption = "The asymmetry of each pair of senses, by tokens"
    return Table("asymmetry", caption, [*header, "Rests on"], rows, notes, remarks=1)


def _reach(found: Direction) -> Table:
    rows: Rows = [
        [sense, own.words, *(percent(own.shares.get(target)) for target in SENSES)]
        for sense, own in found.reach.items()
        if own.words
    ]
    header = ["From", "Words", *(f"to {sense}" for sense in SENSES)]
    notes = ["Of the words that have any sensory use here. The shares grow as more is labelled."]
    return Table("reach", "The share of a sense’s words that reach each other", header, rows, notes)


def _interval(own: Congruency) -> str:
    return f"{percent(own.low)} to {percent(own.high)}"


def _p(p: float | None) -> str:
    return UNDEFINED if p is None else "< 0.001" if p < 0.001 else decimal(p)


def _words(words: Sequence[str]) -> str:
    more = len(words) - _MOST_WORDS
    return ", ".join(words[:_MOST_WORDS]) + f" and {more} more" * (more > 0)
