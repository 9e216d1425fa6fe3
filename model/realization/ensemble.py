"""One or more trained runs of a network, averaged: predicting with them, and keeping them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ...corpus.occurrences import Marked
from ...corpus.progress import Progress, silent
from ..devices import enough_memory
from ..finetuning.backbone import Backbone, as_stored
from ..finetuning.fitting import read_logits, reading_batches
from ..finetuning.hardware import Hardware
from .examples import Example, examples_of
from .networks import NETWORKS, WordNetwork
from .settings import Architecture, Settings

_SHAPE, _SHARED, _ENCODER = "ensemble.json", "shared.safetensors", "encoder"


class Member(NamedTuple):
    weights: dict[str, Tensor]
    """Those that were trained."""
    temperature: float


@dataclass
class Ensemble:
    network: WordNetwork
    """Holds the frozen layers, which all members share, and each member's weights in turn."""
    members: list[Member]
    hardware: Hardware

    def probabilities(self, uses: Sequence[Marked], progress: Progress = silent) -> Tensor:
        """A row for each use: the mean of the members' calibrated probabilities."""
        tokenizer, context = self.network.backbone.tokenizer, self.network.settings.context
        return self.of_examples(examples_of(tokenizer, uses, context), progress)

    def of_examples(self, examples: Sequence[Example], progress: Progress = silent) -> Tensor:
        found = []
        with enough_memory():
            if len(self.members) > 1:
                encode_once(self.network, examples, self.hardware, progress)
            for weights, temperature in self.members:
                self.network.load_state_dict(weights, strict=False)
                logits = torch.cat(read_logits(self.network, examples, self.hardware, progress))
                found.append((logits.double() / temperature).softmax(1))
        return torch.stack(found).mean(0)

    def save(self, folder: Path) -> None:
        network = self.network
        shape = {
            "architecture": network.settings.architecture,
            "classes": len(network.seen),
            "context": network.settings.context,
            "frozen_layers": network.backbone.frozen_layers,
            "temperatures": [member.temperature for member in self.members],
        }
        (folder / _SHAPE).write_text(json.dumps(shape), encoding="utf-8")
        network.backbone.save_shape(folder / _ENCODER)
        shared = {n: t for n, t in network.state_dict().items() if n not in self.members[0].weights}
        save_file(as_stored(shared), folder / _SHARED)
        for number, member in enumerate(self.members, 1):
            save_file(member.weights, folder / f"run-{number}.safetensors")

    @classmethod
    def load(cls, folder: Path) -> "Ensemble":
        """Needs nothing but the folder: the encoder is in it."""
        shape = json.loads((folder / _SHAPE).read_text(encoding="utf-8"))
        backbone = Backbone.unweighted(folder / _ENCODER)
        backbone.freeze(shape["frozen_layers"])
        architecture = Architecture(shape["architecture"])
        settings = Settings(str(folder / _ENCODER), architecture, context=shape["context"])
        network = NETWORKS[architecture](backbone, shape["classes"], settings)
        shared = load_file(folder / _SHARED)
        members = [
            Member(load_file(folder / f"run-{number}.safetensors"), temperature)
            for number, temperature in enumerate(shape["temperatures"], 1)
        ]
        try:
            for member in members:
                network.load_state_dict(shared | member.weights)
        except RuntimeError:
            raise ValueError(f"the weights do not fit {_SHAPE}") from None
        hardware = Hardware.choose()
        with enough_memory():
            network.to(hardware.device)
            # Eight-bit layers could not take each member's weights in turn.
            backbone.settle(replace(hardware, int8=False))
        return cls(network, members, hardware)


def encode_once(
    network: WordNetwork,
    examples: Sequence[Example],
    hardware: Hardware,
    progress: Progress = silent,
    anchor: bool = False,
) -> None:
    for indices in reading_batches(network, examples, hardware, progress, "Encoding"):
        batch = [examples[index] for index in indices]
        with torch.no_grad(), hardware.autocast():
            network.remember(batch)
            if anchor:
                network.anchor(batch)
