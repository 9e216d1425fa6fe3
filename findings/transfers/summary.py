"""The direction of transfer in decided records, with how far it speaks for their corpus."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ...corpus.decisions import Selection
from ...corpus.intervals import Interval
from ...corpus.records import Record
from ...corpus.scheme import Modality, Usage
from ...files.display.results import Tabular
from ...files.display.table import Rows, Table
from ...files.display.wording import count, ends, percent, with_interval
from ..report.tables import SELECTIONS
from ..sampling.estimator import FEWEST_SAMPLED
from .comparing import DirectionDifference, GroupDirection, comparison_tables, differences
from .direction import CROSSING, HIERARCHIES, SENSES, Direction, measure, share_of
from .direction_tables import direction_tables, hierarchies_table
from .sensory_uses import Use, uses_of
from .weighted import EstimatedTransfers, Weighted

RAW, WEIGHTED, NO_SAMPLE = "raw counts", "weighted sample", "no sample"


@dataclass(frozen=True)
class Transfers(Direction, Tabular):
    scope: str
    """What was counted, and how far it speaks for a corpus."""
    basis: str = RAW
    """What the shares, ratios and findings by tokens rest on: `raw counts`, a `weighted sample`, or
    `no sample`, where neither speaks for the corpus and so there is no finding. Counts are raw."""
    selection: dict[str, int] = field(default_factory=dict)
    """Synesthetic tokens by how they came to be asked. Empty for a table."""
    estimated: EstimatedTransfers | None = None
    weighted: dict[Modality, dict[Modality, float]] | None = None
    """With a weighted sample, each cell's share of all the transfers."""
    unsampled: int = 0
    """The occurrences that a weighted sample does not reach, and so does not speak for."""
    by: str | None = None
    groups: list[GroupDirection] = field(default_factory=list)
    differences: list[DirectionDifference] = field(default_factory=list)

    def _table(self) -> Table:
        return transfers_tables(self)[-2] if self.by else hierarchies_table(self)


def direction_of(
    records: Sequence[Record], weighted: Weighted | None, seed: int = 0, obstacle: str | None = None
) -> Transfers:
    """`obstacle` says why no sample can be weighted, if that is not for want of one."""
    basis, counts_hold = _basis(records, weighted)
    tokens, shares = _estimated(weighted, basis)
    found = measure(uses_of(records), seed, _automatic(records), tokens, counts_hold)
    for name, share in shares.items():
        found.hierarchies[name]["tokens"] = found.hierarchies[name]["tokens"].allowing_for(share)
    return Transfers(
        **vars(found),
        scope=" ".join(scope_of(records, weighted, obstacle)),
        basis=basis,
        selection=_selection(records),
        estimated=weighted.estimated if weighted else None,
        weighted=_shares_by_cell(tokens) if tokens else None,
        unsampled=weighted.left_out if weighted else 0,
    )


def without_verdict(records: Sequence[Record], why: str) -> Transfers:
    """The counts of records that were parted from what would make them speak for their corpus."""
    found = measure(uses_of(records), automatic=_automatic(records), counts_hold=False)
    scope = (
        "Do not read these counts as corpus frequencies. They are raw counts of the decided records, "
        f"in which a repeated sentence counts once, and they get no verdict. {why}"
    )
    return Transfers(**vars(found), scope=scope, basis=NO_SAMPLE, selection=_selection(records))


def _automatic(records: Sequence[Record]) -> int:
    return sum(r.usage is Usage.SYNESTHETIC and r.description.by == "automatic" for r in records)


def _selection(records: Sequence[Record]) -> dict[str, int]:
    origins = Counter(r.ballot.selection for r in records if r.usage is Usage.SYNESTHETIC)
    return {str(key): origins[key] for key in SELECTIONS if origins[key]}


class Measured(NamedTuple):
    """A finding, with what it takes to compare it with another."""

    transfers: Transfers
    tokens: Mapping[Use, float]
    """Those that its findings rest on."""
    estimated: dict[str, Interval | None]
    """Each hierarchy's share, if that rests on a weighted sample."""


def comparable(found: Transfers, records: Sequence[Record], weighted: Weighted | None) -> Measured:
    tokens, shares = _estimated(weighted, found.basis)
    return Measured(found, uses_of(records) if found.basis == RAW else tokens or {}, shares)


def conclusions(found: Transfers) -> list[str]:
    """A sentence on each hierarchy, by tokens."""
    whose = "the transfers in the sampled part" if found.unsampled else "all the transfers"
    whose = f"{whose} are estimated to" if found.is_weighted else "the counted transfers"
    sentences = []
    for name, by_unit in found.hierarchies.items():
        if (tokens := by_unit["tokens"]).finding == "no verdict" and tokens.total:
            return ["Without a sufficient sample, these counts give no verdict on the corpus."]
        if tokens.share is not None:
            verdict = "chance cannot be ruled out" if tokens.finding == "open" else tokens.finding
            sentences.append(
                f"{percent(tokens.share)} of {whose} follow {name.capitalize()}’s hierarchy "
                f"({ends(tokens.low, tokens.high, percent)} by word), against {tokens.chance:.0%} "
                f"by chance: {verdict}."
            )
    return sentences


