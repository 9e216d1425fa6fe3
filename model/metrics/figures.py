"""How good a model is at each of its two tasks, with intervals."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Answer, Usage, usage_of
from . import bootstrap
from .bootstrap import Estimate, estimate
from .scoring import Labelled, Prediction
from .spans import match_spans


@dataclass(frozen=True)
class AnswerFigures:
    """For suggesting the answer to a known occurrence. None is undefined: it has no positives."""

    accuracy: Estimate | None
    """Over the seven answers."""
    f1: Estimate | None
    average_precision: Estimate | None
    brier: Estimate | None
    """These three are for synesthetic or not."""
    calibration_error: Estimate | None
    """How far the likeliest answer's probability is from how often it is right."""


@dataclass(frozen=True)
class DetectionFigures:
    """For the paper's task, with no help from the lexicon."""

    words: int
    """How many were to be found: the original and the synesthetic uses."""
    precision: Estimate | None
    recall: Estimate | None
    f1: Estimate | None
    """These three are for the exact span."""
    original_f1: Estimate | None
    target_f1: Estimate | None
    """Weighted F1, on the predicted span that overlaps the word. With none, it is wrong."""


class Extracted(NamedTuple):
    start: int
    end: int
    original: str
    target: str


def commonest_answers(words: Mapping[str, Mapping[str, int]], use: Occurrence) -> Prediction:
    """The baseline: a word's answers as often as in training, and for a new word its own sense."""
    counts = words.get(use.word) or {use.original.value: 1}
    return Prediction(use, {a: counts.get(a, 0) / sum(counts.values()) for a in Answer})


def answer_figures(
    predictions: Sequence[Prediction],
    answers: Sequence[Answer],
    clusters: Sequence[Hashable],
    seed: int,
) -> AnswerFigures:
    weights = bootstrap.resample(clusters, seed)
    pairs = list(zip(predictions, answers, strict=True))
    correct = [p.answer is answer for p, answer in pairs]
    truth = np.array([p.would_be_synesthetic(answer) for p, answer in pairs])
    said = [p.would_be_synesthetic(p.answer) for p in predictions]
    chances = np.array([p.p_synesthetic for p in predictions])
    confidence = [p.probabilities[p.answer] for p in predictions]
    return AnswerFigures(
        estimate(bootstrap.share(weights, correct)),
        estimate(bootstrap.f1(weights, truth, said)),
        estimate(bootstrap.average_precision(weights, truth, chances)),
        estimate(bootstrap.share(weights, (chances - truth) ** 2)),
        estimate(bootstrap.calibration_error(weights, correct, confidence)),
    )


def detection_figures(
    items: Sequence[Labelled],
    clusters: Sequence[Hashable],
    extracted: Mapping[str, Sequence[Extracted]],
    candidates: Mapping[str, Sequence[tuple[int, int]]],
    seed: int,
) -> DetectionFigures:
    """Both mappings are by sentence, and spans are counted as `match_spans` says."""
    spans = {text: [(word.start, word.end) for word in words] for text, words in extracted.items()}
    matches = match_spans([use for use, _ in items], spans, candidates)
    claimed, hits = np.array([m.claimed for m in matches]), np.array([m.exact for m in matches])
    sensory = np.array([usage_of(a, o.original) in _SENSORY for o, a in items])
    weights, hits = bootstrap.resample(clusters, seed), hits * sensory
    missed = Extracted(0, 0, "", "")
    said = [
        next((word for word in extracted[use.text] if word[:2] == match.span), missed)
        for (use, _), match in zip(items, matches, strict=True)
    ]
    originals = [o.original.value for o, _ in items], [word.original for word in said]
    targets = [answer.value for _, answer in items], [word.target for word in said]
    recall = bootstrap.share(weights, hits, sensory)
    span_f1 = bootstrap.share(weights, 2 * hits, sensory + claimed)
    return DetectionFigures(
        int(sensory.sum()),
        estimate(bootstrap.share(weights, hits, claimed)),
        estimate(recall),
        estimate(np.where(np.isnan(recall), np.nan, span_f1)),
        estimate(bootstrap.weighted_f1(weights * sensory, *originals)),
        estimate(bootstrap.weighted_f1(weights * sensory, *targets)),
    )


_SENSORY = (Usage.ORIGINAL, Usage.SYNESTHETIC)
