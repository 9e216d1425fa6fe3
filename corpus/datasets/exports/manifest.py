"""`manifest.json`: what an exported folder is, so that it can be imported or safely replaced."""

import hashlib
import json
import shutil
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ....files.decoding import read_text
from ....files.errors import SynesthError
from ....files.json_values import parse_json
from ....files.writing import write_text
from ...labelled.file_languages import stated_language
from ...labelled.record_files import is_record_file, read_objects
from ...languages import CHINESE, Language, language_named
from ...questions import FurtherQuestion, redefine
from ..splitting import SPLITS
from ..versions import Options, Tally

MANIFEST, LEXICON, DESIGN = "manifest.json", "lexicon.tsv", "design.json"
EVERYTHING = "all"
"""Stands where a split's name would, in an export of every vote."""

_ENDINGS = (".jsonl", ".bio", ".csv", ".tsv", ".xlsx", ".md", ".json")
_FORMAT = 1


@dataclass(frozen=True)
class Frozen:
    name: str
    content_hash: str
    seed: int
    options: Options
    tally: Tally


@dataclass(frozen=True)
class Manifest:
    version: Frozen | None
    standoff: bool
    majority_stands: bool
    files: dict[str, str] = field(default_factory=dict)
    """The SHA-256 of each."""
    voters: dict[str, str] = field(default_factory=dict)
    """By pseudonym, a random id that tells this person from another team's. New in release 0.3."""
    questions: Sequence[FurtherQuestion] = field(default=(), repr=False)
    """Those that its records have votes or answers on."""
    language: Language = CHINESE
    """New in release 0.3."""

    @property
    def splits(self) -> tuple[str, ...]:
        return SPLITS if self.version else (EVERYTHING,)

    def is_intact(self, path: Path) -> bool:
        """Whether it is one of the export's files, as that was written."""
        return (
            path.name in self.files and path.is_file() and digest_of(path) == self.files[path.name]
        )


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        raise SynesthError(f"{folder} has no {MANIFEST}, so it is no export. Name a file in it.")
    try:
        stored = parse_json(read_text(path))
        if stored["format"] > _FORMAT:
            raise SynesthError(f"A newer synesth-corpus wrote {path}. Upgrade to read it.")
        if version := stored["version"]:
            version = Frozen(
                str(version["name"]),
                str(version["content_hash"]),
                int(version["seed"]),
                Options.from_json(version["options"]),
                Tally.from_json(version["tally"]),
            )
        flags = bool(stored["standoff"]), bool(stored["majority_stands"])
        voters = {name: str(its_id) for name, its_id in dict(stored.get("voters", {})).items()}
        questions = [redefine(FurtherQuestion.from_json(q)) for q in stored.get("questions", ())]
        language = language_named(str(stored.get("language", CHINESE.code)))
        return Manifest(version, *flags, dict(stored["files"]), voters, questions, language)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise SynesthError(
            f"{path} is damaged, or another program's ({error!r}). Export again, to a new folder."
        ) from None


def manifest_of(path: Path) -> Manifest | None:
    """That of an exported folder, or of the export that a file is an unedited part of."""
    if path.is_dir():
        return read_manifest(path)
    with suppress(SynesthError):
        manifest = read_manifest(path.parent)
        return manifest if manifest.is_intact(path) else None
    return None


def language_of_file(path: Path) -> Language | None:
    """That of an export, of a file in one, or of records that state it."""
    if manifest := manifest_of(path):
        return manifest.language
    records = read_objects(path) if is_record_file(path) else iter(())
    return next((stated_language(fields) for _, fields in records), None)


def publish(draft: Path, folder: Path, manifest: Manifest) -> list[str]:
    """Move the draft's files into `folder`, in place of an earlier export's, and name them.

    Leftovers must go: a stand-off export may not lie beside the text of a full one.
    """
    new = {path.name: digest_of(path) for path in sorted(draft.iterdir())}
    old = read_manifest(folder).files if (folder / MANIFEST).exists() else {}
    outdated = [path for path in sorted(folder.iterdir()) if path.name in old | new]
    if edited := [
        p.name for p in outdated if digest_of(p) not in (old.get(p.name), new.get(p.name))
    ]:
        raise SynesthError(
            f"Exporting would overwrite your own or edited files in {folder}: {', '.join(edited)}. "
            "Move them, or name another folder."
        )
    stored = _to_json(replace(manifest, files=new))
    write_text(draft / MANIFEST, json.dumps(stored, ensure_ascii=False, indent=2) + "\n")
    for path in outdated:
        path.unlink()
    # An earlier version's draft, left by an export that was killed.
    for path in filter(Path.is_dir, folder.glob(".draft-*")):
        if all(file.suffix in _ENDINGS for file in path.iterdir()):
            shutil.rmtree(path)
    for name in (MANIFEST, *new):
        (draft / name).replace(folder / name)
    return [*new, MANIFEST]


def _to_json(manifest: Manifest) -> dict[str, object]:
    version = manifest.version
    return {
        "format": _FORMAT,
        "version": version
        and {
            "name": version.name,
            "content_hash": version.content_hash,
            "seed": version.seed,
            "options": version.options.to_json(),
            "tally": version.tally.to_json(),
        },
        "language": manifest.language.code,
        "standoff": manifest.standoff,
        "majority_stands": manifest.majority_stands,
        "voters": manifest.voters,
        "questions": [question.to_json() for question in manifest.questions],
        "files": manifest.files,
    }


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
