"""The direction of transfer in several projects or exports, each under its own lexicon.

Nothing is pooled: their texts and lexicons differ, so a total would describe no corpus.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from ...corpus.languages import Language
from ...corpus.scheme import Modality
from ...files.display.results import Tabular
from ...files.display.table import Rows, Table
from ...files.display.wording import share
from .comparing import DirectionDifference, GroupDirection, comparison_tables, differences
from .direction import SENSES
from .summary import RAW, Measured, Transfers

_NOTE = (
    "Each is counted under its own lexicon. A difference may come from the texts, the word lists "
    "or the annotators, as well as from the languages."
)


@dataclass(frozen=True)
class Study:
    """A project, an export or a file."""

    name: str
    language: str | None
    """Its code. None for a table of counts, which does not say."""
    transfers: Transfers


@dataclass(frozen=True)
class TransfersCompared(Tabular):
    studies: list[Study]
    differences: list[DirectionDifference]

    def _table(self) -> Table:
        return compared_tables(self)[-2]


def side_by_side(
    measured: Mapping[str, tuple[Language | None, Measured]], seed: int
) -> TransfersCompared:
    """Studies of one language share their words, so a word has one weight in both when they are
    resampled. The same letters in two languages are two words."""
    studies, groups = [], []
    for name, (language, (found, tokens, estimated)) in measured.items():
        studies.append(study := Study(name, language.code if language else None, found))
        own = {use._replace(word=f"{study.language} {use.word}"): n for use, n in tokens.items()}
        groups.append((replace(_group(study), estimated=estimated), own))
    return TransfersCompared(studies, list(differences(groups, seed)))


def _group(study: Study) -> GroupDirection:
    found = study.transfers
    tests = {name: by_unit["tokens"] for name, by_unit in found.hierarchies.items()}
    return GroupDirection(study.name, found.basis, tests, {})


def compared_tables(found: TransfersCompared) -> list[Table]:
    groups = list(map(_group, found.studies))
    return [_cells(found.studies), *comparison_tables("study", groups, found.differences)]


def _cells(studies: Sequence[Study]) -> Table:
    sizes = [_sizes(study.transfers) for study in studies]
    rows: Rows = [
        [
            *(source, target),
            *(
                cell
                for study, its in zip(studies, sizes, strict=True)
                for cell in (
                    study.transfers.counts["tokens"][source][target],
                    share(its.get((source, target), 0), sum(its.values())),
                )
            ),
        ]
        for source in SENSES
        for target in SENSES
        if source is not target
    ]
    header = [f"{study.name}: {unit}" for study in studies for unit in ("decided", "share")]
    notes = [
        "A share is of all that study's transfers. It is weighted where the study has a weighted "
        "sample, and is left out where neither the counts nor a sample speak for the corpus.",
        _NOTE,
    ]
    return Table(
        "transfers-compared", "Transfers by study", ["From", "To", *header], rows, notes, 2
    )


def _sizes(found: Transfers) -> dict[tuple[Modality, Modality], float]:
    cells = found.counts["tokens"] if found.basis == RAW else found.weighted or {}
    return {(a, b): size for a, row in cells.items() for b, size in row.items() if a is not b}
