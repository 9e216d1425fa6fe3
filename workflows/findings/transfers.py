"""Which senses give words to which, in a project or a file, or in several side by side."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from ...corpus.datasets.exports.manifest import LEXICON, MANIFEST, read_manifest
from ...corpus.labelled.record_files import is_record_file, read_records
from ...corpus.languages import CHINESE, ENGLISH, Language
from ...corpus.lexicon import Lexicon, read_lexicon
from ...corpus.lexicon_choice import named_lexicon
from ...corpus.records import Record
from ...db.annotation import ballots
from ...db.columns import Integers
from ...db.texts import lexicons
from ...db.texts.filters import why_not_searched
from ...files.display.wording import count
from ...files.errors import SynesthError, located
from ...files.tables import folded
from ...findings.rates.results import left_out_as_imported
from ...findings.sampling.by_answer import QuestionSurvey
from ...findings.sampling.groups import OF_TEXTS, groups, in_scope, members
from ...findings.sampling.survey import Survey
from ...findings.transfers.direction import measure
from ...findings.transfers.sensory_uses import Use, read_uses
from ...findings.transfers.side_by_side import TransfersCompared, side_by_side
from ...findings.transfers.summary import Measured, Transfers, comparable, direction_of, with_groups
from ...findings.transfers.weighted import Weighted, weigh, weigh_records
from ..arguments import lenient
from ..project import Project, language_of, lexicon_for_files, open_database, questions_of
from .scope import check_estimable, choose_keys, choose_scope, narrow_lexicon, question_surveys

_MOST_COMPARED = 12


@lenient
def transfers(
    project: Project,
    path: str | Path | None = None,
    *,
    corpora: Sequence[str] = (),
    genres: Sequence[str] = (),
    without: Sequence[str] = (),
    random_only: bool = False,
    seed: int = 0,
    by: str | None = None,
    lexicon: str | Path | None = None,
) -> Transfers:
    """Count transfers by tokens, types and hapaxes, and test them against three hierarchies.

    `path` is another project's folder, an export, a file of records, or a table of `word,
    described, source, target, count`, to use instead of the project. `by` compares each corpus,
    genre or answer to a further question with the others. `without` and `lexicon` are as for
    `rates`. `random_only` counts only the items that were drawn by chance.
    """
    source = project if path is None else _source_at(Path(path))
    further = questions_of(source) if by and isinstance(source, Project) else []
    keys = choose_keys([by] if by else [], OF_TEXTS, further)
    if not isinstance(source, Project) and (corpora or genres or by):
        raise SynesthError("--corpus, --genre and --by need a project. Leave them out for a file.")
    study = _read(project, source)
    return _measure(study, lexicon, without, random_only, seed, keys, corpora, genres).transfers


@lenient
def compare_transfers(
    project: Project,
    paths: Sequence[str | Path],
    *,
    without: Sequence[str] = (),
    random_only: bool = False,
    seed: int = 0,
    lexicon: str | Path | None = None,
) -> TransfersCompared:
    """Set the transfers of several projects, exports or files side by side, and test the differences.

    Each is counted in its own language and under its own lexicon, as `transfers` would count it.
    A word of `without` is left out of those that have it.
    """
    given = list(map(Path, paths))
    if not 2 <= len({path.resolve() for path in given}) == len(given) <= _MOST_COMPARED:
        raise SynesthError(f"Name from 2 to {_MOST_COMPARED} different projects, exports or files.")
    names = [path.resolve().name for path in given]
    names = names if len(set(names)) == len(names) else list(map(str, given))
    studies = {n: _read(project, _source_at(p)) for n, p in zip(names, given, strict=True)}
    if absent := [word for word in without if not any(s.has(word) for s in studies.values())]:
        raise SynesthError(f"None of these has the word {absent[0]}.")
    measured = {}
    for name, study in studies.items():
        with located(name):
            found = _measure(study, lexicon, list(filter(study.has, without)), random_only, seed)
        measured[name] = study.lexicon.language if study.lexicon else None, found
    return side_by_side(measured, seed)


@dataclass(frozen=True)
class _Study:
    """A project, or else records, or else a table's counts, which come with no lexicon."""

    source: Project | Path
    lexicon: Lexicon | None = None
    records: Sequence[Record] = ()
    counts: Mapping[Use, int] = field(default_factory=dict)
    ignored: Sequence[str] = ()
    """The table's columns that were not read."""
    language: Language = CHINESE
    """In which another lexicon is read for the table."""

    def has(self, word: str) -> bool:
        if self.lexicon:
            return self.lexicon.find(word.strip()) is not None
        return any(use.word == folded(word) for use in self.counts)


def _source_at(path: Path) -> Project | Path:
    if path.name == MANIFEST:
        return path.parent
    if not path.is_dir() or (path / MANIFEST).exists():
        return path
    # The database is named, or SYNESTH_DB would stand for every project.
    if not (database := path / "synesth.db").exists():
        raise SynesthError(f"{path} is neither a project's folder nor an export. Check the path.")
    return Project(path, str(database))


def _read(project: Project, source: Project | Path) -> _Study:
    if isinstance(source, Project):
        with open_database(source).read() as connection:
            return _Study(source, lexicons.load(connection))
    if source.is_dir():
        manifest = read_manifest(source)
        lexicon = read_lexicon(source / LEXICON, language=manifest.language)
        paths = [source / f"{split}.jsonl" for split in manifest.splits]
        files = [read_records(path, lexicon) for path in paths if path.stat().st_size]
    elif is_record_file(source):
        files = [read_records(source, lexicon := lexicon_for_files(project, source))]
    else:
        counts, ignored = read_uses(source)
        ours, words = language_of(project), "".join(use.word for use in counts)
        language = ours if ours.holds(words) else CHINESE if ours.spaced else ENGLISH
        return _Study(source, counts=counts, ignored=ignored, language=language)
    new_words = (entry for file in files for entry in file.new_words.values())
    records = [record for file in files for record in file.distinct()]
    return _Study(source, lexicon.with_entries([*lexicon, *new_words]), records)


def _measure(
    study: _Study,
    lexicon: str | Path | None,
    without: Sequence[str],
    random_only: bool,
    seed: int,
    keys: Sequence[str] = (),
    corpora: Sequence[str] = (),
    genres: Sequence[str] = (),
) -> Measured:
    if isinstance(source := study.source, Project):
        measured = _of_project(source, keys, corpora, genres, lexicon, without, random_only, seed)
    elif study.lexicon:
        under, words, notes = narrow_lexicon(study.lexicon, lexicon, without)
        read = [r for r in study.records if words is None or r.occurrence.word in words]
        records = _recoded(read, under) if lexicon else read
        counted, weighted = _counted(records, random_only), weigh_records(records)
        found = _noting(direction_of(counted, weighted, seed), notes)
        measured = comparable(found, counted, weighted)
    elif random_only:
        raise SynesthError("A table does not say what was drawn at random. Leave out --random.")
    else:
        return _of_table(source, study, lexicon, without, seed)
    if not any(any(row.values()) for row in measured.transfers.counts["tokens"].values()):
        raise SynesthError(
            f"No sensory use{' that was drawn at random' * random_only} has been decided here. "
            "`synesth-corpus status` says what to do next."
        )
    return measured


def _of_project(
    project: Project,
    keys: Sequence[str],
    corpora: Sequence[str],
    genres: Sequence[str],
    lexicon: str | Path | None,
    without: Sequence[str],
    random_only: bool,
    seed: int,
) -> Measured:
    with open_database(project).read() as connection:
        survey, scope = choose_scope(connection, corpora, genres, lexicon, without)
        if keys:
            check_estimable(connection, survey, scope, keys)
        further = question_surveys(connection, survey, keys)
        # Where the project lacks some of its texts' occurrences, every estimate would be too low.
        obstacle = why_not_searched(connection, survey.lexicon, scope.corpora)
        loaded = ballots.described_records(connection, ballots.counted(connection))
    asked = dict(zip(loaded, _recoded(loaded.values(), survey.lexicon), strict=True))

    def records(group: Integers) -> list[Record]:
        uses = survey.occurrences.uses[group].tolist()
        return _counted((asked[use] for use in uses if use in asked), random_only)

    def weighed(group: Integers, within: Survey = survey) -> Weighted | None:
        found = None if obstacle else weigh(within, group)
        # The random items are no count of the corpus, even where all of it is decided.
        return replace(found, is_count=False) if found and random_only else found

    whole, imported = members(survey, scope)
    weighted = weighed(whole)
    # Counts that are given as the corpus's must hold nothing from outside it.
    is_count = bool(weighted and weighted.is_count)
    counted = whole if is_count else in_scope(survey, scope)
    found = direction_of(records(counted), weighted, seed, obstacle)
    for each in further:
        compared = {
            answer: (records(its), weighed(whole, each.of_answer(answer)))
            for answer, its in _by_answer(each, whole).items()
        }
        found = with_groups(found, each.question.name, compared, seed)
    for key in (key for key in keys if key in OF_TEXTS):
        parts = {names[key]: group for names, group in groups(survey, keys, scope, whole)}
        if not 2 <= len(parts) <= _MOST_COMPARED:
            raise SynesthError(
                f"--by {key} compares from 2 to {_MOST_COMPARED} groups, and there "
                f"{'is 1' if len(parts) == 1 else f'are {len(parts)}'}. Name them with --{key}."
            )
        compared = {name: (records(group), weighed(group)) for name, group in parts.items()}
        found = with_groups(found, key, compared, seed)
    limits = [f"Only {', '.join(names)}." for names in (corpora, genres) if names]
    limits += [left_out_as_imported(imported)] * bool(is_count and imported)
    return comparable(_noting(found, [*limits, *scope.notes]), records(counted), weighted)


def _by_answer(further: QuestionSurvey, whole: Integers) -> dict[str, Integers]:
    """The occurrences that are known to have each answer, for those that any transfer has."""
    survey, name = further.survey, further.question.name
    further.check(whole, disputes=True, only_transfers=True)
    given = further.answer[survey.use_of[whole]]
    parts = {answer: whole[given == n] for n, answer in enumerate(further.question.answers)}
    parts = {answer: group for answer, group in parts.items() if survey.transfers(group).any()}
    if len(parts) < 2:
        raise SynesthError(
            f"--by {name} compares the synesthetic uses of each answer, and "
            f"{'only one answer has' if parts else 'no answer has'} any."
        )
    return parts


def _recoded(records: Iterable[Record], lexicon: Lexicon) -> list[Record]:
    return [
        record
        if (sense := lexicon[record.occurrence.word].modality) is record.occurrence.original
        else replace(record, occurrence=replace(record.occurrence, original=sense))
        for record in records
    ]


def _counted(records: Iterable[Record], random_only: bool) -> list[Record]:
    return [record for record in records if not random_only or record.ballot.selection.by_chance]


def _noting(found: Transfers, notes: Sequence[str]) -> Transfers:
    return replace(found, scope=" ".join([found.scope, *notes]))


def _of_table(
    path: Path, study: _Study, lexicon: str | Path | None, without: Sequence[str], seed: int
) -> Measured:
    counts, ignored = study.counts, study.ignored
    dropped = set(map(folded, without))
    if absent := dropped - {use.word for use in counts}:
        raise SynesthError(f"{path} does not have the word {min(absent)}.")
    other = named_lexicon(lexicon, language=study.language) if lexicon else None
    kept = Counter[Use]()
    for use, size in counts.items():
        entry = other.find(use.word) if other else None
        if use.word not in dropped and (entry or not other):
            kept[use._replace(source=entry.modality) if entry else use] += size
    scope = [
        f"These are raw counts of the {count(kept.total(), 'use')} in {path.name}, which does not "
        "say how they were chosen.",
        *[f"Columns not read: {', '.join(ignored)}."] * bool(ignored),
        *[f"Only the words of the lexicon {lexicon} count, under its modalities."] * bool(other),
        *[f"Left out: {', '.join(without)}."] * bool(without),
    ]
    return Measured(Transfers(**vars(measure(kept, seed)), scope=" ".join(scope)), kept, {})
