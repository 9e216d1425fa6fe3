"""The report's sections on the annotation and its quality."""

from collections.abc import Iterator

from ...annotate.agreement.tables import confused
from ...files.display.table import Table
from ...files.display.wording import count
from ...files.worker import meanwhile
from ...model.experiments.comparison import publishing
from ..yields import describe_unfound, unfound
from . import figures, work_tables
from .blocks import Absence, Bar, Beside, Block, Card, Cards, Folded, QuotableText
from .facts import Facts
from .tables import DECISIONS, usages_by_selection

_MOST_CONFUSIONS, _MOST_ROUNDS = 6, 12


def agreement(facts: Facts) -> Iterator[Block]:
    report, tables = facts.agreement, facts.agreement_tables
    answer = report.decisions[0]
    if "agreement" in tables:
        yield (
            "Annotators say what the marked word describes. κ is 1 when they always agree, and 0 "
            "when they agree as often as chance would have it. Their answers differ on "
            f"{answer.not_unanimous:,} of {count(answer.items, 'item')}."
        )
    else:
        yield Absence("No item has two blind votes outside a pilot round yet.")
    overall = [(DECISIONS[decision.name], decision.fleiss) for decision in report.decisions]
    by_round = [(round_.name, round_.fleiss) for round_ in report.by_round]
    yield Beside([meanwhile(figures.kappas, overall), meanwhile(figures.kappas_by_round, by_round)])
    yield from (tables.get("agreement"), tables.get("agreement-selection"))
    yield from (tables.get("agreement-annotators"), tables.get("agreement-retest"))
    yield _folded_if_long(tables.get("agreement-rounds"))


def confusions(facts: Facts) -> Iterator[Block]:
    found = facts.agreement.confusions
    if not found:
        yield Absence("There is no disagreement to show.")
        return
    uses = {record.occurrence.marked: record.occurrence for record in facts.records}
    pairs = [(confused(confusion), confusion.items) for confusion in found]
    yield "The pairs of answers most often given to the same item, among the votes that κ counts."
    yield Cards(
        [
            Card(name, count(items, "item"), [uses[marked] for marked in confusion.examples])
            for (name, items), confusion in zip(pairs, found[:_MOST_CONFUSIONS], strict=False)
        ]
    )
    table = Table("confusions", "Answers given to the same item", ["Answers", "Items"], pairs)
    yield Folded("Every pair", [Beside([table])])


def progress(facts: Facts) -> Iterator[Block]:
    census = facts.census
    if not census.occurrences:
        yield Absence("The project holds no occurrence yet. Begin with “synesth-corpus extract”.")
        return
    parts = {"decided": census.decided, "disputed": census.disputed}
    yield Bar(parts | {"awaiting votes": census.awaited, "not asked": census.unasked})
    if census.repeats or census.set_aside:
        yield (
            f"Of the {census.occurrences:,} occurrences, the bar leaves out "
            f"{census.repeats:,} that repeat another sentence, and {census.set_aside:,} set aside "
            "with a retired word or a removed corpus."
        )
    yield usages_by_selection(facts.records)
    # A round may span corpora.
    rounds = None if facts.narrowed else _folded_if_long(work_tables.rounds_table(facts.work))
    yield Beside([rounds, work_tables.annotators_table(facts.records)])


def models(facts: Facts) -> Iterator[Block]:
    if len(scored := [model for model in facts.models if model.held_out.items]) > 1:
        yield meanwhile(figures.learning_curve, "The learning curve", scored)
    elif facts.models:
        yield Absence("A learning curve needs two models with held-out scores.")
    else:
        yield Absence("No model has been trained yet.")
    yield _folded_if_long(work_tables.models_table(facts.models))


def comparison(facts: Facts) -> Iterator[Block]:
    if published := facts.comparison:
        yield QuotableText(publishing.SETTING, published.setting)
        yield from published.tables
        if published.curve:
            caption = "F1 against the amount of training data"
            yield figures.Figure(publishing.CURVE, caption, publishing.draw_curve(published.curve))


def yields(facts: Facts) -> Iterator[Block]:
    if facts.survey and (remaining := unfound(facts.survey)):
        yield describe_unfound(remaining)
    table = work_tables.yield_table(facts.strategies)
    yield table if table.rows else Absence("Nothing has been asked yet.")


def anchoring(facts: Facts) -> Iterator[Block]:
    if facts.sway:
        yield "Does a suggestion sway annotators? Chance decided on which items they saw one."
        yield facts.agreement_tables["anchoring"]
    else:
        yield Absence(
            "Whether suggestions sway annotators is not measured: no round has answers both with "
            "and without one."
        )


def datasets(facts: Facts) -> Iterator[Block]:
    table = work_tables.versions_table(facts.versions)
    yield table if table.rows else Absence("No dataset has been frozen yet.")


def _folded_if_long(table: Table | None) -> Block:
    if table and len(table.rows) > _MOST_ROUNDS:
        return Folded(f"{table.caption}: {len(table.rows):,} rows", [table])
    return table
