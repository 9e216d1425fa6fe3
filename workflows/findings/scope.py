"""From the options that `rates`, `regress` and `transfers` share, to the occurrences that they mean."""

from collections.abc import Collection, Sequence
from pathlib import Path

from sqlalchemy import Connection

from ...corpus.causes import Cause
from ...corpus.lexicon import Lexicon
from ...corpus.lexicon_choice import named_lexicon, recoded
from ...corpus.questions import FurtherQuestion, find_question
from ...db.annotation import question_outcomes, questions
from ...db.texts import lexicons
from ...db.texts.filters import (
    NO_GENRE,
    check_searched,
    choose_corpora,
    choose_genres,
    choose_words,
    why_not_alike,
)
from ...files.display.wording import count
from ...files.errors import SynesthError
from ...findings.sampling.by_answer import QuestionSurvey
from ...findings.sampling.fieldwork import Fieldwork
from ...findings.sampling.groups import OF_TEXTS, Scope, members
from ...findings.sampling.survey import Survey


def choose_keys(
    by: Sequence[str], allowed: Collection[str], further: Sequence[FurtherQuestion] = ()
) -> list[str]:
    keys = (q.name if (q := find_question(further, key)) else key.strip().casefold() for key in by)
    chosen, allowed = list(dict.fromkeys(keys)), [*allowed, *(q.name for q in further)]
    if unknown := [key for key in chosen if key not in allowed]:
        raise SynesthError(f"Cannot estimate by {unknown[0]!r}. Use any of: {', '.join(allowed)}.")
    return chosen


def question_surveys(
    connection: Connection, survey: Survey, keys: Sequence[str]
) -> list[QuestionSurvey]:
    """For those of `keys` that are further questions."""
    return [
        QuestionSurvey(survey, question, question_outcomes.asked(connection, question))
        for question in questions.load_all(connection)
        if question.name in keys
    ]


def narrow_lexicon(
    ours: Lexicon,
    other: str | Path | None,
    without: Sequence[str],
    words: Sequence[str] = (),
    modalities: Sequence[str] = (),
) -> tuple[Lexicon, list[str] | None, list[str]]:
    """The lexicon to count by, the words that count unless all do, and sentences that say so."""
    lexicon, shared, notes = ours, None, []
    if other is not None:
        lexicon, shared = recoded(ours, named_lexicon(other, language=ours.language))
        if not shared:
            raise SynesthError(f"The lexicon {other} has none of this project's words.")
        changed = sum(lexicon[word].modality is not ours[word].modality for word in shared)
        lacking = len(ours.active) - len(shared)
        notes.append(
            f"Under the lexicon {Path(other).name}, which gives {count(changed, 'word')} another modality"
            + f" and lacks {lacking:,} of the {len(ours.active):,}, so that they are left out"
            * bool(lacking)
            + "."
        )
    wanted, dropped = choose_words(lexicon, words, modalities), choose_words(lexicon, without) or []
    if wanted is None and shared is None and not dropped:
        return lexicon, None, notes
    kept = set(lexicon.entries if shared is None else shared).difference(dropped)
    notes += [f"Left out: {', '.join(without)}."] * bool(without)
    return lexicon, [w for w in (lexicon.entries if wanted is None else wanted) if w in kept], notes


def choose_scope(
    connection: Connection,
    corpora: Sequence[str],
    genres: Sequence[str],
    lexicon: str | Path | None,
    without: Sequence[str],
    words: Sequence[str] = (),
    modalities: Sequence[str] = (),
) -> tuple[Survey, Scope]:
    under, kept, notes = narrow_lexicon(
        lexicons.load(connection), lexicon, without, words, modalities
    )
    is_recoded = lexicon is not None
    named = [("--modality", m) for m in modalities if not is_recoded]
    named += [("--word", word) for word in words]
    among, wanted = choose_corpora(connection, corpora), choose_genres(connection, genres)
    return Survey.load(connection).recoded(under), Scope(
        among, wanted, kept, named, notes, is_recoded
    )


def choose_scope_in_export(
    fieldwork: Fieldwork,
    corpora: Sequence[str],
    genres: Sequence[str],
    lexicon: str | Path | None,
    without: Sequence[str],
) -> tuple[Survey, Scope]:
    under, kept, notes = narrow_lexicon(fieldwork.occurrences.lexicon, lexicon, without)
    names, parts = fieldwork.corpus_names, fieldwork.occurrences.parts
    ids = {name.casefold(): n for n, name in names.items()}
    present = {part.genre or NO_GENRE: part.genre for part in parts}
    wanted = [" ".join(name.split()).casefold() for name in corpora]
    if unknown := [given for given, name in zip(corpora, wanted, strict=True) if name not in ids]:
        listed = ", ".join(names.values())
        raise SynesthError(f"This export has no corpus named {unknown[0]!r}. Use: {listed}.")
    if unknown := [genre for genre in genres if genre not in present]:
        raise SynesthError(f"This export has no genre {unknown[0]!r}. Use: {', '.join(present)}.")
    scope = Scope([ids[name] for name in wanted], [present[g] for g in genres], kept, notes=notes)
    return Survey(fieldwork).recoded(under), scope


def check_estimable(
    connection: Connection, survey: Survey, scope: Scope, by: Sequence[str] = ()
) -> None:
    active = {entry.word for entry in survey.lexicon.active}
    counted = active if scope.words is None else active.intersection(scope.words)
    check_searched(connection, survey.lexicon, counted, scope.corpora)
    check_occurs(survey, scope)
    if any(key in OF_TEXTS for key in by) and (why := why_not_alike(connection, scope.corpora)):
        raise SynesthError(why)


def check_occurs(survey: Survey, scope: Scope) -> None:
    if not len(survey):
        raise SynesthError(
            "Rates need a corpus. Run `synesth-corpus extract` first.", cause=Cause.NO_OCCURRENCE
        )
    if not len(members(survey, scope)[0]):
        raise SynesthError(
            "No occurrence is of that kind. `synesth-corpus frequency` counts them.",
            cause=Cause.NO_OCCURRENCE,
        )
