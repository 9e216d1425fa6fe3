"""A weighted logistic regression, with standard errors clustered by word as R's `svyglm` has them."""

import warnings
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...corpus.intervals import ALPHA, Interval
from ...corpus.scheme import Usage
from ...db.columns import Floats, runs
from ...files.display.wording import count, listed
from ...files.errors import SynesthError
from ..rates.estimates import estimate
from ..sampling.by_answer import QuestionSurvey
from ..sampling.estimator import MOST_UNSAMPLED
from ..sampling.groups import Scope, groups, level_order, members
from ..sampling.record_weights import occurrence_weights
from ..sampling.survey import Survey
from .results import Regression, Term

FACTORS = ("corpus", "genre", "modality", "dimension")

# Words are the units of evidence: within a level of one word there is no variance to be seen.
_FEWEST_WORDS = 3
_MOST_LEFT_OUT = 20
# A coefficient beyond this is on its way to infinity.
_LARGEST_LOG_ODDS = 15
# Words that all behave alike show no variance, which is no proof that there is none.
_LEAST_ERROR = 1e-6


class _Cell(NamedTuple):
    """The decided occurrences of one word at one level of each factor."""

    levels: dict[str, str]
    word: str
    items: int
    weight: float
    synesthetic: float


def fit(
    survey: Survey,
    by: Sequence[str],
    scope: Scope,
    reference: Sequence[str],
    further: Sequence[QuestionSurvey] = (),
) -> Regression:
    """`further` has the questions that are among the factors."""
    answers = {each.question.name: each.question.answers for each in further}
    own = [key for key in by if key not in answers]
    scope, reasons = _sampled_corpora(survey, scope)
    cells, notes = _cells(survey, own, scope, further)
    for each in further:
        notes += _check_question(each, scope)
    reasons |= dict(_unestimated(survey, own, scope, further))
    # Leaving one level out can leave another without a synesthetic use.
    while True:
        cells = [c for c in cells if reasons.keys().isdisjoint(c.levels.items())]
        if not (more := dict(_degenerate(cells, by))):
            break
        reasons |= more
    notes += [f"Left out: the {key} {level}, {why}." for (key, level), why in reasons.items()]
    levels = _levels(cells, by, reference, notes, answers)
    if not (terms := _terms(cells, levels)):
        raise _unfit(cells, levels)

    supplied = Counter[str]()
    for cell in cells:
        supplied[cell.word] += round(cell.synesthetic)
    changing: list[list[str]] = [[] for _ in terms]
    for word, _ in (+supplied).most_common(_MOST_LEFT_OUT):
        others = _terms([cell for cell in cells if cell.word != word], levels, finite=False)
        for words, term, other in zip(changing, terms, others, strict=False):
            if other.conclusion != term.conclusion:
                words.append(word)
    size = len({cell.word for cell in cells})
    return Regression(
        list(by),
        [replace(term, rests_on=tuple(w)) for term, w in zip(terms, changing, strict=True)],
        sum(cell.items for cell in cells),
        size,
        size - 1 - len(terms),
        [*scope.notes, *notes],
    )


def _sampled_corpora(survey: Survey, scope: Scope) -> tuple[Scope, dict[tuple[str, str], str]]:
    """A corpus that was added after the samples must not take away the others' result."""
    rates = estimate(survey, ["corpus"], scope)
    sampled = {row.keys["corpus"] for row in rates.rows if row.share}
    if rates.overall.share or not sampled:
        return scope, {}
    corpora = [n for n, name in survey.corpus_names.items() if name in sampled]
    return replace(scope, corpora=corpora), dict(_unestimated(survey, ["corpus"], scope))


