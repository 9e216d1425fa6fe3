"""The three splits that `compare` works on: a version's, an export's, or someone else's."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ...annotate.agreement.ratings.voters import find_voters
from ...corpus.datasets.balancing import Balanced
from ...corpus.datasets.exports.manifest import LEXICON, MANIFEST, read_manifest
from ...corpus.datasets.splitting import SPLITS, family_of, split_uses
from ...corpus.datasets.versions import hash_splits
from ...corpus.labelled.labelled_tables import read_labelled_table
from ...corpus.labelled.record_files import RecordFile, is_record_file, read_records
from ...corpus.lexicon import Lexicon, read_lexicon
from ...corpus.occurrences import characters, use_id
from ...corpus.records import Record, in_order
from ...corpus.scheme import Modality, Usage
from ...files.display.wording import count, some
from ...files.errors import SynesthError, located
from ..datasets.versions import load_version
from ..project import Project, lexicon_of

Splits = dict[str, list[Record]]

_SPELLINGS = {
    "train": ("train", "training"),
    "dev": ("dev", "development", "val", "valid", "validation"),
    "test": ("test", "testing"),
}
_ENDINGS = (".jsonl", ".ndjson", ".json", ".csv", ".tsv", ".xlsx")
_SENSORY = (Usage.ORIGINAL, Usage.SYNESTHETIC)


@dataclass(frozen=True)
class Dataset:
    name: str
    splits: Splits
    lexicon: Lexicon
    notes: list[str]
    """What was left out or decided on the way."""

    @property
    def test_families(self) -> list[str]:
        return [family_of(r.occurrence.word, self.lexicon) for r in self.splits["test"]]

    @property
    def by_word(self) -> bool:
        """Whether no test word was trained on."""
        seen = {family_of(r.occurrence.word, self.lexicon) for r in self.splits["train"]}
        return seen.isdisjoint(self.test_families)


def load_dataset(project: Project, path: Path | None, version: str | None) -> Dataset:
    if path is not None and version is not None:
        raise SynesthError("Give a file or folder, or --dataset, not both.")
    if path is None:
        frozen = load_version(project, version)
        return _checked(Dataset(frozen.name, frozen.splits, frozen.lexicon, []))
    path = path.parent if path.name == MANIFEST else path
    if (path / MANIFEST).is_file():
        return _checked(_exported(path))
    lexicon = lexicon_of(project)
    if path.is_dir():
        files = {split: _file_of(path, split) for split in SPLITS}
        return _checked(_read(path.resolve().name, files, lexicon))
    return _checked(_read(path.stem, {"": path}, lexicon))


def _exported(folder: Path) -> Dataset:
    manifest = read_manifest(folder)
    if manifest.standoff:
        raise SynesthError(f"{folder} is a stand-off export, with no text. `import` it first.")
    files = {
        split if split in SPLITS else "": folder / f"{split}.jsonl" for split in manifest.splits
    }
    name = manifest.version.name if manifest.version else folder.resolve().name
    dataset = _read(name, files, read_lexicon(folder / LEXICON, language=manifest.language))
    if manifest.version and hash_splits(dataset.splits) != manifest.version.content_hash:
        dataset.notes.append(f"The files were edited, so this is not {name} as it was exported.")
    return dataset


def _file_of(folder: Path, split: str) -> Path:
    found = [
        path
        for path in sorted(folder.iterdir())
        if path.stem.casefold() in _SPELLINGS[split] and path.suffix.lower() in _ENDINGS
    ]
    if len(found) != 1:
        raise SynesthError(
            f"{folder} must hold one file for the {split} split, such as {split}.jsonl or "
            f"{split}.csv, and has {' and '.join(path.name for path in found) or 'none'}."
        )
    return found[0]


def _read(name: str, paths: dict[str, Path], lexicon: Lexicon) -> Dataset:
    """`paths` is by split. A file under no split says its own, or else is split here."""
    splits: Splits = {split: [] for split in SPLITS}
    unsplit, notes = list[Record](), list[str]()
    for split, path in paths.items():
        file = _read_file(path, lexicon, notes)
        # The dataset is scored as its authors made it, whatever this project's lexicon says.
        overruled = [replace(lexicon[w], modality=Modality(m)) for w, m in file.overruled.items()]
        if overruled:
            words = some([entry.word for entry in overruled])
            notes.append(f"The original modality of {words} is {path.name}'s, not the lexicon's.")
        lexicon = lexicon.with_entries([*lexicon, *file.new_words.values(), *overruled])
        with located(str(path)):
            homes = {} if split else _stated_splits(file)
            for record in file.distinct():
                home = split or homes.get(use_id(record.occurrence))
                (splits[home] if home else unsplit).append(record)
    *parts, unsplit = (_sensory(part, lexicon) for part in [*splits.values(), unsplit])
    splits = dict(zip(SPLITS, parts, strict=True))
    read = sum(map(len, [*parts, unsplit]))
    if unsplit:
        splits = _split(unsplit, lexicon, notes)
    if not read:
        raise SynesthError(f"{name} holds no original or synesthetic use. Give each its answer.")
    return Dataset(name, splits, lexicon, notes)


def _read_file(path: Path, lexicon: Lexicon, notes: list[str]) -> RecordFile:
    if is_record_file(path):
        file = read_records(path, lexicon)
    else:
        table = read_labelled_table(path, lexicon, partial(find_voters, people=()))
        file = table.file
        notes += [f"Left out of {path.name}, {reason}" for reason in table.ambiguous]
    with located(str(path)):
        others = sum(record.usage not in _SENSORY for record in file.distinct())
    if others:
        notes.append(
            f"Left out of {path.name}: {count(others, 'occurrence')} with no decided sensory use."
        )
    return file


def _stated_splits(file: RecordFile) -> dict[str, str]:
    """By use. Either every record has one, or none."""
    if not any(file.splits):
        return {}
    names = {spelling: split for split in SPLITS for spelling in _SPELLINGS[split]}
    homes: dict[str, str] = {}
    for record, origin, stated in zip(file.records, file.origins, file.splits, strict=True):
        if not (split := names.get(stated.casefold())):
            raise SynesthError(f"{origin}: the split is {stated!r}. Give train, dev or test.")
        if (other := homes.setdefault(use_id(record.occurrence), split)) != split:
            raise SynesthError(f"{origin}: this occurrence is in {other} too. Keep one.")
    return homes


def _sensory(records: list[Record], lexicon: Lexicon) -> list[Record]:
    return [
        replace(r, occurrence=replace(r.occurrence, original=lexicon[r.occurrence.word].modality))
        for r in records
        if r.usage in _SENSORY
    ]


def _split(records: list[Record], lexicon: Lexicon, notes: list[str]) -> Splits:
    original, synesthetic = ([r for r in records if r.usage is usage] for usage in _SENSORY)
    division = split_uses(Balanced(synesthetic, original, [], [], [], [], []), lexicon, seed=0)
    notes.append(
        "The data names no splits, so it was split 8:1:1 by word family, and not balanced. "
        f"To keep each sentence in one split, {count(len(division.dropped), 'use')} had to go."
    )
    return division.splits


def _checked(dataset: Dataset) -> Dataset:
    """With no sentence in two splits, and none of them empty."""
    splits, seen, doubled = {}, set[str](), Counter[str]()
    for split in SPLITS:
        records = in_order(dataset.splits.get(split, []))
        splits[split] = [r for r in records if characters(r.occurrence.text) not in seen]
        seen.update(characters(record.occurrence.text) for record in records)
        doubled[split] = len(records) - len(splits[split])
        if not splits[split]:
            raise SynesthError(
                f"The {split} split of {dataset.name} has no sensory use in a sentence of its own. "
                "Collect more, or make a version with `balance --all-words` or `--by-sentence`."
            )
    notes = [
        f"Left out of {split}: {count(number, 'use')} whose sentence is in an earlier split."
        for split, number in (+doubled).items()
    ]
    return replace(dataset, splits=splits, notes=dataset.notes + notes)
