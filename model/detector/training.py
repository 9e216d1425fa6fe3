"""Training a detector on decided occurrences."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

from ...corpus.lexicon import Lexicon
from ...corpus.occurrences import text_hash
from ...corpus.pos import simplify
from ...files.progress import Progress, prefixed, silent
from .. import starter
from ..devices import enough_memory
from ..finetuning.backbone import Backbone
from ..finetuning.checkpoints import Checkpoint
from ..finetuning.fitting import fit, seeded
from ..finetuning.hardware import Hardware, processes
from ..finetuning.kept_weights import Weights, digest, kept_or_trained
from ..finetuning.schedule import Schedule
from ..finetuning.splits import in_text_order
from ..metrics.scoring import Labelled
from .layouts import NETWORKS
from .passages import ANSWERS, Cutter, Passage
from .radicals import Radicals
from .running import Detector
from .settings import DetectorSettings, Layout

# In characters. What a word describes is nearly always within sixteen.
WINDOW, _PAPER_WINDOW = 48, 96
# So many letters say about as much as one Chinese character.
_LETTERS = 3


def untrained_detector(
    settings: DetectorSettings,
    items: Sequence[Labelled],
    radicals: Mapping[str, str],
    backbone: Backbone | None = None,
) -> Detector:
    hardware = Hardware.for_run(settings.schedule)
    with seeded(settings.schedule.seed), enough_memory():
        backbone = backbone or Backbone.pretrained(settings.encoder)
        # The paper's input holds the sentence four times over, and then the word.
        window, copies = (_PAPER_WINDOW, 5) if settings.layout is Layout.PAPER else (WINDOW, 1)
        window *= _LETTERS if settings.bundle.constants.spaced else 1
        room = (backbone.positions - 6) // copies
        tags = sorted({tag for use, _ in items for _, pos in use.tokens if (tag := simplify(pos))})
        cutter = Cutter(backbone.tokenizer, Radicals(radicals), tags, min(window, room))
        network = NETWORKS[settings.layout](backbone, settings.features, cutter)
    backbone.freeze_for(hardware, settings.frozen_layers)
    given = set(ANSWERS) if settings.starter else {answer for _, answer in items}
    network.modalities.seen = torch.tensor([answer in given for answer in ANSWERS])
    return Detector(network, cutter, settings.layout, hardware)


def train_detector(
    train: Sequence[Labelled],
    dev: Sequence[Labelled],
    settings: DetectorSettings,
    lexicon: Lexicon,
    radicals: Mapping[str, str],
    checkpoints: Path | None = None,
    progress: Progress = silent,
    backbone: Backbone | None = None,
) -> tuple[Detector, dict[str, Any]]:
    """The detector, and a record of its settings, hardware and each epoch's scores."""
    started = time.monotonic()
    progress("Loading the encoder", 0, 0)
    detector = untrained_detector(settings, [*train, *dev], radicals, backbone)
    network, hardware = detector.network, detector.hardware
    splits = [passages_of(detector, items, lexicon) for items in (train, dev)]
    record = {
        "settings": settings.to_json() | {"frozen_layers": network.backbone.frozen_layers},
        "starter": settings.starter,
        "radical_table": len(radicals),
        "device": hardware.device.type,
        "precision": hardware.precision,
        "processes": processes().num_processes,
    }
    checkpoint = Checkpoint(checkpoints, text_hash(repr((record, splits)))) if checkpoints else None
    if settings.starter:
        # A folder of its own, since writing a checkpoint clears its folder.
        prime(detector, settings, checkpoints and checkpoints.with_suffix(".starter"), progress)
    run = fit(network, splits[0], splits[1], settings.schedule, checkpoint, progress)
    detector.temperature = run.temperature
    record |= {
        "dev_items": len(dev),
        **run.scores(),
        "loss_weights": network.loss_weights.logits.softmax(0).tolist(),
        "seconds": round(time.monotonic() - started),
    }
    return detector, record


def prime(
    detector: Detector,
    settings: DetectorSettings,
    checkpoints: Path | None = None,
    progress: Progress = silent,
) -> None:
    """Teach an untrained detector the starter set, so that a project's few labels need only correct it.

    The lesson is given to a copy that has no project's tags, radicals or seed, and so serves them all.
    """
    progress("Starter set", 0, 0)
    schedule = Schedule(1, settings.schedule.batch_size, precision=settings.schedule.precision)
    backbone = detector.network.backbone.twin()
    common = untrained_detector(replace(settings, schedule=schedule), [], {}, backbone)
    held_out = [item for item in starter.items(settings.bundle) if item[0].held_out]
    train, dev = (
        passages_of(common, items, starter.lexicon_of(settings.bundle))
        for items in (starter.to_learn(settings.bundle), held_out[::4])
    )
    key = _key_of(common, train, schedule)

    def learn() -> Weights:
        checkpoint = Checkpoint(checkpoints, key) if checkpoints else None
        fit(common.network, train, dev, schedule, checkpoint, prefixed(progress, "Starter set"))
        if checkpoint and processes().is_main_process:
            checkpoint.remove()
        named = common.network.named_parameters()
        return {name: weight.detach().cpu() for name, weight in named if weight.requires_grad}

    for name, learned in kept_or_trained(key, learn).items():
        # The rows of a project's own tags and radicals come last, and stay at zero.
        detector.network.get_parameter(name).detach()[: len(learned)] = learned


def _key_of(untrained: Detector, train: Sequence[Passage], schedule: Schedule) -> str:
    """Stands for all that the trained weights depend on."""
    network, hardware = untrained.network, untrained.hardware
    # The pooler is never used, and is random if the encoder came without one.
    weights = {name: w for name, w in network.state_dict().items() if ".pooler." not in name}
    encoder = network.backbone.model.config.to_json_string(), network.backbone.frozen_layers
    machine = hardware.device.type, hardware.precision, processes().num_processes
    code = version("synesth-corpus"), torch.__version__
    lesson = train, replace(schedule, precision=None)
    return text_hash(repr((digest(weights), encoder, lesson, machine, code)))


def passages_of(detector: Detector, items: Sequence[Labelled], lexicon: Lexicon) -> list[Passage]:
    items = in_text_order(items)
    return detector.cutter.around([o for o, _ in items], [answer for _, answer in items], lexicon)
