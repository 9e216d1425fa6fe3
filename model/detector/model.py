"""The detector as a model: the one that also finds words which the lexicon lacks."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ...corpus.documents import Token
from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Probabilities
from ...files.errors import SynesthError
from ...files.progress import Progress, silent
from .. import starter
from ..bundles import MANDARIN
from ..card import ModelCard
from ..finetuning import splits
from ..finetuning.schedule import OPTIONS, parse_choice
from ..interface import Learner, Lesson, Senses
from ..metrics.scoring import Labelled
from ..metrics.threshold import choose_threshold
from ..quick.encoder import is_default_encoder
from ..registry import DETECTOR
from ..sentences import Found, Sentence
from .radicals import read_table
from .settings import PAPER_SCHEDULE, SCHEDULE, DetectorSettings, Features, Layout, departures

if TYPE_CHECKING:
    from .running import Detector


class DetectorModel(Learner):
    name = DETECTOR
    options = OPTIONS | {"features", "radicals", "paper", "layout"}

    def __init__(self, detector: "Detector", knows_our_tags: bool = True) -> None:
        self._detector, self._knows_our_tags = detector, knows_our_tags

    @classmethod
    def check_trainable(cls, items: Sequence[Labelled]) -> None:
        splits.check_trainable(items)

    @classmethod
    def train(cls, lesson: Lesson, progress: Progress = silent) -> Self:
        settings, table = _settings(lesson), lesson.options.get("radicals")
        radicals = read_table(Path(table)) if table else {}
        train, dev = splits.with_dev(lesson.train, lesson.dev, settings.schedule.seed)

        from .training import train_detector

        backbone = lesson.backbone() if lesson.backbone else None
        detector, run = train_detector(
            train, dev, settings, lesson.lexicon, radicals, lesson.checkpoints, progress, backbone
        )
        model = cls(detector)
        # In a balanced dataset synesthetic uses are not rare, and the paper takes the likeliest.
        if not (lesson.balanced or lesson.options.get("paper")):
            guesses = model.predictions([use for use, _ in dev], progress)
            run["threshold"] = choose_threshold(guesses, [answer for _, answer in dev])
        model.run, model.checkpoints = run, lesson.checkpoints
        if lesson.options.get("paper"):
            by_word = lesson.by_word if lesson.balanced else None
            model.departures = departures(settings, bool(radicals), by_word)
        return model

    def save(self, folder: Path) -> None:
        self._detector.save(folder)

    @classmethod
    def load(cls, folder: Path, card: ModelCard, models: Path) -> Self:
        from .running import Detector

        # One from release 0.1 knows only jieba's own words, untagged.
        return cls(Detector.load(folder), knows_our_tags="starter" in card.run)

    def as_loaded(self) -> Self:
        loaded = type(self)(self._detector.as_loaded())
        loaded.run = self.run
        return loaded

    @property
    def finds_new_words(self) -> bool:
        return True

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        return self._detector.probabilities(uses, progress)

    def modalities(self, uses: Sequence[Occurrence], progress: Progress = silent) -> list[Senses]:
        return list(self._detector.modalities(uses, progress))

    def tagger(self, lexicon: Lexicon) -> Callable[[str], list[Token]]:
        if self._knows_our_tags:
            return super().tagger(lexicon)
        return lambda line: list(Sentence(line).segmented().tokens)

    def find_words(
        self, sentences: Sequence[Sentence], lexicon: Lexicon, progress: Progress = silent
    ) -> list[list[Found]]:
        from .finding import find_words

        return find_words(self._detector, sentences, lexicon, progress)


def _settings(lesson: Lesson) -> DetectorSettings:
    options, paper = lesson.options, lesson.options.get("paper", False)
    features = parse_choice(Features, options.get("features", Features.POS))
    layout = parse_choice(Layout, options.get("layout", Layout.PAPER if paper else Layout.SUMMED))
    if "radicals" in options and features is Features.CHARACTER:
        raise SynesthError("--features character uses no radicals. Leave out one of the two.")
    if lesson.bundle is not MANDARIN and ("radicals" in options or features is Features.RADICAL):
        raise SynesthError(
            f"{lesson.lexicon.language.name} has no radicals. Leave that option out."
        )
    return DetectorSettings(
        lesson.encoder,
        features,
        layout,
        options.get("frozen_layers", 0 if paper else None),
        (PAPER_SCHEDULE if paper else SCHEDULE).with_options(options),
        starter=lesson.starter and not paper and _suits_starter(lesson, layout),
        bundle=lesson.bundle,
    )


def _suits_starter(lesson: Lesson, layout: Layout) -> bool:
    """If not, the user is told, and before the long wait."""
    if not lesson.bundle.has_texts:
        return False
    if layout is not Layout.SUMMED:
        starter.warn_unused(f"--layout {Layout.SUMMED}")
    elif not is_default_encoder(lesson.encoder, lesson.bundle):
        starter.warn_unused(f"the encoder {lesson.bundle.encoder}")
    else:
        return True
    return False
