"""A trained detector: scoring known occurrences with it, and keeping it on disk."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ...corpus.occurrences import Occurrence
from ...corpus.scheme import Answer, Modality, Probabilities
from ...files.json_values import parse_json
from ...files.progress import Progress, silent
from ..devices import enough_memory
from ..finetuning.backbone import Backbone, as_stored
from ..finetuning.fitting import read_each, read_logits
from ..finetuning.hardware import Hardware
from ..finetuning.schedule import Precision
from .layouts import NETWORKS, DetectorNetwork
from .passages import MODALITIES, Cutter, Passage, by_use
from .radicals import Radicals
from .settings import Features, Layout

_SHAPE, _WEIGHTS, _ENCODER = "detector.json", "weights.safetensors", "encoder"


class Decoding(NamedTuple):
    """How boundaries become words. A folder from release 0.1 or 0.2 takes the defaults."""

    threshold: float = 0.5
    longest_word: int = 6


@dataclass
class Detector:
    network: DetectorNetwork
    cutter: Cutter
    layout: Layout
    hardware: Hardware
    temperature: float = 1.0
    decoding: Decoding = field(default_factory=Decoding)

    @classmethod
    def load(cls, folder: Path, precision: Precision | None = None) -> "Detector":
        """Needs nothing but the folder: the encoder is in it."""
        shape = parse_json((folder / _SHAPE).read_text(encoding="utf-8"))
        weights = load_file(folder / _WEIGHTS)
        backbone, layout = Backbone.unweighted(folder / _ENCODER), Layout(shape["layout"])
        radicals = Radicals(shape["radicals"])
        cutter = Cutter(backbone.tokenizer, radicals, shape["tags"], shape["window"])
        network = NETWORKS[layout](backbone, Features(shape["features"]), cutter)
        backbone.freeze(shape["frozen_layers"])
        try:
            network.load_state_dict(weights)
        except RuntimeError:
            raise ValueError(f"{_WEIGHTS} does not fit {_SHAPE}") from None
        hardware, decoding = Hardware.choose(precision), Decoding(**shape.get("decoding", {}))
        detector = cls(network, cutter, layout, hardware, shape["temperature"], decoding)
        detector.settle()
        return detector

    def settle(self) -> None:
        """Make it ready to predict fast. It can then be neither trained nor saved."""
        with enough_memory():
            self.network.to(self.hardware.device).eval()
            self.network.backbone.settle(self.hardware)

    def save(self, folder: Path) -> None:
        shape = {
            "layout": self.layout,
            "features": self.network.features,
            "frozen_layers": self.network.backbone.frozen_layers,
            "window": self.cutter.window,
            "temperature": self.temperature,
            "decoding": self.decoding._asdict(),
            "tags": self.cutter.tags,
            "radicals": self.cutter.radicals.table,
        }
        (folder / _SHAPE).write_text(json.dumps(shape, ensure_ascii=False), encoding="utf-8")
        self.network.backbone.save_shape(folder / _ENCODER)
        save_file(as_stored(self.network.state_dict()), folder / _WEIGHTS)

    def as_loaded(self) -> "Detector":
        """A copy that predicts just as this will once it is saved and loaded."""
        hardware = Hardware.choose(batch_size=self.hardware.batch_size)
        with enough_memory():
            copy = replace(self, network=deepcopy(self.network), hardware=hardware)
        copy.network.load_state_dict(as_stored(self.network.state_dict()))
        copy.settle()
        return copy

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[Probabilities]:
        passages = self.cutter.around(uses)
        with enough_memory():
            logits = read_logits(self.network, passages, self.hardware, progress)
        return by_use(passages, map(self.calibrated, logits))

    def modalities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[tuple[Modality, Modality]]:
        """The original and the target modality of each, without being told the first."""

        def judge(batch: list[Passage]) -> list[list[tuple[Modality, Modality]]]:
            originals, answers = self.network.classify(batch)
            best = torch.stack([originals, answers[:, : len(MODALITIES)]], 1).argmax(2).tolist()
            senses = ((MODALITIES[original], MODALITIES[target]) for original, target in best)
            return [[next(senses) for _ in passage.marks] for passage in batch]

        passages = self.cutter.around(uses)
        for passage in passages:
            passage.marks = [mark._replace(original=None) for mark in passage.marks]
        judged = read_each(self.network, passages, self.hardware, judge, progress, "Judging")
        return by_use(passages, judged)

    def calibrated(self, logits: Tensor) -> list[Probabilities]:
        rows = (logits.cpu().double() / self.temperature).softmax(1).tolist()
        return [dict(zip(Answer, row, strict=True)) for row in rows]
