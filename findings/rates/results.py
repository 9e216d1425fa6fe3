"""Rates, with their tables and the sentences that a paper can quote."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ...corpus.intervals import Interval
from ...corpus.lexicon import Lexicon
from ...corpus.lexicon_choice import NORMS, as_people_rate
from ...corpus.questions import FurtherQuestion
from ...files.display.results import Tabular
from ...files.display.table import Cell, Table
from ...files.display.wording import UNDEFINED, count, ends, listed, some, with_interval
from ..sampling.estimator import FEWEST_SAMPLED

METHOD = (
    "Totals are weighted sums of the answers: each sampled item was weighted by the inverse of its "
    "probability of being drawn (Horvitz and Thompson 1952), rounds were combined as in Des Raj "
    "(1956), and the weights were post-stratified by any score that a model gave at the draw. The "
    "95% intervals are Korn and Graubard’s (1998), and express the uncertainty of sampling from "
    "these texts."
)

_MOST_WORDS = 3
_HEADINGS = {"modality": "Original modality"}


@dataclass(frozen=True)
class Rate:
    keys: dict[str, str]
    occurrences: int
    decided: int
    sampled: int
    """The answered random items from which the undecided occurrences are estimated."""
    found: int
    """Synesthetic uses that are known, and so not estimated."""
    tokens: int | None
    """None where occurrences were imported with no corpus around them."""
    synesthetic: Interval | None
    """None if the group's sample is too small, or does not cover it."""
    share: Interval | None
    """Of its occurrences, from 0 to 1."""
    per_million: Interval | None
    exact: bool
    """Every answer is known, so the figures are counts."""
    unsampled: int
    """Undecided occurrences that no sample covers."""
    disputed: int
    """Undecided ones that have two or more votes, and count by them."""
    imported: int
    """Those that came from a file with their answers, and were chosen in an unknown way."""
    advice: str | None = None
    """The command that would give an estimate, or take in the unsampled."""
    labels_needed: int | None = None
    """About how many more would bring the share's interval within the wanted margin."""
    in_key: int = 0
    """Undecided ones whose sentence is used to train annotators, and so is never asked."""
    skipped: int = 0
    """Random items that were skipped or left with too few votes, and may have any answer."""
    rests_on: dict[str, float] = field(default_factory=dict)
    """The words that supply most of the synesthetic uses, each with its share of them."""
    size: Interval | None = None
    """By a further question: how many occurrences have the row's answer. `occurrences` is this,
    rounded, or with no estimate those that are known to have it."""
    answer_share: Interval | None = None
    """Their share of the group's occurrences that the question applies to."""


@dataclass(frozen=True)
class RateDifference:
    """The first group's rate less the second's. None if either has no estimate."""

    first: dict[str, str]
    second: dict[str, str]
    share: Interval | None
    per_million: Interval | None
    rests_on: tuple[str, ...] = ()
    """Leaving out any one of these words reverses it, or changes whether its interval holds 0."""
    exact: bool = False
    """Both rates are counts."""


@dataclass(frozen=True)
class Rates(Tabular):
    by: list[str]
    rows: list[Rate]
    overall: Rate
    sampled_part: Rate | None = None
    """Where the whole has no estimate: the part of it that does."""
    differences: list[RateDifference] = field(default_factory=list)
    margin: float | None = None
    left_out: int = 0
    """Imported with their answers, and so no part of the extracted texts."""
    notes: Sequence[str] = ()
    """On the words that were left out or that it rests on, and on another lexicon."""
    question: str | None = None
    """The further question that is among `by`."""

    def _table(self) -> Table:
        return rates_table(self)


def rates_table(rates: Rates, name: str = "rates") -> Table:
    keys = rates.by or ["occurrences of"]
    labelled = [(list(row.keys.values()), row) for row in rates.rows if rates.by]
    for label, row in (("All", rates.overall), ("The sampled part", rates.sampled_part)):
        labelled += [([label, *[""] * (len(keys) - 1)], row)] if row else []
    header = [_HEADINGS.get(key, key.capitalize()) for key in rates.by] or ["Group"]
    header += [
        "Occurrences",
        *["Share of answers"] * bool(rates.question),
        "Decided",
        "Sampled",
        "Synesthetic",
        "Share",
        "Per million tokens",
    ]
    has_words = any(row.rests_on for row in rates.rows)
    rows: list[list[Cell]] = [
        [
            *labels,
            *(_sizes(row) if rates.question else [row.occurrences]),
            row.decided,
            row.sampled,
            with_interval(row.synesthetic, _rounded, row.exact),
            with_interval(row.share, fine_percent, row.exact),
            with_interval(row.per_million, _rounded, row.exact),
            *[UNDEFINED if row.labels_needed is None else row.labels_needed] * bool(rates.margin),
            *[some(list(row.rests_on), _MOST_WORDS, ", ")] * has_words,
        ]
        for labels, row in labelled
    ]
    if rates.margin:
        header.append(f"More labels for {100 * rates.margin:g}-point margin")
    by = f", by {' and '.join(rates.by)}" if rates.by else ""
    header += ["Rests on"] * has_words
    notes = [*rates.notes, *_notes(rates)]
    return Table(name, f"Synesthetic uses{by}", header, rows, notes, len(keys), int(has_words))


def _sizes(row: Rate) -> list[Cell]:
    size, exact = (row.size, row.exact) if row.keys else (Interval(*[row.occurrences] * 3), True)
    return [
        with_interval(size, _rounded, exact),
        with_interval(row.answer_share, fine_percent, exact),
    ]


