"""The report's sections on the language."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from ...corpus.decisions import Selection
from ...corpus.scheme import Modality
from ...files.display.wording import count
from ...files.worker import meanwhile
from ..described_words import constructions_table, described_table
from ..rates.results import left_out_as_imported
from ..transfers.direction import UNITS
from ..transfers.summary import RAW, all_random, conclusions, scope_of, transfers_tables
from ..transfers.transfer_tables import counts, find_transfers, frequent_words, transfer_table
from . import figures
from .blocks import Absence, Beside, Block, Callout, Card, Cards, Folded
from .facts import Facts

_NOT_A_SAMPLE = (
    "These items are not a simple random sample, so do not read their counts as the corpus’s."
)


def transfers(facts: Facts) -> Iterator[Block]:
    cells = facts.transfers
    if not cells:
        yield Absence("No synesthetic use has been decided yet.")
        return
    shares, (top, *others) = facts.direction.weighted, cells
    tokens, words = counts(cells, by_words=False), counts(cells, by_words=True)
    by_tokens, diagram = "By tokens: each use counts", "From original to target, by tokens"
    if shares:
        tokens = +Counter({(a, b): round(100 * shares[a][b]) for a in shares for b in shares[a]})
        by_tokens = "The estimated per cent of the transfers, from the weighted sample"
        diagram = "From original to target, in estimated per cent"
        yield _commonest(tokens)
    elif not others or len(others[0].uses) < len(top.uses):
        yield (
            f"The commonest transfer among the decided items is from {top.original} to "
            f"{top.target}, with {len(top.uses):,} of {count(len(facts.synesthetic_in_texts), 'use')}."
        )
    scope = scope_of(facts.decided_in_texts, facts.weighted, facts.no_survey)
    yield Callout(*scope, caution=_is_skewed(facts))
    if left_out := len(facts.copies) - len(facts.in_texts):
        yield left_out_as_imported(left_out)
    yield Beside(
        [
            meanwhile(figures.heat_map, "heat-map-tokens", by_tokens, tokens, "%" * bool(shares)),
            meanwhile(
                figures.heat_map, "heat-map-words", "By decided words: each counts once", words
            ),
            meanwhile(figures.transfer_diagram, diagram, tokens, "%" * bool(shares)),
        ]
    )
    tables = [
        transfer_table("transfers-tokens", "Tokens", cells, by_words=False),
        transfer_table("transfers-words", "Words", cells, by_words=True),
    ]
    summary = "The raw counts as tables, with totals"
    at_random = find_transfers(r for r in facts.in_texts if r.ballot.selection.by_chance)
    if at_random and at_random != cells:
        caption = "Tokens among the items drawn at random"
        table = transfer_table("transfers-random", caption, at_random, by_words=False)
        tables.append(replace(table, notes=["Each round drew from those not yet asked."]))
        summary += ", and for the random items alone"
    yield Folded(summary, [Beside(tables)])


def _commonest(per_cent: Counter[tuple[Modality, Modality]]) -> str | None:
    ((source, target), most), *next_most = per_cent.most_common(2)
    if next_most and next_most[0][1] == most:
        return None
    return (
        f"In the weighted sample, the commonest transfer is from {source} to {target}, with an "
        f"estimated {most}% of the synesthetic uses."
    )


def _is_skewed(facts: Facts) -> bool:
    """Whether raw counts would mislead about the corpus."""
    return not (all_random(facts.decided_in_texts) or (facts.weighted and facts.weighted.is_count))


def direction(facts: Facts) -> Iterator[Block]:
    if not facts.transfers:
        return
    found = facts.direction
    tables = {table.name: table for table in transfers_tables(found)}
    yield (
        "Ullmann ranks the senses touch, taste, smell, hearing, vision, and expects words to move "
        "up. Shen also allows vision to hearing. Williams allows seven of the twenty directions."
    )
    if found.basis == RAW and _is_skewed(facts):
        yield Callout("The tests use the raw counts above.", _NOT_A_SAMPLE, caution=True)
    yield from conclusions(found)
    yield Beside([meanwhile(figures.hierarchies, found), tables.get("dominated-cells")])
    yield from (tables.get("hierarchies"), tables.get("ratios"))
    yield from (tables.get("estimated-congruency"), tables.get("estimated-transfers"))
    rest = [tables.get(name) for name in ("reach", *(f"direction-{unit}" for unit in UNITS))]
    summary = "Each pair of senses, the reach of each sense’s words, and the raw counts"
    yield Folded(summary, [tables.get("asymmetry"), Beside(rest)])


def described(facts: Facts) -> Iterator[Block]:
    if not facts.transfers:
        return
    by = Counter(record.description.by for record in facts.synesthetic_in_texts)
    if not (by["automatic"] or by["corrected"]):
        yield Absence(
            f"No described word was found automatically in these {facts.lexicon.language.name} "
            "sentences. They can be entered in a concordance’s spreadsheet."
        )
        return
    yield Callout(
        "Described words and constructions are automatic unless corrected, and some are wrong.",
        f"Of {count(by.total(), 'synesthetic use')}, {by['automatic']:,} have an automatic one and "
        f"{by['corrected']:,} were corrected; in {by[None]:,} the rules found none.",
    )
    yield _NOT_A_SAMPLE if _is_skewed(facts) else None
    yield from (
        described_table(facts.synesthetic_in_texts),
        constructions_table(facts.decided_in_texts),
    )


def examples(facts: Facts) -> Iterator[Block]:
    cards = []
    for cell in facts.transfers:
        by_model = sum(record.ballot.selection is Selection.MODEL for record in cell.uses)
        subtitle = count(len(cell.uses), "use") + f", {by_model:,} model-selected" * bool(by_model)
        shown = [record.occurrence for record in cell.examples]
        cards.append(Card((cell.original, cell.target), subtitle, shown, cell.words))
    if cards:
        yield Cards(cards)


def words(facts: Facts) -> Iterator[Block]:
    if facts.transfers:
        yield _NOT_A_SAMPLE if _is_skewed(facts) else None
        yield frequent_words(facts.in_texts)
