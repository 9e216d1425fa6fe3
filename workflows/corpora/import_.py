"""Bringing in occurrences, votes and answers that were made elsewhere."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.datasets.exports.manifest import (
    LEXICON,
    MANIFEST,
    Frozen,
    Manifest,
    language_of_file,
    manifest_of,
)
from ...corpus.datasets.recognising import Team
from ...corpus.datasets.splitting import SPLITS
from ...corpus.datasets.versions import hash_splits
from ...corpus.decisions import Ballot
from ...corpus.labelled.file_languages import check_stated
from ...corpus.labelled.record_files import RecordFile, is_record_file, read_objects_in
from ...corpus.labelled.record_merging import as_one_use
from ...corpus.lexicon import Lexicon, default_lexicon, read_lexicon
from ...corpus.names import corpus_name, file_name, printable
from ...corpus.occurrences import text_hash, use_id
from ...corpus.questions import FurtherQuestion, find_question
from ...corpus.records import Record, map_ballots
from ...corpus.scheme import Modality, usage_of
from ...db.annotation import imports, question_outcomes, questions, rounds, settings
from ...db.annotation.overturned import Overturned
from ...db.releases import backups, datasets
from ...db.texts import lexicons, occurrences, standoff, uses
from ...files.display.wording import count
from ...files.errors import SynesthError, located
from ..arguments import lenient
from ..project import (
    Project,
    backups_folder,
    choose_language,
    has_database,
    language_of,
    lexicon_of,
    locked,
    open_database,
    questions_of,
)
from ..reserved_names import check_name
from . import import_storing
from .changing_lexicon import replace_lexicon
from .destinations import importing_into
from .import_tables import read_table

_NEEDS_CORPUS = (
    "Stand-off records hold no text. Run `synesth-corpus extract` on your own copy of the sources "
    "that the dataset card names (with --pos all, if some are still missing), then import again."
)


@dataclass(frozen=True)
class Import:
    occurrences: int
    votes: int
    """Both count what was read, new or not."""
    unlabelled: int
    """Occurrences that came with neither a vote nor an answer."""
    new_occurrences: int
    new_votes: int
    changed_votes: int
    overruled_votes: int
    """Not taken, because the same annotator said otherwise in Label Studio or in their workbook."""
    unfinished_votes: int
    """Not taken, because they belong to a repeated asking that was still under way."""
    new_rulings: int
    reversing_rulings: int
    """Those of the new rulings that changed a decision made here before."""
    overruled_rulings: int
    """Not taken, because a ruling or a later panel here says otherwise."""
    new_words: list[str]
    original_differs: dict[str, str]
    """The file's original modality, by word, where the lexicon's was used instead."""
    usages_changed: int
    """Answered occurrences of those words whose usage is therefore not the file's."""
    recognised: dict[str, str]
    """The name here of each voter who has another in the file."""
    ignored_columns: list[str]
    left_out: list[str]
    """The rows and lines that could not be placed in a sentence, and why."""
    dataset: str | None
    """The dataset version that an exported folder was restored as."""
    notes: list[str]
    overturned: list[Overturned] = field(default_factory=list)
    """The decisions that the file has changed or reopened."""
    voter_columns: list[str] = field(default_factory=list)
    """The headings of a table's columns that were each read as one person's votes."""
    questions: dict[str, int] = field(default_factory=dict)
    """By further question, the occurrences that came with a vote or an answer on it."""


@dataclass
class _Input:
    file: RecordFile = field(default_factory=RecordFile)
    splits: dict[str, str] = field(default_factory=dict)
    """By `use_id`."""
    left_out: list[str] = field(default_factory=list)
    ignored_columns: list[str] = field(default_factory=list)
    voter_columns: list[str] = field(default_factory=list)


@lenient
def import_records(
    project: Project,
    path: str | Path,
    *,
    corpus: str | None = None,
    voters: Mapping[str, str] | None = None,
) -> Import:
    """Store a file of records, a table of labelled sentences, or a folder that `export` wrote.

    If a line is wrong, nothing is stored. What is right but cannot be placed is `left_out`.
    `voters` gives the name here of any voter in the file. New occurrences join `corpus`, or else
    the corpus that their record names, or else one named for the path.
    """
    corpus = None if corpus is None else corpus_name(corpus)
    path = Path(path)
    path = path.parent if path.name == MANIFEST else path
    # A restore must not come between the steps. A bad file must not create a project.
    with locked(project) if has_database(project) else nullcontext():
        return _import(project, path, corpus, voters)


