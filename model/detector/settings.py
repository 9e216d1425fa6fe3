"""What a user may choose about a detector. Light to import: it needs no torch."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ..bundles import MANDARIN, Bundle
from ..finetuning.schedule import Precision, Schedule
from ..quick.encoder import is_default_encoder


class Features(StrEnum):
    """The paper's four settings. Each has those before it too."""

    CHARACTER = "character"
    RADICAL = "radical"
    WORD = "word"
    POS = "pos"

    def includes(self, other: "Features") -> bool:
        return list(Features).index(self) >= list(Features).index(other)


class Layout(StrEnum):
    SUMMED = "summed"
    PAPER = "paper"


@dataclass(frozen=True)
class DetectorSettings:
    encoder: str
    features: Features = Features.POS
    layout: Layout = Layout.SUMMED
    frozen_layers: int | None = None
    """By default the lower half on a CPU, and none on a GPU."""
    schedule: Schedule = field(default_factory=Schedule)
    starter: bool = False
    """Whether it learns from the starter set first."""
    bundle: Bundle = MANDARIN

    def to_json(self) -> dict[str, Any]:
        """As a model's record keeps them. The keys never change."""
        return {
            "encoder": self.encoder,
            "features": self.features,
            "layout": self.layout,
            "frozen_layers": self.frozen_layers,
            "schedule": self.schedule.to_json(),
        }


# docs/benchmarks.md says how these were chosen.
SCHEDULE = Schedule(learning_rate=5e-5)
# Section 5.1. The paper gives no number of epochs.
PAPER_SCHEDULE = Schedule(epochs=10, learning_rate=1e-5, precision=Precision.FP32, plain=True)


def departures(
    settings: DetectorSettings, has_radical_table: bool, by_word: bool | None
) -> list[str]:
    """What differs from the paper. `by_word` is how the dataset version is split, if there is one."""
    given = settings.to_json() | settings.schedule.to_json()
    if is_default_encoder(settings.encoder, MANDARIN):
        given["encoder"] = MANDARIN.encoder
    printed = {
        "encoder": MANDARIN.encoder,
        "features": Features.POS,
        "layout": Layout.PAPER,
        "frozen_layers": 0,
        "batch_size": PAPER_SCHEDULE.batch_size,
        "learning_rate": PAPER_SCHEDULE.learning_rate,
        "precision": PAPER_SCHEDULE.precision,
    }
    found = [
        f"--{name.replace('_', '-')} is {given[name]}, where the paper has {value}."
        for name, value in printed.items()
        if given[name] != value
    ]
    if by_word is None:
        found.append(
            "The data is every decision, not a balanced dataset split by word (--dataset)."
        )
    elif not by_word:
        found.append("The dataset is split by sentence, where the paper splits by word.")
    if not has_radical_table:
        found.append("The radicals are Kangxi's, not Hantology's (--radicals takes a table).")
    return [
        *found,
        "Radicals and POS tags have ids of their own, and each word takes one position: as text, "
        "the tokenizer would lose them.",
        "Equation 6 uses r_a for r_s, equation 7 has its negative terms, and a logarithmic term "
        "keeps either weight of equation 9 from falling to 0.",
        "Lexicon words that nobody has judged are left out of the boundary loss.",
        "The paper does not give these, so they are ours: the heads' sizes and learning rate, "
        "pooling by [CLS], the L2 weight, the scale of the boundary loss, and when to stop.",
        "Long sentences are read in windows, and probabilities are calibrated.",
    ]
