"""An export's records as its own project had them: under its lexicon and its rule for a majority."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from ....files.errors import located
from ...decisions import Ballot
from ...labelled.record_files import read_records
from ...lexicon import Entry, Lexicon, read_lexicon
from ...records import Record, map_ballots
from .manifest import DESIGN, EVERYTHING, LEXICON, Manifest, read_manifest

_AGAIN = "Name the project, or a new export of every vote (`synesth-corpus export --all`)."


@dataclass(frozen=True)
class Exported:
    manifest: Manifest
    lexicon: Lexicon
    records: list[Record]
    """Those that counted in the project, which a retired word's did not."""
    design: dict[str, Any] | None
    why_no_design: str | None


def read_export(path: Path) -> Exported:
    """`path` is its folder or one of its files. A split's file gives that split alone."""
    folder = path if path.is_dir() else path.parent
    manifest = read_manifest(folder)
    lexicon = read_lexicon(folder / LEXICON, language=manifest.language)
    splits = [folder / f"{split}.jsonl" for split in manifest.splits]
    records, new_words = list[Record](), list[Entry]()
    for split in [path] if path in splits else [s for s in splits if s.stat().st_size]:
        file = read_records(split, lexicon, manifest.questions)
        with located(str(split)):
            records += [_restored(record, manifest) for record in file.distinct()]
        new_words += file.new_words.values()
    lexicon = lexicon.with_entries([*lexicon, *new_words])
    if why_not := _why_no_design(folder, manifest):
        counted = [record for record in records if not lexicon[record.occurrence.word].retired]
        return Exported(manifest, lexicon, counted, None, why_not)
    design = orjson.loads((folder / DESIGN).read_bytes())
    counted = [record for record in records if record.occurrence.id in design["records"]]
    return Exported(manifest, lexicon, counted, design, None)


def _restored(record: Record, manifest: Manifest) -> Record:
    """A line states neither the team's rule nor, except with each vote, an asking's round."""

    def restored(ballot: Ballot) -> Ballot:
        round_ = next((vote.round for vote in ballot.votes), None)
        return replace(ballot, majority_stands=manifest.majority_stands, round=round_)

    return map_ballots(record, restored)


def _why_no_design(folder: Path, manifest: Manifest) -> str | None:
    if manifest.version:
        return f"The items of a balanced dataset were chosen by their answers. {_AGAIN}"
    if DESIGN not in manifest.files:
        return f"An earlier release wrote this export, without its sampling design. {_AGAIN}"
    for name in (f"{EVERYTHING}.jsonl", LEXICON, DESIGN):
        if not manifest.is_intact(folder / name):
            return (
                f"This export’s {name} was changed or removed, so its sampling design cannot be "
                f"relied on. {_AGAIN}"
            )
    return None