def _import(
    project: Project, path: Path, corpus: str | None, voters: Mapping[str, str] | None
) -> Import:
    existed = has_database(project)
    # One file of an export is known to be from it, but only the folder brings its lexicon and rule.
    export = manifest_of(path)
    manifest = export if path.is_dir() else None
    stated, notes = language_of_file(path), []
    lexicon = default_lexicon(stated) if stated and not existed else lexicon_of(project)
    with located(str(path)):
        check_stated(stated, lexicon.language)
    # Otherwise the same votes would give other usages and decisions here.
    adopting = manifest is not None and _is_unstarted(project)
    adopted = None
    if adopting and _is_default(project, lexicon):
        lexicon = adopted = read_lexicon(path / LEXICON, language=lexicon.language)
    further = _questions_for(project, export)
    given = _read(project, path, manifest, lexicon, voters or {}, further)
    with located(str(path)):
        copies = given.file.copies()
    records = list(map(as_one_use, copies))
    if not existed and lexicon.language != language_of(project):
        choose_language(project, lexicon.language)
        notes.append(f"As the file is, this project is now in {lexicon.language.name}.")
    if adopted and replace_lexicon(project, path / LEXICON, merge=False, keep=True).version:
        notes.append("The export's lexicon is now this project's.")
    database = open_database(project, create=True)
    with database.write() as connection:
        before = backups.take(connection) if existed else None
        start, source = imports.start(connection), file_name(path)
        if manifest and manifest.majority_stands != settings.majority_stands(connection):
            notes.append(_follow_majority_rule(connection, manifest, adopting))
        if new_words := given.file.new_words:
            extended = lexicon.with_entries([*lexicons.load(connection), *new_words.values()])
            lexicons.store(connection, extended, str(path))
        notes += [_adopt_question(connection, question) for question in further if not question.id]
        corpus_of = importing_into(connection, path, corpus)
        stored = import_storing.store(
            connection,
            records,
            source,
            corpus_of,
            given.file.answered,
            _team(path, export),
            voters or {},
            balanced=bool(export and export.version),
        )
        dataset = None
        if manifest and manifest.version:
            frozen = ([_as_frozen(r, manifest, stored.recognised) for r in each] for each in copies)
            by_use = dict(zip(stored.use_ids, frozen, strict=True))
            dataset = _restore(connection, manifest.version, by_use, given.splits)
            if dataset is None:
                notes.append(
                    f"The dataset {manifest.version.name} was not restored: records are missing or "
                    "edited, or this project's lexicon gives a word another modality."
                )
        counts = stored.counts
        said = [(r.ballots, r.answer, r.aliases, r.occurrence.correction) for r in records]
        asked_further = [
            (n, r.question_ballots) for n, r in enumerate(records) if r.question_ballots
        ]
        digest = text_hash(repr((said, stored.use_ids, stored.team.names, *asked_further)))
        notes += [
            f"Stored, and not counted for now: {count(number, 'vote')} on {name}, where the main "
            "answer in the same row does not lead to that question."
            for name, number in given.file.not_led.items()
        ]
        notes += _unapplied(connection, dict(zip(stored.use_ids, records, strict=True)))
        # One that adds nothing is recorded too: its votes stay if another file's are withdrawn.
        changed = imports.start(connection) != start or not imports.is_repeat(
            connection, path, digest
        )
        if changed:
            imports.add(connection, path, digest, start, stored.claims, stored.team)
        # Before the commit: with no way back, the import must fail.
        if changed and before:
            backups.save(before, backups_folder(project))
    if changed:
        with database.read() as connection:
            backups.write(connection, backups_folder(project))
    return Import(
        occurrences=len(records),
        votes=sum(len(ballot.every_vote) for record in records for ballot in record.every_ballot),
        unlabelled=sum(
            not (r.ballot.votes or r.ballot.ruling or r.question_ballots) for r in records
        ),
        new_occurrences=counts["occurrences"],
        new_votes=counts["new"],
        changed_votes=counts["changed"],
        overruled_votes=counts["overruled"],
        unfinished_votes=counts["unfinished"],
        new_rulings=counts["rulings"],
        reversing_rulings=counts["reversed"],
        overruled_rulings=counts["overruled rulings"],
        new_words=list(new_words),
        original_differs=given.file.overruled,
        usages_changed=sum(
            usage_of(r.answer, Modality(theirs)) is not r.usage
            for r in records
            if r.answer and (theirs := given.file.overruled.get(r.occurrence.word))
        ),
        recognised=stored.recognised,
        ignored_columns=given.ignored_columns,
        left_out=given.left_out,
        dataset=dataset,
        notes=notes,
        overturned=stored.overturned,
        voter_columns=given.voter_columns,
        questions=dict(Counter(name for record in records for name in record.question_ballots)),
    )


def _questions_for(project: Project, manifest: Manifest | None) -> list[FurtherQuestion]:
    """The project's, and those that only the export has, which have no id yet."""
    ours = questions_of(project)
    for theirs in manifest.questions if manifest else ():
        if not (same := find_question(ours, theirs.name)):
            check_name(theirs)
            ours.append(theirs)
        elif not same.asks_the_same(theirs):
            raise SynesthError(
                f"The export's question {theirs.name} has other answers, or is asked of other usages, "
                "than this project's, so their votes cannot be joined. Import it into a new project."
            )
    return ours


def _adopt_question(connection: Connection, question: FurtherQuestion) -> str:
    """An import must not change what the team is asked."""
    questions.store(connection, replace(question, retired=True))
    return (
        f"The export's question {question.name} is now this project's. To have your annotators "
        f"asked it, run `synesth-corpus question add {question.name}`."
    )


