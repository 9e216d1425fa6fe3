"""What every model is: something with a name that gives uses probabilities over the seven answers.

To add one, subclass `Learner` or `BuiltIn` in a file, and give it a line in `registry.py`. Import
torch only inside its methods, so that a mistaken argument does not wait for that.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Self

from ..corpus.documents import Token
from ..corpus.lexicon import Lexicon
from ..corpus.occurrences import Occurrence
from ..corpus.scheme import Modality, Probabilities
from ..files.progress import Progress, silent
from .bundles import Bundle, bundle_for
from .card import ModelCard
from .metrics.scoring import Labelled, Prediction, Scores, score
from .sentences import Found, Sentence, likeliest_sense

if TYPE_CHECKING:
    from .finetuning.backbone import Backbone

Senses = tuple[Modality | None, Modality | None]
"""The original and the target modality, as far as a model gives them."""
Read = tuple[Occurrence, Probabilities]
"""A use, and what a model made of it."""
Experience = Callable[[], tuple[Sequence[Labelled], Sequence[Read]]]
"""Gives a project's decisions and its models' readings, which takes a while."""


class Model(ABC):
    name: str
    is_instant = False
    """Whether it scores a whole pool in seconds, from each sentence's text alone."""
    is_partial = False
    """Whether there are uses that it does not cover."""
    at_once = 32
    """How many uses to give it between two looks at the clock: a few seconds' work."""
    most_uses: int | None = None
    """How many of a pool it may be given for one round, if each is paid for."""

    @abstractmethod
    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        """For uses that it is sure to answer. `attempt` takes any."""

    def attempt(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities | None]:
        """None for a use that it does not cover, or to which it gave no readable answer."""
        rows = iter(self.probabilities([use for use in uses if self.covers(use)], progress))
        return [next(rows) if self.covers(use) else None for use in uses]

    @property
    def key(self) -> str:
        """What its stored scores are marked with. It changes whenever they would."""
        return self.name

    @property
    def card(self) -> ModelCard | None:
        """What it learned from, if that is known."""
        return None

    @property
    def threshold(self) -> float | None:
        """From what probability it calls a use synesthetic. With none, the likeliest answer wins."""
        return self.card.run.get("threshold") if self.card else None

    @property
    def finds_new_words(self) -> bool:
        """Whether `find_words` looks beyond the lexicon."""
        return False

    def covers(self, use: Occurrence) -> bool:
        return True

    def has_seen(self, use: Occurrence) -> bool:
        return self.card is not None and self.card.has_seen(use.text)

    def taught(self, items: Sequence[Labelled]) -> "Model":
        """The model after learning from these, if it can in a moment; or else itself."""
        return self

    def tagger(self, lexicon: Lexicon) -> Callable[[str], list[Token]]:
        """What cuts raw text into the words that it expects."""
        return lexicon.language.tagger(lexicon.spellings)

    def find_words(
        self, sentences: Sequence[Sentence], lexicon: Lexicon, progress: Progress = silent
    ) -> list[list[Found]]:
        """For each sentence, its sensory words with their probabilities."""
        uses = [sentence.lexicon_uses(lexicon) for sentence in sentences]
        rows = iter(self.attempt([use for some in uses for use in some], progress))
        return [
            [Found(u.start, u.end, u.original, odds) for u in some if (odds := next(rows))]
            for some in uses
        ]

    def predictions(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Prediction]:
        rows = zip(uses, self.probabilities(uses, progress), strict=True)
        return [Prediction(use, row, self.threshold) for use, row in rows]

    def scores(self, items: Sequence[Labelled], progress: Progress = silent) -> Scores:
        predictions = self.predictions([use for use, _ in items], progress)
        return score(predictions, [answer for _, answer in items])


class BuiltIn(Model):
    """A model that every project has, with no `train`."""

    @classmethod
    @abstractmethod
    def for_project(
        cls, language: str, encoder: str, models: Path | None, experience: Experience
    ) -> Self:
        """`language` is a code, and `models` is where it may keep a cache."""


@dataclass(frozen=True)
class Lesson:
    """What a model is to learn from, and how."""

    kind: str
    """Its name in the registry."""
    train: Sequence[Labelled]
    dev: Sequence[Labelled]
    """The development split. If it is empty, a model that needs one takes it from `train`."""
    lexicon: Lexicon
    encoder: str
    models: Path
    """Where it may keep a cache."""
    checkpoints: Path
    options: Mapping[str, Any] = field(default_factory=dict)
    """Those that the user gave, by their names in `train`."""
    starter: bool = False
    """Whether it may begin from the starter set."""
    balanced: bool = False
    """Whether the data is a dataset for an experiment, in which synesthetic uses are not rare."""
    by_word: bool = False
    """Whether that dataset is split by word."""
    backbone: "Callable[[], Backbone] | None" = None
    """Gives the pretrained encoder, where several runs share the work of its frozen layers."""

    @property
    def bundle(self) -> Bundle:
        return bundle_for(self.lexicon.language.code)


class Learner(Model):
    """A kind of model that `train` fits and stores in a folder."""

    options: ClassVar[frozenset[str]] = frozenset()
    """Those of `train` that it takes, besides the encoder and the seed."""
    run: Mapping[str, Any] = {}
    """How it was trained, for its card. `starter` is true if it began from the starter set."""
    departures: Sequence[str] = ()
    """If a paper's settings were asked for: what still differs from that paper."""
    checkpoints: Path | None = None
    """A folder to remove once it is safely stored."""

    @property
    def threshold(self) -> float | None:
        return self.run.get("threshold")

    @classmethod
    def check_trainable(cls, items: Sequence[Labelled]) -> None:
        """Raise if these are too few, or too alike, to be worth training on."""

    @classmethod
    @abstractmethod
    def train(cls, lesson: Lesson, progress: Progress = silent) -> Self: ...

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write its weights, and every constant that its answers depend on."""

    @classmethod
    @abstractmethod
    def load(cls, folder: Path, card: ModelCard, models: Path) -> Self:
        """`models` is where it may keep a cache."""

    def as_loaded(self) -> Self:
        """A model that answers just as this will once it is saved and loaded."""
        return self

    def modalities(self, uses: Sequence[Occurrence], progress: Progress = silent) -> list[Senses]:
        """What `compare` asks. A model that is told the original modality cannot guess that, nor
        judge a word which the lexicon lacks."""
        rows = zip(uses, self.probabilities(uses, progress), strict=True)
        return [(None, likeliest_sense(row) if use.word else None) for use, row in rows]
