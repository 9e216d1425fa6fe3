"""Which senses give words to which, in a project or a file, or in several side by side."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ...corpus.lexicon import Lexicon
from ...corpus.lexicon_choice import named_lexicon
from ...corpus.records import Record
from ...db.annotation import ballots
from ...db.annotation.outcomes import Outcome
from ...db.columns import Integers
from ...db.texts.filters import why_not_searched
from ...files.display.wording import count
from ...files.errors import SynesthError, located
from ...files.tables import folded
from ...findings.rates.results import left_out_as_imported
from ...findings.sampling.by_answer import QuestionSurvey
from ...findings.sampling.design_file import ExportedDesign
from ...findings.sampling.groups import OF_TEXTS, Scope, groups, in_scope, members
from ...findings.sampling.survey import Survey
from ...findings.transfers.direction import measure
from ...findings.transfers.sensory_uses import Use
from ...findings.transfers.side_by_side import TransfersCompared, side_by_side
from ...findings.transfers.summary import (
    Measured,
    Transfers,
    comparable,
    direction_of,
    with_groups,
    without_verdict,
)
from ...findings.transfers.weighted import Weighted, weigh
from ..arguments import lenient
from ..project import Project, open_database
from .scope import (
    check_estimable,
    check_occurs,
    choose_keys,
    choose_scope,
    choose_scope_in_export,
    narrow_lexicon,
    question_surveys,
)
from .transfer_sources import Source, project_source, source_at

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
    source = project_source(project) if path is None else source_at(project, Path(path))
    if (corpora or genres or by) and not (isinstance(source.place, Project) or source.design):
        raise SynesthError(
            "--corpus, --genre and --by need a project, or an export with its sampling design. "
            + (source.why_no_verdict or "Leave them out for a file.")
        )
    keys = choose_keys([by] if by else [], OF_TEXTS, source.questions)
    options = _Options(lexicon, without, random_only, seed, keys, corpora, genres)
    return _measure(source, options).transfers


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
    studies = {n: source_at(project, p) for n, p in zip(names, given, strict=True)}
    if absent := [word for word in without if not any(s.has(word) for s in studies.values())]:
        raise SynesthError(f"None of these has the word {absent[0]}.")
    measured = {}
    for name, study in studies.items():
        with located(name):
            its_words = list(filter(study.has, without))
            found = _measure(study, _Options(lexicon, its_words, random_only, seed))
        measured[name] = study.lexicon.language if study.lexicon else None, found
    return side_by_side(measured, seed)


class _Options(NamedTuple):
    lexicon: str | Path | None
    without: Sequence[str]
    random_only: bool
    seed: int
    keys: Sequence[str] = ()
    corpora: Sequence[str] = ()
    genres: Sequence[str] = ()


class _Surveyed(NamedTuple):
    """What a project and its export both come to, so that one calculation serves both."""

    survey: Survey
    scope: Scope
    further: Sequence[QuestionSurvey]
    obstacle: str | None
    """Where the project lacks some of its texts' occurrences, every estimate would be too low."""
    records: Mapping[int, Record]
    """By use."""


def _measure(source: Source, options: _Options) -> Measured:
    if isinstance(place := source.place, Project):
        measured = _of_survey(_survey_project(place, options), options)
    elif source.design:
        measured = _of_survey(_survey_export(source, source.design, options), options)
    elif source.lexicon:
        measured = _of_records(source, source.lexicon, options)
    elif options.random_only:
        raise SynesthError("A table does not say what was drawn at random. Leave out --random.")
    else:
        return _of_table(place, source, options.lexicon, options.without, options.seed)
    if not any(any(row.values()) for row in measured.transfers.counts["tokens"].values()):
        raise SynesthError(
            f"No sensory use{' that was drawn at random' * options.random_only} has been decided "
            "here. `synesth-corpus status` says what to do next."
        )
    return measured


def _survey_project(project: Project, options: _Options) -> _Surveyed:
    lexicon, without, _, _, keys, corpora, genres = options
    with open_database(project).read() as connection:
        survey, scope = choose_scope(connection, corpora, genres, lexicon, without)
        if keys:
            check_estimable(connection, survey, scope, keys)
        further = question_surveys(connection, survey, keys)
        obstacle = why_not_searched(connection, survey.lexicon, scope.corpora)
        records = ballots.described_records(connection, ballots.counted(connection))
    return _Surveyed(survey, scope, further, obstacle, records)


def _survey_export(source: Source, design: ExportedDesign, options: _Options) -> _Surveyed:
    lexicon, without, _, _, keys, corpora, genres = options
    survey, scope = choose_scope_in_export(design.fieldwork, corpora, genres, lexicon, without)
    # An export does not say which of its corpora these obstacles lie in.
    if why := ((keys or corpora) and design.not_searched) or (
        any(key in OF_TEXTS for key in keys) and design.not_alike
    ):
        raise SynesthError(f"{why} Then export it again.")
    if keys:
        check_occurs(survey, scope)
    further = []
    for question in (each for each in source.questions if each.name in keys):
        asked = {n: r.question_ballots.get(question.name) for n, r in design.records.items()}
        outcomes = {n: Outcome.of(askings) for n, askings in asked.items() if askings}
        further.append(QuestionSurvey(survey, question, outcomes))
    return _Surveyed(survey, scope, further, design.not_searched, design.records)


def _of_records(source: Source, ours: Lexicon, options: _Options) -> Measured:
    under, words, notes = narrow_lexicon(ours, options.lexicon, options.without)
    read = [r for r in source.records if words is None or r.occurrence.word in words]
    counted = _counted(_recoded(read, under) if options.lexicon else read, options.random_only)
    why = source.why_no_verdict
    found = without_verdict(counted, why) if why else direction_of(counted, None, options.seed)
    return comparable(_noting(found, notes), counted, None)


def _of_survey(surveyed: _Surveyed, options: _Options) -> Measured:
    survey, scope, further, obstacle, loaded = surveyed
    _, _, random_only, seed, keys, corpora, genres = options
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
    return [r for r in records if r.answer and (r.ballot.selection.by_chance or not random_only)]


def _noting(found: Transfers, notes: Sequence[str]) -> Transfers:
    return replace(found, scope=" ".join([found.scope, *notes]))


def _of_table(
    path: Path, table: Source, lexicon: str | Path | None, without: Sequence[str], seed: int
) -> Measured:
    counts, ignored = table.counts, table.ignored
    dropped = set(map(folded, without))
    if absent := dropped - {use.word for use in counts}:
        raise SynesthError(f"{path} does not have the word {min(absent)}.")
    other = named_lexicon(lexicon, language=table.language) if lexicon else None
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
