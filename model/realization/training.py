"""Training the runs of an ensemble, on examples of any classes."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import torch

from ...corpus.errors import SynesthError
from ...corpus.occurrences import text_hash
from ...corpus.progress import Progress, silent
from ..devices import enough_memory
from ..finetuning.backbone import Backbone, as_stored
from ..finetuning.checkpoints import Checkpoint
from ..finetuning.fitting import Run, fit, seeded
from ..finetuning.hardware import Hardware
from .ensemble import Ensemble, Member, encode_once
from .examples import Example
from .networks import NETWORKS, WordNetwork
from .settings import Settings


class TrainedEnsemble(NamedTuple):
    ensemble: Ensemble
    runs: list[Run]


def pretrained_backbone(settings: Settings) -> Backbone:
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
    settings: Settings,
    checkpoints: Path | None = None,
    progress: Progress = silent,
) -> TrainedEnsemble:
    """`backbone` must be as pretrained, and is changed. Examples may be used again with another."""
    hardware = Hardware.choose(settings.schedule.precision)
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
            network.to(hardware.device)
            # Not left to `fit`, which first restores the weights of a run that was cut off.
            encode_once(network, train, hardware, progress, anchor=True)
            encode_once(network, dev, hardware, progress)
        checkpoint = None
        if checkpoints:
            # A folder each, since writing a checkpoint clears its folder.
            # Not the device itself, whose index differs from process to process.
            kind = hardware.device.type, hardware.precision
            run = text_hash(repr((settings, backbone.frozen_layers, kind, data)))
            checkpoint = Checkpoint(checkpoints / f"run-{number + 1}", run)
        title = f"Run {number + 1} of {settings.runs}: " if settings.runs > 1 else ""
        runs.append(fit(network, train, dev, schedule, checkpoint, partial(_say, progress, title)))
        members.append(Member(as_stored(_trained(network)), runs[-1].temperature))
    # So that it predicts now just as it will when it is loaded.
    network.load_state_dict(as_stored(network.state_dict()))
    return TrainedEnsemble(Ensemble(network, members, hardware), runs)


def _trained(module: torch.nn.Module) -> dict[str, torch.Tensor]:
    return {name: p.detach() for name, p in module.named_parameters() if p.requires_grad}


def _say(progress: Progress, title: str, task: str, done: int, total: int) -> None:
    progress(title + task, done, total)