def _check_question(further: QuestionSurvey, scope: Scope) -> list[str]:
    """Returns what the reader must know of it."""
    question, (whole, _) = further.question, members(further.survey, scope)
    uses = f"{' and '.join(question.when)} uses"
    if len(question.when) == 1 or not question.applies(Usage.SYNESTHETIC):
        raise SynesthError(
            f"{question.name} is asked only of {uses}, so its answer cannot say whether a use is "
            f"synesthetic. `synesth-corpus rates --by {question.name}` estimates each answer's share."
        )
    further.check(whole, disputes=True)
    notes = [f"Only {uses} count, since {question.name} is asked of no others."] * bool(
        question.when
    )
    if lacking := further.lacking(whole, disputes=True):
        notes.append(
            f"Left out: items with no decision on {question.name}, which stand for up to "
            f"{lacking:.1%} of the synesthetic uses or of the others."
        )
    return notes


def _cells(
    survey: Survey, by: Sequence[str], scope: Scope, further: Sequence[QuestionSurvey]
) -> tuple[list[_Cell], list[str]]:
    whole, _ = members(survey, scope)
    # The project's weights are those of `concordance`, so that R gives the same result from it.
    weights = occurrence_weights(survey)
    if np.isnan(weights[whole[survey.decided[whole]]]).any():
        weights = occurrence_weights(survey, scope)
    weights = np.nan_to_num(weights)
    if not weights[whole].any():
        advice = estimate(survey, scope=scope).overall.advice
        raise SynesthError(
            "A regression needs a random sample of these texts: a model's picks stand for nothing "
            f"else. Run `{advice or 'synesth-corpus push --select estimate'}`, or `pull` if such a "
            "round is out."
        )
    undecided = weights[whole] @ ~survey.decided[whole] / weights[whole].sum()
    if undecided > MOST_UNSAMPLED:
        raise SynesthError(
            f"Items that are disputed, skipped or awaited stand for {undecided:.0%} of the "
            "occurrences, and may be unlike the rest. `synesth-corpus status` says how to settle them."
        )
    cells = []
    parts = list(groups(survey, by, scope, whole))
    for each in further:
        parts = [
            (levels | {each.question.name: answer}, group[each.answer[survey.use_of[group]] == n])
            for levels, group in parts
            for n, answer in enumerate(each.question.answers)
        ]
    for levels, group in parts:
        counted = group[survey.decided[group] & (weights[group] > 0)]
        for rows in (counted[run] for run in runs(survey.occurrences.entries[counted])):
            word, items = str(survey.occurrences.words[rows[0]]), len(set(survey.use_of[rows]))
            synesthetic = weights[rows] @ survey.transfers(rows).sum(axis=1)
            cells.append(_Cell(levels, word, items, weights[rows].sum(), synesthetic))
    notes = [f"Left out: undecided items that stand for {undecided:.1%} of the occurrences."]
    imported = "These were imported with their answers, so this is no finding about a corpus."
    return cells, notes * bool(undecided) + [imported] * bool(survey.imported[whole].any())


_Reasons = Iterator[tuple[tuple[str, str], str]]


def _unestimated(
    survey: Survey, by: Sequence[str], scope: Scope, further: Sequence[QuestionSurvey] = ()
) -> _Reasons:
    whole, _ = members(survey, scope)
    for key in by:
        for levels, group in groups(survey, [key], scope, whole):
            total, small = survey.total(group), "whose sample is too small"
            if not (total.estimate and len(group)):
                why = "which the samples do not cover" if total.unsampled else small
                yield (key, levels[key]), why
            for each in further:
                if each.lacking(group, disputes=True) > MOST_UNSAMPLED:
                    yield (key, levels[key]), f"which lacks decisions on {each.question.name}"


def _degenerate(cells: Sequence[_Cell], by: Sequence[str]) -> _Reasons:
    for key in by:
        for level in dict.fromkeys(cell.levels[key] for cell in cells):
            its = [cell for cell in cells if cell.levels[key] == level]
            share = sum(cell.synesthetic for cell in its) / sum(cell.weight for cell in its)
            if not 1e-9 < share < 1 - 1e-9:
                which = "every" if share > 0.5 else "no"
                yield (key, level), f"in whose sample {which} use is synesthetic"
            elif (words := len({cell.word for cell in its})) < _FEWEST_WORDS:
                yield (key, level), f"whose sample has only {count(words, 'word')}"


