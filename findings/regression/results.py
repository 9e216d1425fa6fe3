"""A regression's odds ratios, and their table."""

from dataclasses import dataclass

from ...corpus.intervals import ALPHA, Interval
from ...files.display.results import Tabular
from ...files.display.table import Rows, Table
from ...files.display.wording import count, decimal, p_value, some, with_interval

_MOST_WORDS = 3


@dataclass(frozen=True)
class Term:
    factor: str
    level: str
    reference: str
    """The level that it is compared with."""
    items: int
    odds_ratio: Interval
    p: float
    log_odds: float
    standard_error: float
    rests_on: tuple[str, ...] = ()
    """Leaving out any one of these words reverses it, or changes whether its interval holds 1."""

    @property
    def conclusion(self) -> tuple[bool, bool]:
        return self.log_odds > 0, self.p < ALPHA


@dataclass(frozen=True)
class Regression(Tabular):
    by: list[str]
    terms: list[Term]
    items: int
    words: int
    degrees_of_freedom: int
    notes: list[str]
    """What was left out, and why."""

    def _table(self) -> Table:
        return regression_table(self)


def regression_table(found: Regression) -> Table:
    rows: Rows = [
        [
            *(term.factor, term.level, term.reference, term.items),
            with_interval(term.odds_ratio, lambda ratio: decimal(ratio, 2 + (ratio < 0.1))),
            p_value(term.p),
            some(term.rests_on, _MOST_WORDS, ", "),
        ]
        for term in found.terms
    ]
    notes = [
        f"A logistic regression on {count(found.items, 'decided item')}, each weighted by the "
        "occurrences that it stands for. Brackets hold 95% intervals, clustered by word "
        f"({count(found.words, 'word')}, {found.degrees_of_freedom:,} degrees of freedom).",
        "Above 1, a use is likelier to be synesthetic at that level, other factors being equal.",
        *[
            "“Rests on” lists the words without any one of which the result would be reversed, or "
            "its interval would lead to another conclusion. Try `--without`, or another `--lexicon`."
        ]
        * any(term.rests_on for term in found.terms),
        *found.notes,
    ]
    header = ["Factor", "Level", "Against", "Items", "Odds ratio", "p", "Rests on"]
    caption = "The odds of a synesthetic use"
    return Table("regression", caption, header, rows, notes, labels=3, remarks=1)
