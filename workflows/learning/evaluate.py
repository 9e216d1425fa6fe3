"""Scoring a model on sentences that it never trained on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ...corpus.datasets.splitting import family_of, is_random_and_blind
from ...corpus.errors import SynesthError
from ...corpus.lexicon import Lexicon
from ...corpus.progress import Progress, silent
from ...corpus.records import Record, in_order
from ...corpus.scheme import Usage
from ...model import store
from ...model.metrics import figures
from ...model.metrics.figures import AnswerFigures, DetectionFigures, Extracted
from ...model.metrics.scoring import Prediction
from ..shared.arguments import lenient
from ..shared.decisions import labelled, read_decisions
from ..shared.models import Predictor
from ..shared.project import Project, lexicon_of, models_folder
from ..shared.suggestions import Suggestions, suggestions_for
from ..shared.versions import load_version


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
    """The quick model finds no words, and has none."""


@dataclass(frozen=True)
class Evaluation:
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


@lenient
def evaluate(
    project: Project,
    path: str | Path | None = None,
    *,
    model: str | None = None,
    dataset: str | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Evaluation:
    """Score a model on the held-out sentences, the records in `path`, or a version's test split.

    The model is by default the latest one trained on `dataset`, or else the current one. Imported
    suggestions are scored on every decided occurrence that they cover.
    """
    if path is not None and dataset is not None:
        raise SynesthError("Give a file or --dataset, not both.")
    if dataset and not model:
        stored = store.read_all(models_folder(project))
        model = next((each.name for each in reversed(stored) if each.dataset == dataset), None)
    if suggested := suggestions_for(project, model):
        return _evaluate_suggestions(project, suggested, path, dataset, seed)
    predictor = Predictor(project, model)
    if path is None and (dataset := dataset or predictor.description.dataset):
        version = load_version(project, dataset)
        lexicon, records = version.lexicon, version.splits["test"]
    else:
        lexicon = lexicon_of(project)
        decided = read_decisions(project, path, lexicon)
        records = [record for record in decided if path or record.occurrence.held_out]
    fresh = in_order(r for r in records if not predictor.description.has_seen(r.occurrence.text))
    if not fresh:
        raise SynesthError(
            f"{predictor.name} trained on every one of these sentences, so a score would flatter it. "
            "Give other sentences, or train on this dataset with `train --dataset`."
            if records
            else "There is no decided occurrence to score on. Decide more (a tenth of the sentences "
            "is held out), or give a file of records with answers."
        )
    groups = _groups(predictor, fresh, lexicon, seed, progress)
    left_out, starter = len(records) - len(fresh), predictor.description.from_starter
    return Evaluation(predictor.name, dataset, left_out, groups, starter=starter)


def _evaluate_suggestions(
    project: Project, model: Suggestions, path: str | Path | None, dataset: str | None, seed: int
) -> Evaluation:
    version = load_version(project, dataset) if dataset else None
    lexicon = version.lexicon if version else lexicon_of(project)
    records = version.splits["test"] if version else read_decisions(project, path, lexicon)
    covered = in_order(record for record in records if model.covers(record.occurrence))
    if not covered:
        raise SynesthError(
            f"No decided occurrence has a suggestion of {model.name}. Have some of them answered, "
            "or import its suggestions for sentences that are decided."
        )
    groups = _groups(model, covered, lexicon, seed, silent)
    # What another model was trained on is not known.
    groups = [group for group in groups if group.name != "unseen-words"]
    return Evaluation(model.name, dataset, 0, groups, len(records) - len(covered))


def _groups(
    predictor: Predictor | Suggestions,
    records: list[Record],
    lexicon: Lexicon,
    seed: int,
    progress: Progress,
) -> list[Group]:
    uses = [record.occurrence for record in records]
    words = predictor.description.words if isinstance(predictor, Predictor) else {}
    predictions = list(map(Prediction, uses, predictor.probabilities(uses, progress)))
    detection = None
    if isinstance(predictor, Predictor) and predictor.kind == store.DETECTOR:
        detection = _detection(predictor, records, lexicon, progress)
    seen = {family_of(word, lexicon) for word in words}
    sentences, families = [use.text for use in uses], [family_of(u.word, lexicon) for u in uses]
    blind = list(map(is_random_and_blind, records))

    def group(name: str, chosen: Sequence[bool], drawn_by: Sequence[str]) -> Group:
        rows = [row for row, wanted in enumerate(chosen) if wanted]
        items, clusters = labelled([records[row] for row in rows]), [drawn_by[row] for row in rows]
        answers = [answer for _, answer in items]
        baseline = [figures.commonest_answers(words, use) for use, _ in items]
        return Group(
            name,
            len(rows),
            sum(records[row].usage is Usage.SYNESTHETIC for row in rows),
            figures.answer_figures([predictions[row] for row in rows], answers, clusters, seed),
            figures.answer_figures(baseline, answers, clusters, seed),
            detection(items, clusters, seed=seed) if detection else None,
        )

    wanted = [
        ("all", [True] * len(records), sentences),
        # What varies from one set of new words to another is the words, so they are resampled.
        ("unseen-words", [family not in seen for family in families], families),
        ("random-blind", blind, sentences),
        ("rest", [any(blind) and not each for each in blind], sentences),
    ]
    return [group(name, chosen, drawn_by) for name, chosen, drawn_by in wanted if any(chosen)]


def _detection(
    predictor: Predictor, records: list[Record], lexicon: Lexicon, progress: Progress
) -> Callable[..., DetectionFigures]:
    from ...model.detector.finding import find_words
    from ...model.detector.passages import Sentence

    uses = [record.occurrence for record in records]
    sentences = {use.text: Sentence(use.text, use.tokens) for use in uses}
    candidates = {text: sentence.lexicon_spans(lexicon) for text, sentence in sentences.items()}
    for use in uses:
        candidates[use.text].append((use.start, use.end))
    found = find_words(predictor.detector, list(sentences.values()), Lexicon([]), progress)
    extracted = {
        text: [Extracted(word.start, word.end, word.original, word.sense) for word in words]
        for text, words in zip(sentences, found, strict=True)
    }
    return partial(figures.detection_figures, extracted=extracted, candidates=candidates)
