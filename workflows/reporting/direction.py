"""The direction of transfer in decided records, with how far it speaks for their corpus."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...corpus.analysis.direction import Transfers, measure
from ...corpus.analysis.sensory_uses import uses_of
from ...corpus.decisions import Selection
from ...corpus.records import Record
from ...corpus.scheme import Usage
from .tables import SELECTIONS


def direction_of(records: Sequence[Record], seed: int = 0) -> Transfers:
    crossing = [record for record in records if record.usage is Usage.SYNESTHETIC]
    origins = Counter(record.ballot.selection for record in crossing)
    return replace(
        measure(uses_of(records), seed),
        scope=" ".join(scope_of(records)),
        selection={str(key): origins[key] for key in SELECTIONS if origins[key]},
        automatic=sum(record.description.by == "automatic" for record in crossing),
    )


def all_random(records: Sequence[Record]) -> bool:
    return all(record.ballot.selection is Selection.RANDOM for record in records if record.answer)


def scope_of(records: Sequence[Record]) -> tuple[str, str]:
    """What a reader must know before quoting counts of these: a short sentence, and the rest."""
    if all_random(records):
        return (
            "Every item counted was drawn at random.",
            "These are raw counts of a sample, not totals for the corpus.",
        )
    origins = Counter(r.ballot.selection for r in records if r.usage is Usage.SYNESTHETIC)
    listed = "; ".join(f"{origins[key]:,} {own}" for key, own in SELECTIONS.items() if origins[key])
    rest = "They are raw counts of the decided items."
    rest += f" Synesthetic uses, by how they came to be asked: {listed}." * bool(listed)
    if any(record.ballot.selection is Selection.MODEL for record in records):
        rest += " A model finds what resembles the uses it has seen, which swells some cells."
    return "Do not read these counts as corpus frequencies.", rest
