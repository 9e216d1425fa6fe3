"""Rates for groups of occurrences, and the differences between them."""

import shlex
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from math import ceil

import numpy as np

from ...corpus.errors import SynesthError
from ...corpus.scheme import Modality
from ...db.columns import Integers, runs
from . import intervals
from .estimator import Total
from .intervals import Interval
from .survey import Survey

KEYS = ("corpus", "genre", "modality", "dimension", "word", "target")
NONE = "(none)"

_SENSES = np.eye(len(Modality), dtype=bool)
_MOST_COMPARED = 12


@dataclass(frozen=True)
class Scope:
    """What is estimated. Whatever is left empty narrows nothing."""

    corpora: Sequence[int] = ()
    genres: Sequence[str] = ()
    words: Sequence[str] | None = None
    options: Sequence[str] = ()
    """The options of `push` that narrow it to these words."""


@dataclass(frozen=True)
class Rate:
    keys: dict[str, str]
    occurrences: int
    decided: int
    sampled: int
    """The answered random items that stand for the undecided occurrences."""
    found: int
    """Synesthetic uses that are known, and so not estimated."""
    tokens: int | None
    """None where occurrences were imported with no corpus around them."""
    synesthetic: Interval | None
    """None if no sample stands for the group."""
    share: Interval | None
    """Of its occurrences, from 0 to 1."""
    per_million: Interval | None
    exact: bool
    """Every answer is known, so the figures are counts."""
    unsampled: int
    """Undecided occurrences that no sample stands for."""
    disputed: int
    """Undecided ones whose votes differ."""
    imported: int
    """Those that came from a file with their answers, and were chosen in an unknown way."""
    advice: str | None = None
    """The command that would give an estimate, or take in the unsampled."""
    labels_needed: int | None = None
    """About how many more would bring the share's interval within the wanted margin."""


@dataclass(frozen=True)
class RateDifference:
    """The first group's rate less the second's. None if either has no estimate."""

    first: dict[str, str]
    second: dict[str, str]
    share: Interval | None
    per_million: Interval | None


@dataclass(frozen=True)
class Rates:
    by: list[str]
    rows: list[Rate]
    overall: Rate
    sampled_part: Rate | None = None
    """Where the whole has no estimate: the part of it that does."""
    differences: list[RateDifference] = field(default_factory=list)
    margin: float | None = None
    left_out: int = 0
    """Imported with their answers, and so no part of the extracted texts."""


def estimate(
    survey: Survey,
    by: Sequence[str] = (),
    scope: Scope | None = None,
    *,
    compared: Sequence[str] | None = None,
    margin: float | None = None,
) -> Rates:
    """`compared` names values of one key whose differences are wanted; empty, all of the first's.

    `margin` is the wanted half width of a share's interval, from 0 to 1.
    """
    scope = scope or Scope()
    whole, left_out = members(survey, scope)

    def measured(keys: dict[str, str], group: Integers) -> tuple[Rate, Total]:
        target = (
            _SENSES[list(Modality).index(Modality(keys["target"]))] if "target" in keys else None
        )
        total = survey.total(group, target)
        rate = _rate(survey, scope, keys, group, total)
        return replace(rate, labels_needed=_labels_needed(rate, total, margin)), total

    overall = measured({}, whole)
    rows = [measured(*each) for each in _groups(survey, by, whole)] if by else [overall]
    part = None
    if not overall[0].share:
        reached = whole[~survey.estimator.unsampled[survey.place[whole]]]
        part = replace(measured({}, reached)[0], tokens=None, per_million=None)
    return Rates(
        list(by),
        [rate for rate, _ in rows],
        overall[0],
        part if part and part.share and part.sampled else None,
        [] if compared is None else list(_differences(rows, by, compared)),
        margin,
        left_out,
    )


def members(survey: Survey, scope: Scope) -> tuple[Integers, int]:
    """And how many were left out: a labelled file must not change the rate of the texts."""
    own, within = survey.occurrences, np.ones(len(survey), bool)
    if scope.corpora:
        within &= np.isin(own.corpora, scope.corpora)
    beside_texts = survey.imported & (within & own.extracted).any()
    if scope.genres:
        within &= np.isin(own.genres, scope.genres) & own.extracted
    if scope.words is not None:
        within &= np.isin(own.words, scope.words)
    return np.flatnonzero(within & ~beside_texts), int((within & beside_texts).sum())


def share_of_transfers(
    survey: Survey, cells: Collection[tuple[Modality, Modality]], scope: Scope | None = None
) -> Interval | None:
    """The share of the synesthetic uses whose source and target are among `cells`."""
    group, _ = members(survey, scope or Scope())
    table = np.array([[(source, target) in cells for target in Modality] for source in Modality])
    targets = table[survey.occurrences.originals[group]]
    part, rest = survey.total(group, targets), survey.total(group, ~targets)
    if not (part.estimate and rest.estimate and part.estimate.value + rest.estimate.value):
        return None
    return intervals.part_of(part.estimate, rest.estimate, part.correlation(rest))


def uses_by_word(
    survey: Survey, scope: Scope | None = None
) -> dict[tuple[str, Modality], float] | None:
    """What each word adds to the estimate for each target. One may be negative, or far off."""
    group, _ = members(survey, scope or Scope())
    if not survey.total(group).estimate:
        return None
    places, first, copies = survey.places_of(group)
    words, word = np.unique(survey.occurrences.words[group[first]], return_inverse=True)
    added = survey.estimator.contributions(places, copies)
    return {
        (str(name), target): float(value)
        for target, column in zip(Modality, added.T, strict=True)
        for name, value in zip(words, np.bincount(word, column), strict=True)
        if value
    }


