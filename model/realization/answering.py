"""An ensemble as a pre-annotator: its classes are the seven answers."""

import shutil
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ...corpus.occurrences import Occurrence
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Answer
from ..metrics.scoring import Labelled
from .ensemble import Ensemble
from .examples import Example, examples_of
from .settings import Settings
from .training import pretrained_backbone, train_ensemble

_ANSWERS = list(Answer)


@dataclass(frozen=True)
class Answerer:
    ensemble: Ensemble

    @classmethod
    def load(cls, folder: Path) -> "Answerer":
        return cls(Ensemble.load(folder))

    def save(self, folder: Path) -> None:
        self.ensemble.save(folder)

    def as_loaded(self) -> "Answerer":
        """Training leaves its weights rounded as they are stored."""
        return self

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[dict[Answer, float]]:
        rows = self.ensemble.probabilities(uses, progress).tolist() if uses else []
        return [dict(zip(_ANSWERS, row, strict=True)) for row in rows]


@dataclass(frozen=True)
class Checkpoints:
    folder: Path

    def remove(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


@dataclass(frozen=True)
class TrainedAnswerer:
    """Shaped as the detector's `Trained` is, so that one workflow keeps either."""

    detector: Answerer
    run: dict[str, Any]
    checkpoint: Checkpoints


def train_answerer(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    settings: Settings,
    checkpoints: Path,
    progress: Progress = silent,
) -> TrainedAnswerer:
    started = time.monotonic()
    progress("Loading the encoder", 0, 0)
    backbone = pretrained_backbone(settings)

    def examples(items: Sequence[Labelled]) -> list[Example]:
        # Sorted, so that the order of a file's lines does not change the model.
        items = sorted(items, key=lambda item: (item[0].text, item[0].start, item[0].end))
        labels = [_ANSWERS.index(answer) for _, answer in items]
        return examples_of(backbone.tokenizer, [o for o, _ in items], settings.context, labels)

    ensemble, runs = train_ensemble(
        backbone, examples(train), examples(dev), len(_ANSWERS), settings, checkpoints, progress
    )
    record = {
        "settings": settings.to_json() | {"frozen_layers": backbone.frozen_layers},
        "device": ensemble.hardware.device.type,
        "precision": ensemble.hardware.precision,
        "dev_items": len(dev),
        "runs": [run.scores() for run in runs],
        "seconds": round(time.monotonic() - started),
    }
    return TrainedAnswerer(Answerer(ensemble), record, Checkpoints(checkpoints))
