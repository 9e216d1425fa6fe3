"""A record as it is published, and the description that Hugging Face `datasets` needs of it."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from ...occurrences import text_hash
from ...records import Record
from ..pseudonyms import renamed

Line = dict[str, Any]

# Named one by one, so that a field added to the record stays out of the stand-off form.
_WITHOUT_TEXT = (
    "id", "document", "position", "start", "end", "word", "original", "source", "aliases", "votes",
    "provenance", "asked", "pending", "pilot", "selection", "ruling", "decision", "answer", "usage",
    "askings", "corpus", "genre", "construction", "described_by",
)  # fmt: skip
_NOT_STRINGS = {
    **dict.fromkeys(["start", "end", "position", "asked", "pending", "round"], "int64"),
    "seconds": "float64",
    **dict.fromkeys(["pilot", "joins"], "bool"),
}
_LISTS = {"tokens": {"list": "string"}, "aliases": "string"}


def for_publication(record: Record, pseudonyms: Mapping[str, str]) -> Record:
    """Without names, comments, or the folders of a path, which often name their owner."""
    own = record.occurrence
    source = own.source
    if own.document or any(kind(source).is_absolute() for kind in (PurePosixPath, PureWindowsPath)):
        parts = re.split(r"[/\\]", source)
        archive = next((n for n, part in enumerate(parts) if part.lower().endswith(".zip")), -1)
        source = "/".join(parts[archive:])
    return Record(replace(own, source=source), renamed(record, pseudonyms).ballots, record.aliases)


def line_of(record: Record, standoff: bool) -> Line:
    line = record.to_json()
    for asking in (line, *line.get("askings", ())):
        for details in asking["provenance"].values():
            del details["comment"]
    # Parquet, to which the Hugging Face Hub converts, has no empty object.
    if not line["metadata"]:
        del line["metadata"]
    if not standoff:
        return line
    kept = {key: line[key] for key in _WITHOUT_TEXT if key in line}
    return kept | {"sentence_hash": text_hash(record.occurrence.text)}


def add_to_specimen(specimen: Line, line: Mapping[str, Any]) -> None:
    """Give `specimen` the keys that it lacks, and a value for those that were null so far."""
    for key, value in line.items():
        if isinstance(value, dict):
            add_to_specimen(specimen.setdefault(key, {}), value)
        elif key == "askings" and isinstance(value, list):
            for asking in value:
                add_to_specimen(specimen.setdefault(key, [{}])[0], asking)
        elif specimen.get(key) is None:
            specimen[key] = value


def features(specimen: Line) -> list[dict[str, Any]]:
    """The type of each key, as a dataset card declares it.

    Left to guess from the first split, `datasets` refuses a later one with another annotator, or
    with a value where the first had only nulls.
    """
    found: list[dict[str, Any]] = []
    for key, value in specimen.items():
        kind: dict[str, Any] = {"dtype": _NOT_STRINGS.get(key, "string")}
        if isinstance(value, dict):
            kind = {"struct": features(value)}
        elif isinstance(value, str):
            kind = {"dtype": "string"}
        elif key == "askings":
            kind = {"list": features(value[0])}
        elif key in _LISTS:
            kind = {"list": _LISTS[key]}
        found.append({"name": key, **kind})
    return found
