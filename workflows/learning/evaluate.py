"""Scoring a model on sentences that it never trained on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from ...annotate.agreement.alternative_annotator import DEFAULT_ALLOWANCE, MOST_ALLOWANCE
from ...annotate.agreement.as_annotator import AsAnnotator, as_annotator, blind_sample
from ...corpus.datasets.splitting import family_of, is_random_and_blind
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import use_id
from ...corpus.records import Record, in_order
from ...corpus.scheme import Usage
from ...files.display.results import Tabular, fields_of, table_of
from ...files.display.table import Table
from ...files.display.wording import with_interval
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from ...model.interface import Model
from ...model.metrics import figures
from ...model.metrics.bootstrap import resample
from ...model.metrics.figures import AnswerFigures, DetectionFigures
from ...model.metrics.scoring import Prediction
from ...model.remote.model import DEFAULT_MAX_REQUESTS, Requests
from ...model.sentences import Sentence
from ..arguments import lenient
from ..datasets.versions import load_version
from ..project import Project
from .choosing_model import choose_model
from .decisions import labelled, lexicon_to_read, read_asked
from .language_models import requests_of, sending


@dataclass(frozen=True)
class Group:
    name: str
    """`all`, `unseen-words`, `random-blind`, or `rest`: those not both drawn at random and blind."""
    items: int
    synesthetic: int
    answers: AnswerFigures
    baseline: AnswerFigures
    """Each word's commonest answer in the model's own training data, or else its own sense."""
    detection: DetectionFigures | None
    """Only for a model that finds words for itself."""
    weighted: bool = False
    """Whether each item counts by the occurrences that it stands for."""


@dataclass(frozen=True)
class Evaluation(Tabular):
    model: str
    dataset: str | None
    left_out: int
    """Occurrences that were not scored, because the model trained on their sentences."""
    groups: list[Group]
    """Those that have items."""
    without_suggestion: int | None = None
    """Only for imported suggestions: the decided occurrences that they do not cover."""
    starter: bool = False
    """Whether the model began from the starter set, where it may have met the `unseen-words`."""
    as_annotator: AsAnnotator | None = None
    """Whether it could stand in for an annotator. None if no item has two blind votes to go by."""
    requests: Requests | None = None
    """Only for a language model. `groups` leave out what it did not answer."""

    def _table(self) -> Table:
        rows = (
            {"group": group.name, "task": task, "measure": measure}
            | {"items": group.items, "synesthetic": group.synesthetic}
            | {"score": with_interval(getattr(scores, measure))}
            | {"baseline": with_interval(getattr(baseline, measure, None))}
            for group in self.groups
            for task, scores, baseline in (
                ("answers", group.answers, group.baseline),
                ("detection", group.detection, None),
            )
            if scores
            for measure in fields_of(scores)
            if measure != "words"
        )
        return table_of(f"{self.model}, with 95% bootstrap intervals", rows)


@lenient
def evaluate(
    project: Project,
    path: str | Path | None = None,
    *,
    model: str | None = None,
    dataset: str | None = None,
    seed: int = 0,
    encoder: str | None = None,
    allowance: float = DEFAULT_ALLOWANCE,
    max_requests: int = DEFAULT_MAX_REQUESTS,
    dry_run: bool = False,
    progress: Progress = silent,
) -> Evaluation:
    """Score a model on the held-out sentences, the records in `path`, or a version's test split.

    `model` is by default the latest one trained on `dataset`, the current one, the latest imported
    suggestions, or else the sieve, or on another `encoder` the head start. Imported suggestions are
    scored on every decided occurrence that they cover. `allowance` is how far the model may fall short of
    an annotator and still stand in for one. `max_requests` and `dry_run` are as in `predict`.
    """
    if path is not None and dataset is not None:
        raise SynesthError("Give a file or --dataset, not both.")
    if not 0 <= allowance <= MOST_ALLOWANCE:
        raise SynesthError(f"The allowance is from 0 to {MOST_ALLOWANCE}; {allowance} is not.")
    scored = choose_model(
        project,
        model,
        encoder,
        path=path,
        dataset=dataset,
        or_suggestions=True,
        max_requests=max_requests,
    )
    card, asked = scored.card, list[Record]()
    if path is None and (dataset := dataset or (card.dataset if card else None)):
        version = load_version(project, dataset)
        lexicon, records = version.lexicon, version.splits["test"]
    else:
        lexicon, asked = lexicon_to_read(project, path), read_asked(project, path, weighted=True)
        if card and path is None:
            asked = [record for record in asked if record.occurrence.held_out]
        records = [record for record in asked if record.answer]
    covered = [record for record in records if scored.covers(record.occurrence)]
    fresh = in_order(record for record in covered if not scored.has_seen(record.occurrence))
    if not fresh:
        raise _nothing_to_score(scored, covered)
    sample = blind_sample(
        r for r in asked if scored.covers(r.occurrence) and not scored.has_seen(r.occurrence)
    )
    uses = {use_id(r.occurrence): r.occurrence for r in fresh}
    uses |= {use_id(item.use): item.use for item in sample}
    result = Evaluation(
        scored.name,
        dataset,
        left_out=len(covered) - len(fresh),
        groups=[],
        without_suggestion=len(records) - len(covered) if scored.is_partial else None,
        starter=card is not None and card.from_starter,
    )
    if dry_run:
        return replace(result, requests=sending(scored).foresee(list(uses.values())))
    said = dict(zip(uses, scored.attempt(list(uses.values()), progress), strict=True))
    answered = [
        (record, Prediction(record.occurrence, odds, scored.threshold))
        for record in fresh
        if (odds := said[use_id(record.occurrence)])
    ]
    answers = [
        Prediction(item.use, odds, scored.threshold).answer
        if (odds := said[use_id(item.use)])
        else None
        for item in sample
    ]
    return replace(
        result,
        groups=_groups(scored, answered, lexicon, seed, progress),
        as_annotator=as_annotator(sample, answers, allowance) if sample else None,
        requests=requests_of(scored),
    )


def _nothing_to_score(model: Model, covered: list[Record]) -> SynesthError:
    if covered:
        return SynesthError(
            f"{model.name} trained on every one of these sentences, so a score would flatter it. "
            "Give other sentences, or train on this dataset with `train --dataset`."
        )
    if model.is_partial:
        return SynesthError(
            f"No decided occurrence has a suggestion of {model.name}. Have some of them answered, "
            "or import its suggestions for sentences that are decided."
        )
    return SynesthError(
        "There is no decided occurrence to score on. Decide more (a tenth of the sentences is "
        "held out), or give a file of records with answers."
    )


def _groups(
    model: Model,
    answered: list[tuple[Record, Prediction]],
    lexicon: Lexicon,
    seed: int,
    progress: Progress,
) -> list[Group]:
    records, predictions = [record for record, _ in answered], [each for _, each in answered]
    uses = [record.occurrence for record in records]
    words = model.card.words if model.card else {}
    learned_from_decisions = bool(model.card and model.card.trained_on)
    detection = _detection(model, records, lexicon, progress) if model.finds_new_words else None
    seen = {family_of(word, lexicon) for word in words}
    sentences, families = [use.text for use in uses], [family_of(u.word, lexicon) for u in uses]
    blind = list(map(is_random_and_blind, records))

    def group(name: str, chosen: Sequence[bool], drawn_by: Sequence[str]) -> Group:
        rows = [row for row, wanted in enumerate(chosen) if wanted]
        items, clusters = labelled([records[row] for row in rows]), [drawn_by[row] for row in rows]
        answers = [answer for _, answer in items]
        baseline = [figures.commonest_answers(words, use) for use, _ in items]
        known = [records[row].sampling.weight for row in rows]
        # Only the sample has weights that make it stand for the corpus.
        is_weighted = name == "random-blind" and None not in known and any(known)
        weights = np.array(known, float) if is_weighted else np.ones(len(rows))
        draws = resample(clusters, seed) * weights
        return Group(
            name,
            len(rows),
            sum(records[row].usage is Usage.SYNESTHETIC for row in rows),
            figures.answer_figures([predictions[row] for row in rows], answers, draws),
            figures.answer_figures(baseline, answers, draws),
            detection(items, draws) if detection else None,
            is_weighted,
        )

    wanted = [
        ("all", [True] * len(records), sentences),
        # What varies from one set of new words to another is the words, so they are resampled.
        ("unseen-words", [learned_from_decisions and f not in seen for f in families], families),
        ("random-blind", blind, sentences),
        ("rest", [any(blind) and not each for each in blind], sentences),
    ]
    return [group(name, chosen, drawn_by) for name, chosen, drawn_by in wanted if any(chosen)]


def _detection(
    model: Model, records: list[Record], lexicon: Lexicon, progress: Progress
) -> Callable[..., DetectionFigures]:
    uses = [record.occurrence for record in records]
    sentences = {use.text: Sentence(use.text, use.tokens) for use in uses}
    candidates = {text: sentence.lexicon_spans(lexicon) for text, sentence in sentences.items()}
    for use in uses:
        candidates[use.text].append((use.start, use.end))
    found = model.find_words(list(sentences.values()), lexicon.with_entries([]), progress)
    extracted = dict(zip(sentences, found, strict=True))
    return partial(figures.detection_figures, extracted=extracted, candidates=candidates)
