"""What training or importing a model ends with: whether it becomes the current one."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ...corpus.scheme import Answer
from ...files.errors import SynesthError
from ...files.progress import Progress
from ...model import adoption, store
from ...model.adoption import Verdict
from ...model.metrics.scoring import Labelled, Scores
from ...model.remote import settings
from ...model.store import StoredModel


@dataclass(frozen=True)
class Training:
    model: str
    encoder: str
    trained_on: int
    held_out: Scores
    """On the tenth of the sentences that no pre-annotator trains on."""
    unseen_answers: list[Answer]
    """The decisions that it learned from had no example of these."""
    adopted: bool
    """Whether it became the current model."""
    reason: str
    """Why, in a sentence; empty for a project's first model."""
    dataset: str | None = None
    departures: list[str] = field(default_factory=list)
    """If the paper's settings were asked for: what still differs from the paper."""
    starter: bool = False
    """Whether it began from the starter set."""


def offer(models: Path, name: str, decided: Sequence[Labelled], progress: Progress) -> Training:
    """Make a stored model the current one, if it is no worse than that."""
    new = StoredModel.named(name, models)
    verdict, card = _verdict(models, new, decided, progress), new.card
    if verdict.adopted:
        store.make_current(models, name)
    return Training(
        name,
        card.encoder,
        len(card.trained_on),
        card.held_out,
        card.unseen_answers,
        verdict.adopted,
        verdict.reason,
        card.dataset,
        starter=card.from_starter,
    )


def _verdict(
    models: Path, new: StoredModel, decided: Sequence[Labelled], progress: Progress
) -> Verdict:
    if new.card.dataset:
        return Verdict(False, "A balanced dataset is unlike the pool that a pre-annotator meets.")
    if (name := store.current_name(models)) is None:
        return Verdict(True, "")
    if settings.find(models, name):
        return Verdict(False, f"You chose the language model {name}. `evaluate` scores either.")
    try:
        current = StoredModel.named(name, models)
        current.check_weights()
    except SynesthError:
        return Verdict(True, "The model before it cannot be read.")
    return adoption.compare(new, current, decided, progress)
