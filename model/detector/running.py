"""A trained detector: scoring known occurrences with it, and keeping it on disk."""

import json
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from pathlib import Path

from safetensors.torch import load_file, save_file
from torch import Tensor

from ...corpus.occurrences import Occurrence
from ...corpus.progress import Progress, silent
from ...corpus.scheme import Answer
from ..devices import enough_memory
from ..finetuning.backbone import Backbone, as_stored
from ..finetuning.fitting import read_logits
from ..finetuning.hardware import Hardware
from ..finetuning.schedule import Precision
from .layouts import NETWORKS, DetectorNetwork
from .passages import Cutter
from .radicals import Radicals
from .settings import Features, Layout

_SHAPE, _WEIGHTS, _ENCODER = "detector.json", "weights.safetensors", "encoder"


@dataclass
class Detector:
    network: DetectorNetwork
    cutter: Cutter
    layout: Layout
    hardware: Hardware
    temperature: float = 1.0

    @classmethod
    def load(cls, folder: Path, precision: Precision | None = None) -> "Detector":
        """Needs nothing but the folder: the encoder is in it."""
        shape = json.loads((folder / _SHAPE).read_text(encoding="utf-8"))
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
        detector = cls(network, cutter, layout, Hardware.choose(precision), shape["temperature"])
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
            "tags": self.cutter.tags,
            "radicals": self.cutter.radicals.table,
        }
        (folder / _SHAPE).write_text(json.dumps(shape, ensure_ascii=False), encoding="utf-8")
        self.network.backbone.save_shape(folder / _ENCODER)
        save_file(as_stored(self.network.state_dict()), folder / _WEIGHTS)

    def as_loaded(self) -> "Detector":
        """A copy that predicts just as this will once it is saved and loaded."""
        with enough_memory():
            copy = replace(self, network=deepcopy(self.network), hardware=Hardware.choose())
        copy.network.load_state_dict(as_stored(self.network.state_dict()))
        copy.settle()
        return copy

    def probabilities(
        self, uses: Sequence[Occurrence], progress: Progress = silent
    ) -> list[dict[Answer, float]]:
        passages = self.cutter.around(uses)
        with enough_memory():
            logits = read_logits(self.network, passages, self.hardware, progress)
        found = {
            mark.use: row
            for passage, rows in zip(passages, logits, strict=True)
            for mark, row in zip(passage.marks, self.calibrated(rows), strict=True)
        }
        return [found[index] for index in range(len(uses))]

    def calibrated(self, logits: Tensor) -> list[dict[Answer, float]]:
        rows = (logits.cpu().double() / self.temperature).softmax(1).tolist()
        return [dict(zip(Answer, row, strict=True)) for row in rows]