def _levels(
    cells: Sequence[_Cell],
    by: Sequence[str],
    reference: Sequence[str],
    notes: Sequence[str],
    answers: Mapping[str, Sequence[str]],
) -> dict[str, list[str]]:
    """Each factor's, with its reference level first. A question's are in the order of its `answers`."""
    present = {key: sorted({cell.levels[key] for cell in cells}, key=level_order) for key in by}
    present |= {key: [a for a in its if a in present[key]] for key, its in answers.items()}
    if lacking := [key for key in by if len(present[key]) < 2]:
        raise SynesthError(
            " ".join([f"There are not two levels of {listed(lacking)} to compare.", *notes])
        )
    wanted = {name.strip().casefold(): name for name in reference}
    names = [level for levels in present.values() for level in levels]
    if unknown := wanted.keys() - {name.casefold() for name in names}:
        raise SynesthError(
            f"There is no level {wanted[min(unknown)]!r}. Use any of: {', '.join(names)}."
        )
    return {key: sorted(present[key], key=lambda n: n.casefold() not in wanted) for key in by}


def _design(cells: Sequence[_Cell], levels: dict[str, list[str]]) -> Floats:
    named = [(key, level) for key, its in levels.items() for level in its[1:]]
    return np.array([[1, *(c.levels[key] == level for key, level in named)] for c in cells], float)


def _terms(cells: Sequence[_Cell], levels: dict[str, list[str]], finite: bool = True) -> list[Term]:
    """None if these cells do not determine them, which `_unfit` explains."""
    from scipy.stats import t
    from statsmodels.genmod.families import Binomial
    from statsmodels.genmod.generalized_linear_model import GLM

    design = _design(cells, levels)
    words, clusters = np.unique([cell.word for cell in cells], return_inverse=True)
    freedom = len(words) - design.shape[1]
    if freedom < 1 or np.linalg.matrix_rank(design) < design.shape[1]:
        return []
    weights, synesthetic = np.array([(cell.weight, cell.synesthetic) for cell in cells]).T
    shares = (synesthetic / weights).clip(0, 1)
    with warnings.catch_warnings(action="ignore"):
        fitted = GLM(shares, design, Binomial(), var_weights=weights / weights.mean()).fit(
            cov_type="cluster", cov_kwds={"groups": clusters, "use_correction": False}, tol=1e-12
        )
    if finite and (abs(fitted.params).max() > _LARGEST_LOG_ODDS or fitted.bse.min() < _LEAST_ERROR):
        return []
    errors = fitted.bse[1:] * (len(words) / (len(words) - 1)) ** 0.5
    named = [(key, level, its[0]) for key, its in levels.items() for level in its[1:]]
    margin = t.ppf(1 - ALPHA / 2, freedom) * np.array([0, -1, 1])
    return [
        Term(
            *(key, level, first, sum(cell.items for cell in cells if cell.levels[key] == level)),
            Interval(*np.exp((log_odds + margin * error).clip(-700, 700)).tolist()),
            float(2 * t.sf(abs(log_odds) / max(error, 1e-9), freedom)),
            float(log_odds),
            float(error),
        )
        for (key, level, first), log_odds, error in zip(
            named, fitted.params[1:], errors, strict=True
        )
    ]


def _unfit(cells: Sequence[_Cell], levels: dict[str, list[str]]) -> SynesthError:
    design, factors = _design(cells, levels), listed(list(levels))
    if np.linalg.matrix_rank(design) < design.shape[1]:
        return SynesthError(
            f"The effects of {factors} cannot be told apart, since one of them follows from the "
            "others, as when each corpus is of one genre. Leave one out of `--by`."
        )
    return SynesthError(
        f"The sample has too few words or synesthetic uses for a regression on {factors}. Leave a "
        "factor out, or run `synesth-corpus push --select estimate`."
    )
