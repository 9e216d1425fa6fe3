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
from ..shared.versions import load_version


@dataclass(frozen=True)
class Group:
    name: str
    """`all`, `unseen-words`, `random-blind`, or `rest`: those not both drawn at random and blind."""
    items: int
    synesthetic: int
    answers: AnswerFigures
    baseline: AnswerFigures
    """Each word's commonest answer in the model's own training data."""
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

    The model is by default the latest one trained on `dataset`, or else the current one.
    """
    if path is not None and dataset is not None:
        raise SynesthError("Give a file or --dataset, not both.")
    if dataset and not model:
        stored = store.read_all(models_folder(project))
        model = next((each.name for each in reversed(stored) if each.dataset == dataset), None)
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
    return Evaluation(predictor.name, dataset, len(records) - len(fresh), groups)


def _groups(
    predictor: Predictor, records: list[Record], lexicon: Lexicon, seed: int, progress: Progress
) -> list[Group]:
    uses, words = [record.occurrence for record in records], predictor.description.words
    predictions = list(map(Prediction, uses, predictor.probabilities(uses, progress)))
    is_detector = predictor.kind == store.DETECTOR
    detection = _detection(predictor, records, lexicon, progress) if is_detector else None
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
