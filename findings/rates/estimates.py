"""Rates for groups of occurrences, and the differences between them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from math import ceil
from typing import NamedTuple

import numpy as np

from ...corpus import intervals
from ...corpus.intervals import Interval
from ...corpus.scheme import Modality
from ...db.columns import Flags, Integers
from ...db.texts.filters import NO_GENRE
from ...files.display.wording import quoted
from ...files.errors import SynesthError
from ..sampling.by_answer import QuestionSurvey
from ..sampling.estimator import MOST_UNSAMPLED, Total
from ..sampling.groups import Scope, estimable, groups, members
from ..sampling.survey import Survey
from .results import Rate, RateDifference, Rates, on_answers

_FLAGS = dict(zip(map(str, Modality), np.eye(len(Modality), dtype=bool), strict=True))
_MOST_COMPARED = 12
# A rate is said to rest on the words that each supply this share of it.
_LARGE_PART, _MOST_NAMED, _MOST_LEFT_OUT = 0.05, 8, 4


class _Measured(NamedTuple):
    rate: Rate
    total: Total
    group: Integers
    share_errors: Total
    """The same as `total`, unless the group's size is estimated too."""


def estimate(
    survey: Survey,
    by: Sequence[str] = (),
    scope: Scope | None = None,
    *,
    compared: Sequence[str] | None = None,
    margin: float | None = None,
    further: QuestionSurvey | None = None,
) -> Rates:
    """`compared` names values of one key whose differences are wanted; empty, all of the first's.

    `margin` is the wanted half width of a share's interval, from 0 to 1. `further` is for a
    question that is among the keys.
    """
    scope = scope or Scope()
    whole, left_out = members(survey, scope)

    def measured(keys: dict[str, str], group: Integers) -> _Measured:
        total = survey.total(group, _target(keys))
        rate = _rate(survey, scope, keys, group, total)
        needed = _labels_needed(rate, total, margin)
        return _Measured(replace(rate, labels_needed=needed), total, group, total)

    overall, part = measured({}, whole), None
    if further:
        rows = list(_by_answer(further, by, scope, whole, margin))
        if not any(row.rate.size for row in rows):
            further.check(whole)
    else:
        rows = [measured(*each) for each in groups(survey, by, scope, whole)] if by else [overall]
    if not overall.rate.share and len(covered := estimable(survey, whole)):
        part = replace(measured({}, covered).rate, tokens=None, per_million=None)
    return Rates(
        list(by),
        [row.rate for row in rows],
        overall.rate,
        part,
        [] if compared is None else list(_differences(survey, rows, by, compared)),
        margin,
        left_out,
        [*scope.notes, *(on_answers(further.question) if further else ())],
        further.question.name if further else None,
    )


def _by_answer(
    further: QuestionSurvey, by: Sequence[str], scope: Scope, whole: Integers, margin: float | None
) -> Iterator[_Measured]:
    survey, name = further.survey, further.question.name
    for keys, group in groups(survey, [key for key in by if key != name], scope, whole):
        of_group = _rate(survey, scope, keys, group, survey.total(group, _target(keys)))
        is_lacking = further.lacking(group) > MOST_UNSAMPLED
        for domain in further.domains(group, _target(keys)):
            size, count, tokens = domain.size.estimate, domain.synesthetic.estimate, of_group.tokens
            rate = replace(
                of_group,
                keys={key: keys.get(key, domain.answer) for key in by},
                occurrences=round(size.value) if size else domain.size.found,
                decided=domain.size.found,
                sampled=domain.sampled,
                found=domain.synesthetic.found,
                synesthetic=count,
                share=domain.share,
                per_million=count.scaled(1e6 / tokens) if count and tokens else None,
                exact=bool(size) and not domain.size.undecided,
                advice=further.advice if is_lacking else of_group.advice,
                rests_on={},
                size=size,
                answer_share=domain.answer_share,
            )
            rate = replace(rate, labels_needed=_labels_needed(rate, domain.size, margin))
            yield _Measured(rate, domain.synesthetic, group, domain.share_errors)


def _target(keys: dict[str, str]) -> Flags | bool:
    return _FLAGS[keys["target"]] if "target" in keys else True


def _rate(
    survey: Survey, scope: Scope, keys: dict[str, str], group: Integers, total: Total
) -> Rate:
    tokens = _tokens(survey, scope, keys) if survey.occurrences.extracted[group].all() else None
    count = total.estimate if len(group) else None
    in_key = int(survey.in_key[group].sum())
    return Rate(
        keys=keys,
        occurrences=len(group),
        decided=int(survey.decided[group].sum()),
        sampled=total.sampled,
        found=total.found,
        tokens=tokens,
        synesthetic=count,
        share=count and count.scaled(1 / len(group)),
        per_million=count.scaled(1e6 / tokens) if count and tokens else None,
        exact=bool(count) and not total.undecided,
        unsampled=total.unsampled,
        disputed=int(survey.disputed[group].sum()),
        imported=int(survey.imported[group].sum()),
        advice=_advice(survey, scope, keys, group, total)
        if total.undecided > in_key and (total.unsampled or not count)
        else None,
        in_key=in_key,
        skipped=total.skipped,
        rests_on=_main_words(survey, total) if count and "word" not in keys else {},
    )


