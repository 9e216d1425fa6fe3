"""The report's first section: how many uses are synesthetic, and where."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...corpus.languages import CHINESE
from ...corpus.scheme import Modality
from ...files.worker import meanwhile
from ..rates.results import Rate, differences_table, main_words, rates_table, sentence
from . import figures
from .blocks import Absence, Beside, Block, Callout, Folded
from .facts import Facts

_MOST_PLOTTED, _MOST_COMPARED, _MOST_CROSSED = 20, 6, 4


def rates(facts: Facts) -> Iterator[Block]:
    example = (
        "冰冷的聲音, “a cold voice”," if facts.lexicon.language == CHINESE else "“a cold voice”"
    )
    yield (
        "A use is synesthetic when a word of one sense, its original modality, describes another, "
        f"its target: {example} goes from touch to hearing."
    )
    if not facts.survey:
        yield Absence(facts.no_survey or "There is no occurrence to estimate from yet.")
        return
    senses = facts.rates("modality")
    whole = senses.overall
    genres, corpora = (
        replace(senses, rows=[]) if facts.read_unalike else facts.rates(key)
        for key in ("genre", "corpus")
    )
    advice = f"“{whole.advice}” would give an estimate." if whole.advice and not whole.share else ""
    if whole.imported:
        advice += " These were imported with their answers, so this is no rate for a corpus."
    yield Callout(sentence(whole), advice, caution=bool(advice))
    if part := senses.sampled_part:
        yield f"In the part that the samples cover: {sentence(part)}"
    yield from (
        main_words(part or whole, facts.lexicon),
        facts.read_unalike and Absence(facts.read_unalike),
    )
    if not any(row.share for grouped in (senses, genres, corpora) for row in grouped.rows):
        return
    several = len(corpora.rows) > 1
    crossed = facts.rates("modality", "corpus") if several else None
    by_sense = crossed if crossed and len(corpora.rows) <= _MOST_CROSSED else senses
    parts = corpora if several else genres
    yield Beside(
        [
            rates_plot("rates-plot", parts.by, [whole, *parts.rows])
            if len(parts.rows) > 1
            else None,
            rates_plot("rates-plot-modality", by_sense.by, by_sense.rows),
        ]
    )
    tables = [rates_table(senses, "rates-modality")]
    if crossed:
        yield rates_table(corpora, "rates-corpus")
        if len(corpora.rows) <= _MOST_COMPARED:
            yield differences_table(facts.rates("corpus", compared=True))
        tables.append(rates_table(crossed, "rates-modality-corpus"))
    if len(genres.rows) > 1:
        tables.append(rates_table(genres, "rates-genre"))
    yield Folded("The figures, with counts and rates per million tokens", tables)


def rates_plot(name: str, by: Sequence[str], rows: Sequence[Rate]) -> Block:
    """Of many groups, the largest. One with no estimate is left to the table."""
    estimated = [row for row in rows if row.share]
    largest = sorted(estimated, key=lambda row: -row.occurrences)[:_MOST_PLOTTED]
    points = [
        figures.PlottedPoint(
            ", ".join(row.keys.values()) or "all",
            row.share.value,
            row.share.low,
            row.share.high,
            colour=figures.COLOURS[Modality(sense)]
            if (sense := row.keys.get("modality"))
            else None,
        )
        for row in estimated
        if row.share and row in largest
    ]
    keys = " and ".join(by).replace("modality", "original modality")
    caption = f"The synesthetic share by {keys}"
    caption += ", with 95% intervals" * (not all(row.exact for row in largest))
    shown, groups = (sum(bool(row.keys) for row in each) for each in (largest, rows))
    if shown < groups:
        caption += f" ({shown} of {groups} groups)"
    measure = "Synesthetic share"
    return (
        meanwhile(figures.intervals, name, caption, measure, points, shares=True)
        if points
        else None
    )
