"""One or more runs of a network, averaged: training them, predicting with them, and keeping them."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from ....corpus.occurrences import Marked, text_hash
from ....files.errors import SynesthError
from ....files.json_values import parse_json
from ....files.progress import Progress, prefixed, silent
from ...devices import enough_memory
from ...finetuning.backbone import Backbone, as_stored
from ...finetuning.checkpoints import Checkpoint
from ...finetuning.fitting import FitHistory, fit, precompute, read_each, read_logits, seeded
from ...finetuning.hardware import Hardware
from .examples import Example, examples_of
from .networks import NETWORKS, WordNetwork
from .settings import Architecture, EnsembleSettings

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
                precompute(self.network, examples, self.hardware, progress)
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
        shape = parse_json((folder / _SHAPE).read_text(encoding="utf-8"))
        backbone = Backbone.unweighted(folder / _ENCODER)
        backbone.freeze(shape["frozen_layers"])
        architecture = Architecture(shape["architecture"])
        settings = EnsembleSettings(str(folder / _ENCODER), architecture, context=shape["context"])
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
            backbone.settle(hardware)
        return cls(network, members, hardware)


def pretrained_backbone(settings: EnsembleSettings) -> Backbone:
    with seeded(settings.schedule.seed), enough_memory():
        backbone = Backbone.pretrained(settings.encoder)
    if backbone.tokenizer.mask_token_id is None:
        raise SynesthError(f"{settings.encoder} has no mask token. Use an encoder such as BERT.")
    backbone.freeze_for(Hardware.choose(), settings.frozen_layers)
    return backbone


def train_ensemble(
    backbone: Backbone,
    train: Sequence[Example],
    dev: Sequence[Example],
    classes: int,
    settings: EnsembleSettings,
    checkpoints: Path | None = None,
    progress: Progress = silent,
) -> tuple[Ensemble, list[FitHistory]]:
    """`backbone` must be as pretrained, and is changed. Examples may be used again with another."""
    hardware = Hardware.for_run(settings.schedule)
    pretrained = {name: weight.cpu().clone() for name, weight in _trained(backbone).items()}
    data = [[(e.realized.reading.ids, e.realized.word, e.label) for e in s] for s in (train, dev)]
    given = {example.label for example in [*train, *dev]}
    members, runs = [], []
    for number in range(settings.runs):
        schedule = replace(settings.schedule, seed=settings.schedule.seed + number)
        backbone.load_state_dict(pretrained, strict=False)
        with seeded(schedule.seed), enough_memory():
            network: WordNetwork = NETWORKS[settings.architecture](backbone, classes, settings)
            network.seen = torch.tensor([label in given for label in range(classes)])
            encode_once(network, train, dev, hardware, progress)
        checkpoint = None
        if checkpoints:
            # A folder each, since writing a checkpoint clears its folder.
            # Not the device itself, whose index differs from process to process.
            kind = hardware.device.type, hardware.precision
            run = text_hash(repr((settings, backbone.frozen_layers, kind, data)))
            checkpoint = Checkpoint(checkpoints / f"run-{number + 1}", run)
        title = f"Run {number + 1} of {settings.runs}"
        reporting = prefixed(progress, title) if settings.runs > 1 else progress
        runs.append(fit(network, train, dev, schedule, checkpoint, reporting))
        members.append(Member(as_stored(_trained(network)), runs[-1].temperature))
    # So that it predicts now just as it will when it is loaded.
    network.load_state_dict(as_stored(network.state_dict()))
    return Ensemble(network, members, hardware), runs


def encode_once(
    network: WordNetwork,
    train: Sequence[Example],
    dev: Sequence[Example],
    hardware: Hardware,
    progress: Progress,
) -> None:
    """Not left to `fit`, which first restores the weights of a run that was cut off."""

    def anchor(batch: list[Example]) -> list[Example]:
        network.precompute(batch)
        network.anchor(batch)
        return batch

    read_each(network.to(hardware.device), train, hardware, anchor, progress, "Encoding")
    precompute(network, dev, hardware, progress)


def _trained(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: p.detach() for name, p in module.named_parameters() if p.requires_grad}