def _unapplied(connection: Connection, by_use: Mapping[int, Record]) -> Iterator[str]:
    for question in questions.load_all(connection):
        stated = {n for n, r in by_use.items() if question.when and question.name in r.questions}
        if stated and (idle := stated.difference(question_outcomes.applying(connection, question))):
            yield (
                f"Stored, and not counted for now: {count(len(idle), 'answer')} to {question.name}, "
                f"on what is not decided as {' or '.join(question.when)}."
            )


def _team(path: Path, manifest: Manifest | None) -> Team:
    """What the file itself says of who its voters are."""
    if manifest:
        return Team(ids=manifest.voters, origin=text_hash(repr(manifest)))
    return Team(origin=printable(path.resolve()))


def _is_unstarted(project: Project) -> bool:
    if not has_database(project):
        return True
    with open_database(project).read() as connection:
        return not rounds.load_all(connection)


def _is_default(project: Project, lexicon: Lexicon) -> bool:
    if lexicon.content_hash == default_lexicon(lexicon.language).content_hash:
        return True
    with open_database(project).read() as connection:
        return lexicons.is_first(connection)


def _follow_majority_rule(connection: Connection, manifest: Manifest, adopting: bool) -> str:
    rule = "stands" if manifest.majority_stands else "goes to adjudication"
    if not adopting:
        return f"In the export, two against one {rule}; here it does not, so decisions may differ."
    settings.set_majority_stands(connection, manifest.majority_stands)
    return f"As in the export, two against one now {rule}."


def _read(
    project: Project,
    path: Path,
    manifest: Manifest | None,
    lexicon: Lexicon,
    voters: Iterable[str],
    further: Sequence[FurtherQuestion],
) -> _Input:
    if not manifest and not is_record_file(path):
        table = read_table(project, path, lexicon, voters, further)
        return _Input(table.file, {}, table.ambiguous, table.ignored, table.voter_columns)
    given, missing = _Input(RecordFile(questions=further)), Counter[str]()
    for file in [path / f"{split}.jsonl" for split in manifest.splits] if manifest else [path]:
        lines = read_objects_in(lexicon.language, file)
        bare = {n: row for n, row in lines.items() if "sentence_hash" in row and "text" not in row}
        if bare and has_database(project):
            with open_database(project).read() as connection:
                spans = standoff.find_sentences(connection, list(bare.values()))
            for number, span in zip(list(bare), spans, strict=True):
                if span:
                    lines[number] = bare.pop(number) | span
        for number, fields in lines.items():
            if number in bare:
                missing[str(fields.get("source") or "").partition(":")[0] or file.name] += 1
                continue
            with located(f"{file}, line {number}"):
                given.file.note_unread(fields)
                given.file.add(
                    fields, lexicon, f"{file.name}, " * bool(manifest) + f"line {number}"
                )
            given.splits[use_id(given.file.records[-1].occurrence)] = file.stem
    if missing:
        sources = ", ".join(f"{n:,} from {source}" for source, n in missing.most_common(5))
        listed = sources + ", and others" * (len(missing) > 5)
        given.left_out.append(f"Not found in this project: {listed}. {_NEEDS_CORPUS}")
    if not given.file.records:
        empty = f"{path} holds no records. Give one JSON object a line."
        raise SynesthError(given.left_out[0] if missing else empty)
    return replace(given, ignored_columns=list(given.file.unread))


def _as_frozen(record: Record, manifest: Manifest, names: Mapping[str, str]) -> Record:
    """With its voters' names here, and the rule that the manifest states once for every line."""

    def here(ballot: Ballot) -> Ballot:
        renamed = import_storing.renamed(ballot, names)
        return replace(renamed, majority_stands=manifest.majority_stands)

    return map_ballots(record, here)


def _restore(
    connection: Connection,
    version: Frozen,
    by_use: dict[int, list[Record]],
    split_of: dict[str, str],
) -> str | None:
    """Freeze the exported version here, if its hash shows that it has come through whole."""
    lexicon = lexicons.load(connection)
    here = uses.load(connection, list(by_use), lexicon)
    repeated = uses.occurrences_of(connection, [n for n in by_use if len(by_use[n]) > 1])
    by_id = {each.id: each for each in occurrences.load(connection, [*repeated], lexicon).values()}
    splits: dict[str, list[Record]] = {split: [] for split in SPLITS}
    use_ids = {}
    for use, copies in by_use.items():
        for record in copies:
            given, occurrence = record.occurrence.id, here[use]
            if len(copies) > 1:
                occurrence = by_id.get(given) or replace(occurrence, id=given)
            use_ids[occurrence.id] = use
            splits[split_of[use_id(record.occurrence)]].append(
                replace(record, occurrence=occurrence)
            )
    if hash_splits(splits) != version.content_hash:
        return None
    name, existing = version.name, datasets.hashes(connection)
    if existing.get(name, version.content_hash) != version.content_hash:
        name = f"{name}-{version.content_hash[:8]}"
    if name in existing:
        return name
    return datasets.freeze(
        connection, splits, use_ids, name, version.seed, version.options, version.tally
    )