def _groups(
    survey: Survey, by: Sequence[str], whole: Integers
) -> Iterator[tuple[dict[str, str], Integers]]:
    own, groups = survey.occurrences, defaultdict[tuple[str, ...], list[Integers]](list)
    columns = [column[whole] for column in (own.corpora, own.genres, own.words)]
    cells = np.zeros(len(whole), np.int64)
    for column in columns:
        distinct, codes = np.unique(column, return_inverse=True)
        cells = cells * len(distinct) + codes
    for its in runs(cells):
        corpus, genre, word = (column[its[0]].item() for column in columns)
        entry = survey.lexicon[word]
        keys = {
            "corpus": survey.corpus_names.get(corpus, NONE),
            "genre": genre or NONE,
            "modality": entry.modality.value,
            "dimension": entry.dimension or NONE,
            "word": word,
        }
        is_one_sense = "modality" in by or "word" in by
        targets = [m.value for m in Modality if not (is_one_sense and m is entry.modality)]
        for target in targets if "target" in by else [""]:
            groups[tuple((keys | {"target": target})[key] for key in by)].append(whole[its])

    senses = {modality.value: n for n, modality in enumerate(Modality)}
    for values in sorted(groups, key=lambda own: [(senses.get(v, 0), v) for v in own]):
        yield dict(zip(by, values, strict=True)), np.concatenate(groups[values])


def _rate(
    survey: Survey, scope: Scope, keys: dict[str, str], group: Integers, total: Total
) -> Rate:
    tokens = _tokens(survey, scope, keys) if survey.occurrences.extracted[group].all() else None
    count = total.estimate if len(group) else None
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
        exact=bool(count) and not total.unknown,
        unsampled=total.unsampled,
        disputed=int(survey.disputed[group].sum()),
        imported=int(survey.imported[group].sum()),
        advice=_advice(survey, scope, keys, group)
        if total.unknown and (total.unsampled or not count)
        else None,
    )


def _tokens(survey: Survey, scope: Scope, keys: dict[str, str]) -> int | None:
    sizes = (
        tokens
        for (corpus, genre), tokens in survey.tokens.items()
        if corpus in (scope.corpora or [corpus]) and genre in (scope.genres or [genre])
        if keys.get("corpus") in (None, survey.corpus_names[corpus])
        if keys.get("genre") in (None, genre or NONE)
    )
    return sum(sizes) or None


def _advice(survey: Survey, scope: Scope, keys: dict[str, str], group: Integers) -> str:
    if not survey.unasked[group].any():
        return f"synesth-corpus {'adjudicate' if survey.disputed[group].any() else 'pull'}"
    corpora = [survey.corpus_names[corpus] for corpus in scope.corpora]
    words = sorted(set(survey.occurrences.words[group].tolist())) if "dimension" in keys else []
    filters = {
        "corpus": [keys["corpus"]] if "corpus" in keys else corpora,
        "genre": [keys["genre"]] if "genre" in keys else [genre or NONE for genre in scope.genres],
        "word": [keys["word"]] if "word" in keys else words,
    }
    options = [part for name, own in filters.items() for v in own for part in (f"--{name}", v)]
    if not filters["word"]:
        given = list(zip(scope.options[::2], scope.options[1::2], strict=True))
        if "modality" in keys:
            given = [own for own in given if own[0] == "--word"] + [
                ("--modality", keys["modality"])
            ]
        options += [part for own in given for part in own]
    # Chinese needs no quotes, and cmd.exe would take shlex's for part of the name.
    quoted = (own if own.replace("-", "").isalnum() else shlex.quote(own) for own in options)
    return " ".join(["synesth-corpus push --select estimate", *quoted])


def _labels_needed(rate: Rate, total: Total, margin: float | None) -> int | None:
    """If they are drawn as those so far were, the variance goes with undrawn / drawn."""
    if margin is None or not rate.share:
        return None
    excess = ((rate.share.high - rate.share.low) / (2 * margin)) ** 2
    if excess <= 1:
        return 0
    if not total.sampled:
        return total.unknown
    odds = excess * total.sampled / total.unknown
    return ceil((total.sampled + total.unknown) * odds / (1 + odds) - total.sampled)


def _differences(
    rows: Sequence[tuple[Rate, Total]], by: Sequence[str], names: Sequence[str]
) -> Iterator[RateDifference]:
    key, values = _compared([rate for rate, _ in rows], by, names)
    peers = defaultdict[tuple[str, ...], dict[str, tuple[Rate, Total]]](dict)
    for rate, total in rows:
        peers[tuple(rate.keys[k] for k in by if k != key)][rate.keys[key]] = rate, total
    for own in peers.values():
        for (one, its), (other, theirs) in combinations([own[v] for v in values if v in own], 2):
            share, per_million = (
                first and second and intervals.difference(first, second, its.correlation(theirs))
                for first, second in (
                    (one.share, other.share),
                    (one.per_million, other.per_million),
                )
            )
            yield RateDifference(one.keys, other.keys, share, per_million)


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
        choices = (f"{key}: {', '.join(list(own.values())[:20])}" for key, own in present.items())
        raise SynesthError(
            f"A difference needs from 2 to {_MOST_COMPARED} groups of one kind, each named with "
            f"`--difference`. There are these. {'; '.join(choices)}."
        )
    return key, [present[key][name] for name in wanted]