def with_groups(
    found: Transfers,
    key: str,
    groups: Mapping[str, tuple[Sequence[Record], Weighted | None]],
    seed: int = 0,
) -> Transfers:
    measured = []
    for name, (records, weighted) in groups.items():
        (basis, counts_hold), counts = _basis(records, weighted), uses_of(records)
        tokens, shares = _estimated(weighted, basis)
        tests = {
            hierarchy: share_of(counts, cells, CROSSING, seed, tokens, counts_hold).allowing_for(
                shares.get(hierarchy)
            )
            for hierarchy, cells in HIERARCHIES.items()
        }
        rests_on: Mapping[Use, float] = counts if basis == RAW else tokens or {}
        measured.append((GroupDirection(name, basis, tests, shares), rests_on))
    listed, gaps = [group for group, _ in measured], list(differences(measured, seed))
    return replace(found, by=key, groups=listed, differences=gaps)


def _basis(records: Sequence[Record], weighted: Weighted | None) -> tuple[str, bool]:
    """With whether the raw counts can be tested too."""
    if weighted and weighted.is_count:
        return RAW, True
    if weighted:
        return (NO_SAMPLE, False) if weighted.is_thin else (WEIGHTED, all_random(records))
    ways = {record.ballot.selection for record in records if record.answer}
    is_skewed = not ways or any(way.is_uneven for way in ways)
    return NO_SAMPLE if is_skewed else RAW, not is_skewed


def _estimated(
    weighted: Weighted | None, basis: str
) -> tuple[Mapping[Use, float] | None, dict[str, Interval | None]]:
    """The tokens and each hierarchy's share, where the findings rest on the sample."""
    return (weighted.tokens, weighted.hierarchies) if weighted and basis == WEIGHTED else (None, {})


def _shares_by_cell(tokens: Mapping[Use, float]) -> dict[Modality, dict[Modality, float]]:
    shares, whole = (
        {a: {b: 0.0 for b in SENSES if b is not a} for a in SENSES},
        sum(tokens.values()),
    )
    for use, size in tokens.items():
        shares[use.source][use.target] += size / whole
    return shares


def transfers_tables(found: Transfers) -> list[Table]:
    return [
        *direction_tables(found),
        *(_estimates(found.estimated) if found.estimated else ()),
        *(comparison_tables(found.by, found.groups, found.differences) if found.by else ()),
    ]


def _estimates(found: EstimatedTransfers) -> list[Table]:
    """None where they would only repeat the counts."""
    if all(
        cell and cell.low == cell.high for row in found.tokens.values() for cell in row.values()
    ):
        return []
    cells = [
        [a, *(with_interval(found.tokens[a].get(b), "{:z,.0f}".format) for b in SENSES)]
        for a in SENSES
    ]
    shares: Rows = [
        [
            name.capitalize(),
            percent(share.value if share else None),
            ends(share.low, share.high, percent) if share else ends(None, None),
            percent(len(HIERARCHIES[name]) / len(CROSSING), 0),
        ]
        for name, share in found.hierarchies.items()
    ]
    tables = [
        Table(
            "estimated-transfers",
            "Estimated tokens among all the occurrences",
            ["From", *(f"to {sense}" for sense in SENSES)],
            cells,
            [
                "Each row is estimated from its own sample, as `rates` does, and has dashes if that "
                "is too small. Brackets hold 95% intervals."
            ],
        ),
        Table(
            "estimated-congruency",
            "The estimated share of all transfers that follow each hierarchy",
            ["Hierarchy", "Share", "95% interval", "Chance"],
            shares,
            ["The intervals apply only to these texts and to the words searched for in them."],
        ),
    ]
    return tables if any(found.hierarchies.values()) else tables[:1]


def all_random(records: Sequence[Record]) -> bool:
    return all(record.ballot.selection is Selection.RANDOM for record in records if record.answer)


def scope_of(
    records: Sequence[Record], weighted: Weighted | None, obstacle: str | None = None
) -> tuple[str, str]:
    """What a reader must know before quoting counts of these: a short sentence, and the rest."""
    basis, _ = _basis(records, weighted)
    has_repeats = len({record.occurrence.id for record in records}) < len(records)
    repeats = " A sentence that the texts repeat counts each time." * has_repeats
    if weighted and weighted.is_count:
        but = f" but {weighted.undecided:,}" * bool(weighted.undecided)
        return f"Every occurrence{but} is decided.", f"These are the corpus’s counts.{repeats}"
    findings = {
        RAW: "",
        WEIGHTED: " The shares, ratios and findings by tokens rest on the weighted random sample.",
        NO_SAMPLE: f" {obstacle}"
        if obstacle
        else " There is no finding on the corpus until a random sample covers it and holds "
        f"{FEWEST_SAMPLED} transfers: run `synesth-corpus push --select estimate`.",
    }[basis]
    if weighted and weighted.left_out and basis == WEIGHTED:
        findings += f" It does not reach {count(weighted.left_out, 'occurrence')}."
    if all_random(records):
        return (
            "Every item counted was drawn at random.",
            f"These are raw counts of a sample, not totals for the corpus.{repeats}{findings}",
        )
    origins = Counter(r.ballot.selection for r in records if r.usage is Usage.SYNESTHETIC)
    listed = "; ".join(f"{origins[key]:,} {way}" for key, way in SELECTIONS.items() if origins[key])
    rest = f"They are raw counts of the decided items.{repeats}"
    rest += f" Synesthetic uses, by how they came to be asked: {listed}." * bool(listed)
    if any(record.ballot.selection is Selection.MODEL for record in records):
        rest += " A model finds what resembles the uses it has seen, which inflates some counts."
    if origins[Selection.IMPORTED_UNEVEN]:
        rest += " An import keeps no sampling design: for that study's finding, name its export."
    return "Do not read these counts as corpus frequencies.", rest + findings
