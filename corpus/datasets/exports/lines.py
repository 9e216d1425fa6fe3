"""A record as it is published, and the description that Hugging Face `datasets` needs of it."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import PurePosixPath, PureWindowsPath
from typing import Any

from ...occurrences import text_hash
from ...records import Record, Sampling
from ..imported_names import ImportedNames
from ..pseudonyms import renamed

Line = dict[str, Any]

ALIASES = "aliases"
"""Named like a key of the metadata, it publishes the ids that imported files gave."""

# Named one by one, so that a field added to the record stays out of the stand-off form.
_WITHOUT_TEXT = (
    "id", "document", "position", "start", "end", "word", "original", "source", "aliases", "votes",
    "provenance", "asked", "pending", "pilot", "selection", "ruling", "decision", "answer", "usage",
    "askings", "corpus", "genre", "construction", "described_by", "language", *Sampling._fields,
    "questions", "question_votes",
)  # fmt: skip
_NOT_STRINGS = {
    **dict.fromkeys(["start", "end", "position", "asked", "pending", "round", "beside"], "int64"),
    **dict.fromkeys(["seconds", "probability", "weight"], "float64"),
    **dict.fromkeys(["pilot", "joins"], "bool"),
}
_FILE = re.compile(r"(?!.*://).*\.\w{2,6}(:\d+)?")
_LISTS = {"tokens": {"list": "string"}, "aliases": "string"}


def for_publication(
    record: Record, pseudonyms: Mapping[str, str], imported: ImportedNames, named: Collection[str]
) -> Record:
    """Without what may name a person. Of the metadata, it keeps the genre and the keys `named`."""
    use = record.occurrence
    source, corpus = use.source, use.corpus
    is_absolute = (kind(source).is_absolute() for kind in (PurePosixPath, PureWindowsPath))
    # The folders of a path often name their owner.
    parts = source.replace("\\", "/").split("/")
    if len(parts) > 1 and (use.document or _FILE.fullmatch(source) or any(is_absolute)):
        archive = next((n for n, part in enumerate(parts) if part.lower().endswith(".zip")), -1)
        source = "/".join(parts[archive:])
    if not use.document:
        source, corpus = imported.source(source), imported.corpus(corpus)
    metadata = {key: value for key, value in use.metadata.items() if key == "genre" or key in named}
    return Record(
        replace(use, source=source, corpus=corpus, metadata=metadata),
        tuple([renamed(ballot, pseudonyms) for ballot in record.ballots]),
        record.aliases if ALIASES in named else (),
        sampling=record.sampling,
        questions=record.questions,
        question_ballots={
            name: tuple([renamed(ballot, pseudonyms) for ballot in ballots])
            for name, ballots in record.question_ballots.items()
        },
    )


def line_of(record: Record, standoff: bool, with_questions: bool) -> Line:
    """`with_questions` says whether any record of the export has a further question's answer."""
    line = record.to_json()
    further = (a for each in line.get("question_votes", {}).values() for a in each["askings"])
    for asking in (line, *line.get("askings", ()), *further):
        for details in asking["provenance"].values():
            del details["comment"]
    # Parquet, to which the Hugging Face Hub converts, has no empty object.
    if not line["metadata"]:
        del line["metadata"]
    if not with_questions:
        del line["questions"]
    if not standoff:
        return line
    kept = {key: line[key] for key in _WITHOUT_TEXT if key in line}
    if line.get("metadata", {}).keys() - {"genre"}:
        kept["metadata"] = line["metadata"]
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
