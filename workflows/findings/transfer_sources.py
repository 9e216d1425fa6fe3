"""What `transfers` can be given: a project, an export, a file of records or a table of counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...corpus.datasets.exports.manifest import MANIFEST, manifest_of
from ...corpus.datasets.exports.reading import read_export
from ...corpus.decisions import Selection
from ...corpus.labelled.record_files import OUR_ID, is_record_file, read_records
from ...corpus.languages import CHINESE, ENGLISH, Language
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import use_id
from ...corpus.questions import FurtherQuestion
from ...corpus.records import Record
from ...db.annotation import questions
from ...db.texts import lexicons
from ...files.errors import SynesthError
from ...files.tables import folded
from ...findings.sampling import design_file
from ...findings.sampling.design_file import ExportedDesign
from ...findings.transfers.sensory_uses import Use, read_uses
from ..project import Project, language_of, lexicon_for_files, open_database

_NO_DESIGN = (
    "These records come from a project, and the file lacks its sampling design. Name the project, "
    "or the whole folder of an export of every vote (`synesth-corpus export --all`)."
)


@dataclass(frozen=True)
class Source:
    """A project, or else a design, or else records, or else a table's counts with no lexicon."""

    place: Project | Path
    lexicon: Lexicon | None = None
    questions: Sequence[FurtherQuestion] = ()
    design: ExportedDesign | None = None
    records: Sequence[Record] = ()
    why_no_verdict: str | None = None
    """On the records."""
    counts: Mapping[Use, int] = field(default_factory=dict)
    ignored: Sequence[str] = ()
    """The table's columns that were not read."""
    language: Language = CHINESE
    """In which another lexicon is read for the table."""

    def has(self, word: str) -> bool:
        if self.lexicon:
            return self.lexicon.find(word.strip()) is not None
        return any(use.word == folded(word) for use in self.counts)


def source_at(project: Project, path: Path) -> Source:
    """`project` gives the lexicon or language to a file that has none of its own."""
    if path.name == MANIFEST or (path / MANIFEST).exists():
        return _export(path)
    if path.is_dir():
        if not (database := path / "synesth.db").exists():
            raise SynesthError(
                f"{path} is neither a project's folder nor an export. Check the path."
            )
        # The database is named, or SYNESTH_DB would stand for every project.
        return project_source(Project(path, str(database)))
    if is_record_file(path):
        return _export(path) if manifest_of(path) else _records(project, path)
    counts, ignored = read_uses(path)
    ours, words = language_of(project), "".join(use.word for use in counts)
    language = ours if ours.holds(words) else CHINESE if ours.spaced else ENGLISH
    return Source(path, counts=counts, ignored=ignored, language=language)


def project_source(project: Project) -> Source:
    with open_database(project).read() as connection:
        return Source(project, lexicons.load(connection), questions.load_all(connection))


def _export(path: Path) -> Source:
    found = read_export(path)
    if found.design:
        design = design_file.from_json(found.design, found.lexicon, found.records)
        return Source(path, found.lexicon, found.manifest.questions, design)
    needs_design = found.manifest.version or any(map(_is_of_a_corpus, found.records))
    why_not = found.why_no_design if needs_design else None
    return Source(path, found.lexicon, records=found.records, why_no_verdict=why_not)


def _records(project: Project, path: Path) -> Source:
    file = read_records(path, lexicon := lexicon_for_files(project, path))
    lexicon, records = lexicon.with_entries([*lexicon, *file.new_words.values()]), file.distinct()
    why_not = _NO_DESIGN if any(map(_is_of_a_corpus, records)) else None
    return Source(path, lexicon, records=records, why_no_verdict=why_not)


def _is_of_a_corpus(record: Record) -> bool:
    """As against a sentence that was only imported, which counts for itself in a project too."""
    use = record.occurrence
    is_in_texts = bool(OUR_ID.fullmatch(use.id)) and use.id != use_id(use)
    return is_in_texts or record.ballot.selection is not Selection.IMPORTED