def on_answers(question: FurtherQuestion) -> list[str]:
    uses = f"the {' and '.join(question.when)} uses" if question.when else "all uses"
    return [
        f"A row is the occurrences that have its answer to {question.name}, and “Share of answers” "
        f"is their part of {uses}. Where an item lacks that answer, the intervals allow for any.",
        *["“Share” says nothing here, since the usage decides whether the question is asked."]
        * question.settles_usage,
    ]


def differences_table(rates: Rates, name: str = "rate-differences") -> Table:
    rows = [
        [
            ", ".join(difference.first.values()),
            ", ".join(difference.second.values()),
            with_interval(
                difference.share and difference.share.scaled(100),
                "{:z.1f}".format,
                difference.exact,
            ),
            with_interval(difference.per_million, _rounded, difference.exact),
            some(difference.rests_on, _MOST_WORDS, ", "),
        ]
        for difference in rates.differences
    ]
    estimated = sum(bool(each.share) and not each.exact for each in rates.differences)
    notes = ["Where a 95% interval includes 0, the samples do not show which rate is higher."]
    notes *= bool(estimated)
    if any(difference.exact for difference in rates.differences):
        notes.append(
            "A difference with no interval is between two counts. It holds for these occurrences, "
            "and is no test of whether others would differ: `regress` gives one."
        )
    if estimated > 1:
        notes.append(
            "There is no correction for multiple comparisons: about one interval in twenty will "
            "miss the true difference."
        )
    if any(difference.rests_on for difference in rates.differences):
        notes.append(
            "“Rests on” lists the words without any one of which the difference would be reversed, "
            "or its interval would lead to another conclusion."
        )
    header = ["Group", "Minus", "Share, in points", "Per million tokens", "Rests on"]
    return Table(name, "Differences between groups", header, rows, notes, labels=2, remarks=1)


def sentence(rate: Rate) -> str:
    among = count(rate.occurrences, "occurrence")
    if not (rate.synesthetic and rate.share):
        lack = "do not yet cover all" if rate.unsampled else "have too few answers for the"
        return f"The random samples {lack} {among}, so their synesthetic share is not estimated."
    density = f", or {with_interval(rate.per_million, _rounded, rate.exact)} per million tokens"
    density = density if rate.per_million else ""
    if rate.exact:
        return f"Of {among}, {rate.found:,} are synesthetic: {fine_percent(rate.share.value)}{density}."
    return (
        f"An estimated {fine_percent(rate.share.value)} of {among} are synesthetic (95% interval "
        f"{ends(rate.share.low, rate.share.high, fine_percent)}). "
        f"That is {with_interval(rate.synesthetic, _rounded)} uses{density}."
    )


def main_words(rate: Rate, lexicon: Lexicon) -> str:
    """What a rate rests on, and which of those words people give to another sense."""
    if not rate.rests_on:
        return ""
    named = listed([f"{word} ({share:.0%})" for word, share in rate.rests_on.items()])
    rated, _ = as_people_rate(lexicon)
    otherwise = [word for word in rate.rests_on if rated[word].modality != lexicon[word].modality]
    return f"The largest shares of the synesthetic uses are those of {named}." + (
        f" In {NORMS[lexicon.language].title}, people rate {listed(otherwise)} "
        "highest for another sense."
        if otherwise
        else ""
    )


def _notes(rates: Rates) -> list[str]:
    whole, rows = rates.overall, [*rates.rows, rates.overall]
    widened = whole.unsampled if whole.share else 0
    notes = {
        "Estimates have their 95% interval in brackets.": any(
            r.share and not r.exact for r in rows
        ),
        "A figure with no interval is a count, since every answer is known.": any(
            row.exact for row in rows
        ),
        "A group has a dash for its share if the samples do not cover it, or hold fewer than "
        f"{FEWEST_SAMPLED} answers from it.": any(not row.share for row in rows),
        "“Rests on” lists the words that supply most of the synesthetic uses.": any(
            row.rests_on for row in rates.rows
        ),
        f"Skipped, or left with too few votes: {count(whole.skipped, 'sampled item')}. The estimates "
        "take them to be like the rest, but the intervals allow for any answer: `decide` lists "
        "them.": whole.skipped,
        "Each row is estimated from its own sample, so the rows need not add up to the whole.": (
            len(rates.rows) > 1 and whole.share and not whole.exact and rates.by != [rates.question]
        ),
        f"The samples do not cover {count(widened, 'occurrence')}. The intervals are widened to "
        "allow for any answer there.": widened,
        f"Used to train annotators, and so never asked: {count(whole.in_key, 'occurrence')}. The "
        "answer key is no decision, and the intervals allow for any answer there.": whole.in_key,
        f"Split votes leave {count(whole.disputed, 'occurrence')} undecided. They count by their "
        "votes, and the intervals allow for either outcome.": whole.disputed,
        f"{whole.imported:,} of the occurrences were imported with their answers, so these are "
        "the rates of those files, however they were chosen.": whole.imported,
        left_out_as_imported(rates.left_out): rates.left_out,
    }
    return [note for note, applies in notes.items() if applies]


def left_out_as_imported(occurrences: int) -> str:
    return (
        f"Left out: {count(occurrences, 'occurrence')} imported with answers, from outside the "
        "extracted texts."
    )


def _rounded(value: float) -> str:
    return f"{value:z,.1f}" if 0 < abs(value) < 10 and value % 1 else f"{value:z,.0f}"


def fine_percent(share: float) -> str:
    return f"{share:.2%}" if 0 < share < 0.001 else f"{share:.1%}"
