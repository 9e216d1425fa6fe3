"""The sampling design, as an export of every vote holds it beside the records.

The records' weights serve only the whole project, and give no interval. With this, any group has the
estimate that it has in the project. It holds no text, and numbers the uses afresh, since their own
numbers are hashes of their sentences. Exports hold its keys, so they never change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import use_number
from ...corpus.records import Record
from ...db.annotation.frames import Frame, Stratum
from ...db.annotation.outcomes import Outcome
from ...db.annotation.population import Population
from ...db.columns import Flags, integers, positions
from ...db.texts.search import Part
from .fieldwork import Fieldwork, Units
from .weights import Sample


@dataclass(frozen=True)
class ExportedDesign:
    fieldwork: Fieldwork
    records: Mapping[int, Record]
    """By use."""
    not_searched: str | None
    """Why the project could estimate nothing."""
    not_alike: str | None
    """Why it could not compare its corpora."""


def to_json(
    fieldwork: Fieldwork,
    records: Sequence[Record],
    corpus_names: Mapping[int, str],
    not_searched: str | None,
    not_alike: str | None,
) -> dict[str, Any]:
    """`corpus_names` are those to publish."""
    counted = fieldwork.occurrences
    uses, use = np.unique(counted.uses, return_inverse=True)
    recorded = positions(uses, integers([use_number(r.occurrence) for r in records])).tolist()
    return {
        "words": list(counted.lexicon.entries),
        "corpora": [{"id": n, "name": corpus_names[n]} for n in counted.corpora],
        "parts": [
            {"corpora": sorted(p.corpora), "genre": p.genre, "tokens": fieldwork.tokens.get(p)}
            for p in counted.parts
        ],
        "occurrences": {
            # From 1, since a superseded one takes the negative.
            "use": (use + 1).tolist(),
            "word": counted.entries.tolist(),
            "part": counted.part_codes.tolist(),
            "extracted": _bits(counted.extracted),
            "superseded": _bits(counted.superseded),
        },
        "records": {
            record.occurrence.id: n + 1
            for record, n in zip(records, recorded, strict=True)
            if n < len(uses)
        },
        "uses": {
            "asked": _bits(fieldwork.asked),
            "came_answered": _bits(fieldwork.came_answered),
            "disclosed": _bits(fieldwork.disclosed),
        },
        "samples": [
            {
                "strata": [stratum._asdict() for stratum in sample.frame.strata],
                "frame": sample.frame.codes.tolist(),
                "reached": sample.reached.tolist(),
                "share_reached": sample.share_reached,
            }
            for sample in fieldwork.samples
        ],
        "is_whole": fieldwork.is_whole,
        "not_searched": not_searched,
        "not_alike": not_alike,
    }


def from_json(
    stored: Mapping[str, Any], lexicon: Lexicon, records: Sequence[Record]
) -> ExportedDesign:
    """The answers are those of `records`."""
    counted, flags = _population(stored, lexicon), stored["uses"]
    units = Units.of(counted)
    by_use = {stored["records"][record.occurrence.id]: record for record in records}
    outcomes = {Outcome.of(()): 0}
    codes = np.zeros(counted.uses.max(initial=0) + 1, np.int64)
    for use, record in by_use.items():
        codes[use] = outcomes.setdefault(Outcome.of(record.ballots), len(outcomes))
    sizes = (part["tokens"] for part in stored["parts"])
    fieldwork = Fieldwork(
        occurrences=counted,
        units=units,
        corpus_names={corpus["id"]: corpus["name"] for corpus in stored["corpora"]},
        tokens={part: size for part, size in zip(counted.parts, sizes, strict=True) if size},
        is_whole=stored["is_whole"],
        samples=list(map(_sample, stored["samples"])),
        outcomes=list(outcomes),
        outcome_codes=codes[abs(units.keys)],
        asked=np.array(flags["asked"], bool),
        came_answered=np.array(flags["came_answered"], bool),
        disclosed=np.array(flags["disclosed"], bool),
    )
    return ExportedDesign(fieldwork, by_use, stored["not_searched"], stored["not_alike"])


def _bits(flags: Flags) -> list[int]:
    return list(flags.astype(int).tolist())


def _population(stored: Mapping[str, Any], lexicon: Lexicon) -> Population:
    columns, position = stored["occurrences"], {e.word: n for n, e in enumerate(lexicon)}
    return Population(
        lexicon=lexicon,
        ids=np.arange(len(columns["use"])),
        uses=integers(columns["use"]),
        entries=integers(stored["words"], position)[integers(columns["word"])],
        extracted=np.array(columns["extracted"], bool),
        part_codes=integers(columns["part"]),
        parts=[Part(frozenset(part["corpora"]), part["genre"]) for part in stored["parts"]],
        superseded=np.array(columns["superseded"], bool),
    )


def _sample(stored: Mapping[str, Any]) -> Sample:
    strata = [Stratum(each["probability"], each["score"]) for each in stored["strata"]]
    frame = Frame(integers(stored["frame"]), strata)
    return Sample(frame, integers(stored["reached"]), stored["share_reached"])