def _main_words(survey: Survey, total: Total) -> dict[str, float]:
    supplied = np.bincount(survey.entry_of_use[total.uses], total.terms)
    shares, words = supplied / (supplied.sum() or 1), list(survey.lexicon.entries)
    largest = np.argsort(-shares, kind="stable")[:_MOST_NAMED]
    return {words[n]: float(shares[n]) for n in largest if shares[n] >= _LARGE_PART}


def _tokens(survey: Survey, scope: Scope, keys: dict[str, str]) -> int | None:
    named = [n for n, name in survey.corpus_names.items() if name == keys.get("corpus")]
    sizes = (
        tokens
        for part, tokens in survey.tokens.items()
        if part.is_in(named or scope.corpora, scope.genres)
        if keys.get("genre") in (None, part.genre or NO_GENRE)
    )
    return sum(sizes) or None


def _advice(
    survey: Survey, scope: Scope, keys: dict[str, str], group: Integers, total: Total
) -> str:
    if not survey.unasked[group].any() or total.skipped > total.sampled:
        is_stuck = total.skipped or survey.disputed[group].any()
        return f"synesth-corpus {'adjudicate' if is_stuck else 'pull'}"
    corpora = [survey.corpus_names[corpus] for corpus in scope.corpora]
    words = sorted(set(survey.occurrences.words[group].tolist())) if "dimension" in keys else []
    filters = {
        "corpus": [keys["corpus"]] if "corpus" in keys else corpora,
        "genre": [keys["genre"]]
        if "genre" in keys
        else [genre or NO_GENRE for genre in scope.genres],
        "word": [keys["word"]] if "word" in keys else words,
    }
    options = [(f"--{name}", value) for name, values in filters.items() for value in values]
    if not filters["word"] and "modality" in keys and not scope.is_recoded:
        options += [option for option in scope.options if option[0] == "--word"]
        options.append(("--modality", keys["modality"]))
    elif not filters["word"]:
        options += scope.options
    parts = (quoted(part) for option in options for part in option)
    return " ".join(["synesth-corpus push --select estimate", *parts])


def _labels_needed(rate: Rate, total: Total, margin: float | None) -> int | None:
    """Assumes rounds like those so far, for which the variance is proportional to undrawn / drawn."""
    if margin is None or not rate.share:
        return None
    variance_ratio = ((rate.share.high - rate.share.low) / (2 * margin)) ** 2
    if variance_ratio <= 1:
        return 0
    if not total.sampled:
        return total.undecided
    odds = variance_ratio * total.sampled / total.undecided
    return ceil((total.sampled + total.undecided) * odds / (1 + odds) - total.sampled)


def _differences(
    survey: Survey, rows: Sequence[_Measured], by: Sequence[str], names: Sequence[str]
) -> Iterator[RateDifference]:
    key, values = _compared([row.rate for row in rows], by, names)
    peers = defaultdict[tuple[str, ...], dict[str, _Measured]](dict)
    for row in rows:
        peers[tuple(row.rate.keys[k] for k in by if k != key)][row.rate.keys[key]] = row
    for by_value in peers.values():
        for one, other in combinations([by_value[v] for v in values if v in by_value], 2):
            first, second = one.rate, other.rate
            share, per_million = (
                a and b and intervals.difference(a, b, ours.correlation(theirs))
                for a, b, ours, theirs in (
                    (first.share, second.share, one.share_errors, other.share_errors),
                    (first.per_million, second.per_million, one.total, other.total),
                )
            )
            main = (word for rate in (first, second) for word in [*rate.rests_on][:_MOST_LEFT_OUT])
            changing = (
                word
                for word in dict.fromkeys(main if share else ())
                if _conclusion(_gap_without(survey, word, one, other)) != _conclusion(share)
            )
            exact = first.exact and second.exact
            yield RateDifference(
                first.keys, second.keys, share, per_million, tuple(changing), exact
            )


def _gap_without(survey: Survey, word: str, *pair: _Measured) -> Interval | None:
    kept = [row.group[survey.occurrences.words[row.group] != word] for row in pair]
    one, other = (
        survey.total(group, _target(row.rate.keys)) for row, group in zip(pair, kept, strict=True)
    )
    if not (one.estimate and other.estimate):
        return None
    shares = one.estimate.scaled(1 / len(kept[0])), other.estimate.scaled(1 / len(kept[1]))
    return intervals.difference(*shares, one.correlation(other))


def _conclusion(gap: Interval | None) -> tuple[bool, bool] | None:
    return (gap.value > 0, gap.low <= 0 <= gap.high) if gap else None


def _compared(
    rows: Sequence[Rate], by: Sequence[str], names: Sequence[str]
) -> tuple[str, list[str]]:
    if not by:
        raise SynesthError(
            "A difference is between groups. Name them with `--by`, as in `--by corpus`."
        )
    present = {key: {row.keys[key].casefold(): row.keys[key] for row in rows} for key in by}
    wanted = list(dict.fromkeys(name.strip().casefold() for name in names)) or list(present[by[0]])
    key = next((key for key in by if present[key].keys() >= set(wanted)), None)
    if key is None or not 2 <= len(wanted) <= _MOST_COMPARED:
        choices = (f"{key}: {', '.join(list(present[key].values())[:20])}" for key in present)
        raise SynesthError(
            f"A difference needs from 2 to {_MOST_COMPARED} groups of one kind, each named with "
            f"`--difference`. There are these. {'; '.join(choices)}."
        )
    return key, [present[key][name] for name in wanted]
